// Rows of one size, found by a 64-bit key.
//
// Each strip of keys has one block of memory, which packs only the rows that exist. A solid board therefore
// costs little more than its rows, and scattered rows cost no empty space. Adding or removing a row may move
// the other rows of its strip.
//
// Strips that arrive in key order, as they do from a file, are found by bisection. They get a hash map when
// that order ends, or from HashRowKeys.
#pragma once

#include "level/store/key_set.h"

#define STRIP_SIZE_CLASSES 7 // Blocks have room for 1, 2, 4 ... 64 rows.

typedef struct {
    u64 FirstKey;
    u64 Present; // Bit N stands for FirstKey + N.
    u8 *Rows;
} strip;

// Set Stride and zero the rest.
typedef struct {
    size_t Stride; // From one row to the next, in bytes.
    u32 Count;
    array_of(strip) Strips;
    b32 IsUnordered, IsHashed;
    u32 Edited; // The index of the strip that was last edited. Look-ups try it and its neighbours first.
    key_map StripByKey; // To an index plus one.
    u8 *FreeBlocks[STRIP_SIZE_CLASSES];
    arena Arena;
} row_store;

internal u8 *FindStoredRow(const row_store *Store, u64 Key);
// Quicker for keys that come in order. Near starts at 0, and remembers where the last row was.
internal u8 *FindStoredRowNear(const row_store *Store, u64 Key, u32 *Near);
internal key_batch KeysWithRows(const row_store *Store, key_batch Keys);
internal b32 KeepStoredKeys(key_set *Set,
                            const row_store *Store); // True if it removed a key that has no row.

// Adds rows that start with the bytes of Template, and returns the lowest. Null, if one of the keys is taken.
internal u8 *AddStoredRows(row_store *Store, key_batch Keys, text Template);
// The longest start of a list of keys whose rows, if they were added, would lie side by side in that order.
internal key_batch BatchLeadingKeys(const row_store *Store, const u64 *Keys, u32 Count);
internal void RemoveStoredRows(row_store *Store, key_batch Keys);

internal void ReserveRows(row_store *Store, u32 Count, b32 AreKeysDense);
internal void HashRowKeys(row_store *Store);   // Call it before many look-ups in no order.
internal void ClearRowStore(row_store *Store); // Keeps some memory for new rows.
internal void FreeRowStore(row_store *Store);

// A hint that the row will soon be looked up.
#define PrefetchRow(Store, Key) PrefetchMapped(&(Store)->StripByKey, (Key) & ~STRIP_MASK)

static inline u32 CountStoredBatches(const row_store *Store) {
    return Store->Strips.Count;
}

static inline key_batch StoredBatchAt(const row_store *Store, u32 Index) {
    return (key_batch){Store->Strips.Items[Index].FirstKey, Store->Strips.Items[Index].Present};
}

// The rest is for this folder only.
internal const strip *FindStrip(const row_store *Store, u64 Key);
internal const strip *FindStripNear(const row_store *Store, u64 Key, u32 *Near);

static inline u8 *RowInStrip(const row_store *Store, const strip *Strip, u32 Bit) {
    u32 Index = Strip->Present == UINT64_MAX ? Bit : CountBits(Strip->Present & (((u64)1 << Bit) - 1));
    return Strip->Rows + Index * Store->Stride;
}
