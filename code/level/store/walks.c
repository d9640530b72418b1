#include "level/store/walks.h"

#include "meta/scalars.h"

void ReuseWalk(row_walk *Walk, const row_store *Store) {
    *Walk = (row_walk){.Store = Store, .Order = Walk->Order};
    Walk->Order.Count = 0;
    if (!Store->Keys.IsUnordered)
        return;
    ReserveItems(&Walk->Order, Store->Blocks.Count);
    for (u32 Index = 0; Index < Store->Blocks.Count; Index++)
        PushItem(&Walk->Order, (keyed_value){BatchAt(&Store->Keys, Index).FirstKey, Index});
    SortByKey(&Walk->Order);
}

row_walk BeginWalk(const row_store *Store) {
    row_walk Walk = {0};
    ReuseWalk(&Walk, Store);
    return Walk;
}

void RestartWalk(row_walk *Walk) {
    Walk->StripsTaken = 0;
    Walk->Unvisited.Present = 0;
}

void EndWalk(row_walk *Walk) {
    FreeItems(&Walk->Order);
}

u8 *PackRows(row_store *Store, size_t RowSize) {
    row_store Packed = {.Stride = RowSize};
    u8 *First = Reallocate(NULL, Store->Keys.Count * RowSize), *To = First;
    row_walk Walk = BeginWalk(Store);
    for (u32 Strips = 0; NextRowOrEnd(&Walk); To += RowSize) {
        if (Strips != Walk.StripsTaken) {
            key_batch Keys = Walk.Unvisited;
            AddToBatch(&Keys, Walk.Key);
            AppendStrip(&Packed.Keys, Keys);
            PushItem(&Packed.Blocks, To);
            Strips++;
        }
        memcpy(To, Walk.Row, RowSize);
    }
    FreeRowStore(Store);
    *Store = Packed;
    HashKeys(&Store->Keys);
    return First;
}

// Clears the lowest stretch of set bits, and returns its length.
static u32 TakeLowestOnes(u64 *Bits) {
    u32 Start = LowestBitIndex(*Bits);
    u64 Carried = *Bits + ((u64)1 << Start);
    *Bits &= Carried;
    return (Carried ? LowestBitIndex(Carried) : STRIP_SIZE) - Start;
}

b32 NextRun(row_walk *Walk, row_run *Run) {
    if (!NextRow(Walk))
        return false;
    AddToBatch(&Walk->Unvisited, Walk->Key);
    u32 Count = TakeLowestOnes(&Walk->Unvisited.Present);
    *Run = (row_run){Walk->Key, Count, (u8 *)Walk->Row, Walk->Store->Stride};
    Walk->Row = RowOfRun(Run, Count - 1);
    return true;
}

key_batch KeysInRange(key_batch Cells, cell_range Range) {
    cell Top = CellOfKey(Cells.FirstKey);
    s64 Low = Maximum((s64)Range.Min.Y - Top.Y, 0), High = Minimum((s64)Range.Max.Y - Top.Y, STRIP_SIZE - 1);
    b32 Overlaps = Top.X >= Range.Min.X && Top.X <= Range.Max.X && Low <= High;
    Cells.Present &= Overlaps ? UINT64_MAX >> (STRIP_SIZE - 1 - High) & UINT64_MAX << Low : 0;
    return Cells;
}

range_walk BeginRangeWalk(const row_store *Store, cell_range Range) {
    b32 TriesEveryStrip = CountCells(Range) / STRIP_SIZE > Store->Blocks.Count;
    return (range_walk){.Store = Store,
                        .Range = Range,
                        .TriesEveryStrip = TriesEveryStrip,
                        .Next = TriesEveryStrip ? 0 : KeyOfCell(Range.Min) & ~STRIP_MASK};
}

static b32 NextStripInRange(range_walk *Walk) {
    const row_store *Store = Walk->Store;
    cell Top = CellOfKey(Walk->Next);
    if (Walk->TriesEveryStrip ? Walk->Next == Store->Blocks.Count : Top.X > Walk->Range.Max.X)
        return false;
    if (Walk->TriesEveryStrip) {
        Walk->Strip = StripAt(Store, (u32)Walk->Next++);
    } else {
        Walk->Strip = FindStrip(Store, Walk->Next, &(u32){0});
        b32 EndsColumn = (s64)Top.Y + STRIP_SIZE > Walk->Range.Max.Y;
        Walk->Next = EndsColumn ? KeyOfCell((cell){Top.X + 1, Walk->Range.Min.Y}) & ~STRIP_MASK
                                : Walk->Next + STRIP_SIZE;
    }
    Walk->Unvisited = KeysInRange(Walk->Strip.Keys, Walk->Range).Present;
    return true;
}

b32 NextRunInRange(range_walk *Walk) {
    while (!Walk->Unvisited)
        if (!NextStripInRange(Walk))
            return false;
    u64 Key = Walk->Strip.Keys.FirstKey + LowestBitIndex(Walk->Unvisited);
    Walk->Run = (row_run){Key, TakeLowestOnes(&Walk->Unvisited), RowInStrip(Walk->Store, Walk->Strip, Key),
                          Walk->Store->Stride};
    return true;
}

batch_walk BeginBatchWalk(row_store *Store, key_batch Keys) {
    strip Strip = FindStrip(Store, Keys.FirstKey, &Store->Keys.Edited);
    return (batch_walk){
        .Left = {Keys.FirstKey, Keys.Present & Strip.Keys.Present}, .Store = Store, .Strip = Strip};
}

void GatherRows(const row_store *Store, key_batch Keys, u64 From, u64 Step, gathered_rows *Gathered) {
    u32 Near = Store->Keys.Edited;
    strip Strip = FindStrip(Store, From, &Near);
    u64 FromOfBitZero = From - LowestBitIndex(Keys.Present) * Step;
    for (u64 Left = Keys.Present; Left; Left &= Left - 1) {
        u64 Key = FromOfBitZero + LowestBitIndex(Left) * Step;
        if (Key - Strip.Keys.FirstKey >= STRIP_SIZE)
            Strip = FindStrip(Store, Key, &Near);
        Gathered->Rows[LowestBitIndex(Left)] = RowInStrip(Store, Strip, Key);
    }
}

key_batch TakeKeysAlike(key_batch *Keys, const gathered_rows *Gathered, size_t Offset, u32 Size) {
    const u8 *Model = GatheredRow(Gathered, LowestKey(*Keys)) + Offset;
    key_batch Alike = {Keys->FirstKey, 0};
    for (u64 Left = Keys->Present; Left; Left &= Left - 1) {
        u32 Bit = LowestBitIndex(Left);
        Alike.Present |= (u64)BytesMatch(Gathered->Rows[Bit] + Offset, Model, Size) << Bit;
    }
    *Keys = BatchWithout(*Keys, Alike);
    return Alike;
}
