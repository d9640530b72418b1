#include "level/store/walks.h"

#include "meta/scalars.h"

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

static key_batch KeysWithValueAmong(const flood_fill *Fill, const key_set *Values, key_batch Keys) {
    key_batch Found = {Keys.FirstKey, 0};
    for (key_batch Left = KeysAlsoIn(&Fill->Store->Keys, Keys); !IsBatchEmpty(Left);) {
        u64 Key = TakeLowestKey(&Left);
        if (HasKey(Values, LoadBits(FindStoredRow(Fill->Store, Key) + Fill->Offset, Fill->Size)))
            AddToBatch(&Found, Key);
    }
    return Found;
}

// A strip is a piece of one column, and is filled at once. Its new cells seed the four strips around it.
b32 FloodFillAmong(const flood_fill *Fill, const key_set *Values, cell Start, key_set *Region,
                   key_batches *Seeds) {
    const u64 Column = (u64)1 << 32;
    const u8 *Model = FindStoredRow(Fill->Store, KeyOfCell(Start));
    ClearKeys(Region);
    Seeds->Count = 0;
    PushItem(Seeds, BatchOfKey(KeyOfCell(Start)));
    while (Seeds->Count && Region->Count <= Fill->Limit) {
        key_batch Seed = Seeds->Items[--Seeds->Count];
        u64 Key = Seed.FirstKey;
        key_batch Open = KeysInRange((key_batch){Key, UINT64_MAX}, Fill->Fence);
        Open = BatchWithout(Open, KeysAlsoIn(Region, Open));
        if (!(Seed.Present & Open.Present))
            continue;
        Open = Values  ? KeysWithValueAmong(Fill, Values, Open)
               : Model ? KeysAlike(Fill->Store, Open, Model, Fill->Offset, Fill->Size)
                       : BatchWithout(Open, KeysAlsoIn(&Fill->Store->Keys, Open));
        u64 New = SpreadBits(Seed.Present, Open.Present);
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

b32 FloodFill(const flood_fill *Fill, cell Start, key_set *Region, key_batches *Seeds) {
    return FloodFillAmong(Fill, NULL, Start, Region, Seeds);
}
