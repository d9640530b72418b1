#include "level/store/key_set.h"

#define MAX_KEPT_SLOTS 8192

// Keys often come in runs, so the newest strip is tried first.
static key_batch *FindKeyStrip(const key_set *Set, u64 FirstKey) {
    if (!Set->Strips.Count || LastItem(&Set->Strips)->FirstKey == FirstKey)
        return Set->Strips.Count ? LastItem(&Set->Strips) : NULL;
    if (Set->StripByKey.Count) {
        u32 Number = GetMapped(&Set->StripByKey, FirstKey);
        return Number ? &Set->Strips.Items[Number - 1] : NULL;
    }
    if (FirstKey > LastItem(&Set->Strips)->FirstKey)
        return NULL;
    key_batch *Low = Set->Strips.Items;
    for (u32 Left = Set->Strips.Count; Left > 1; Left -= Left / 2)
        Low += Low[Left / 2].FirstKey <= FirstKey ? Left / 2 : 0;
    return Low->FirstKey == FirstKey ? Low : NULL;
}

static void HashKeyStrips(key_set *Set) {
    ReserveKeys(&Set->StripByKey, Set->Strips.Count);
    for (u32 Index = Set->StripByKey.Count; Index < Set->Strips.Count; Index++)
        SetMapped(&Set->StripByKey, Set->Strips.Items[Index].FirstKey, Index + 1);
}

key_batch KeysAlsoIn(const key_set *Set, key_batch Keys) {
    const key_batch *Strip = FindKeyStrip(Set, Keys.FirstKey);
    return (key_batch){Keys.FirstKey, Strip ? Strip->Present & Keys.Present : 0};
}

void AddKeys(key_set *Set, key_batch Keys) {
    key_batch *Strip = FindKeyStrip(Set, Keys.FirstKey);
    Set->Count += CountBits(Keys.Present & ~(Strip ? Strip->Present : 0));
    if (Strip) {
        Strip->Present |= Keys.Present;
    } else if (Keys.Present) {
        b32 IsInOrder = !Set->StripByKey.Count &&
                        (!Set->Strips.Count || LastItem(&Set->Strips)->FirstKey < Keys.FirstKey);
        PushItem(&Set->Strips, Keys);
        if (!IsInOrder)
            HashKeyStrips(Set);
    }
}

void AddKeyRun(key_set *Set, u64 FirstKey, u32 Count) {
    for (u64 Key = FirstKey, End = FirstKey + Count; Key < End; Key = (Key | STRIP_MASK) + 1) {
        u64 Bits = End - Key < STRIP_SIZE ? ((u64)1 << (End - Key)) - 1 : UINT64_MAX;
        AddKeys(Set, (key_batch){Key & ~STRIP_MASK, Bits << (Key & STRIP_MASK)});
    }
}

void RemoveKeys(key_set *Set, key_batch Keys) {
    key_batch *Strip = FindKeyStrip(Set, Keys.FirstKey);
    if (!Strip)
        return;
    Set->Count -= CountBits(Strip->Present & Keys.Present);
    Strip->Present &= ~Keys.Present;
    if (Strip->Present)
        return;
    HashKeyStrips(Set);
    *Strip = *LastItem(&Set->Strips);
    SetMapped(&Set->StripByKey, Strip->FirstKey, (u32)(Strip - Set->Strips.Items) + 1);
    SetMapped(&Set->StripByKey, Keys.FirstKey, 0);
    Set->Strips.Count--;
}

// Wiping a map takes as long as it is large, however little it holds.
void ClearKeys(key_set *Set) {
    if (Set->StripByKey.Capacity > MAX_KEPT_SLOTS)
        FreeKeys(Set);
    ClearMap(&Set->StripByKey);
    Set->Count = Set->Strips.Count = 0;
}

void FreeKeys(key_set *Set) {
    FreeItems(&Set->Strips);
    FreeMap(&Set->StripByKey);
    Set->Count = 0;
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
