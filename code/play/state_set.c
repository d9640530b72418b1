#include "play/state_set.h"

#include <string.h>

#define PAGE_BYTES 16384
#define FIRST_CAPACITY 256
#define SLOTS_CLEARED_AT_ONCE 65536
#define STATES_INDEXED_AT_ONCE 64

state_set NewStateSet(u32 StateSize) {
    state_set Set = {.Words = (StateSize + 3) / 4};
    while (((u64)Set.Words + 1) * sizeof(u32) << (Set.PageShift + 1) <= PAGE_BYTES)
        Set.PageShift++;
    return Set;
}

void FreeStateSet(state_set *Set) {
    for (u32 Page = 0; Page < Set->Pages.Count; Page++)
        Release(Set->Pages.Items[Page]);
    FreeItems(&Set->Pages);
    Release(Set->Slots);
    *Set = (state_set){0};
}

u64 HashState(const state_set *Set, const u32 *State) {
    u64 Hash = 0;
    for (u32 Word = 0; Word < Set->Words; Word++) {
        Hash = (Hash ^ State[Word]) * 0x9E3779B97F4A7C15U;
        Hash ^= Hash >> 32;
    }
    Hash *= 0xBF58476D1CE4E5B9U;
    Hash = Hash >> 32 | Hash << 32;
#ifdef __GNUC__
    __builtin_prefetch(&Set->Slots[Hash & (Set->Capacity - 1)]);
#endif
    return Hash;
}

static u32 TagOf(const state_set *Set, u64 Hash) {
    return (u32)(Hash >> 32) & ~(Set->Capacity - 1);
}

u32 *FindStateSlot(const state_set *Set, const u32 *State, u64 Hash) {
    u32 Mask = Set->Capacity - 1, Tag = TagOf(Set, Hash);
    for (u32 At = (u32)Hash & Mask;; At = (At + 1) & Mask) {
        u32 Slot = Set->Slots[At];
        if (!Slot ||
            ((Slot & ~Mask) == Tag && StatesMatch(RecordAt(Set, (Slot & Mask) - 1), State, Set->Words)))
            return &Set->Slots[At];
    }
}

static size_t PageBytes(const state_set *Set) {
    return ((size_t)Set->Words + 1) * sizeof(u32) << Set->PageShift;
}

void AddState(state_set *Set, u32 *Slot, const u32 *State, u64 Hash, u32 Parent) {
    if (Set->Count >> Set->PageShift == Set->Pages.Count)
        PushItem(&Set->Pages, (u32 *)Reallocate(NULL, PageBytes(Set)));
    u32 *Record = RecordAt(Set, Set->Count);
    for (u32 Word = 0; Word < Set->Words; Word++)
        Record[Word] = State[Word];
    Record[Set->Words] = Parent;
    Set->Indexed = ++Set->Count;
    *Slot = TagOf(Set, Hash) | Set->Count;
}

static u32 CapacityFor(const state_set *Set, u32 Extra) {
    u32 Capacity = Maximum(Set->Capacity, FIRST_CAPACITY);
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
        while (Set->Slots[At])
            At = (At + 1) & Mask;
        Set->Slots[At] = TagOf(Set, Hashes[Index]) | ++Set->Indexed;
    }
}

b32 MakeRoomForStates(state_set *Set, u32 Extra) {
    u32 Capacity = CapacityFor(Set, Extra);
    if (Capacity != Set->Capacity) {
        Release(Set->Slots);
        Set->Slots = Reallocate(NULL, (size_t)Capacity * sizeof(u32));
        Set->Capacity = Capacity;
        Set->Cleared = Set->Indexed = 0;
    }
    if (Set->Cleared < Capacity) {
        u32 Count = Minimum(Capacity - Set->Cleared, SLOTS_CLEARED_AT_ONCE);
        memset(Set->Slots + Set->Cleared, 0, Count * sizeof(u32));
        Set->Cleared += Count;
    } else if (Set->Indexed < Set->Count) {
        IndexSomeStates(Set);
    }
    return Set->Cleared == Capacity && Set->Indexed == Set->Count;
}
