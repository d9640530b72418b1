#include "level/store/flood_fill.h"

#include "meta/scalars.h"

// The bits of a strip whose cells are like the Model row, which is null for an empty cell.
static u64 FindLikeCells(const flood_fill *Fill, u64 FirstKey, const u8 *Model) {
    strip Strip = FindStrip(Fill->Store, FirstKey, &(u32){0});
    u64 Present = Strip.Keys.Present, Bits = 0;
    if (!Model || !Present)
        return Model ? 0 : ~Present;
    u64 Wanted = LoadBits(Model + Fill->Offset, Fill->Size);
    const u8 *Value = Strip.Rows + Fill->Offset;
    for (u64 Left = Present; Left; Left &= Left - 1, Value += Fill->Store->Stride)
        Bits |= (u64)(LoadBits(Value, Fill->Size) == Wanted) << LowestBitIndex(Left);
    return Bits;
}

// Spreads the seeds through the stretches of open bits that they are in, twice as far with each turn.
static u64 SpreadBits(u64 Seeds, u64 Open) {
    u64 Up = Open, Down = Open;
    Seeds &= Open;
    for (u32 Reach = 1; Reach < STRIP_SIZE; Reach *= 2) {
        Seeds |= (Seeds << Reach & Up) | (Seeds >> Reach & Down);
        Up &= Up << Reach;
        Down &= Down >> Reach;
    }
    return Seeds;
}

// A strip is a piece of one column, and is filled at once. Its new cells seed the four strips around it.
b32 FloodFill(const flood_fill *Fill, cell Start, key_set *Region, key_batches *Seeds) {
    const u64 Column = (u64)1 << 32;
    const u8 *Model = FindStoredRow(Fill->Store, KeyOfCell(Start));
    ClearKeys(Region);
    Seeds->Count = 0;
    PushItem(Seeds, BatchOfKey(KeyOfCell(Start)));
    while (Seeds->Count && Region->Count <= Fill->Limit) {
        key_batch Seed = Seeds->Items[--Seeds->Count];
        u64 Key = Seed.FirstKey;
        key_batch Fenced = KeysInRange((key_batch){Key, UINT64_MAX}, Fill->Fence);
        u64 Open = BatchWithout(Fenced, KeysAlsoIn(Region, Fenced)).Present;
        if (!(Seed.Present & Open))
            continue;
        u64 New = SpreadBits(Seed.Present, Open & FindLikeCells(Fill, Key, Model));
        AddKeys(Region, (key_batch){Key, New});
        key_batch Around[] = {{Key - Column, New},
                              {Key + Column, New},
                              {Key - STRIP_SIZE, New << (STRIP_SIZE - 1)},
                              {Key + STRIP_SIZE, New >> (STRIP_SIZE - 1)}};
        for (u32 Index = 0; Index < ArrayCount(Around); Index++)
            if (Around[Index].Present)
                PushItem(Seeds, Around[Index]);
    }
    return Region->Count <= Fill->Limit;
}
