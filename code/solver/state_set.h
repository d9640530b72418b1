// The states that a search has seen, in the order in which it found them, so also its queue.
//
// A record is a state, padded to whole words, and the index of its parent. Records never move. The hash table
// holds only indices, with spare bits of the hash above each, so a look-up rarely reads a record in vain. It
// grows by being built anew from the records, a little at a time, so no single call takes long.
#pragma once

#include "base/memory.h"

#include <string.h>

#define MAX_SET_STATES 1000000000

typedef struct {
    u32 *Words;
    size_t Size; // In bytes.
} set_block;

// A zeroed set is ready for EmptyStateSet.
typedef struct {
    u32 Words; // Of a state.
    u32 PageShift, Count;
    array_of(u32 *) Pages;
    array_of(set_block) Blocks; // That the pages are cut from.
    u32 BlocksFilled;
    size_t UsedOfBlock;

    set_block Table; // A slot is 0 while it is free.
    u32 Capacity;
    u32 Cleared, Indexed; // How far the table has been built.
} state_set;

internal void EmptyStateSet(state_set *Set, u32 StateSize); // It keeps its memory.
// Empties it, and gives back a little of its memory. False once no more is left than a small search needs.
internal b32 TrimStateSet(state_set *Set);
internal void FreeStateSet(state_set *Set);

static inline u32 *RecordAt(const state_set *Set, u32 Index) {
    return Set->Pages.Items[Index >> Set->PageShift] +
           (size_t)(Index & ((1U << Set->PageShift) - 1)) * (Set->Words + 1);
}

static inline u32 ParentOfState(const state_set *Set, u32 Index) {
    return RecordAt(Set, Index)[Set->Words];
}

// States are handled two words at a time, and then their last word, which may be for the second time.
static inline u64 LoadWordPair(const u32 *Words) {
    u64 Pair;
    memcpy(&Pair, Words, sizeof(Pair));
    return Pair;
}

static inline b32 StatesMatch(const u32 *A, const u32 *B, size_t Words) {
    u64 Difference = A[Words - 1] ^ B[Words - 1];
    for (size_t Word = 0; Word + 1 < Words; Word += 2)
        Difference |= LoadWordPair(A + Word) ^ LoadWordPair(B + Word);
    return !Difference;
}

static inline void CopyState(u32 *To, const u32 *From, size_t Words) {
    To[Words - 1] = From[Words - 1];
    for (size_t Word = 0; Word + 1 < Words; Word += 2)
        memcpy(To + Word, From + Word, sizeof(u64));
}

// Also starts to fetch the state's slot, so hash a batch before looking any of it up.
internal u64 HashState(const state_set *Set, const u32 *State);
// Starts to fetch the record that a look-up is likely to read.
internal void ForeseeState(const state_set *Set, u64 Hash);
internal u32 *FindStateSlot(const state_set *Set, const u32 *State, u64 Hash); // It holds 0 for a new state.
internal void AddState(state_set *Set, u32 *Slot, const u32 *State, u64 Hash, u32 Parent);

internal u64 StateSetBytes(const state_set *Set, u32 Extra); // What it would take with room for Extra more.
// Does a bounded part of the work of making that room. True once it is there.
internal b32 MakeRoomForStates(state_set *Set, u32 Extra);
