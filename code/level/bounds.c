#include "level/bounds.h"

static const cell_range NoCells = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};

cell_range CellsUnder(const level *Level, const u8 *Entity) {
    point Pos = PointOf(PosOf(Level, Entity));
    v2 Dim = DimOf(Level, Entity);
    point Reach = {Maximum(Dim.X / 2 - 0.001, 0), Maximum(Dim.Y / 2 - 0.001, 0)};
    return (cell_range){NearestCell((point){Pos.X - Reach.X, Pos.Y - Reach.Y}),
                        NearestCell((point){Pos.X + Reach.X, Pos.Y + Reach.Y})};
}

cell_range CellsOfStrip(key_strip Keys) {
    return (cell_range){CellOfKey(Keys.FirstKey + LowestBitIndex(Keys.Present)),
                        CellOfKey(Keys.FirstKey + HighestBitIndex(Keys.Present))};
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

static void Uncover(table_bounds *Bounds, cell_range Cells, u32 Rows) {
    Bounds->Touching[0] -= Cells.Min.X == Bounds->Range.Min.X ? Rows : 0;
    Bounds->Touching[1] -= Cells.Max.X == Bounds->Range.Max.X ? Rows : 0;
    Bounds->Touching[2] -= Cells.Min.Y == Bounds->Range.Min.Y;
    Bounds->Touching[3] -= Cells.Max.Y == Bounds->Range.Max.Y;
}

static table_bounds MeasureTable(const level *Level, table_id Table, u64 Held) {
    const row_store *Store = &Level->Tables[Table].Rows;
    table_bounds Bounds = {.IsTracked = true, .Range = NoCells, .Held = Held};
    for (u32 Index = 0; Index < Store->Strips.Count; Index++) {
        key_strip Keys = {Store->Strips.Items[Index].FirstKey, Store->Strips.Items[Index].Present};
        if (Table == Table_Chunks)
            Cover(&Bounds, CellsOfStrip(Keys), CountBits(Keys.Present));
        for (const u8 *Row = Store->Strips.Items[Index].Rows; Table == Table_Entities && Keys.Present;
             Row += Store->Stride)
            if (TakeLowestKey(&Keys) != Held)
                Cover(&Bounds, CellsUnder(Level, Row), 1);
    }
    return Bounds;
}

static b32 JoinRanges(cell_range A, cell_range B, cell_range *Both) {
    *Both = (cell_range){{Minimum(A.Min.X, B.Min.X), Minimum(A.Min.Y, B.Min.Y)},
                         {Maximum(A.Max.X, B.Max.X), Maximum(A.Max.Y, B.Max.Y)}};
    return Both->Min.X <= Both->Max.X;
}

b32 MeasureLevel(const level *Level, cell_range *Bounds) {
    return JoinRanges(MeasureTable(Level, Table_Chunks, 0).Range,
                      MeasureTable(Level, Table_Entities, 0).Range, Bounds);
}

static cell_range TrackTable(level *Level, table_id Table) {
    table_bounds *Bounds = &Level->Tables[Table].Bounds;
    if (!Bounds->Touching[0] || !Bounds->Touching[1] || !Bounds->Touching[2] || !Bounds->Touching[3])
        *Bounds = MeasureTable(Level, Table, Bounds->Held);
    return Bounds->Range;
}

b32 TrackBounds(level *Level, cell_range *Bounds) {
    const u8 *Held = FindRow(Level, Table_Entities, Level->Tables[Table_Entities].Bounds.Held);
    JoinRanges(TrackTable(Level, Table_Chunks), TrackTable(Level, Table_Entities), Bounds);
    return JoinRanges(*Bounds, Held ? CellsUnder(Level, Held) : NoCells, Bounds);
}

void HoldOutOfBounds(level *Level, u32 ID) {
    table_bounds *Bounds = &Level->Tables[Table_Entities].Bounds;
    if (!Bounds->IsTracked || Bounds->Held == ID)
        return;
    const u8 *Old = FindRow(Level, Table_Entities, Bounds->Held), *New = FindRow(Level, Table_Entities, ID);
    if (Old)
        Cover(Bounds, CellsUnder(Level, Old), 1);
    if (New)
        Uncover(Bounds, CellsUnder(Level, New), 1);
    Bounds->Held = ID;
}

void AddChunksToBounds(level *Level, key_strip Keys) {
    if (Level->Tables[Table_Chunks].Bounds.IsTracked)
        Cover(&Level->Tables[Table_Chunks].Bounds, CellsOfStrip(Keys), CountBits(Keys.Present));
}

void RemoveChunksFromBounds(level *Level, key_strip Keys) {
    if (Level->Tables[Table_Chunks].Bounds.IsTracked)
        Uncover(&Level->Tables[Table_Chunks].Bounds, CellsOfStrip(Keys), CountBits(Keys.Present));
}
