// The memory that holds a level's strings and lists. A row holds only a handle into it.
//
// A pool only grows. To change a string or a list, store the new one and give the row the new handle.
#pragma once

#include "base/base.h"

#define MAX_POOL_SIZE ((size_t)3 << 30)
#define POOL_IS_FULL "the level's strings and lists pass the limit of 3 GiB"

// An enum value that a file uses and the game does not declare. Rows hold it as a number that the enum has
// free, and it is written back as it was spelled. An unknown flag likewise borrows a free bit.
typedef struct {
    const enum_definition *Enum;
    u32 Value;       // For a flag, the index of its bit.
    string Spelling; // Empty for a bit that was written as a number.
    u32 FlagsSize;   // The width of the flags that hold it, or 0 if it is an enum's value.
    u32 WrittenBit;  // The index of the bit that a number had, if there is no Spelling.
} unknown_entry;

typedef struct {
    buffer Bytes;
    array_of(unknown_entry) Unknown;
    b32 IsPinned;
    array_of(buffer) Outgrown; // Earlier blocks of Bytes, while it is pinned.
} value_pool;

// These store the handle at To. They fail only when the pool is full. The source must be outside the pool.
internal b32 StoreString(value_pool *Pool, text String, u8 *To);
internal b32 StoreList(value_pool *Pool, text Items, u32 Count, u8 *To);
internal text LoadString(const value_pool *Pool, const u8 *From); // The result is zero-terminated.

// Between these two calls, a pointer to a string or a list stays valid even if the pool grows. The source of
// a new one may then be in the pool.
internal void PinPool(value_pool *Pool);
internal void UnpinPool(value_pool *Pool);

internal value_pool CopyPool(const value_pool *Pool);
internal void FreePool(value_pool *Pool);
