#include "level/store/key_set.h"

#define MAX_KEPT_SLOTS 8192
#define STRIPS_HASHED_AHEAD 16

u32 FindStripNumber(const key_set *Set, u64 Key, u32 Near) {
    const key_batch *Strips = Set->Strips.Items;
    u64 FirstKey = Key & ~STRIP_MASK;
    u32 Count = Set->Strips.Count, Low = 0;
    if (Near < Count && Strips[Near].FirstKey == FirstKey)
        return Near + 1;
    if (Near + 1 < Count && Strips[Near + 1].FirstKey == FirstKey)
        return Near + 2;
    if (Near - 1 < Count && Strips[Near - 1].FirstKey == FirstKey)
        return Near;
    if (Set->IsHashed)
        return GetMapped(&Set->StripByKey, FirstKey);
    if (!Count || FirstKey > Strips[Count - 1].FirstKey)
        return 0;
    for (u32 Left = Count; Left > 1; Left -= Left / 2)
        Low += Strips[Low + Left / 2].FirstKey <= FirstKey ? Left / 2 : 0;
    return Strips[Low].FirstKey == FirstKey ? Low + 1 : 0;
}

void HashKeys(key_set *Set) {
    if (Set->IsHashed)
        return;
    Set->IsHashed = true;
    ReserveKeys(&Set->StripByKey, Set->Strips.Count);
    for (u32 Index = 0; Index < Set->Strips.Count; Index++) {
        if (Index + STRIPS_HASHED_AHEAD < Set->Strips.Count)
            PrefetchMapped(&Set->StripByKey, Set->Strips.Items[Index + STRIPS_HASHED_AHEAD].FirstKey);
        SetMapped(&Set->StripByKey, Set->Strips.Items[Index].FirstKey, Index + 1);
    }
}

static void GiveUpOrder(key_set *Set) {
    HashKeys(Set);
    Set->IsUnordered = true;
}

void AppendStrip(key_set *Set, key_batch Keys) {
    if (Set->Strips.Count && Keys.FirstKey < LastItem(&Set->Strips)->FirstKey)
        GiveUpOrder(Set);
    Set->Edited = Set->Strips.Count;
    Set->Count += CountInBatch(Keys);
    PushItem(&Set->Strips, Keys);
    if (Set->IsHashed)
        SetMapped(&Set->StripByKey, Keys.FirstKey, Set->Strips.Count);
}

// The last strip takes the place of the removed one.
void RemoveStrip(key_set *Set, u32 Index) {
    key_batch Removed = BatchAt(Set, Index);
    if (Index + 1 < Set->Strips.Count) {
        GiveUpOrder(Set);
        Set->Strips.Items[Index] = *LastItem(&Set->Strips);
        SetMapped(&Set->StripByKey, BatchAt(Set, Index).FirstKey, Index + 1);
    }
    SetMapped(&Set->StripByKey, Removed.FirstKey, 0);
    Set->Count -= CountInBatch(Removed);
    Set->Strips.Count--;
}

key_batch KeysAlsoIn(const key_set *Set, key_batch Keys) {
    u32 Number = FindStripNumber(Set, Keys.FirstKey, Set->Edited);
    return (key_batch){Keys.FirstKey, Number ? BatchAt(Set, Number - 1).Present & Keys.Present : 0};
}

void AddKeys(key_set *Set, key_batch Keys) {
    u32 Number = FindStripNumber(Set, Keys.FirstKey, Set->Edited);
    if (Number) {
        Set->Edited = Number - 1;
        Set->Count += CountInBatch(BatchWithout(Keys, BatchAt(Set, Number - 1)));
        Set->Strips.Items[Number - 1].Present |= Keys.Present;
    } else if (Keys.Present) {
        AppendStrip(Set, Keys);
    }
}

void AddKeyRun(key_set *Set, u64 FirstKey, u32 Count) {
    for (u64 Key = FirstKey, End = FirstKey + Count; Key < End; Key = (Key | STRIP_MASK) + 1) {
        u64 Bits = End - Key < STRIP_SIZE ? ((u64)1 << (End - Key)) - 1 : UINT64_MAX;
        AddKeys(Set, (key_batch){Key & ~STRIP_MASK, Bits << (Key & STRIP_MASK)});
    }
}

void RemoveKeys(key_set *Set, key_batch Keys) {
    u32 Number = FindStripNumber(Set, Keys.FirstKey, Set->Edited);
    if (!Number)
        return;
    key_batch *Strip = &Set->Strips.Items[Number - 1];
    Set->Count -= CountBits(Strip->Present & Keys.Present);
    Strip->Present &= ~Keys.Present;
    if (!Strip->Present)
        RemoveStrip(Set, Number - 1);
}

// Wiping a map takes time in proportion to its capacity, however little it holds. So a large one is freed.
void ClearKeys(key_set *Set) {
    if (Set->StripByKey.Capacity > MAX_KEPT_SLOTS)
        FreeKeys(Set);
    ClearMap(&Set->StripByKey);
    Set->Count = Set->Strips.Count = 0;
    Set->IsUnordered = Set->IsHashed = false;
}

void FreeKeys(key_set *Set) {
    FreeItems(&Set->Strips);
    FreeMap(&Set->StripByKey);
    *Set = (key_set){0};
}

text KeysAsBytes(const key_set *Set) {
    return (text){(const char *)Set->Strips.Items, Set->Strips.Count * sizeof(key_batch)};
}

void AddStoredKeys(key_set *Set, text Strips) {
    for (key_batch Strip; Strips.Size >= sizeof(Strip); Strips = TextFrom(Strips, sizeof(Strip))) {
        memcpy(&Strip, Strips.Data, sizeof(Strip));
        AddKeys(Set, Strip);
    }
}
