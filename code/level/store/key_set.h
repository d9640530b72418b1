// A set of 64-bit keys. Sixty-four consecutive ones share a strip, which has a bit for each, so a solid block
// of keys costs little and can be handled a strip at a time. A zeroed set is empty.
#pragma once

#include "base/key_map.h"
#include "base/text.h"

#define STRIP_SHIFT 6
#define STRIP_SIZE (1 << STRIP_SHIFT)
#define STRIP_MASK ((u64)STRIP_SIZE - 1)

typedef struct {
    u64 FirstKey;
    u64 Present; // Bit N stands for FirstKey + N.
} key_strip;

typedef array_of(key_strip) key_strips;

static inline u64 BitOfKey(u64 Key) {
    return (u64)1 << (Key & STRIP_MASK);
}

static inline key_strip StripOfKey(u64 Key) {
    return (key_strip){Key & ~STRIP_MASK, BitOfKey(Key)};
}

// Removes the lowest key of a strip that is not empty.
static inline u64 TakeLowestKey(key_strip *Strip) {
    u64 Key = Strip->FirstKey + LowestBitIndex(Strip->Present);
    Strip->Present &= Strip->Present - 1;
    return Key;
}

typedef struct {
    u32 Count;
    key_strips Strips;  // None is empty. They are in the order they came in, until one is removed.
    key_map StripByKey; // To an index plus one. It stays empty while the strips are in order.
} key_set;

internal u64 KeysInStrip(const key_set *Set, u64 FirstKey);
internal void AddKeys(key_set *Set, key_strip Keys);
internal void AddStoredKeys(key_set *Set, text Strips); // The bytes of another set's strips.
internal void RemoveKeys(key_set *Set, key_strip Keys); // The last strip takes the place of an emptied one.
internal void ClearKeys(key_set *Set);                  // Keeps the memory of a small set.
internal void FreeKeys(key_set *Set);

static inline b32 HasKey(const key_set *Set, u64 Key) {
    return (KeysInStrip(Set, Key & ~STRIP_MASK) & BitOfKey(Key)) != 0;
}

static inline void AddKey(key_set *Set, u64 Key) {
    AddKeys(Set, StripOfKey(Key));
}

// Visits every key: `for (set_walk Walk = {.Set = Set}; NextInSet(&Walk);)`.
typedef struct {
    const key_set *Set;
    u32 StripsTaken;
    key_strip Left;
    u64 Key;
} set_walk;

static inline b32 NextInSet(set_walk *Walk) {
    if (!Walk->Left.Present) {
        if (Walk->StripsTaken == Walk->Set->Strips.Count)
            return false;
        Walk->Left = Walk->Set->Strips.Items[Walk->StripsTaken++];
    }
    Walk->Key = TakeLowestKey(&Walk->Left);
    return true;
}
