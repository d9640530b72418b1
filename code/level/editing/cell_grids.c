#include "level/editing/cell_grids.h"

#define MAX_CELLS_IN_COMMON 16 // Sizes with no smaller common multiple cannot usefully be kept aligned.
#define INSIDE_A_CELL 1e-6

layer GridOfTable(const level *Level, table_id Table) {
    layer Layer;
    if (LayoutOf(Level, Table)->CellKind && FindLayerOfTable(Level, Table, &Layer))
        return Layer;
    s32 Size = (s32)Clamp(FrameOf(Level)->CellPixels, 1, MAX_CELL_PIXELS);
    return (layer){.CellSize = {Size, Size}, .CellPixels = (u32)Size, .Parallax = {1, 1}};
}

// The keys of those rows in the table that lie on the board, or null if there are none.
static const key_set *PlacedKeysIn(const level *Level, const row_set *Set, table_id Table) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    const key_set *Keys = Set ? KeysIn(Set, Table) : &Level->Tables[Table].Rows.Keys;
    return Keys->Count && (Layout->KeyKind == KeyKind_Cell || Layout->Pos) ? Keys : NULL;
}

u32 CountCellsInSet(const level *Level, const row_set *Set) {
    u64 Count = 0;
    for (table_id Table = 0; Table < Level->TableCount; Table++)
        if (LayoutOf(Level, Table)->KeyKind == KeyKind_Cell && PlacedKeysIn(Level, Set, Table))
            Count += PlacedKeysIn(Level, Set, Table)->Count;
    return (u32)Minimum(Count, INT32_MAX);
}

static s32 FindCommonLength(s32 A, s32 B) {
    s32 Longer = Maximum(A, B);
    for (s32 Cells = 1; Cells <= MAX_CELLS_IN_COMMON && Longer <= MAX_CELL_PIXELS; Cells++)
        if (Cells * Longer % Minimum(A, B) == 0)
            return Cells * Longer;
    return Longer;
}

layer FindCommonGrid(const level *Level, const row_set *Set) {
    layer Common = GridOfTable(Level, Table_Chunks);
    s32 Largest = 0;
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        if (!PlacedKeysIn(Level, Set, Table))
            continue;
        layer Grid = GridOfTable(Level, Table);
        pixels Size = Grid.CellSize, Before = Largest ? Common.CellSize : Size;
        Common.CellSize = (pixels){FindCommonLength(Before.X, Size.X), FindCommonLength(Before.Y, Size.Y)};
        Common.Offset = Size.X * Size.Y > Largest ? Grid.Offset : Common.Offset;
        Largest = Maximum(Largest, Size.X * Size.Y);
    }
    return Common;
}

b32 CanTurnTogether(const level *Level, const row_set *Set) {
    pixels First = {0};
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        pixels Size = PlacedKeysIn(Level, Set, Table) ? GridOfTable(Level, Table).CellSize : First;
        First = First.X ? First : Size;
        if (Size.X * First.Y != Size.Y * First.X)
            return false;
    }
    return true;
}

static cell_range MeasureKeys(const level *Level, table_id Table, const key_set *Keys) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    cell_range Bounds = NO_CELLS;
    for (u32 Index = 0; Layout->KeyKind == KeyKind_Cell && Index < CountBatches(Keys); Index++) {
        key_batch Cells = KeysAlsoIn(&Level->Tables[Table].Rows.Keys, BatchAt(Keys, Index));
        if (!IsBatchEmpty(Cells))
            Bounds = JoinRanges(Bounds, CellsOfBatch(Cells));
    }
    for (set_walk Walk = {.Set = Keys}; Layout->Pos && NextInSet(&Walk);) {
        const u8 *Row = FindRow(Level, Table, Walk.Key);
        if (Row)
            Bounds = JoinRanges(Bounds, CellsFilledBy(Layout, Row));
    }
    return Bounds;
}

b32 MeasureInGrid(const level *Level, const row_set *Set, const layer *Grid, cell_range *Bounds) {
    *Bounds = NO_CELLS;
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        const key_set *Keys = PlacedKeysIn(Level, Set, Table);
        cell_range Own = Keys ? MeasureKeys(Level, Table, Keys) : NO_CELLS;
        if (Own.Min.X > Own.Max.X)
            continue;
        layer OwnGrid = GridOfTable(Level, Table);
        point Min = CornerOfLayerCell(&OwnGrid, Own.Min),
              Max = CornerOfLayerCell(&OwnGrid, (cell){Own.Max.X + 1, Own.Max.Y + 1});
        cell_range Covered = {LayerCellAt(Grid, (point){Min.X + INSIDE_A_CELL, Min.Y + INSIDE_A_CELL}),
                              LayerCellAt(Grid, (point){Max.X - INSIDE_A_CELL, Max.Y - INSIDE_A_CELL})};
        *Bounds = JoinRanges(*Bounds, Covered);
    }
    return Bounds->Min.X <= Bounds->Max.X;
}

b32 MeasureRowSet(const level *Level, const row_set *Set, cell_range *Bounds) {
    layer Board = GridOfTable(Level, Table_Chunks);
    return MeasureInGrid(Level, Set, &Board, Bounds);
}

b32 MeasureToPlace(const level *Level, const layer *Grid, cell_range *Bounds) {
    b32 HasLayerCells = CountCellsInSet(Level, NULL) > CountRows(Level, Table_Chunks);
    return HasLayerCells ? MeasureInGrid(Level, NULL, Grid, Bounds) : MeasureLevel(Level, Bounds);
}

static point SizeOfGridCell(const layer *Grid) {
    return (point){(r64)Grid->CellSize.X / Grid->CellPixels, (r64)Grid->CellSize.Y / Grid->CellPixels};
}

static point CenterOfFirstCell(const layer *Grid) {
    point Corner = CornerOfLayerCell(Grid, (cell){0, 0}), Size = SizeOfGridCell(Grid);
    return (point){Corner.X + Size.X / 2, Corner.Y + Size.Y / 2};
}

placement PlacementOnBoard(const layer *Grid, placement InCells) {
    point First = CenterOfFirstCell(Grid), Size = SizeOfGridCell(Grid), Cells = InCells.Offset;
    InCells.Offset = (point){0, 0};
    point Turned = PlacePoint(InCells, First);
    InCells.Offset = (point){First.X - Turned.X + Cells.X * Size.X, First.Y - Turned.Y + Cells.Y * Size.Y};
    return InCells;
}

placement PlacementInCells(const layer *From, const layer *To, placement OnBoard) {
    OnBoard.Offset = CellCenter(LayerCellAt(To, PlacePoint(OnBoard, CenterOfFirstCell(From))));
    return OnBoard;
}
