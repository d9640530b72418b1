// The stage holds a game's writes, from its rules or from a tool, until they become edits.
//
// The game writes straight into the level's rows, and the stage keeps a copy of each. New rows wait on the
// stage and removed ones stay in the level, so no row moves while the game holds a pointer. When the game
// returns, its writes are reverted and made again as edits, which the index and the history can follow.
#pragma once

#include "level/access/written_values.h"
#include "level/editing/operations.h"

typedef struct {
    table_id Table;
    u64 Key;
    u8 *Row;  // What the game writes to.
    u8 *Copy; // The row as it was. Null for a new row.
    b32 IsRemoved;
    b32 IsReplaced; // It was removed and added again, so it loses its kept values.
    b32 IsIndexed;  // The entity index has it. See IndexStagedEntities.
} staged_row;

typedef struct {
    key_map Numbers;  // A key to an index into the stage's Rows, plus one.
    b32 HasOtherKeys; // A row has been added or removed.
    u32 ListNumber;   // An index into the stage's Lists, plus one. 0 if none is up to date.
} staged_table;

// A zeroed stage is ready for BeginStage.
typedef struct stage {
    level_writer *Writer;
    b32 IsReadOnly; // The game gets spare rows, and its writes go nowhere.
    write_rules Rules;

    array_of(staged_row) Rows;
    array_of(staged_table) Tables;
    u32_array Cells; // An index into Rows for each cell, and for the settings, that has a Copy.
    arena Memory;    // For rows and their copies.

    // For the queries of a tool.
    array_of(key_list) Lists;
    u32_array Asked;  // An index into Rows for each time that the game asked for an entity.
    u32 IndexedCount; // How much of Asked the entity index has followed.
    u32 SpareLooks;   // How many more times it may look again at an entity that was asked for long ago.

    // Scratch memory.
    buffer Value;
    u32_array IDs;
} stage;

internal void BeginStage(stage *Stage, level_writer *Writer, b32 IsReadOnly);
// Adds the game's writes to the history's open step. If it cannot, it sets the writer's Problem, which names
// the row and the member, reverts the whole step and returns false.
internal b32 CommitStage(stage *Stage);
internal void AddStagedTables(stage *Stage); // Call it when the level has gained a table.
internal void DiscardStage(stage *Stage);    // Puts the level back as it was.
internal void FreeStage(stage *Stage);

// These return a row for the game to write to. The first gives null if there is no such row, but still finds
// one that is to be removed. The second gives a row of defaults, and needs a key that is free or removed.
internal u8 *StageRow(stage *Stage, table_id Table, u64 Key);
internal u8 *StageNewRow(stage *Stage, table_id Table, u64 Key);
internal u8 *MakeSpareRow(stage *Stage, table_id Table); // It has the defaults, and belongs to no level.
internal void StageRemoval(stage *Stage, table_id Table, u64 Key);
// Takes the game's writes out of the level's cells and settings. A second call puts them back.
internal void SwapStagedCells(const stage *Stage);

// A tool sees every row that it has added or removed. The rules see that only of cells.
static inline b32 QueriesSeeStage(const level *Level, table_id Table) {
    const stage *Stage = Level->Stage;
    return Stage && Stage->Tables.Items[Table].HasOtherKeys &&
           (Stage->Rules.IsForTool || LayoutOf(Level, Table)->KeyKind == KeyKind_Cell);
}

// queries.c: a row as the game sees it. Validate is noted to have read it.
internal const u8 *QueryRow(const level *Level, table_id Table, u64 Key);

// staged_queries.c: the level as it will be, for the queries of a tool.
internal const u8 *FindStagedRow(const stage *Stage, table_id Table, u64 Key);
internal void CollectStagedKeys(const stage *Stage, table_id Table, key_set *Keys); // Into an empty set.
internal const key_list *ListStagedKeys(stage *Stage, table_id Table);
internal void IndexStagedEntities(stage *Stage);   // Makes the entity index follow what the game has written.
internal void UnindexStagedEntities(stage *Stage); // Undoes that. The rows must be as they were.
