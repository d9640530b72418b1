#include "merge/worlds.h"

#include "merge/copy.h"
#include "world/files.h"

typedef struct {
    level *Base; // A copy, whose rows may be written without an edit.
    const level *Ours, *Theirs;
    b32 HadWorld;
    buffer Names[2];
} base_settler;

static text NameInWorld(const level *Data, u64 ID, buffer *Scratch) {
    return NameOfLevelFile(StringIn(Data, FindWorldRow(Data, ID)->File), Scratch);
}

// A level that both sides have listed under one name is one level. Under two names it is one only if each
// side made the world file, from the same levels. Otherwise both added a level, and one was renamed later.
static void ListInBase(base_settler *Settler, u64 ID) {
    text Ours = NameInWorld(Settler->Ours, ID, &Settler->Names[0]);
    text Theirs = NameInWorld(Settler->Theirs, ID, &Settler->Names[1]);
    if (Settler->HadWorld && !TextsMatch(Ours, Theirs))
        return;
    level *Base = Settler->Base;
    world_level *Row =
        (world_level *)AddRow(Base, WorldTable(Base->Schema, World_Levels), ID, &(problem){""});
    const level *Unchanged = FirstIDOfName(Theirs) == ID ? Settler->Theirs
                             : FirstIDOfName(Ours) == ID ? Settler->Ours
                                                         : NULL;
    if (Row && Unchanged)
        StoreString(&Base->Pool, StringIn(Unchanged, FindWorldRow(Unchanged, ID)->File), (u8 *)&Row->File);
    if (Row && Settler->HadWorld)
        Row->Order = FindWorldRow(Settler->Theirs, ID)->Order;
}

// A new world file numbers the levels in the order of their names, so a side that differs has moved one.
static void GiveFirstOrders(base_settler *Settler) {
    u32_array IDs = ListRowsInOrder(Settler->Base);
    for (u32 Index = 0; Index < IDs.Count; Index++) {
        r64 First = (Index + 1.0) * WORLD_ORDER_STEP,
            Theirs = FindWorldRow(Settler->Theirs, IDs.Items[Index])->Order;
        b32 HaveWeKeptIt = FindWorldRow(Settler->Ours, IDs.Items[Index])->Order == First;
        ((world_level *)FindWorldRow(Settler->Base, IDs.Items[Index]))->Order = HaveWeKeptIt ? First : Theirs;
    }
    FreeItems(&IDs);
}

static b32 PointsMatchExactly(v2 A, v2 B) {
    return A.X == B.X && A.Y == B.Y;
}

// A rectangle is only a copy of the level's size. Ours stays, until the merged level is measured again.
static void KeepOurRectangle(world_level *Base, const world_level *Ours, const world_level *Theirs) {
    if (PointsMatchExactly(Base->Corner, Ours->Corner) && PointsMatchExactly(Base->Size, Ours->Size))
        return;
    Base->Corner = Theirs->Corner;
    Base->Size = Theirs->Size;
}

level *SettleWorldBase(const level *Base, const level *Ours, const level *Theirs) {
    base_settler Settler = {CopyLevel(Base, &(key_map){0}), Ours, Theirs, .HadWorld = IsWorld(Base)};
    for (row_walk Walk = BeginWalk(WorldRowsOf(Ours)); NextRowOrEnd(&Walk);) {
        const world_level *OfTheirs = FindWorldRow(Theirs, Walk.Key);
        if (OfTheirs && !FindWorldRow(Base, Walk.Key))
            ListInBase(&Settler, Walk.Key);
        world_level *Row = (world_level *)FindWorldRow(Settler.Base, Walk.Key);
        if (OfTheirs && Row)
            KeepOurRectangle(Row, (const world_level *)Walk.Row, OfTheirs);
    }
    if (!Settler.HadWorld)
        GiveFirstOrders(&Settler);
    FreeBuffers(&Settler.Names[0], &Settler.Names[1]);
    return Settler.Base;
}
