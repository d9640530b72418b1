#include "level/row_store.h"

#include <string.h>

#define STRIP_MASK (((u64)1 << STRIP_SHIFT) - 1)

static strip *LookUpStrip(const row_store *Store, u64 Key) {
    u32 Number = GetMapped(&Store->StripByKey, Key & ~STRIP_MASK);
    return Number ? &Store->Strips.Items[Number - 1] : NULL;
}

const strip *FindStrip(const row_store *Store, u64 Key) {
    return LookUpStrip(Store, Key);
}

u8 *FindStoredRow(const row_store *Store, u64 Key) {
    const strip *Strip = LookUpStrip(Store, Key);
    u32 Bit = (u32)(Key & STRIP_MASK);
    return Strip && (Strip->Present >> Bit & 1) ? RowInStrip(Store, Strip, Bit) : NULL;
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
        return PushBytes(&Store->Arena, Maximum(Store->Stride << Class, sizeof(u8 *)));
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
    Strip->Rows = NewCount ? TakeBlock(Store, SizeClassFor(NewCount)) : NULL;
    if (Old && Strip->Rows)
        memcpy(Strip->Rows, Old, Smaller * Store->Stride);
    if (Old)
        ReturnBlock(Store, Old, SizeClassFor(OldCount));
}

u8 *AddStoredRow(row_store *Store, u64 Key) {
    strip *Strip = LookUpStrip(Store, Key);
    if (!Strip) {
        PushItem(&Store->Strips, (strip){.FirstKey = Key & ~STRIP_MASK});
        SetMapped(&Store->StripByKey, Key & ~STRIP_MASK, Store->Strips.Count);
        Strip = LastItem(&Store->Strips);
    }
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

void RemoveStoredRow(row_store *Store, u64 Key) {
    strip *Strip = LookUpStrip(Store, Key);
    u32 Bit = (u32)(Key & STRIP_MASK);
    if (!Strip || !(Strip->Present >> Bit & 1))
        return;
    u8 *Row = RowInStrip(Store, Strip, Bit);
    Strip->Present &= ~((u64)1 << Bit);
    memmove(Row, Row + Store->Stride, CountBits(Strip->Present >> Bit) * Store->Stride);
    u32 Count = CountBits(Strip->Present);
    ResizeStrip(Store, Strip, Count + 1, Count);
    Store->Count--;
    if (Count)
        return;

    *Strip = *LastItem(&Store->Strips);
    SetMapped(&Store->StripByKey, Strip->FirstKey, (u32)(Strip - Store->Strips.Items) + 1);
    SetMapped(&Store->StripByKey, Key & ~STRIP_MASK, 0);
    Store->Strips.Count--;
}

void FreeRowStore(row_store *Store) {
    FreeItems(&Store->Strips);
    FreeMap(&Store->StripByKey);
    FreeArena(&Store->Arena);
}

row_walk BeginWalk(const row_store *Store) {
    row_walk Walk = {.Store = Store};
    ReserveItems(&Walk.Order, Store->Strips.Count);
    for (u32 Index = 0; Index < Store->Strips.Count; Index++)
        PushItem(&Walk.Order, (keyed_value){Store->Strips.Items[Index].FirstKey, Index});
    SortByKey(&Walk.Order);
    return Walk;
}

b32 NextRow(row_walk *Walk) {
    if (Walk->Unvisited) {
        Walk->Row += Walk->Store->Stride;
    } else {
        if (Walk->NextStrip == Walk->Order.Count)
            return false;
        const strip *Strip = &Walk->Store->Strips.Items[Walk->Order.Items[Walk->NextStrip++].Value];
        Walk->Key = Strip->FirstKey;
        Walk->Row = Strip->Rows;
        Walk->Unvisited = Strip->Present;
    }
    Walk->Key = (Walk->Key & ~STRIP_MASK) | LowestBitIndex(Walk->Unvisited);
    Walk->Unvisited &= Walk->Unvisited - 1;
    return true;
}

void RestartWalk(row_walk *Walk) {
    Walk->NextStrip = 0;
    Walk->Unvisited = 0;
}

void EndWalk(row_walk *Walk) {
    FreeItems(&Walk->Order);
}
