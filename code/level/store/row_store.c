#include "level/store/row_store.h"

#include <string.h>

#define STRIPS_HASHED_AHEAD 16

static strip *BisectStrips(const row_store *Store, u64 FirstKey) {
    strip *Low = Store->Strips.Items;
    if (!Store->Strips.Count || FirstKey > LastItem(&Store->Strips)->FirstKey)
        return NULL;
    if (FirstKey == LastItem(&Store->Strips)->FirstKey)
        return LastItem(&Store->Strips);
    for (u32 Left = Store->Strips.Count; Left > 1; Left -= Left / 2)
        Low += Low[Left / 2].FirstKey <= FirstKey ? Left / 2 : 0;
    return Low->FirstKey == FirstKey ? Low : NULL;
}

static strip *LookUpStripNear(const row_store *Store, u64 Key, u32 Near) {
    u64 FirstKey = Key & ~STRIP_MASK;
    for (u32 Index = Near - (Near > 0); Index < Minimum(Near + 2, Store->Strips.Count); Index++) {
        strip *Strip = Store->Strips.Items + Index;
        if (Strip->FirstKey == FirstKey)
            return Strip;
    }
    if (!Store->IsHashed)
        return BisectStrips(Store, FirstKey);
    u32 Number = GetMapped(&Store->StripByKey, FirstKey);
    return Number ? &Store->Strips.Items[Number - 1] : NULL;
}

static strip *LookUpStrip(const row_store *Store, u64 Key) {
    return LookUpStripNear(Store, Key, Store->Edited);
}

void HashRowKeys(row_store *Store) {
    if (Store->IsHashed)
        return;
    Store->IsHashed = true;
    ReserveKeys(&Store->StripByKey, Store->Strips.Count);
    for (u32 Index = 0; Index < Store->Strips.Count; Index++) {
        if (Index + STRIPS_HASHED_AHEAD < Store->Strips.Count)
            PrefetchMapped(&Store->StripByKey, Store->Strips.Items[Index + STRIPS_HASHED_AHEAD].FirstKey);
        SetMapped(&Store->StripByKey, Store->Strips.Items[Index].FirstKey, Index + 1);
    }
}

static void GiveUpOrder(row_store *Store) {
    HashRowKeys(Store);
    Store->IsUnordered = true;
}

const strip *FindStrip(const row_store *Store, u64 Key) {
    return LookUpStrip(Store, Key);
}

static u8 *RowOfKey(const row_store *Store, const strip *Strip, u64 Key) {
    u32 Bit = (u32)(Key & STRIP_MASK);
    return Strip && (Strip->Present >> Bit & 1) ? RowInStrip(Store, Strip, Bit) : NULL;
}

u8 *FindStoredRow(const row_store *Store, u64 Key) {
    return RowOfKey(Store, LookUpStrip(Store, Key), Key);
}

const strip *FindStripNear(const row_store *Store, u64 Key, u32 *Near) {
    const strip *Strip = LookUpStripNear(Store, Key, *Near);
    *Near = Strip ? (u32)(Strip - Store->Strips.Items) : *Near;
    return Strip;
}

u8 *FindStoredRowNear(const row_store *Store, u64 Key, u32 *Near) {
    return RowOfKey(Store, FindStripNear(Store, Key, Near), Key);
}

key_batch KeysWithRows(const row_store *Store, key_batch Keys) {
    const strip *Strip = LookUpStrip(Store, Keys.FirstKey);
    return (key_batch){Keys.FirstKey, Strip ? Strip->Present & Keys.Present : 0};
}

// Goes backwards, as the set's last strip moves into the place of an emptied one.
b32 KeepStoredKeys(key_set *Set, const row_store *Store) {
    u32 CountBefore = Set->Count;
    for (u32 Left = CountBatches(Set), Near = 0; Left; Left--) {
        key_batch Keys = BatchAt(Set, Left - 1);
        const strip *Strip = FindStripNear(Store, Keys.FirstKey, &Near);
        Keys.Present &= Strip ? ~Strip->Present : UINT64_MAX;
        if (Keys.Present)
            RemoveKeys(Set, Keys);
    }
    return Set->Count != CountBefore;
}

static u32 SizeClassFor(u32 RowCount) {
    u32 Class = 0;
    while (1U << Class < RowCount)
        Class++;
    return Class;
}

// A free block holds the address of the next one of its size.
static u8 *TakeBlock(row_store *Store, u32 Class) {
    u8 *Block = Store->FreeBlocks[Class];
    if (!Block)
        return PushUnsetBytes(&Store->Arena, Maximum(Store->Stride << Class, sizeof(u8 *)));
    memcpy(&Store->FreeBlocks[Class], Block, sizeof(u8 *));
    return Block;
}

static void ReturnBlock(row_store *Store, u8 *Block, u32 Class) {
    memcpy(Block, &Store->FreeBlocks[Class], sizeof(u8 *));
    Store->FreeBlocks[Class] = Block;
}

// The counts differ by one. The block changes only where they lie in different size classes.
static void ResizeStrip(row_store *Store, strip *Strip, u32 OldCount, u32 NewCount) {
    u32 Smaller = Minimum(OldCount, NewCount);
    if (Smaller & (Smaller - 1))
        return;
    u8 *Old = Strip->Rows;
    Strip->Rows = memcpy(TakeBlock(Store, SizeClassFor(NewCount)), Old, Smaller * Store->Stride);
    ReturnBlock(Store, Old, SizeClassFor(OldCount));
}

static u8 *AddStrip(row_store *Store, key_batch Keys, text Template) {
    ReserveItems(&Store->Strips, Store->Strips.Count + 1);
    if (Store->Strips.Count && Keys.FirstKey < LastItem(&Store->Strips)->FirstKey)
        GiveUpOrder(Store);
    u32 Count = CountInBatch(Keys);
    u8 *Rows = memcpy(TakeBlock(Store, SizeClassFor(Count)), Template.Data, Template.Size);
    for (size_t Filled = Store->Stride, Size = Count * Store->Stride; Filled < Size; Filled *= 2)
        memcpy(Rows + Filled, Rows, Minimum(Filled, Size - Filled));
    PushItem(&Store->Strips, (strip){Keys.FirstKey, Keys.Present, Rows});
    if (Store->IsHashed)
        SetMapped(&Store->StripByKey, Keys.FirstKey, Store->Strips.Count);
    Store->Count += Count;
    return Rows;
}

u8 *AddStoredRows(row_store *Store, key_batch Keys, text Template) {
    strip *Strip = LookUpStrip(Store, Keys.FirstKey);
    if (!Strip)
        return AddStrip(Store, Keys, Template);
    if (Strip->Present & Keys.Present)
        return NULL;
    for (u64 Left = Keys.Present; Left; Left &= Left - 1) {
        u32 Bit = LowestBitIndex(Left), Count = CountBits(Strip->Present);
        ResizeStrip(Store, Strip, Count, Count + 1);
        u8 *Row = RowInStrip(Store, Strip, Bit);
        if (Strip->Present >> Bit)
            memmove(Row + Store->Stride, Row, CountBits(Strip->Present >> Bit) * Store->Stride);
        memcpy(Row, Template.Data, Template.Size);
        Strip->Present |= (u64)1 << Bit;
        Store->Count++;
    }
    return RowInStrip(Store, Strip, LowestBitIndex(Keys.Present));
}

key_batch BatchLeadingKeys(const row_store *Store, const u64 *Keys, u32 Count) {
    key_batch First = BatchOfKey(Keys[0]), Batch = First;
    for (u32 Index = 1;
         Index < Count && Keys[Index] > Keys[Index - 1] && Keys[Index] - First.FirstKey < STRIP_SIZE; Index++)
        Batch.Present |= (u64)1 << (Keys[Index] & STRIP_MASK);
    const strip *Strip = Batch.Present == First.Present ? NULL : LookUpStrip(Store, Keys[0]);
    return Strip && Strip->Present >= First.Present ? First : Batch;
}

static void RemoveStrip(row_store *Store, strip *Strip) {
    u64 FirstKey = Strip->FirstKey;
    Store->Count -= CountBits(Strip->Present);
    ReturnBlock(Store, Strip->Rows, SizeClassFor(CountBits(Strip->Present)));
    if (Strip != LastItem(&Store->Strips)) {
        GiveUpOrder(Store);
        *Strip = *LastItem(&Store->Strips);
        SetMapped(&Store->StripByKey, Strip->FirstKey, (u32)(Strip - Store->Strips.Items) + 1);
    }
    SetMapped(&Store->StripByKey, FirstKey, 0);
    Store->Strips.Count--;
}

void RemoveStoredRows(row_store *Store, key_batch Keys) {
    strip *Strip = LookUpStrip(Store, Keys.FirstKey);
    if (Strip && !(Strip->Present & ~Keys.Present)) {
        RemoveStrip(Store, Strip);
        return;
    }
    for (u64 Left = Strip ? Strip->Present & Keys.Present : 0; Left; Left &= Left - 1) {
        u32 Bit = LowestBitIndex(Left), Count = CountBits(Strip->Present);
        u8 *Row = RowInStrip(Store, Strip, Bit);
        Strip->Present &= ~((u64)1 << Bit);
        memmove(Row, Row + Store->Stride, CountBits(Strip->Present >> Bit) * Store->Stride);
        ResizeStrip(Store, Strip, Count, Count - 1);
        Store->Count--;
    }
}

void ReserveRows(row_store *Store, u32 Count, b32 AreKeysDense) {
    ReserveArena(&Store->Arena, Count * ((Store->Stride + 7) & ~(size_t)7));
    ReserveItems(&Store->Strips, Store->Strips.Count + (AreKeysDense ? Count / STRIP_SIZE : Count));
}

void ClearRowStore(row_store *Store) {
    ClearMap(&Store->StripByKey);
    ResetArena(&Store->Arena);
    memset(Store->FreeBlocks, 0, sizeof(Store->FreeBlocks));
    Store->Count = Store->Strips.Count = 0;
    Store->IsUnordered = false;
}

void FreeRowStore(row_store *Store) {
    FreeItems(&Store->Strips);
    FreeMap(&Store->StripByKey);
    FreeArena(&Store->Arena);
}
