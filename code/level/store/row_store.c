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

void HashStrips(row_store *Store) {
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
    HashStrips(Store);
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

static void ResizeStrip(row_store *Store, strip *Strip, u32 OldCount, u32 NewCount) {
    u32 Smaller = Minimum(OldCount, NewCount);
    if (Smaller & (Smaller - 1))
        return;
    u8 *Old = Strip->Rows;
    Strip->Rows = memcpy(TakeBlock(Store, SizeClassFor(NewCount)), Old, Smaller * Store->Stride);
    ReturnBlock(Store, Old, SizeClassFor(OldCount));
}

u8 *AddStoredStrip(row_store *Store, u64 FirstKey, u64 Present) {
    ReserveItems(&Store->Strips, Store->Strips.Count + 1);
    if (Store->Strips.Count && FirstKey < LastItem(&Store->Strips)->FirstKey)
        GiveUpOrder(Store);
    u32 Count = CountBits(Present);
    PushItem(&Store->Strips, (strip){FirstKey, Present, TakeBlock(Store, SizeClassFor(Count))});
    if (Store->IsHashed)
        SetMapped(&Store->StripByKey, FirstKey, Store->Strips.Count);
    Store->Count += Count;
    return LastItem(&Store->Strips)->Rows;
}

u8 *AddStoredRow(row_store *Store, u64 Key) {
    strip *Strip = LookUpStrip(Store, Key);
    if (!Strip)
        return AddStoredStrip(Store, Key & ~STRIP_MASK, (u64)1 << (Key & STRIP_MASK));
    u32 Bit = (u32)(Key & STRIP_MASK), Count = CountBits(Strip->Present);
    if (Strip->Present >> Bit & 1)
        return NULL;
    ResizeStrip(Store, Strip, Count, Count + 1);
    u8 *Row = RowInStrip(Store, Strip, Bit);
    if (Strip->Present >> Bit)
        memmove(Row + Store->Stride, Row, CountBits(Strip->Present >> Bit) * Store->Stride);
    Strip->Present |= (u64)1 << Bit;
    Store->Count++;
    return Row;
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

void RemoveStoredRows(row_store *Store, key_strip Keys) {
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

row_walk BeginWalk(const row_store *Store) {
    row_walk Walk = {.Store = Store};
    if (!Store->IsUnordered)
        return Walk;
    ReserveItems(&Walk.Order, Store->Strips.Count);
    for (u32 Index = 0; Index < Store->Strips.Count; Index++)
        PushItem(&Walk.Order, (keyed_value){Store->Strips.Items[Index].FirstKey, Index});
    SortByKey(&Walk.Order);
    return Walk;
}

void RestartWalk(row_walk *Walk) {
    Walk->StripsTaken = 0;
    Walk->Unvisited = 0;
}

void EndWalk(row_walk *Walk) {
    FreeItems(&Walk->Order);
}
