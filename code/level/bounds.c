#include "level/layers.h"
#include "level/spatial.h"

static cell_range CellsUnderRow(const struct_layout *Layout, const u8 *Row) {
    point Pos = PointOf(RowPosition(Layout, Row));
    v2 Dim = RowSize(Layout, Row);
    point Reach = {Maximum(fabsf(Dim.X) / 2 - 0.001, 0), Maximum(fabsf(Dim.Y) / 2 - 0.001, 0)};
    return (cell_range){NearestCell((point){Pos.X - Reach.X, Pos.Y - Reach.Y}),
                        NearestCell((point){Pos.X + Reach.X, Pos.Y + Reach.Y})};
}

cell_range CellsUnder(const level *Level, const u8 *Entity) {
    return CellsUnderRow(LayoutOf(Level, Table_Entities), Entity);
}

cell_range CellsOfBatch(key_batch Cells) {
    return (cell_range){CellOfKey(LowestKey(Cells)), CellOfKey(HighestKey(Cells))};
}

static void PushEdge(s32 *Edge, u32 *Touching, s32 To, b32 IsBeyond, u32 Rows) {
    if (IsBeyond) {
        *Edge = To;
        *Touching = 0;
    }
    *Touching += *Edge == To ? Rows : 0;
}

// Several rows are always in one column, so all of them touch the sides of Cells, and one touches each end.
static void Cover(table_bounds *Bounds, cell_range Cells, u32 Rows) {
    cell_range *Range = &Bounds->Range;
    PushEdge(&Range->Min.X, &Bounds->Touching[0], Cells.Min.X, Cells.Min.X < Range->Min.X, Rows);
    PushEdge(&Range->Max.X, &Bounds->Touching[1], Cells.Max.X, Cells.Max.X > Range->Max.X, Rows);
    PushEdge(&Range->Min.Y, &Bounds->Touching[2], Cells.Min.Y, Cells.Min.Y < Range->Min.Y, 1);
    PushEdge(&Range->Max.Y, &Bounds->Touching[3], Cells.Max.Y, Cells.Max.Y > Range->Max.Y, 1);
}

static void Uncover(table_bounds *Bounds, cell_range Cells, u32 Rows) {
    Bounds->Touching[0] -= Cells.Min.X == Bounds->Range.Min.X ? Rows : 0;
    Bounds->Touching[1] -= Cells.Max.X == Bounds->Range.Max.X ? Rows : 0;
    Bounds->Touching[2] -= Cells.Min.Y == Bounds->Range.Min.Y;
    Bounds->Touching[3] -= Cells.Max.Y == Bounds->Range.Max.Y;
}

static table_bounds MeasureTable(const level_table *Table, u64 Held) {
    table_bounds Bounds = {.IsTracked = true, .Range = NO_CELLS, .Held = Held};
    const key_set *Keys = &Table->Rows.Keys;
    for (u32 Index = 0; Table->Layout->KeyKind == KeyKind_Cell && Index < CountBatches(Keys); Index++)
        Cover(&Bounds, CellsOfBatch(BatchAt(Keys, Index)), CountInBatch(BatchAt(Keys, Index)));
    for (row_walk Walk = BeginUnorderedWalk(&Table->Rows); Table->Layout->Pos && NextRow(&Walk);)
        if (Walk.Key != Held)
            Cover(&Bounds, CellsUnderRow(Table->Layout, Walk.Row), 1);
    return Bounds;
}

// A layer's cells may have another size than the board's. Those that have lost their layer do not count.
static cell_range RangeOnBoard(const level *Level, table_id Table, cell_range Range) {
    layer Layer;
    if (!LayoutOf(Level, Table)->CellKind || Range.Min.X > Range.Max.X)
        return Range;
    return FindLayerOfTable(Level, Table, &Layer) ? BoardCellsUnder(&Layer, Range) : NO_CELLS;
}

static cell_range CellsOfFrame(const level *Level) {
    layer Chunks;
    cell_range Cells;
    return FrameOf(Level)->Size.X && FindLayer(Level, LayerID_Chunks, &Chunks) &&
                   FindFrameCells(Level, &Chunks, &Cells)
               ? Cells
               : NO_CELLS;
}

b32 MeasureLevel(const level *Level, cell_range *Bounds) {
    *Bounds = CellsOfFrame(Level);
    for (table_id Table = 0; Table < Level->TableCount; Table++)
        *Bounds =
            JoinRanges(*Bounds, RangeOnBoard(Level, Table, MeasureTable(&Level->Tables[Table], 0).Range));
    return Bounds->Min.X <= Bounds->Max.X;
}

static b32 TrackTables(level *Level, b32 AreCellsOnly, cell_range *Bounds) {
    *Bounds = CellsOfFrame(Level);
    for (level_table *Table = Level->Tables; Table < Level->Tables + Level->TableCount; Table++) {
        if (AreCellsOnly && Table->Layout->KeyKind != KeyKind_Cell)
            continue;
        const u32 *Touching = Table->Bounds.Touching;
        if (!Touching[0] || !Touching[1] || !Touching[2] || !Touching[3])
            Table->Bounds = MeasureTable(Table, Table->Bounds.Held);
        const u8 *Held = Table->Layout->Pos ? FindStoredRow(&Table->Rows, Table->Bounds.Held) : NULL;
        *Bounds = JoinRanges(
            JoinRanges(*Bounds, RangeOnBoard(Level, (table_id)(Table - Level->Tables), Table->Bounds.Range)),
            Held ? CellsUnderRow(Table->Layout, Held) : NO_CELLS);
    }
    return Bounds->Min.X <= Bounds->Max.X;
}

b32 TrackBounds(level *Level, cell_range *Bounds) {
    return TrackTables(Level, false, Bounds);
}

b32 TrackCellBounds(level *Level, cell_range *Bounds) {
    return TrackTables(Level, true, Bounds);
}

void UpdateBounds(level *Level, table_id Table, key_batch Keys, b32 AreNew) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    table_bounds *Bounds = &Level->Tables[Table].Bounds;
    if (Bounds->IsTracked && Layout->KeyKind == KeyKind_Cell)
        (AreNew ? Cover : Uncover)(Bounds, CellsOfBatch(Keys), CountInBatch(Keys));
    // An edit to a table with positions is for one row. That row becomes the held one.
    if (!Bounds->IsTracked || !Layout->Pos || Bounds->Held == LowestKey(Keys))
        return;
    const u8 *Old = FindRow(Level, Table, Bounds->Held), *New = FindRow(Level, Table, LowestKey(Keys));
    if (Old)
        Cover(Bounds, CellsUnderRow(Layout, Old), 1);
    if (New)
        Uncover(Bounds, CellsUnderRow(Layout, New), 1);
    Bounds->Held = LowestKey(Keys);
}
