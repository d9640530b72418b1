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

// These take a batch of keys, which may be empty.
internal b32 RecordBatch(level_writer *Writer, edit_kind Kind, table_id Table, key_batch Keys, text Member,
                         text Value);
internal b32 AddMissingRows(level_writer *Writer, table_id Table, key_batch Keys);
internal b32 RemoveKeptValues(level_writer *Writer, table_id Table, key_batch Keys);

// These remove the rows that exist, so that undo can restore them. For entities, use DeleteEntities.
internal b32 EraseBatch(level_writer *Writer, table_id Table, key_batch Keys);
internal b32 EraseRow(level_writer *Writer, table_id Table, u64 Key);
internal b32 EraseRows(level_writer *Writer, table_id Table, const key_set *Keys);

// Refuses a value outside the member's declared range.
internal b32 SetValue(level_writer *Writer, table_id Table, u64 Key, const member *Member, text Value);

// Replaces Removed items of a list or an array, from Index on, with the items in Inserted.
internal b32 SpliceList(level_writer *Writer, table_id Table, u64 Key, const member *Member, u32 Index,
                        u32 Removed, text Inserted);
internal b32 MoveListItem(level_writer *Writer, table_id Table, u64 Key, const member *Member, u32 From,
                          u32 To);
// Removes an item of a list, or clears a reference. If that was the last reference to an entity of the type
// that the member Creates, such as a stop on a route, the entity is deleted too.
internal b32 RemoveItem(level_writer *Writer, table_id Table, u64 Key, const member *Member, u32 Index);

internal u32 AddBlankRow(level_writer *Writer, table_id Table); // Returns its new ID, or 0.
internal b32 MoveRow(level_writer *Writer, table_id Table, u64 Key, v2 Pos);
internal b32 ResizeRow(level_writer *Writer, table_id Table, u64 Key, v2 Size); // If the table has a Dim.

internal u32 CreateEntity(level_writer *Writer, text Type, v2 Pos); // With the game's presets. 0 if it fails.
internal b32 MoveEntity(level_writer *Writer, u32 ID, v2 Pos);
// Also removes the references to them. The entity index must be built.
internal b32 DeleteEntities(level_writer *Writer, const u32 *IDs, u32 Count);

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
