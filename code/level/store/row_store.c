#include "level/store/row_store.h"

#include "meta/scalars.h"

u8 *FindStoredRowNear(const row_store *Store, u64 Key, u32 *Near) {
    strip Strip = FindStrip(Store, Key, Near);
    return Strip.Keys.Present & BatchOfKey(Key).Present ? RowInStrip(Store, Strip, Key) : NULL;
}

u8 *FindStoredRow(const row_store *Store, u64 Key) {
    return FindStoredRowNear(Store, Key, &(u32){Store->Keys.Edited});
}

key_batch KeysAlike(const row_store *Store, key_batch Keys, const u8 *Model, size_t Offset, u32 Size) {
    strip Strip = FindStrip(Store, Keys.FirstKey, &(u32){Store->Keys.Edited});
    u64 Alike = 0;
    for (u64 Left = Strip.Keys.Present; Left; Left &= Left - 1, Strip.Rows += Store->Stride)
        Alike |= (u64)BytesMatch(Strip.Rows + Offset, Model + Offset, Size) << LowestBitIndex(Left);
    return (key_batch){Keys.FirstKey, Keys.Present & Alike};
}

// Goes backwards, as the set's last strip moves into the place of an emptied one.
b32 KeepStoredKeys(key_set *Set, const row_store *Store) {
    u32 CountBefore = Set->Count;
    for (u32 Left = CountBatches(Set), Near = 0; Left; Left--) {
        key_batch Keys = BatchAt(Set, Left - 1);
        Keys = BatchWithout(Keys, FindStrip(Store, Keys.FirstKey, &Near).Keys);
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

// A free block holds the address of the next free one of its size.
static u8 *TakeBlock(row_store *Store, u32 Class) {
    u8 *Block = Store->FreeBlocks[Class];
    if (!Block)
        return PushUnzeroedBytes(&Store->Arena, Maximum(Store->Stride << Class, sizeof(u8 *)));
    memcpy(&Store->FreeBlocks[Class], Block, sizeof(u8 *));
    return Block;
}

static void ReturnBlock(row_store *Store, u8 *Block, u32 Class) {
    memcpy(Block, &Store->FreeBlocks[Class], sizeof(u8 *));
    Store->FreeBlocks[Class] = Block;
}

// The counts differ by one. The block changes only if they are in different size classes.
static void ResizeBlock(row_store *Store, u8 **Block, u32 OldCount, u32 NewCount) {
    u32 Smaller = Minimum(OldCount, NewCount);
    if (Smaller & (Smaller - 1))
        return;
    u8 *Old = *Block;
    *Block = memcpy(TakeBlock(Store, SizeClassFor(NewCount)), Old, Smaller * Store->Stride);
    ReturnBlock(Store, Old, SizeClassFor(OldCount));
}

static u8 *AddStrip(row_store *Store, key_batch Keys, text Template) {
    u32 Count = CountInBatch(Keys);
    u8 *Rows = memcpy(TakeBlock(Store, SizeClassFor(Count)), Template.Data, Template.Size);
    AppendStrip(&Store->Keys, Keys);
    PushItem(&Store->Blocks, Rows);
    size_t Filled = Store->Stride, Size = Count * Store->Stride;
    if (Count > 1 && Template.Size == sizeof(u32) && !LoadBits(Rows, sizeof(u32))) // Such as tiles.
        return memset(Rows, 0, Size);
    for (; Filled < Size; Filled *= 2)
        memcpy(Rows + Filled, Rows, Minimum(Filled, Size - Filled));
    return Rows;
}

u8 *AddStoredRows(row_store *Store, key_batch Keys, text Template) {
    u64 Present = FindStrip(Store, Keys.FirstKey, &Store->Keys.Edited).Keys.Present;
    if (!Present)
        return AddStrip(Store, Keys, Template);
    if (Present & Keys.Present)
        return NULL;
    u8 **Block = &Store->Blocks.Items[Store->Keys.Edited];
    u32 Count = CountBits(Present), Lowest = Count;
    for (u64 Left = Keys.Present; Left; Left &= Left - 1, Count++, Store->Keys.Count++) {
        u32 Bit = LowestBitIndex(Left), Above = Present >> Bit ? CountBits(Present >> Bit) : 0;
        ResizeBlock(Store, Block, Count, Count + 1);
        u8 *Row = *Block + (Count - Above) * Store->Stride;
        if (Above)
            memmove(Row + Store->Stride, Row, Above * Store->Stride);
        memcpy(Row, Template.Data, Template.Size);
        Lowest = Minimum(Lowest, Count - Above);
    }
    Store->Keys.Strips.Items[Store->Keys.Edited].Present |= Keys.Present;
    return *Block + Lowest * Store->Stride;
}

key_batch BatchLeadingKeys(const row_store *Store, const u64 *Keys, u32 Count) {
    key_batch First = BatchOfKey(Keys[0]), Batch = First;
    for (const u64 *Key = Keys + 1; Key < Keys + Count; Key++) {
        u64 Bit = *Key - First.FirstKey;
        if (Bit >= STRIP_SIZE || Batch.Present >> Bit)
            break;
        Batch.Present |= (u64)1 << Bit;
    }
    key_batch FromFirstOn = {First.FirstKey, ~(First.Present - 1)};
    return Batch.Present == First.Present || KeysAlsoIn(&Store->Keys, FromFirstOn).Present ? First : Batch;
}

void RemoveStoredRows(row_store *Store, key_batch Keys) {
    u64 Present = FindStrip(Store, Keys.FirstKey, &Store->Keys.Edited).Keys.Present;
    if (!Present)
        return;
    u32 Index = Store->Keys.Edited, Count = CountBits(Present);
    u8 **Block = &Store->Blocks.Items[Index];
    if (!(Present & ~Keys.Present)) {
        ReturnBlock(Store, *Block, SizeClassFor(Count));
        *Block = Store->Blocks.Items[--Store->Blocks.Count];
        RemoveStrip(&Store->Keys, Index);
        return;
    }
    for (u64 Left = Present & Keys.Present; Left; Left &= Left - 1, Count--) {
        u32 Above = CountBits(Present >> LowestBitIndex(Left)) - 1;
        u8 *Row = *Block + (Count - 1 - Above) * Store->Stride;
        memmove(Row, Row + Store->Stride, Above * Store->Stride);
        ResizeBlock(Store, Block, Count, Count - 1);
    }
    RemoveKeys(&Store->Keys, Keys);
}

void ReserveForOneMoreBatch(row_store *Store) {
    u32 Strips = Store->Blocks.Count + 1;
    ReserveItems(&Store->Keys.Strips, Strips);
    ReserveItems(&Store->Blocks, Strips);
    ReserveKeys(&Store->Keys.StripByKey, Strips + 1);
}

void FollowPackedChange(row_store *Store, u64 Key, u8 *Added) {
    ptrdiff_t Shift = Added ? (ptrdiff_t)Store->Stride : -(ptrdiff_t)Store->Stride;
    const key_batch *Strips = Store->Keys.Strips.Items;
    u8 **Blocks = Store->Blocks.Items;
    for (u32 Index = 0, Count = Store->Blocks.Count; Index < Count; Index++)
        Blocks[Index] += Strips[Index].FirstKey > Key ? Shift : 0;
    u32 Count = CountInBatch(FindStrip(Store, Key, &Store->Keys.Edited).Keys);
    if (Added && !Count)
        PushItem(&Store->Blocks, Added);
    if (!Added && Count == 1)
        Blocks[Store->Keys.Edited] = Blocks[--Store->Blocks.Count];
    (Added ? AddKey : RemoveKey)(&Store->Keys, Key);
}

void ReserveForChange(row_store *Store, u64 Key) {
    key_batch Keys = FindStrip(Store, Key, &Store->Keys.Edited).Keys;
    u32 Count = CountInBatch(Keys),
        Class = SizeClassFor(Keys.Present & BatchOfKey(Key).Present ? Count - 1 : Count + 1);
    ReserveForOneMoreBatch(Store);
    if (!Count || Class != SizeClassFor(Count))
        ReturnBlock(Store, TakeBlock(Store, Class), Class);
}

void ReserveRows(row_store *Store, u32 Count, b32 AreKeysDense) {
    u32 Strips = Store->Blocks.Count + (AreKeysDense ? Count / STRIP_SIZE : Count);
    ReserveItems(&Store->Keys.Strips, Strips);
    ReserveItems(&Store->Blocks, Strips);
}

void ClearRowStore(row_store *Store) {
    ClearKeys(&Store->Keys);
    ResetArena(&Store->Arena);
    memset(Store->FreeBlocks, 0, sizeof(Store->FreeBlocks));
    Store->Blocks.Count = 0;
}

void FreeRowStore(row_store *Store) {
    FreeKeys(&Store->Keys);
    FreeItems(&Store->Blocks);
    FreeArena(&Store->Arena);
}
