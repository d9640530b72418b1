// Ways to visit the rows of a store. It must not gain or lose rows during a walk.
#pragma once

#include "level/store/row_store.h"

#define MAX_RUN_LENGTH STRIP_SIZE

// Rows with consecutive keys that lie side by side in memory. A run of cells goes down one column.
typedef struct {
    u64 FirstKey;
    u32 Count;
    u8 *Rows; // Only a file's reader may write to them. An open level changes through ApplyEdit.
    size_t Stride;
} row_run;

static inline u8 *RowOfRun(const row_run *Run, u32 Index) {
    return Run->Rows + Index * Run->Stride;
}

// Visits all rows in key order, either with NextRow or with NextRun.
//
//     row_walk Walk = BeginWalk(Store);
//     while (NextRow(&Walk))
//         Use(Walk.Key, Walk.Row);
//     EndWalk(&Walk);
typedef struct {
    u64 Key;
    const u8 *Row;

    const row_store *Store;
    keyed_array Order; // The indices of the strips by key. Empty if they are in key order as they are.
    u32 StripsTaken;
    key_batch Unvisited;
} row_walk;

internal row_walk BeginWalk(const row_store *Store);
// The same, in the memory of an earlier or a zeroed walk, so that a walk in every frame allocates nothing.
internal void ReuseWalk(row_walk *Walk, const row_store *Store);
internal void RestartWalk(row_walk *Walk);
internal void EndWalk(row_walk *Walk);
internal b32 NextRun(row_walk *Walk, row_run *Run);

// Moves the first RowSize bytes of every row into one array, in key order, and returns it. After that the
// store can only be read.
internal u8 *PackRows(row_store *Store, size_t RowSize);

// A walk in no particular order, which needs no sorting and no EndWalk.
static inline row_walk BeginUnorderedWalk(const row_store *Store) {
    return (row_walk){.Store = Store};
}

static inline b32 NextRow(row_walk *Walk) {
    if (Walk->Unvisited.Present) {
        Walk->Row += Walk->Store->Stride;
    } else {
        if (Walk->StripsTaken == Walk->Store->Blocks.Count)
            return false;
        u32 Index = Walk->StripsTaken++;
        strip Strip = StripAt(Walk->Store, Walk->Order.Count ? Walk->Order.Items[Index].Value : Index);
        Walk->Row = Strip.Rows;
        Walk->Unvisited = Strip.Keys;
    }
    Walk->Key = TakeLowestKey(&Walk->Unvisited);
    return true;
}

// NextRow for a loop that always runs to the end, where this calls EndWalk.
static inline b32 NextRowOrEnd(row_walk *Walk) {
    return NextRow(Walk) || (EndWalk(Walk), false);
}

// Visits the rows in a range of cells as runs, in no particular order.
//
//     for (range_walk Walk = BeginRangeWalk(Store, Range); NextRunInRange(&Walk);)
//         Use(&Walk.Run);
typedef struct {
    row_run Run;

    const row_store *Store;
    cell_range Range;
    b32 TriesEveryStrip; // There are fewer strips in the store than in the range.
    u64 Next;            // The index of the next strip to try or, if not TriesEveryStrip, its first key.
    strip Strip;
    u64 Unvisited;
} range_walk;

internal range_walk BeginRangeWalk(const row_store *Store, cell_range Range);
internal b32 NextRunInRange(range_walk *Walk);
internal key_batch KeysInRange(key_batch Cells, cell_range Range);

// Visits the rows of a batch, in key order. Keys that have no row are left out.
typedef struct {
    u64 Key;
    u8 *Row;
    key_batch Left; // The keys that are still to come.

    const row_store *Store;
    strip Strip;
} batch_walk;

// Also tells the store to try these keys first in its next look-ups.
internal batch_walk BeginBatchWalk(row_store *Store, key_batch Keys);

static inline b32 NextInBatch(batch_walk *Walk) {
    if (IsBatchEmpty(Walk->Left))
        return false;
    Walk->Key = TakeLowestKey(&Walk->Left);
    Walk->Row = RowInStrip(Walk->Store, Walk->Strip, Walk->Key);
    return true;
}

// A row for each key of a batch.
typedef struct {
    const u8 *Rows[STRIP_SIZE];
} gathered_rows;

// The batch's lowest key gets the row at From, and a key that is N higher gets the row at From + N * Step.
// All of those rows must exist.
internal void GatherRows(const row_store *Store, key_batch Keys, u64 From, u64 Step, gathered_rows *Gathered);
// Removes and returns the lowest key, and all whose rows have the same Size bytes at Offset as its row.
internal key_batch TakeKeysAlike(key_batch *Keys, const gathered_rows *Gathered, size_t Offset, u32 Size);

static inline const u8 *GatheredRow(const gathered_rows *Gathered, u64 Key) {
    return Gathered->Rows[Key & STRIP_MASK];
}

// flood_fill.c: finds a connected region of equal cells in a store that is keyed by cell.
typedef struct {
    const row_store *Store;
    // Two cells are equal if both are empty, or their rows hold the same Size bytes at Offset.
    size_t Offset;
    u32 Size;
    cell_range Fence; // The region stays inside.
    u32 Limit;        // The most cells to find.
} flood_fill;

// Replaces Region with the cells that equal Start and are connected to it. False if there are more than the
// limit. Seeds is scratch memory.
internal b32 FloodFill(const flood_fill *Fill, cell Start, key_set *Region, key_batches *Seeds);
// The same, but the region is of the cells whose value, of up to 8 bytes, is any of Values.
internal b32 FloodFillAmong(const flood_fill *Fill, const key_set *Values, cell Start, key_set *Region,
                            key_batches *Seeds);
