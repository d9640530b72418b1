#include "import/tiled/object_ids.h"

// Overlaps are found on a grid, which is as fine as these allow.
#define OVERLAP_CELLS 100000
#define OVERLAP_CELLS_PER_PICTURE 4

typedef struct {
    tiled_map *Map;
    key_map IDs;
    u32 LastID;
} object_numbering;

// The cells of the grid that a picture touches, once it has been turned.
static cell_range CellsUnderPicture(const import_object *Object, point CellSize) {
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
    cell Min =
        NearestCell((point){(At.X - Reach.X) / CellSize.X - 0.499, (At.Y - Reach.Y) / CellSize.Y - 0.499});
    cell Max =
        NearestCell((point){(At.X + Reach.X) / CellSize.X - 0.501, (At.Y + Reach.Y) / CellSize.Y - 0.501});
    return RangeBetween(Min, Max);
}

static point ChooseOverlapGrid(const tiled_map *Map, const u32 *Pictures, u32 Count) {
    point CellSize = {Maximum(Map->TileSize.X, 1) / 16.0, Maximum(Map->TileSize.Y, 1) / 16.0};
    // Every layer takes a share of the fixed part, so the work stays in step with the number of pictures.
    r64 Limit = ((r64)OVERLAP_CELLS / Map->Level->Objects.Count + OVERLAP_CELLS_PER_PICTURE) * Count;
    for (;; CellSize = (point){CellSize.X * 2, CellSize.Y * 2}) {
        r64 Cells = 0;
        for (u32 Index = 0; Index < Count && Cells <= Limit; Index++)
            Cells += CountCells(CellsUnderPicture(&Map->Level->Objects.Items[Pictures[Index]], CellSize));
        if (Cells <= Limit)
            return CellSize;
    }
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

// Pictures are those of one layer.
static void KeepPicturesInOrder(object_numbering *Numbering, const u32 *Pictures, u32 Count) {
    import_object *Objects = Numbering->Map->Level->Objects.Items;
    u32 InOrder = 1;
    while (InOrder < Count && Objects[Pictures[InOrder - 1]].ID < Objects[Pictures[InOrder]].ID)
        InOrder++;
    if (InOrder == Count)
        return;
    point CellSize = ChooseOverlapGrid(Numbering->Map, Pictures, Count);
    key_map TopByCell = {0};
    for (u32 Index = 0; Index < Count; Index++) {
        import_object *Object = &Objects[Pictures[Index]];
        cell_range Cells = CellsUnderPicture(Object, CellSize);
        u32 Covered = 0;
        for (cell At = Cells.Min; At.Y <= Cells.Max.Y; At.Y++)
            for (At.X = Cells.Min.X; At.X <= Cells.Max.X; At.X++) {
                u32 Top = GetMapped(&TopByCell, KeyOfCell(At));
                Covered = Maximum(Covered, Top);
            }
        if (Covered > Object->ID)
            RaisePicture(Numbering, Object);
        for (cell At = Cells.Min; At.Y <= Cells.Max.Y; At.Y++)
            for (At.X = Cells.Min.X; At.X <= Cells.Max.X; At.X++)
                SetMapped(&TopByCell, KeyOfCell(At), Object->ID);
    }
    FreeMap(&TopByCell);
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
