// Open addressing with linear probing, at most three quarters full.
#include "base/key_map.h"

#include "base/hash.h"

#define MAX_INSERTION_SORT 32

static u32 HomeSlot(const key_map *Map, u64 Key) {
    // The hash depends on the capacity. Otherwise keys copied in order from a larger map would collide.
    return (u32)MixBits(Key + Map->Capacity) & (Map->Capacity - 1);
}

static u32 FindSlot(const key_map *Map, u64 Key) {
    u32 Slot = HomeSlot(Map, Key);
    while (Map->Slots[Slot].Value && Map->Slots[Slot].Key != Key)
        Slot = (Slot + 1) & (Map->Capacity - 1);
    return Slot;
}

u32 GetMapped(const key_map *Map, u64 Key) {
    return Map->Count ? Map->Slots[FindSlot(Map, Key)].Value : 0;
}

const keyed_value *FirstSlotOfKey(const key_map *Map, u64 Key) {
    return Map->Capacity ? &Map->Slots[HomeSlot(Map, Key)] : NULL;
}

void ReserveKeys(key_map *Map, u32 Count) {
    key_map Old = *Map;
    u32 Capacity = Old.Capacity;
    while (Count > Capacity / 4 * 3)
        Capacity = Maximum(Capacity * 2, 2 * FIRST_CAPACITY);
    if (Capacity == Old.Capacity)
        return;
    Map->Slots = Allocate(keyed_value, Capacity); // In the loader this may not return, so it comes first.
    Map->Capacity = Capacity;
    for (u32 Slot = 0; Slot < Old.Capacity; Slot++)
        if (Old.Slots[Slot].Value)
            Map->Slots[FindSlot(Map, Old.Slots[Slot].Key)] = Old.Slots[Slot];
    Release(Old.Slots);
}

// Pulls later entries back over the hole, so that no probe stops early and no tombstone is needed.
static void VacateSlot(key_map *Map, u32 Hole) {
    u32 Mask = Map->Capacity - 1;
    for (u32 Slot = (Hole + 1) & Mask; Map->Slots[Slot].Value; Slot = (Slot + 1) & Mask) {
        if (((Slot - HomeSlot(Map, Map->Slots[Slot].Key)) & Mask) >= ((Slot - Hole) & Mask)) {
            Map->Slots[Hole] = Map->Slots[Slot];
            Hole = Slot;
        }
    }
    Map->Slots[Hole].Value = 0;
    Map->Count--;
}

static keyed_value *ClaimSlot(key_map *Map, u64 Key) {
    if (Map->Count >= Map->Capacity / 4 * 3)
        ReserveKeys(Map, Map->Count + 1);
    keyed_value *Slot = &Map->Slots[FindSlot(Map, Key)];
    Map->Count += !Slot->Value;
    Slot->Key = Key;
    return Slot;
}

void SetMapped(key_map *Map, u64 Key, u32 Value) {
    if (Value)
        ClaimSlot(Map, Key)->Value = Value;
    else if (GetMapped(Map, Key))
        VacateSlot(Map, FindSlot(Map, Key));
}

b32 AddMapped(key_map *Map, u64 Key, u32 Value) {
    keyed_value *Slot = ClaimSlot(Map, Key);
    if (Slot->Value)
        return false;
    Slot->Value = Value;
    return true;
}

u32 SwapMapped(key_map *Map, u64 Key, u32 Value) {
    keyed_value *Slot = ClaimSlot(Map, Key);
    u32 Old = Slot->Value;
    Slot->Value = Value;
    return Old;
}

void ClearMap(key_map *Map) {
    if (Map->Count)
        memset(Map->Slots, 0, Map->Capacity * sizeof(keyed_value));
    Map->Count = 0;
}

void FreeMap(key_map *Map) {
    Release(Map->Slots);
    *Map = (key_map){0};
}

keyed_array ListMapInOrder(const key_map *Map) {
    keyed_array List = {0};
    ReserveItems(&List, Map->Count);
    for (u32 Slot = 0; Slot < Map->Capacity; Slot++)
        if (Map->Slots[Slot].Value)
            PushItem(&List, Map->Slots[Slot]);
    SortByKey(&List);
    return List;
}

static void DistributeByByte(const keyed_value *From, keyed_value *To, u32 Count, u32 Shift) {
    u32 Starts[257] = {0};
    for (u32 Index = 0; Index < Count; Index++)
        Starts[(u8)(From[Index].Key >> Shift) + 1]++;
    for (u32 Byte = 1; Byte < 256; Byte++)
        Starts[Byte] += Starts[Byte - 1];
    for (u32 Index = 0; Index < Count; Index++)
        To[Starts[(u8)(From[Index].Key >> Shift)]++] = From[Index];
}

static void SortByInsertion(keyed_value *Items, u32 Count) {
    for (u32 Next = 1; Next < Count; Next++) {
        keyed_value Item = Items[Next];
        u32 Index = Next;
        for (; Index && Items[Index - 1].Key > Item.Key; Index--)
            Items[Index] = Items[Index - 1];
        Items[Index] = Item;
    }
}

// A radix sort, unless the array is short. The array's spare capacity is its second buffer, so a reused array
// allocates nothing.
void SortByKey(keyed_array *Array) {
    u32 Count = Array->Count;
    if (Count <= MAX_INSERTION_SORT) {
        SortByInsertion(Array->Items, Count);
        return;
    }
    u64 VaryingBits = 0;
    b32 IsSorted = true;
    for (u32 Index = 1; Index < Count; Index++) {
        VaryingBits |= Array->Items[Index].Key ^ Array->Items[0].Key;
        IsSorted &= Array->Items[Index - 1].Key <= Array->Items[Index].Key;
    }
    if (IsSorted)
        return;

    ReserveItems(Array, Count * 2);
    keyed_value *From = Array->Items, *To = Array->Items + Count;
    for (u32 Shift = 0; Shift < 64; Shift += 8) {
        if ((u8)(VaryingBits >> Shift)) {
            DistributeByByte(From, To, Count, Shift);
            keyed_value *Sorted = To;
            To = From;
            From = Sorted;
        }
    }
    memmove(Array->Items, From, Count * sizeof(keyed_value));
}
