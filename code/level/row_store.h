// Rows of one size, by 64-bit key. Sixty-four consecutive keys share a strip, which packs only the rows that
// exist. A solid board therefore costs little more than its rows, and scattered rows cost no empty space.
//
// Adding or removing a row may move the others of its strip.
#pragma once

#include "base/key_map.h"

#define STRIP_SHIFT 6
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
    key_map StripByKey; // To an index plus one.
    u8 *FreeBlocks[STRIP_SIZE_CLASSES];
    arena Arena;
} row_store;

internal u8 *FindStoredRow(const row_store *Store, u64 Key);
internal const strip *FindStrip(const row_store *Store, u64 Key);
internal u8 *AddStoredRow(row_store *Store, u64 Key); // Null if the key is taken. The caller fills the row.
internal void RemoveStoredRow(row_store *Store, u64 Key);
internal void FreeRowStore(row_store *Store);

static inline u8 *RowInStrip(const row_store *Store, const strip *Strip, u32 Bit) {
    return Strip->Rows + CountBits(Strip->Present & (((u64)1 << Bit) - 1)) * Store->Stride;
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
    keyed_array Order;
    u32 NextStrip;
    u64 Unvisited;
} row_walk;

internal row_walk BeginWalk(const row_store *Store);
internal b32 NextRow(row_walk *Walk);
internal void RestartWalk(row_walk *Walk);
internal void EndWalk(row_walk *Walk);
