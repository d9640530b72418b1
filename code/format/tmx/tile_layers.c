// Turns a tile or rule layer into the map's tile layers. Tiled draws a layer's cells in the map's order, so
// each tile goes into the lowest layer, or "pass", that draws it after all the tiles that it must cover.
#include "format/tmx/tmx.h"

#include "tiles/auto_tiles.h"

// Past so many passes, only the tiles of one cell keep their order. A small map can afford more of them.
#define PASSES_IN_A_LARGE_MAP 64
#define PASSES_IN_A_SMALL_MAP 512
#define CELLS_IN_ALL_PASSES (1 << 24)
#define MOST_BUCKETS_ACROSS 8 // That one tile covers, roughly.

typedef struct {
    r32 Opacity;
    keyed_array Cells;
} tmx_pass;

// When Tiled draws a tile.
typedef struct {
    u32 Pass;
    u64 Turn;
} tmx_moment;

typedef struct {
    tmx_writer *Writer;
    const layer *Layer;
    u32 MostPasses; // 0 for no limit, if only the tiles of one cell must keep their order.
    array_of(tmx_pass) Passes;
    array_of(tmx_moment) Moments;
    key_map Latest;  // A bucket of cells to the last moment at which it is drawn on, as an index plus one.
    u32 BucketShift; // A bucket's side is 2 to this power, in the map's cells.
    u64 Outside;
} tmx_stacker;

// A key that sorts cells in the order in which tiles that overlap are drawn.
static u64 TurnOfTmxCell(const level *Level, cell Cell) {
    tile_order Order = FrameOf(Level)->TileOrder;
    return KeyOfTmxCell((cell){Order == Order_LeftDown || Order == Order_LeftUp ? -Cell.X : Cell.X,
                               Order == Order_RightUp || Order == Order_LeftUp ? -Cell.Y : Cell.Y});
}

// Moves Own to a pass in which it comes after all that the bucket has, and makes it the bucket's latest.
static void RiseAboveTmxBucket(tmx_stacker *Stacker, cell Bucket, tmx_moment *Own) {
    u32 Below = SwapMapped(&Stacker->Latest, KeyOfCell(Bucket), Stacker->Moments.Count + 1);
    const tmx_moment *Moment = Below ? &Stacker->Moments.Items[Below - 1] : NULL;
    if (Moment && Moment->Pass >= Own->Pass)
        Own->Pass = Moment->Pass + (Moment->Turn >= Own->Turn);
}

static cell TmxCellAt(pixels Size, r64 X, r64 Y) {
    return NearestCell((point){floor(X / Size.X), floor(Y / Size.Y)});
}

static u32 ChooseTmxPass(tmx_stacker *Stacker, cell_range Covered, cell Cell, r32 Opacity) {
    tmx_moment Own = {0, TurnOfTmxCell(Stacker->Writer->Level, Cell)};
    cell Home = {ShiftDown(Cell.X, Stacker->BucketShift), ShiftDown(Cell.Y, Stacker->BucketShift)};
    RiseAboveTmxBucket(Stacker, Home, &Own);
    for (s32 Y = Covered.Min.Y; Stacker->MostPasses && Y <= Covered.Max.Y; Y++)
        for (s32 X = Covered.Min.X; X <= Covered.Max.X; X++)
            if (!CellsMatch(Home, (cell){X, Y}))
                RiseAboveTmxBucket(Stacker, (cell){X, Y}, &Own);
    while (Own.Pass < Stacker->Passes.Count && Stacker->Passes.Items[Own.Pass].Opacity != Opacity)
        Own.Pass++;
    if (Own.Pass == Stacker->Passes.Count)
        PushItem(&Stacker->Passes, (tmx_pass){.Opacity = Opacity});
    PushItem(&Stacker->Moments, Own);
    return Own.Pass;
}

// Where a tile is drawn, in the map's pixels, but for the offsets of its tileset and its groups.
typedef struct {
    point Corner;
    pixels Size, TilesetOffset;
} tmx_placement;

static b32 PlaceTmxTile(const tmx_stacker *Stacker, const auto_tile *Tile, tmx_placement *Place) {
    tmx_writer *Writer = Stacker->Writer;
    const layer *Layer = Stacker->Layer;
    if (!TABULA_TILE_NUMBER(Tile->Tile))
        return false;
    pixel_rect Part = PictureOfTmxTile(Writer, Tile->Tile).Part;
    if (!Part.W)
        return false;
    pixels Size =
        Tile->Tile & TABULA_TILE_FLIP_DIAGONAL ? (pixels){Part.H, Part.W} : (pixels){Part.W, Part.H};
    pixels Cell = Layer->CellSize;
    v2 Pivot = {Clamp(Layer->Row.TilePivot.X, 0, 1), Clamp(Layer->Row.TilePivot.Y, 0, 1)};
    r64 X =
        (r64)Tile->Cell.X * Cell.X + Tile->Shift.X + (r64)Pivot.X * (Cell.X - Size.X) + Layer->Row.Offset.X;
    r64 Y =
        (r64)Tile->Cell.Y * Cell.Y + Tile->Shift.Y + (r64)Pivot.Y * (Cell.Y - Size.Y) + Layer->Row.Offset.Y;
    *Place = (tmx_placement){{floor(X + 0.5) - Writer->Origin.X, floor(Y + 0.5) - Writer->Origin.Y},
                             Size,
                             SheetOf(TilesetOf(Writer->Level, TABULA_TILESET_OF(Tile->Tile)))->Offset};
    return true;
}

static cell_range TmxCellsCovered(pixels Size, tmx_placement Place, v2 Offset) {
    r64 X = Place.Corner.X + Place.TilesetOffset.X + Offset.X,
        Y = Place.Corner.Y + Place.TilesetOffset.Y + Offset.Y;
    return (cell_range){TmxCellAt(Size, X, Y), TmxCellAt(Size, X + Place.Size.X - 1, Y + Place.Size.Y - 1)};
}

// Drift is how far the tile has been moved from the cell in which it should be stored.
static void StackTmxTile(tmx_stacker *Stacker, const auto_tile *Tile, point Drift) {
    tmx_writer *Writer = Stacker->Writer;
    const pixels Size = Writer->CellSize,
                 Bucket = {Size.X << Stacker->BucketShift, Size.Y << Stacker->BucketShift};
    const cell_range Area = Writer->Area;
    tmx_placement Place;
    if (!PlaceTmxTile(Stacker, Tile, &Place))
        return;
    r64 Left = Place.Corner.X, Top = Place.Corner.Y + Place.Size.Y - Size.Y; // Of the cell that it would fit.
    cell Cell = TmxCellAt(Size, Left - Drift.X + Size.X / 2.0, Top - Drift.Y + Size.Y / 2.0);
    if (!Writer->IsInfinite && !RangeContains(Area, Cell)) {
        v2 OfGroups = SubtractV2(Stacker->Layer->Offset, Stacker->Layer->Row.Offset);
        if (!RangesOverlap(Area, TmxCellsCovered(Size, Place, OfGroups))) {
            Stacker->Outside++;
            return;
        }
        Cell = (cell){Clamp(Cell.X, 0, Area.Max.X), Clamp(Cell.Y, 0, Area.Max.Y)};
    }
    cell Shift = NearestCell((point){Left - (r64)Cell.X * Size.X, Top - (r64)Cell.Y * Size.Y});
    u32 Pass =
        ChooseTmxPass(Stacker, TmxCellsCovered(Bucket, Place, (v2){0, 0}), Cell, Clamp(Tile->Opacity, 0, 1));
    PushItem(&Stacker->Passes.Items[Pass].Cells,
             (keyed_value){KeyOfTmxCell(Cell), GidOfTmxTile(Writer, Tile->Tile, (pixels){Shift.X, Shift.Y})});
}

// Jitter can take a tile past its neighbours. If it stayed with the cell in which its rule fired, all tiles
// of that rule are still in order, and need one pass.
static point DriftOfTmxTile(const tmx_stacker *Stacker, const auto_tile *First) {
    const tileset *Rules =
        First->Rule ? TilesetOf(Stacker->Writer->Level, Stacker->Layer->Row.Tileset) : NULL;
    const rule_row *Rule = Rules ? (const rule_row *)FindArtRow(Rules->Data, Art_Rules, First->Rule) : NULL;
    if (!Rule || (Rule->JitterMin.X == Rule->JitterMax.X && Rule->JitterMin.Y == Rule->JitterMax.Y))
        return (point){0, 0};
    pixels Size = Stacker->Layer->CellSize;
    return (point){((r64)First->Cell.X - First->Origin.X) * Size.X + First->Shift.X,
                   ((r64)First->Cell.Y - First->Origin.Y) * Size.Y + First->Shift.Y};
}

static void FreeTmxStacker(tmx_stacker *Stacker) {
    ForEach(tmx_pass, Pass, &Stacker->Passes)
        FreeItems(&Pass->Cells);
    FreeItems(&Stacker->Passes);
    FreeItems(&Stacker->Moments);
    FreeMap(&Stacker->Latest);
}

static u32 ChooseTmxBucketShift(tmx_writer *Writer, const auto_tile_list *Tiles) {
    s32 Longest = 0, Cell = Minimum(Writer->CellSize.X, Writer->CellSize.Y);
    ForEach(const auto_tile, Tile, Tiles) {
        pixel_rect Part =
            TABULA_TILE_NUMBER(Tile->Tile) ? PictureOfTmxTile(Writer, Tile->Tile).Part : (pixel_rect){0};
        Longest = Maximum(Longest, Minimum(Maximum(Part.W, Part.H), MAX_IMAGE_SIDE));
    }
    u32 Shift = 0;
    while ((Cell << Shift) * MOST_BUCKETS_ACROSS < Longest)
        Shift++;
    return Shift;
}

// Tiles go from the back to the front. False if they need too many passes.
static b32 StackTmxTiles(tmx_stacker *Stacker, const auto_tile_list *Tiles) {
    point Drift = {0, 0};
    ForEach(const auto_tile, Tile, Tiles) {
        if (Tile == Tiles->Items || Tile->Rule != Tile[-1].Rule || !CellsMatch(Tile->Origin, Tile[-1].Origin))
            Drift = DriftOfTmxTile(Stacker, Tile);
        StackTmxTile(Stacker, Tile, Drift);
        if (Stacker->MostPasses && Stacker->Passes.Count > Stacker->MostPasses)
            return false;
    }
    return true;
}

static void AddTmxPasses(tmx_writer *Writer, const layer *Layer, const auto_tile_list *Tiles) {
    u32 Most = (u32)Clamp(CELLS_IN_ALL_PASSES / CountCells(Writer->Area), PASSES_IN_A_LARGE_MAP,
                          PASSES_IN_A_SMALL_MAP);
    tmx_stacker Stacker = {Writer, Layer, Most, .BucketShift = ChooseTmxBucketShift(Writer, Tiles)};
    if (!StackTmxTiles(&Stacker, Tiles)) {
        WarnOfTmx(Writer,
                  "the layer %s would need more than %u layers for its tiles to overlap as they do, so "
                  "some overlap the other way round",
                  Layer->Name, Most);
        FreeTmxStacker(&Stacker);
        Stacker = (tmx_stacker){Writer, Layer, .MostPasses = 0};
        StackTmxTiles(&Stacker, Tiles);
    }
    if (!Stacker.Passes.Count)
        PushItem(&Stacker.Passes, (tmx_pass){.Opacity = 1});
    for (u32 Index = 0; Index < Stacker.Passes.Count; Index++) {
        tmx_pass *Pass = &Stacker.Passes.Items[Index];
        AddTmxCellLayer(Writer, (tmx_layer){Layer, Index, Pass->Opacity, {0, 0}, Layer->Row.IsHidden},
                        &Pass->Cells);
    }
    WarnOfTmxCellsOutside(Writer, Layer, Stacker.Outside);
    FreeTmxStacker(&Stacker);
}

static void ListPaintedTmxTiles(const level *Level, const layer *Layer, auto_tile_list *Tiles) {
    keyed_array Order = {0};
    for (row_walk Walk = BeginUnorderedWalk(&Level->Tables[Layer->Table].Rows); NextRow(&Walk);)
        PushItem(&Order, (keyed_value){TurnOfTmxCell(Level, CellOfKey(Walk.Key)),
                                       (u32)LoadBits(Walk.Row, sizeof(tabula_tile))});
    SortByKey(&Order);
    ForEach(const keyed_value, Turn, &Order) {
        cell Cell = TmxCellOfKey(TurnOfTmxCell(Level, TmxCellOfKey(Turn->Key))); // Twice is the cell again.
        PushItem(Tiles, (auto_tile){Turn->Value, Cell, .Opacity = 1});
    }
    FreeItems(&Order);
}

// Most painted layers are one of the map's as they are. False, with nothing written, for any other.
static b32 AddTmxLayerAsItIs(tmx_writer *Writer, const layer *Layer) {
    const level *Level = Writer->Level;
    const cell First = {Writer->Origin.X / Writer->CellSize.X, Writer->Origin.Y / Writer->CellSize.Y};
    keyed_array Cells = {0};
    b32 Fits = FitsTmxCells(Writer, Layer);
    row_walk Walk = Layer->HasTable ? BeginWalk(&Level->Tables[Layer->Table].Rows) : (row_walk){0};
    while (Fits && Layer->HasTable && NextRow(&Walk)) {
        cell Cell = {CellOfKey(Walk.Key).X - First.X, CellOfKey(Walk.Key).Y - First.Y};
        u32 Gid = GidOfTmxTile(Writer, (tabula_tile)LoadBits(Walk.Row, sizeof(tabula_tile)), (pixels){0, 0});
        Fits = Writer->IsInfinite || RangeContains(Writer->Area, Cell);
        if (Gid)
            PushItem(&Cells, (keyed_value){KeyOfTmxCell(Cell), Gid});
    }
    EndWalk(&Walk);
    if (Fits)
        AddTmxCellLayer(Writer, PlainTmxLayer(Layer), &Cells);
    FreeItems(&Cells);
    return Fits;
}

void AddTmxTileLayers(tmx_writer *Writer, const layer *Layer) {
    auto_tile_list Tiles = {0};
    cell_range Cells;
    if (AddTmxLayerAsItIs(Writer, Layer))
        return;
    if (Layer->Kind == Layer_Tiles && Layer->HasTable)
        ListPaintedTmxTiles(Writer->Level, Layer, &Tiles);
    if (Layer->Kind == Layer_Rules && FindAutoTileBounds(Writer->Level, Layer, &Cells) &&
        !ListAutoTiles(Writer->Level, Layer, Cells, &Tiles))
        WarnOfTmx(Writer, "the tiles of the rule layer %s are left out, as it is too large", Layer->Name);
    AddTmxPasses(Writer, Layer, &Tiles);
    FreeItems(&Tiles);
}
