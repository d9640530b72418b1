// Rows of one size, by 64-bit key. Sixty-four consecutive keys share a strip, which packs only the rows that
// exist. A solid board therefore costs little more than its rows, and scattered rows cost no empty space.
//
// Strips that arrive in key order, as they do from a file, are found by bisection. They get a hash map when
// that order ends, or when someone who will look up many asks for it.
//
// Adding or removing a row may move the others of its strip.
#pragma once

#include "level/store/key_set.h"

#define STRIP_SIZE_CLASSES 7 // Room for 1, 2, 4 ... 64 rows.

typedef struct {
    u64 FirstKey;
    u64 Present; // Bit N stands for FirstKey + N.
    u8 *Rows;
} strip;

// Set Stride and zero the rest.
typedef struct {
    size_t Stride;
    u32 Count;
    array_of(strip) Strips;
    b32 IsUnordered, IsHashed;
    u32 Edited; // The strip of the last edit. The next is mostly for it or a neighbour, and then needs no
                // search.
    key_map StripByKey; // To an index plus one.
    u8 *FreeBlocks[STRIP_SIZE_CLASSES];
    arena Arena;
} row_store;

internal u8 *FindStoredRow(const row_store *Store, u64 Key);
// Quicker for keys that come in order. Near starts at 0, and remembers where the last one was.
internal u8 *FindStoredRowNear(const row_store *Store, u64 Key, u32 *Near);
internal const strip *FindStrip(const row_store *Store, u64 Key);
internal const strip *FindStripNear(const row_store *Store, u64 Key, u32 *Near);
internal u8 *AddStoredRow(row_store *Store, u64 Key); // Null if the key is taken. The caller fills the row.
// Likewise for a strip that is not there yet. Returns its first row.
internal u8 *AddStoredStrip(row_store *Store, u64 FirstKey, u64 Present);
internal void HashStrips(row_store *Store);
internal void RemoveStoredRows(row_store *Store, key_strip Keys);
internal void ClearRowStore(row_store *Store); // Keeps some memory for new rows.
internal void FreeRowStore(row_store *Store);

static inline u8 *RowInStrip(const row_store *Store, const strip *Strip, u32 Bit) {
    u32 Index = Strip->Present == UINT64_MAX ? Bit : CountBits(Strip->Present & (((u64)1 << Bit) - 1));
    return Strip->Rows + Index * Store->Stride;
}

static inline u64 StoredKeysInStrip(const row_store *Store, u64 FirstKey) {
    const strip *Strip = FindStrip(Store, FirstKey);
    return Strip ? Strip->Present : 0;
}

// Visits rows in key order. The store must not gain or lose rows meanwhile.
//
//     row_walk Walk = BeginWalk(Store);
//     while (NextRow(&Walk))
//         Use(Walk.Key, Walk.Row);
//     EndWalk(&Walk);
typedef struct {
    u64 Key;
    const u8 *Row;

    const row_store *Store;
    keyed_array Order; // Empty if the strips are in order as they are.
    u32 StripsTaken;
    u64 Unvisited;
} row_walk;

internal row_walk BeginWalk(const row_store *Store);
internal void RestartWalk(row_walk *Walk);
internal void EndWalk(row_walk *Walk);

// In place of NextRow, for a loop that takes many rows at once. Null at the end.
static inline const strip *NextStrip(row_walk *Walk) {
    if (Walk->StripsTaken == Walk->Store->Strips.Count)
        return NULL;
    u32 Index = Walk->StripsTaken++;
    return &Walk->Store->Strips.Items[Walk->Order.Items ? Walk->Order.Items[Index].Value : Index];
}

static inline b32 NextRow(row_walk *Walk) {
    if (Walk->Unvisited) {
        Walk->Row += Walk->Store->Stride;
    } else {
        const strip *Strip = NextStrip(Walk);
        if (!Strip)
            return false;
        Walk->Key = Strip->FirstKey;
        Walk->Row = Strip->Rows;
        Walk->Unvisited = Strip->Present;
    }
    Walk->Key = (Walk->Key & ~STRIP_MASK) | LowestBitIndex(Walk->Unvisited);
    Walk->Unvisited &= Walk->Unvisited - 1;
    return true;
}
