// Records what the game reads through the level queries, and finds the readers that an edit concerns.
//
// A read is a key in a topic. Each table is a topic, and there are a few more. A reader is the row that the
// game was called for. To keep the record small, cells are taken a batch at a time: all the chunks of a batch
// are one reader, and what they read of another batch is one record. An entity that reads its own cell
// gets no record, as nearly all do: its type is noted, and the level's index finds it when that cell changes.
#pragma once

#include "level/row_set.h"

typedef enum {
    Topic_EntitiesInCell, // The key is a cell.
    Topic_CountOfType,    // The key is an entity type.
    Topic_ListOfKeys,     // The key is a table.
    Topic_AllOfTopic,     // The key is another topic, of which too much was read to record it.
    Topic_FirstTable,     // This plus a table's index stands for its rows.
} topic;

// One reader's use of some keys. It is in two linked lists, whose links are indices or 0.
typedef struct {
    key_batch Keys;
    u64 Reader;
    table_id ReaderTable;
    u32 Topic;
    u32 NextOfReader;
    u32 Previous, Next; // Among the reads of the same key, or batch of cells.
} read_record;

enum { OwnCell_Chunk = 1, OwnCell_Entities = 2 };

// A zeroed tracker is ready for use.
typedef struct read_tracker {
    array_of(key_set) Pending;       // For each topic, what has been read since StoreReads.
    array_of(key_map) FirstOfKey;    // For each topic.
    array_of(key_map) FirstOfReader; // For each table.
    array_of(read_record) Records;
    u32 FirstFree;
    key_map CountsRead;   // An entity type to its count, plus one, as its readers last saw it.
    key_map OwnCellReads; // An entity type to the OwnCell_ bits of what any such entity has read.
    b32 ReadsArt;         // Some reader has asked about layers or tilesets. Only reads of cells have records.

    // The entity that is reading, if one is.
    u32 Entity, EntityType, EntityReads;
    u64 EntityCell;
} read_tracker;

// The level's queries report to the tracker from the first of these calls to the second, which replaces all
// that was known of that reader.
internal void BeginReads(read_tracker *Tracker, level *Level);
internal void NoteReadingEntity(read_tracker *Tracker, u32 ID, u32 Type, cell Cell); // After BeginReads.
internal void StoreReads(read_tracker *Tracker, level *Level, table_id Table, u64 Reader);
internal void NoteRead(const level *Level, u32 Topic, u64 Key); // Level->Reads must be set.

// Adds to Stale the rows that changed, and the readers of anything that changed.
internal void FindStaleReaders(read_tracker *Tracker, level *Level, change_walk *Changes, row_set *Stale);
internal void FreeReadTracker(read_tracker *Tracker);

// Visits a set's keys one at a time or, if they are cells, a batch at a time:
// `for (group_walk Walk = {.Set = Set, .AreCells = AreCells}; NextKeyGroup(&Walk);)`.
typedef struct {
    const key_set *Set;
    b32 AreCells;
    key_batch Keys;
    u64 Name; // The one key, or the lowest cell that the batch could hold.

    u32 BatchesTaken;
    key_batch Left;
} group_walk;

internal b32 NextKeyGroup(group_walk *Walk);
