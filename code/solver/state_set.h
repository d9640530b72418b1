// The states that a search has seen. They stay in the order of discovery, so the set is also its queue.
//
// A record is a state, padded to whole words, the index of its parent, and any spare words that the search
// asked for. Records never move. The hash table holds only indices, with spare bits of the hash above each,
// so a look-up rarely reads a record in vain. It grows by being built anew from the records, a little at a
// time, so no single call takes long.
#pragma once

#include "base/base.h"

#include <string.h>

#define MAX_SET_STATES 1000000000

typedef struct {
    u32 *Words;
    size_t Size; // In bytes.
} set_block;

// A zeroed set is ready for EmptyStateSet.
typedef struct {
    u32 Words;     // The size of a state.
    u32 Stride;    // The size of a record, in words too.
    u32 PageShift; // A page holds 1 << PageShift records.
    u32 Count;
    array_of(u32 *) Pages;
    array_of(set_block) Blocks; // The allocations that pages are cut from.
    u32 BlocksFilled;
    size_t UsedOfBlock;

    set_block Table; // A slot is 0 while it is free.
    u32 Capacity;
    u32 Cleared; // While the table is rebuilt: the slots zeroed so far.
    u32 Indexed; // The states that are in the table.
} state_set;

internal void EmptyStateSet(state_set *Set, u32 StateSize); // Keeps its memory.
internal void EmptyStateSetWithSpares(state_set *Set, u32 StateSize, u32 SpareWords);
// Empties the set, and frees a little of its memory. False once it has no more than a small search needs.
internal b32 TrimStateSet(state_set *Set);
internal void FreeStateSet(state_set *Set);
internal b32 FreeStateSetInSteps(state_set *Set); // Call it again while it returns true.

static inline u32 *RecordAt(const state_set *Set, u32 Index) {
    return Set->Pages.Items[Index >> Set->PageShift] +
           (size_t)(Index & ((1U << Set->PageShift) - 1)) * Set->Stride;
}

static inline u32 ParentOfState(const state_set *Set, u32 Index) {
    return RecordAt(Set, Index)[Set->Words];
}

// They start with no particular values.
static inline u32 *SpareWordsAt(const state_set *Set, u32 Index) {
    return RecordAt(Set, Index) + Set->Words + 1;
}

static inline b32 StatesMatch(const u32 *A, const u32 *B, size_t Words) {
    return !memcmp(A, B, Words * sizeof(u32));
}

// Also starts to fetch the state's slot, so hash a batch before looking any of it up.
internal u64 HashState(const state_set *Set, const u32 *State);
internal u32 *FindStateSlot(const state_set *Set, const u32 *State, u64 Hash); // Holds 0 for a new state.
internal void AddState(state_set *Set, u32 *Slot, const u32 *State, u64 Hash, u32 Parent);
// For one state at a time. AddNewState needs room, and returns false if the state is not new.
internal b32 AddNewState(state_set *Set, const u32 *State, u32 Parent);
internal u32 FindState(const state_set *Set, const u32 *State); // Its index plus one, or 0.

internal u64 StateSetBytes(const state_set *Set, u32 Extra); // With room for Extra more states.
// Does a bounded amount of the work of making room for Extra more states. True once there is room.
internal b32 MakeRoomForStates(state_set *Set, u32 Extra);
