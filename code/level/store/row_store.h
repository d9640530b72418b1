// Rows of one size, found by a 64-bit key.
//
// Each strip of keys has one block of memory, which packs only the rows that exist. A solid board therefore
// costs little more than its rows, and scattered rows cost no empty space. Adding or removing a row may move
// the other rows of its strip.
#pragma once

#include "level/store/key_set.h"

#define BLOCK_SIZE_CLASSES 7 // Blocks have room for 1, 2, 4 ... 64 rows.

// Set Stride and zero the rest.
typedef struct {
    size_t Stride;         // From one row to the next, in bytes.
    key_set Keys;          // The keys that have rows. Only the functions here may add or remove them.
    array_of(u8 *) Blocks; // One for each strip of Keys.
    u8 *FreeBlocks[BLOCK_SIZE_CLASSES];
    arena Arena;
} row_store;

internal u8 *FindStoredRow(const row_store *Store, u64 Key);
// Quicker for keys that come in order. Near starts at 0, and remembers where the last row was.
internal u8 *FindStoredRowNear(const row_store *Store, u64 Key, u32 *Near);
// The keys whose rows have the same Size bytes at Offset as the Model row.
internal key_batch KeysAlike(const row_store *Store, key_batch Keys, const u8 *Model, size_t Offset,
                             u32 Size);
// Removes from a set the keys that have no row. True if there were any.
internal b32 KeepStoredKeys(key_set *Set, const row_store *Store);

// Adds rows that start with the bytes of Template, and returns the lowest. Null, if one of the keys is taken.
internal u8 *AddStoredRows(row_store *Store, key_batch Keys, text Template);
// The longest start of a list of keys whose rows, if they were added, would lie side by side in that order.
internal key_batch BatchLeadingKeys(const row_store *Store, const u64 *Keys, u32 Count);
internal void RemoveStoredRows(row_store *Store, key_batch Keys);

internal void ReserveRows(row_store *Store, u32 Count, b32 AreKeysDense);
// For the loader, whose allocations can fail. The store must be hashed. After the second, adding or removing
// the row of that key allocates nothing.
internal void ReserveForOneMoreBatch(row_store *Store);
internal void ReserveForChange(row_store *Store, u64 Key);
// For a store after PackRows, whose array has just gained the key's row at Added, or lost it if that is null.
internal void FollowPackedChange(row_store *Store, u64 Key, u8 *Added);
internal void ClearRowStore(row_store *Store); // Keeps some memory for new rows.
internal void FreeRowStore(row_store *Store);

// A hint that the row will soon be looked up.
#define PrefetchRow(Store, Key) PrefetchMapped(&(Store)->Keys.StripByKey, (Key) & ~STRIP_MASK)

// The rest is for this folder only.
typedef struct {
    key_batch Keys; // Empty if the store has no such strip.
    u8 *Rows;
} strip;

static inline strip StripAt(const row_store *Store, u32 Index) {
    return (strip){BatchAt(&Store->Keys, Index), Store->Blocks.Items[Index]};
}

// Near is the index to try first. It is set to that of the strip, if there is one.
static inline strip FindStrip(const row_store *Store, u64 Key, u32 *Near) {
    u32 Number = FindStripNumber(&Store->Keys, Key, *Near);
    return Number ? StripAt(Store, *Near = Number - 1) : (strip){{Key & ~STRIP_MASK, 0}, NULL};
}

// Where the key's row is, or would go.
static inline u8 *RowInStrip(const row_store *Store, strip Strip, u64 Key) {
    u64 Present = Strip.Keys.Present, Bit = Key & STRIP_MASK, Before = Present & (((u64)1 << Bit) - 1);
    return Strip.Rows + (Present == UINT64_MAX ? Bit : Before ? CountBits(Before) : 0) * Store->Stride;
}
