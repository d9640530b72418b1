#include "solver/state_set.h"

#define PAGE_BYTES 16384
#define FIRST_SLOT_COUNT 256
#define SLOTS_CLEARED_AT_ONCE 65536
#define STATES_INDEXED_AT_ONCE 64
#define BYTES_FREED_AT_ONCE ((size_t)4 << 20)
#define RECORD_BYTES_KEPT ((size_t)12 << 20)

void EmptyStateSetWithSpares(state_set *Set, u32 StateSize, u32 SpareWords) {
    u32 Words = (StateSize + 3) / 4;
    *Set = (state_set){Words, Words + 1 + SpareWords, .Pages = Set->Pages, .Blocks = Set->Blocks,
                       .Table = Set->Table};
    Set->Pages.Count = 0;
    while ((u64)Set->Stride * sizeof(u32) << (Set->PageShift + 1) <= PAGE_BYTES)
        Set->PageShift++;
}

void EmptyStateSet(state_set *Set, u32 StateSize) {
    EmptyStateSetWithSpares(Set, StateSize, 0);
}

// Frees a block a few megabytes at a time, as freeing a large one at once is slow. True once it is gone.
static b32 ShrinkBlock(set_block *Block) {
    if (Block->Size > BYTES_FREED_AT_ONCE) {
        Block->Size -= BYTES_FREED_AT_ONCE;
        Block->Words = Reallocate(Block->Words, Block->Size);
        return false;
    }
    Release(Block->Words);
    *Block = (set_block){0};
    return true;
}

b32 TrimStateSet(state_set *Set) {
    size_t Held = 0;
    EmptyStateSet(Set, 1);
    ForEach(const set_block, Block, &Set->Blocks)
        Held += Block->Size;
    if (Set->Table.Size > BYTES_FREED_AT_ONCE)
        ShrinkBlock(&Set->Table);
    else if (Held > RECORD_BYTES_KEPT)
        Set->Blocks.Count -= (u32)ShrinkBlock(LastItem(&Set->Blocks));
    else
        return false;
    return true;
}

void FreeStateSet(state_set *Set) {
    ForEach(set_block, Block, &Set->Blocks)
        Release(Block->Words);
    FreeItems(&Set->Blocks);
    FreeItems(&Set->Pages);
    Release(Set->Table.Words);
    *Set = (state_set){0};
}

b32 FreeStateSetInSteps(state_set *Set) {
    if (!Set->Table.Words && !Set->Blocks.Items)
        return false;
    if (!TrimStateSet(Set))
        FreeStateSet(Set);
    return true;
}

u64 HashState(const state_set *Set, const u32 *State) {
    u64 Hash = State[Set->Words - 1] * 0xD6E8FEB86659FD93U;
    for (size_t Word = 0; Word + 1 < Set->Words; Word += 2) {
        u64 Pair;
        memcpy(&Pair, State + Word, sizeof(Pair));
        Hash = (Hash ^ Pair) * 0x9E3779B97F4A7C15U;
        Hash ^= Hash >> 32;
    }
    Hash *= 0xBF58476D1CE4E5B9U;
    Hash = Hash >> 32 | Hash << 32;
    Prefetch(&Set->Table.Words[Hash & (Set->Capacity - 1)]);
    return Hash;
}

static u32 TagOf(const state_set *Set, u64 Hash) {
    return (u32)(Hash >> 32) & ~(Set->Capacity - 1);
}

u32 *FindStateSlot(const state_set *Set, const u32 *State, u64 Hash) {
    u32 Mask = Set->Capacity - 1, Tag = TagOf(Set, Hash);
    for (u32 At = (u32)Hash & Mask;; At = (At + 1) & Mask) {
        u32 Slot = Set->Table.Words[At];
        if (!Slot ||
            ((Slot & ~Mask) == Tag && StatesMatch(RecordAt(Set, (Slot & Mask) - 1), State, Set->Words)))
            return &Set->Table.Words[At];
    }
}

static size_t PageBytes(const state_set *Set) {
    return (size_t)Set->Stride * sizeof(u32) << Set->PageShift;
}

// Each new block adds an eighth to the total, so few blocks are needed and little memory is wasted.
static void AddPage(state_set *Set) {
    size_t Size = PageBytes(Set);
    while (Set->BlocksFilled < Set->Blocks.Count &&
           Set->UsedOfBlock + Size > Set->Blocks.Items[Set->BlocksFilled].Size) {
        Set->BlocksFilled++;
        Set->UsedOfBlock = 0;
    }
    if (Set->BlocksFilled == Set->Blocks.Count) {
        size_t BlockSize = Maximum(Size * (Set->Pages.Count / 8 + 1), PAGE_BYTES);
        PushItem(&Set->Blocks, (set_block){Reallocate(NULL, BlockSize), BlockSize});
    }
    PushItem(&Set->Pages, Set->Blocks.Items[Set->BlocksFilled].Words + Set->UsedOfBlock / sizeof(u32));
    Set->UsedOfBlock += Size;
}

void AddState(state_set *Set, u32 *Slot, const u32 *State, u64 Hash, u32 Parent) {
    if (Set->Count >> Set->PageShift == Set->Pages.Count)
        AddPage(Set);
    u32 *Record = RecordAt(Set, Set->Count);
    memcpy(Record, State, Set->Words * sizeof(u32));
    Record[Set->Words] = Parent;
    Set->Indexed = ++Set->Count;
    *Slot = TagOf(Set, Hash) | Set->Count;
}

b32 AddNewState(state_set *Set, const u32 *State, u32 Parent) {
    u64 Hash = HashState(Set, State);
    u32 *Slot = FindStateSlot(Set, State, Hash);
    if (*Slot)
        return false;
    AddState(Set, Slot, State, Hash, Parent);
    return true;
}

u32 FindState(const state_set *Set, const u32 *State) {
    return Set->Count ? *FindStateSlot(Set, State, HashState(Set, State)) & (Set->Capacity - 1) : 0;
}

static u32 CapacityFor(const state_set *Set, u32 Extra) {
    u32 Capacity = Maximum(Set->Capacity, FIRST_SLOT_COUNT);
    while (Set->Count + Extra > Capacity / 4 * 3)
        Capacity *= 2;
    return Capacity;
}

u64 StateSetBytes(const state_set *Set, u32 Extra) {
    u64 Pages = ((u64)Set->Count + Extra + (1U << Set->PageShift) - 1) >> Set->PageShift;
    return Pages * (PageBytes(Set) + sizeof(u32 *)) + (u64)CapacityFor(Set, Extra) * sizeof(u32);
}

static void IndexSomeStates(state_set *Set) {
    u64 Hashes[STATES_INDEXED_AT_ONCE];
    u32 Count = Minimum(Set->Count - Set->Indexed, STATES_INDEXED_AT_ONCE), Mask = Set->Capacity - 1;
    for (u32 Index = 0; Index < Count; Index++)
        Hashes[Index] = HashState(Set, RecordAt(Set, Set->Indexed + Index));
    for (u32 Index = 0; Index < Count; Index++) {
        u32 At = (u32)Hashes[Index] & Mask;
        while (Set->Table.Words[At])
            At = (At + 1) & Mask;
        Set->Table.Words[At] = TagOf(Set, Hashes[Index]) | ++Set->Indexed;
    }
}

b32 MakeRoomForStates(state_set *Set, u32 Extra) {
    u32 Capacity = CapacityFor(Set, Extra);
    if (Capacity != Set->Capacity) {
        Set->Capacity = Capacity;
        Set->Cleared = Set->Indexed = 0;
    }
    size_t Size = (size_t)Capacity * sizeof(u32);
    if (Set->Table.Size < Size) {
        if (!ShrinkBlock(&Set->Table))
            return false;
        Set->Table = (set_block){Reallocate(NULL, Size), Size};
    }
    if (Set->Cleared < Capacity) {
        u32 Count = Minimum(Capacity - Set->Cleared, SLOTS_CLEARED_AT_ONCE);
        memset(Set->Table.Words + Set->Cleared, 0, Count * sizeof(u32));
        Set->Cleared += Count;
    } else if (Set->Indexed < Set->Count) {
        IndexSomeStates(Set);
    }
    return Set->Cleared == Capacity && Set->Indexed == Set->Count;
}
