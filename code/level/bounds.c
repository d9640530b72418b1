#include "level/bounds.h"

static const cell_range NoCells = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};

cell_range CellsUnder(const level *Level, const u8 *Entity) {
    point Pos = PointOf(PosOf(Level, Entity));
    v2 Dim = DimOf(Level, Entity);
    point Reach = {Maximum(Dim.X / 2 - 0.001, 0), Maximum(Dim.Y / 2 - 0.001, 0)};
    return (cell_range){NearestCell((point){Pos.X - Reach.X, Pos.Y - Reach.Y}),
                        NearestCell((point){Pos.X + Reach.X, Pos.Y + Reach.Y})};
}

static cell_range CellsOfRow(const level *Level, table_id Table, u64 Key, const u8 *Row) {
    return Table == Table_Chunks ? (cell_range){CellOfKey(Key), CellOfKey(Key)} : CellsUnder(Level, Row);
}

static void PushEdge(s32 *Edge, u32 *Touching, s32 To, b32 IsBeyond, u32 Rows) {
    if (IsBeyond) {
        *Edge = To;
        *Touching = 0;
    }
    *Touching += *Edge == To ? Rows : 0;
}

// The rows are in one column, so all of them touch its sides and one touches each end.
static void Cover(table_bounds *Bounds, cell_range Cells, u32 Rows) {
    cell_range *Range = &Bounds->Range;
    PushEdge(&Range->Min.X, &Bounds->Touching[0], Cells.Min.X, Cells.Min.X < Range->Min.X, Rows);
    PushEdge(&Range->Max.X, &Bounds->Touching[1], Cells.Max.X, Cells.Max.X > Range->Max.X, Rows);
    PushEdge(&Range->Min.Y, &Bounds->Touching[2], Cells.Min.Y, Cells.Min.Y < Range->Min.Y, 1);
    PushEdge(&Range->Max.Y, &Bounds->Touching[3], Cells.Max.Y, Cells.Max.Y > Range->Max.Y, 1);
}

static table_bounds MeasureTable(const level *Level, table_id Table) {
    const row_store *Store = &Level->Tables[Table].Rows;
    table_bounds Bounds = {.IsTracked = true, .Range = NoCells};
    for (u32 Index = 0; Index < Store->Strips.Count; Index++) {
        const strip *Strip = &Store->Strips.Items[Index];
        u32 Count = CountBits(Strip->Present);
        if (Table == Table_Chunks)
            Cover(&Bounds,
                  (cell_range){CellOfKey(Strip->FirstKey + LowestBitIndex(Strip->Present)),
                               CellOfKey(Strip->FirstKey + HighestBitIndex(Strip->Present))},
                  Count);
        for (u32 Row = 0; Table == Table_Entities && Row < Count; Row++)
            Cover(&Bounds, CellsUnder(Level, Strip->Rows + Row * Store->Stride), 1);
    }
    return Bounds;
}

static b32 JoinRanges(cell_range A, cell_range B, cell_range *Both) {
    *Both = (cell_range){{Minimum(A.Min.X, B.Min.X), Minimum(A.Min.Y, B.Min.Y)},
                         {Maximum(A.Max.X, B.Max.X), Maximum(A.Max.Y, B.Max.Y)}};
    return Both->Min.X <= Both->Max.X;
}

b32 MeasureLevel(const level *Level, cell_range *Bounds) {
    return JoinRanges(MeasureTable(Level, Table_Chunks).Range, MeasureTable(Level, Table_Entities).Range,
                      Bounds);
}

static cell_range TrackTable(level *Level, table_id Table) {
    table_bounds *Bounds = &Level->Tables[Table].Bounds;
    if (!Bounds->Touching[0] || !Bounds->Touching[1] || !Bounds->Touching[2] || !Bounds->Touching[3])
        *Bounds = MeasureTable(Level, Table);
    return Bounds->Range;
}

b32 TrackBounds(level *Level, cell_range *Bounds) {
    return JoinRanges(TrackTable(Level, Table_Chunks), TrackTable(Level, Table_Entities), Bounds);
}

void RemoveFromBounds(level *Level, table_id Table, u64 Key, const u8 *Row) {
    table_bounds *Bounds = &Level->Tables[Table].Bounds;
    if (!Bounds->IsTracked)
        return;
    cell_range Cells = CellsOfRow(Level, Table, Key, Row);
    Bounds->Touching[0] -= Cells.Min.X == Bounds->Range.Min.X;
    Bounds->Touching[1] -= Cells.Max.X == Bounds->Range.Max.X;
    Bounds->Touching[2] -= Cells.Min.Y == Bounds->Range.Min.Y;
    Bounds->Touching[3] -= Cells.Max.Y == Bounds->Range.Max.Y;
}

void AddToBounds(level *Level, table_id Table, u64 Key, const u8 *Row) {
    if (Level->Tables[Table].Bounds.IsTracked)
        Cover(&Level->Tables[Table].Bounds, CellsOfRow(Level, Table, Key, Row), 1);
}
