// A set of 64-bit keys, in which a solid block of keys costs little. A zeroed set is empty.
//
// Strips in key order, as from a file, are found by bisection. Losing that order, or HashKeys, adds a map.
#pragma once

#include "level/store/keys.h"

typedef struct {
    u32 Count;
    key_batches Strips; // None is empty. A removed one is replaced by the last.
    b32 IsUnordered, IsHashed;
    u32 Edited; // The index of the strip that was last changed. Look-ups try it and its neighbours first.
    key_map StripByKey; // A strip's first key to its index plus one.
} key_set;

internal key_batch KeysAlsoIn(const key_set *Set, key_batch Keys);
internal void AddKeys(key_set *Set, key_batch Keys);
internal void AddKeyRun(key_set *Set, u64 FirstKey, u32 Count); // Adds Count consecutive keys.
internal void RemoveKeys(key_set *Set, key_batch Keys);
internal void HashKeys(key_set *Set);  // Call it before many look-ups in no order.
internal void ClearKeys(key_set *Set); // Keeps the memory of a small set.
internal void FreeKeys(key_set *Set);

// A set as bytes, for a snapshot. They are valid until the set changes, and only on this machine.
internal text KeysAsBytes(const key_set *Set);
internal void AddStoredKeys(key_set *Set, text Bytes);

// These three are for the row store. The first returns the index of the key's strip plus one, or 0.
internal u32 FindStripNumber(const key_set *Set, u64 Key, u32 Near);
internal void AppendStrip(key_set *Set, key_batch Keys);
internal void RemoveStrip(key_set *Set, u32 Index);

static inline b32 HasKey(const key_set *Set, u64 Key) {
    return !IsBatchEmpty(KeysAlsoIn(Set, BatchOfKey(Key)));
}

static inline void AddKey(key_set *Set, u64 Key) {
    AddKeys(Set, BatchOfKey(Key));
}

static inline void RemoveKey(key_set *Set, u64 Key) {
    RemoveKeys(Set, BatchOfKey(Key));
}

static inline u32 CountBatches(const key_set *Set) {
    return Set->Strips.Count;
}

static inline key_batch BatchAt(const key_set *Set, u32 Index) {
    return Set->Strips.Items[Index];
}

// Visits every key, in no particular order: `for (set_walk Walk = {.Set = Set}; NextInSet(&Walk);)`.
typedef struct {
    const key_set *Set;
    u64 Key;
    u32 Visited; // The number of keys so far.

    u32 BatchesTaken;
    key_batch Left;
} set_walk;

static inline b32 NextInSet(set_walk *Walk) {
    if (IsBatchEmpty(Walk->Left)) {
        if (Walk->BatchesTaken == CountBatches(Walk->Set))
            return false;
        Walk->Left = BatchAt(Walk->Set, Walk->BatchesTaken++);
    }
    Walk->Key = TakeLowestKey(&Walk->Left);
    Walk->Visited++;
    return true;
}
