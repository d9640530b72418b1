// A hash map from u64 keys to u32 values other than 0, and a sort for such pairs. A zeroed map is empty.
#pragma once

#include "base/memory.h"

typedef struct {
    u64 Key;
    u32 Value;
} keyed_value;

typedef array_of(keyed_value) keyed_array;

typedef struct {
    keyed_value *Slots; // A Value of 0 marks a free slot.
    u32 Count, Capacity;
} key_map;

internal u32 GetMapped(const key_map *Map, u64 Key);       // 0 if the key is absent.
internal void SetMapped(key_map *Map, u64 Key, u32 Value); // 0 removes the key.
internal b32 AddMapped(key_map *Map, u64 Key, u32 Value);  // False if the key exists. Value must not be 0.
internal u32 SwapMapped(key_map *Map, u64 Key, u32 Value); // Returns the old value. Value must not be 0.
internal void ReserveKeys(key_map *Map, u32 Count);        // Makes room for Count keys at once.
internal void ClearMap(key_map *Map);
internal void FreeMap(key_map *Map);
internal keyed_array ListMapInOrder(const key_map *Map); // Sorted by key. The caller frees it.

internal const keyed_value *FirstSlotOfKey(const key_map *Map, u64 Key); // The slot where a look-up starts.
#define PrefetchMapped(Map, Key) Prefetch(FirstSlotOfKey(Map, Key))

// Visits the keys in no particular order: `for (map_walk Walk = {.Map = Map}; NextKey(&Walk);)`.
typedef struct {
    const key_map *Map;
    u32 NextSlot;
    u64 Key;
} map_walk;

static inline b32 NextKey(map_walk *Walk) {
    while (Walk->Map->Count && Walk->NextSlot < Walk->Map->Capacity) {
        const keyed_value *Slot = &Walk->Map->Slots[Walk->NextSlot++];
        Walk->Key = Slot->Key;
        if (Slot->Value)
            return true;
    }
    return false;
}

internal void SortByKey(keyed_array *Array); // Stable, in linear time.
