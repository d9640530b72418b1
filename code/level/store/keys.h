// The keys of rows, singly and in batches.
//
// A strip is 64 consecutive keys that start at a multiple of 64. The row store and key sets work a strip at a
// time, with one bit for each key. Only the files in this folder may rely on that.
#pragma once

#include "base/base.h"

#define STRIP_SIZE 64
#define STRIP_MASK ((u64)STRIP_SIZE - 1)

// Keys sort by X, then Y, so consecutive keys go down a column.
static inline u64 KeyOfCell(cell Cell) {
    return (u64)((u32)Cell.X ^ 0x80000000U) << 32 | ((u32)Cell.Y ^ 0x80000000U);
}

static inline cell CellOfKey(u64 Key) {
    return (cell){(s32)((u32)(Key >> 32) ^ 0x80000000U), (s32)((u32)Key ^ 0x80000000U)};
}

// Some keys that lie close enough together to be handled at once. Those of cells are all in one column. Code
// outside this folder uses a batch only through functions. A zeroed batch is empty.
typedef struct {
    u64 FirstKey; // The first key of the strip, whether or not it is in the batch.
    u64 Present;  // Bit N stands for FirstKey + N.
} key_batch;

typedef array_of(key_batch) key_batches;

static inline key_batch BatchOfKey(u64 Key) {
    return (key_batch){Key & ~STRIP_MASK, (u64)1 << (Key & STRIP_MASK)};
}

// All the keys that could be in one batch with this one.
static inline key_batch FullBatchAround(u64 Key) {
    return (key_batch){Key & ~STRIP_MASK, UINT64_MAX};
}

// As many of Count consecutive keys as go in one batch. Count is not 0.
static inline key_batch BatchOfRun(u64 First, u32 Count) {
    u64 Present = UINT64_MAX >> (STRIP_SIZE - Minimum(Count, STRIP_SIZE));
    return (key_batch){First & ~STRIP_MASK, Present << (First & STRIP_MASK)};
}

static inline b32 IsBatchEmpty(key_batch Batch) {
    return !Batch.Present;
}

static inline u32 CountInBatch(key_batch Batch) {
    return Batch.Present & (Batch.Present - 1) ? CountBits(Batch.Present) : Batch.Present != 0;
}

// These three need a batch that is not empty.
static inline u64 LowestKey(key_batch Batch) {
    return Batch.FirstKey + LowestBitIndex(Batch.Present);
}

static inline u64 HighestKey(key_batch Batch) {
    return Batch.FirstKey + HighestBitIndex(Batch.Present);
}

static inline u64 TakeLowestKey(key_batch *Batch) {
    u64 Key = LowestKey(*Batch);
    Batch->Present &= Batch->Present - 1;
    return Key;
}

// False if the key is too far from those in the batch.
static inline b32 AddToBatch(key_batch *Batch, u64 Key) {
    key_batch New = BatchOfKey(Key);
    if (Batch->Present && Batch->FirstKey != New.FirstKey)
        return false;
    *Batch = (key_batch){New.FirstKey, Batch->Present | New.Present};
    return true;
}

// Adds the key First + N for each bit N of Pattern. False, with none added, if one is too far from the
// others.
static inline b32 AddPatternToBatch(key_batch *Batch, u64 First, u32 Pattern) {
    key_batch New = {First & ~STRIP_MASK, (u64)Pattern << (First & STRIP_MASK)};
    if (New.Present >> (First & STRIP_MASK) != Pattern || (Batch->Present && Batch->FirstKey != New.FirstKey))
        return false;
    *Batch = (key_batch){New.FirstKey, Batch->Present | New.Present};
    return true;
}

// Both must be of the same strip, as they are if one was derived from the other.
static inline key_batch BatchWithout(key_batch Batch, key_batch Unwanted) {
    return (key_batch){Batch.FirstKey, Batch.Present & ~Unwanted.Present};
}

// A batch as journals store it.
static inline void AppendBatch(buffer *Out, key_batch Batch) {
    AppendLittleEndian(Out, Batch.FirstKey, 8);
    AppendLittleEndian(Out, Batch.Present, 8);
}

static inline key_batch TakeBatch(byte_reader *Reader) {
    key_batch Batch = {.FirstKey = TakeLittleEndian(Reader, 8)};
    Batch.Present = TakeLittleEndian(Reader, 8);
    Reader->Failed |= !Batch.Present || (Batch.FirstKey & STRIP_MASK);
    return Batch;
}
