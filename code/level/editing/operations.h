// The changes that a designer makes, such as painting or deleting, as edits in the history's open step.
#pragma once

#include "level/history.h"

// Set Level and History, zero the rest, and reuse it. After a failure, Problem says why. Part of the
// operation may then have been recorded, and RevertOpenStep undoes that.
typedef struct {
    level *Level;
    history *History; // Null for a level that is only a copy, and needs no undo.
    u64 Random;       // The state of the generator for new IDs.
    problem Problem;
    b32 ScattersArtIDs; // For a folder level. Plain git merges that, and cannot renumber layers and tilesets.

    // Scratch memory. It is kept, so that a drag allocates nothing from one move to the next.
    buffer Value, Copied;
    key_set Cells;
    key_batches Seeds;
    level *Lifted;
} level_writer;

internal void FreeWriter(level_writer *Writer);

// These record plain edits. They do not check a value's declared range, so they suit values from a level.
internal b32 RecordRow(level_writer *Writer, edit_kind Kind, table_id Table, u64 Key);
internal b32 RecordValue(level_writer *Writer, table_id Table, u64 Key, text Member, text Value);
// Gives a row the values that it has in another level, and first adds it if it is missing.
internal b32 CopyRowFrom(level_writer *Writer, const level *From, table_id Table, u64 Key);

// These take a batch of keys, which may be empty.
internal b32 RecordBatch(level_writer *Writer, edit_kind Kind, table_id Table, key_batch Keys, text Member,
                         text Value);
internal b32 AddMissingRows(level_writer *Writer, table_id Table, key_batch Keys);
internal b32 RemoveKeptValues(level_writer *Writer, table_id Table, key_batch Keys);

// These remove the rows that exist, so that undo can restore them. For rows with IDs, use DeleteRowsByID.
internal b32 EraseBatch(level_writer *Writer, table_id Table, key_batch Keys);
internal b32 EraseRow(level_writer *Writer, table_id Table, u64 Key);
internal b32 EraseRows(level_writer *Writer, table_id Table, const key_set *Keys);

// Refuses a value outside the member's declared range. One with several items may keep those that were so.
internal b32 SetValue(level_writer *Writer, table_id Table, u64 Key, const member *Member, text Value);

static inline value_items ItemsAt(const level *Level, table_id Table, u64 Key, const member *Member) {
    const u8 *Row = FindRow(Level, Table, Key);
    return Row ? ItemsOf(&Level->Pool, &Member->Type, Row + Member->Offset) : (value_items){0};
}

// Replaces Removed items of a list or an array, from Index on, with the items in Inserted.
internal b32 SpliceList(level_writer *Writer, table_id Table, u64 Key, const member *Member, u32 Index,
                        u32 Removed, text Inserted);
internal b32 MoveListItem(level_writer *Writer, table_id Table, u64 Key, const member *Member, u32 From,
                          u32 To);

// An ID, partly random, that is free and that every reference to the table can hold. 0 if none is left. The
// keys of AlsoTaken, which may be null, count as used.
internal u32 ChooseNewID(level_writer *Writer, table_id Table, const key_map *AlsoTaken);
internal u32 AddBlankRow(level_writer *Writer, table_id Table); // Returns its new ID, or 0.

// These take a centre and a size in cells, and refuse what the game's types cannot hold. They leave the row's
// points where they are: MoveRows takes those along.
internal b32 MoveRow(level_writer *Writer, table_id Table, u64 Key, v2 Pos);
internal b32 ResizeRow(level_writer *Writer, table_id Table, u64 Key, v2 Size); // If the table has a Dim.
// Sets Pos or Dim to the bytes at Value or, unless it Fits, fails as FailAsUnfit does.
internal b32 SetPlacement(level_writer *Writer, table_id Table, u64 Key, const member *Member,
                          const u8 *Value, b32 Fits);
internal b32 FailAsUnfit(level_writer *Writer, table_id Table, u64 Key, const member *Member);

internal u32 CreateEntity(level_writer *Writer, text Type, v2 Pos); // With the game's presets. 0 if it fails.
internal b32 MoveEntity(level_writer *Writer, u32 ID, v2 Pos);

// deletion.c: these need the entity index.
// Deletes those of the rows that exist, and removes all references to the IDs, from any table.
internal b32 DeleteRowsByID(level_writer *Writer, table_id Table, const u32 *IDs, u32 Count);

static inline b32 DeleteEntities(level_writer *Writer, const u32 *IDs, u32 Count) {
    return DeleteRowsByID(Writer, Table_Entities, IDs, Count);
}

internal b32 DropReferences(level_writer *Writer, const key_set *Targets); // See KeyOfTarget.
// Deletes the row that a reference led to, if nothing else refers to it and it is of the type that the member
// Creates, such as a stop on a route.
internal b32 DeleteIfUnused(level_writer *Writer, const member *Member, u32 ID);
// Removes an item of a list, or clears any other. For a reference it then calls DeleteIfUnused.
internal b32 RemoveItem(level_writer *Writer, table_id Table, u64 Key, const member *Member, u32 Index);

// Painting adds the chunks that are missing, and sets Type, and MainType if there is one.
internal b32 PaintChunk(level_writer *Writer, cell Cell, text Type);
internal b32 PaintChunkSet(level_writer *Writer, const key_set *Keys, text Type);

// painting.c: finds the cells that the painting tools cover. A list is appended to, and may get a cell twice.
typedef array_of(cell) cell_list;

#define MAX_TOOL_CELLS (1 << 22)

// Sweeps a square brush, Size cells wide, along a line. It takes no diagonal step, so it can be walked.
internal void CoverLine(cell From, cell To, u32 Size, cell_list *Out);
internal b32 CoverRange(cell_range Range, cell_list *Out); // False past MAX_TOOL_CELLS.

// A flood fill. Sets the writer's Cells to those within the fence that are connected to Start and have its
// type of chunk, or are empty like it. False if there are more than Limit.
internal b32 CoverRegion(level_writer *Writer, cell Start, cell_range Fence, u32 Limit);
