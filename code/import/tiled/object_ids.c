#include "import/tiled/object_ids.h"

#include "base/turning.h"

#define MOST_OVERLAP_TESTS 64 // In one cell of the grid. The pictures below those are taken to overlap.

typedef struct {
    tiled_map *Map;
    key_map IDs;
    u32 LastID;
} object_numbering;

// The box around a picture, once it has been turned.
typedef struct {
    point Min, Max;
} picture_bounds;

typedef struct {
    u32 Picture;   // An index into Pictures.
    u32 Below;     // An index into Piled, plus one.
    u32 HighestID; // Of this one and those below it.
} piled_picture;

// Each cell of a coarse grid has a pile of the pictures that touch it.
typedef struct {
    const import_object *Objects;
    const u32 *Pictures; // Indices into Objects.
    picture_bounds *Bounds;
    r64 CellSize;
    array_of(piled_picture) Piled;
    key_map TopByCell;
} picture_piles;

static picture_bounds BoundsOfPicture(const import_object *Object) {
    point Reach = {Object->Size.X / 2, Object->Size.Y / 2};
    for (u32 Index = 0; Index < Object->Fields.Count && Object->Fields.Items[Index].IsBuiltIn; Index++) {
        const import_value *Field = &Object->Fields.Items[Index];
        if (Field->Type.Kind == Import_Angle) {
            point Axis = TurnByDegrees((point){1, 0}, Field->Real);
            Reach = (point){fabs(Axis.X) * Reach.X + fabs(Axis.Y) * Reach.Y,
                            fabs(Axis.Y) * Reach.X + fabs(Axis.X) * Reach.Y};
        }
    }
    point At = Object->Middle;
    return (picture_bounds){{At.X - Reach.X, At.Y - Reach.Y}, {At.X + Reach.X, At.Y + Reach.Y}};
}

static b32 DoPicturesOverlap(const picture_bounds *A, const picture_bounds *B) {
    return A->Min.X < B->Max.X && B->Min.X < A->Max.X && A->Min.Y < B->Max.Y && B->Min.Y < A->Max.Y;
}

static cell_range CellsUnderPicture(const picture_bounds *Bounds, r64 CellSize) {
    return (cell_range){NearestCell((point){Bounds->Min.X / CellSize, Bounds->Min.Y / CellSize}),
                        NearestCell((point){Bounds->Max.X / CellSize, Bounds->Max.Y / CellSize})};
}

// The cells are so large that a picture touches four at most, on average.
static r64 ChooseOverlapCellSize(const tiled_map *Map, const picture_bounds *Bounds, u32 Count) {
    r64 CellSize = 2.0 * Maximum(Map->TileSize.X, 1), Cells = 0;
    do {
        CellSize *= 2;
        Cells = 0;
        for (u32 Index = 0; Index < Count; Index++)
            Cells += CountCells(CellsUnderPicture(&Bounds[Index], CellSize));
    } while (Cells > 4.0 * Count);
    return CellSize;
}

static void RenumberTiledObject(object_numbering *Numbering, import_object *Object) {
    tiled_fields Fields = BeginFields(Numbering->Map->Reader->Types);
    AddBuiltInField(&Fields, "TiledID", Import_Integer, Object->From)->Integer = Object->ID;
    AddBuiltInFields(&Fields, Object->Fields);
    Object->Fields = EndFields(&Fields, Object->From);
    Object->ID = ++Numbering->LastID;
}

static void RaisePicture(object_numbering *Numbering, import_object *Object) {
    u32 TiledID = (u32)GetInteger(Object->From, "id", 0, INT32_MAX, 0);
    if (Object->ID != TiledID) { // Its ID is ours already.
        Object->ID = ++Numbering->LastID;
        return;
    }
    WarnAt(Object->From, "an object has a new ID, with the old one in TiledID, so that overlapping pictures "
                         "keep their order");
    RenumberTiledObject(Numbering, Object);
    SetMapped(&Numbering->IDs, TiledID, Object->ID);
}

// Puts a picture on its piles, and returns whether it covers one with a higher ID.
static b32 PilePicture(picture_piles *Piles, u32 Index) {
    u32 ID = Piles->Objects[Piles->Pictures[Index]].ID;
    cell_range Cells = CellsUnderPicture(&Piles->Bounds[Index], Piles->CellSize);
    b32 Covers = false;
    for (cell At = Cells.Min; At.Y <= Cells.Max.Y; At.Y++)
        for (At.X = Cells.Min.X; At.X <= Cells.Max.X; At.X++) {
            ReserveItems(&Piles->Piled, Piles->Piled.Count + 1);
            const piled_picture *Piled = Piles->Piled.Items;
            u32 Below = SwapMapped(&Piles->TopByCell, KeyOfCell(At), Piles->Piled.Count + 1);
            Piles->Piled.Items[Piles->Piled.Count++] =
                (piled_picture){Index, Below, Below ? Piled[Below - 1].HighestID : 0};
            for (u32 Tests = 0; !Covers && Below && Piled[Below - 1].HighestID > ID; Tests++) {
                u32 Other = Piled[Below - 1].Picture;
                Covers = Tests == MOST_OVERLAP_TESTS ||
                         (DoPicturesOverlap(&Piles->Bounds[Index], &Piles->Bounds[Other]) &&
                          Piles->Objects[Piles->Pictures[Other]].ID > ID);
                Below = Piled[Below - 1].Below;
            }
        }
    return Covers;
}

// Pictures are those of one layer.
static void KeepPicturesInOrder(object_numbering *Numbering, const u32 *Pictures, u32 Count) {
    import_object *Objects = Numbering->Map->Level->Objects.Items;
    u32 InOrder = 1;
    while (InOrder < Count && Objects[Pictures[InOrder - 1]].ID < Objects[Pictures[InOrder]].ID)
        InOrder++;
    if (InOrder >= Count)
        return;
    picture_piles Piles = {
        .Objects = Objects, .Pictures = Pictures, .Bounds = Allocate(picture_bounds, Count)};
    for (u32 Index = 0; Index < Count; Index++)
        Piles.Bounds[Index] = BoundsOfPicture(&Objects[Pictures[Index]]);
    Piles.CellSize = ChooseOverlapCellSize(Numbering->Map, Piles.Bounds, Count);
    for (u32 Index = 0; Index < Count; Index++) {
        import_object *Object = &Objects[Pictures[Index]];
        u32 First = Piles.Piled.Count;
        if (PilePicture(&Piles, Index))
            RaisePicture(Numbering, Object);
        for (u32 New = First; New < Piles.Piled.Count; New++)
            Piles.Piled.Items[New].HighestID = Maximum(Piles.Piled.Items[New].HighestID, Object->ID);
    }
    Release(Piles.Bounds);
    FreeItems(&Piles.Piled);
    FreeMap(&Piles.TopByCell);
}

key_map NumberTiledObjects(tiled_map *Map, const u32_array *Pictures) {
    import_objects *Objects = &Map->Level->Objects;
    object_numbering Numbering = {.Map = Map};
    ReserveKeys(&Numbering.IDs, Objects->Count);
    ForEach(const import_object, Object, Objects)
        Numbering.LastID = Maximum(Numbering.LastID, Object->ID);
    ForEach(import_object, Object, Objects) {
        if (!Object->ID) {
            Object->ID = ++Numbering.LastID;
        } else if (!AddMapped(&Numbering.IDs, Object->ID, Object->ID)) {
            WarnAt(Object->From, "an object has a new ID, with the old one in TiledID, as an earlier object "
                                 "has the same. References lead to that one");
            RenumberTiledObject(&Numbering, Object);
        }
    }
    for (u32 First = 0, End = 0; First < Pictures->Count; First = End) {
        u32 Layer = Objects->Items[Pictures->Items[First]].Layer;
        while (End < Pictures->Count && Objects->Items[Pictures->Items[End]].Layer == Layer)
            End++;
        KeepPicturesInOrder(&Numbering, &Pictures->Items[First], End - First);
    }
    return Numbering.IDs;
}
