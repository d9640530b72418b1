#include "scene/cell_tiles.h"

#include "scene/grid_colors.h"

#define MOST_CELLS_OF_REACH 256

void BeginListing(tile_lister *Lister, const level *Level, r64 Now) {
    Lister->Level = Level;
    Lister->Now = Now;
    Lister->Stamp++;
    tile_reach Reach = {{0, 0}, {0, 0}};
    const row_store *Links = &Level->Tables[ArtTable(Level->Schema, Art_Tilesets)].Rows;
    for (row_walk Walk = BeginUnorderedWalk(Links); NextRow(&Walk);) {
        const tileset *Tileset = TilesetOf(Level, (u32)Walk.Key);
        pixels Size = LargestTileOf(Tileset), Offset = LookOfTile(Tileset, 0)->Offset;
        // The diagonal flip swaps a tile's sides.
        s32 Side = Maximum(Size.X, Size.Y);
        Reach.Largest = (pixels){Maximum(Reach.Largest.X, Side), Maximum(Reach.Largest.Y, Side)};
        Reach.Offset = (pixels){Maximum(Reach.Offset.X, Maximum(Offset.X, -Offset.X)),
                                Maximum(Reach.Offset.Y, Maximum(Offset.Y, -Offset.Y))};
    }
    Lister->Reach = Reach;
}

void FreeLister(tile_lister *Lister) {
    FreeItems(&Lister->Tiles);
    FreeItems(&Lister->Order);
    FreeItems(&Lister->AutoTiles);
}

void FindKnownLook(const tile_lister *Lister, tabula_tile Tile, known_look *Known) {
    const tileset *Tileset = TilesetOf(Lister->Level, TABULA_TILESET_OF(Tile));
    Known->Stamp = Lister->Stamp;
    Known->Tile = Tile;
    Known->Look = *LookOfTileAt(Tile ? Tileset : NULL, TABULA_TILE_NUMBER(Tile), Lister->Now, &Known->Until);
}

static r32 BetweenOr(r32 Value, r32 Min, r32 Max, r32 Otherwise) {
    return isnan(Value) ? Otherwise : Clamp(Value, Min, Max);
}

void CleanLayer(layer *Layer) {
    const r32 Far = MAX_ART_PIXELS;
    layer_row *Row = &Layer->Row;
    Layer->Offset = (v2){BetweenOr(Layer->Offset.X, -Far, Far, 0), BetweenOr(Layer->Offset.Y, -Far, Far, 0)};
    Row->TilePivot = (v2){BetweenOr(Row->TilePivot.X, 0, 1, 0), BetweenOr(Row->TilePivot.Y, 0, 1, 1)};
    Row->ImageScale =
        (v2){BetweenOr(Row->ImageScale.X, 0, 1000, 1), BetweenOr(Row->ImageScale.Y, 0, 1000, 1)};
}

// How far past the cell's start (X) and its end (Y) a tile can reach along one axis.
static point OverhangOnAxis(const layer *Layer, s32 Cell, s32 Largest, s32 Offset, r32 Pivot) {
    if (Layer->Kind == Layer_Grid)
        return (point){0, 0};
    r64 Extra = Maximum(Largest - Cell, 0), Both = Offset + (Layer->Kind == Layer_Rules ? Cell / 2.0 : 0);
    r64 Most = (r64)MOST_CELLS_OF_REACH * Cell;
    return (point){Minimum(Extra * Pivot + Both, Most), Minimum(Extra * (1 - Pivot) + Both, Most)};
}

// Min is how far tiles reach to the left and up, and Max how far to the right and down.
static art_area OverhangOf(const tile_lister *Lister, const layer *Layer) {
    tile_reach Reach = Lister->Reach;
    point X =
        OverhangOnAxis(Layer, Layer->CellSize.X, Reach.Largest.X, Reach.Offset.X, Layer->Row.TilePivot.X);
    point Y =
        OverhangOnAxis(Layer, Layer->CellSize.Y, Reach.Largest.Y, Reach.Offset.Y, Layer->Row.TilePivot.Y);
    return (art_area){{X.X, Y.X}, {X.Y, Y.Y}};
}

static s32 NearestValidCoordinate(r64 Value) {
    return (s32)Clamp(Value, -MAX_COORDINATE, MAX_COORDINATE);
}

cell_range CellsShowingIn(const tile_lister *Lister, const layer *Layer, art_area Area) {
    art_area Over = OverhangOf(Lister, Layer);
    pixels Size = Layer->CellSize;
    v2 Offset = Layer->Offset;
    return (cell_range){{NearestValidCoordinate(floor((Area.Min.X - Over.Max.X - Offset.X) / Size.X)),
                         NearestValidCoordinate(floor((Area.Min.Y - Over.Max.Y - Offset.Y) / Size.Y))},
                        {NearestValidCoordinate(ceil((Area.Max.X + Over.Min.X - Offset.X) / Size.X) - 1),
                         NearestValidCoordinate(ceil((Area.Max.Y + Over.Min.Y - Offset.Y) / Size.Y) - 1)}};
}

art_area AreaShownBy(const tile_lister *Lister, const layer *Layer, cell_range Cells) {
    art_area Over = OverhangOf(Lister, Layer), Area = AreaOfCells(Layer, Cells);
    return (art_area){{Area.Min.X - Over.Min.X, Area.Min.Y - Over.Min.Y},
                      {Area.Max.X + Over.Max.X, Area.Max.Y + Over.Max.Y}};
}

static b32 ListRuleTiles(tile_lister *Lister, const layer *Layer, cell_range Cells) {
    b32 Ok = ListAutoTiles(Lister->Level, Layer, Cells, &Lister->AutoTiles);
    ReserveItems(&Lister->Tiles, Lister->AutoTiles.Count);
    ForEach(const auto_tile, Tile, &Lister->AutoTiles) {
        color Color = Tile->Opacity < 1 ? WithAlpha(Layer->Tint, Maximum(Tile->Opacity, 0)) : Layer->Tint;
        Lister->Tiles.Items[Lister->Tiles.Count++] = (cell_tile){Tile->Tile, Tile->Cell, Tile->Shift, Color};
    }
    return Ok;
}

static void ListGridRun(tile_lister *Lister, const layer *Layer, const row_run *Run) {
    color Color = {0};
    u32 Known = 0;
    for (u32 Index = 0; Index < Run->Count; Index++) {
        u32 Value = ValueOfGridCell(Layer->CellKind, RowOfRun(Run, Index));
        if (!Index || Value != Known)
            Color = MultiplyColors(ColorOfGridValue(Lister->Level, Layer, Value), Layer->Tint);
        Known = Value;
        PushItem(&Lister->Tiles, (cell_tile){0, CellOfKey(Run->FirstKey + Index), {0, 0}, Color});
    }
}

// Returns the bits in which any of the tiles differs from the layer's first.
static u32 ListTileRun(tile_lister *Lister, const layer *Layer, const row_run *Run, const key_map *Preview) {
    ReserveItems(&Lister->Tiles, Lister->Tiles.Count + Run->Count);
    cell_tile *To = Lister->Tiles.Items + Lister->Tiles.Count;
    cell_tile Tile = {0, CellOfKey(Run->FirstKey), {0, 0}, Layer->Tint};
    u32 Varying = 0;
    for (u32 Index = 0; Index < Run->Count; Index++, Tile.Cell.Y++) {
        memcpy(&Tile.Tile, RowOfRun(Run, Index), sizeof(tabula_tile));
        if (!TABULA_TILE_NUMBER(Tile.Tile) || (Preview && GetMapped(Preview, Run->FirstKey + Index)))
            continue;
        *To++ = Tile;
        Varying |= Tile.Tile ^ Lister->Tiles.Items[0].Tile;
    }
    Lister->Tiles.Count = (u32)(To - Lister->Tiles.Items);
    return Varying;
}

static void ListPreviewTiles(tile_lister *Lister, const layer *Layer, cell_range Cells,
                             const key_map *Preview) {
    for (map_walk Walk = {.Map = Preview}; NextKey(&Walk);) {
        tabula_tile Tile = GetMapped(Preview, Walk.Key);
        if (TABULA_TILE_NUMBER(Tile) && RangeContains(Cells, CellOfKey(Walk.Key)))
            PushItem(&Lister->Tiles, (cell_tile){Tile, CellOfKey(Walk.Key), {0, 0}, Layer->Tint});
    }
}

// Tiles that can overlap go row by row. Others go by their tileset, which saves draw calls.
static void SortCellTiles(tile_lister *Lister, cell_range Cells, b32 CanOverlap) {
    tile_order Order = FrameOf(Lister->Level)->TileOrder;
    b32 GoesUp = Order == Order_RightUp || Order == Order_LeftUp;
    b32 GoesLeft = Order == Order_LeftDown || Order == Order_LeftUp;
    u32 Count = Lister->Tiles.Count;
    ReserveItems(&Lister->Order, Count);
    ReserveItems(&Lister->Tiles, 2 * Count);
    cell_tile *Sorted = Lister->Tiles.Items,
              *Unsorted = memcpy(Sorted + Count, Sorted, Count * sizeof(cell_tile));
    for (u32 Index = 0; Index < Count; Index++) {
        cell Cell = Unsorted[Index].Cell;
        u64 Row = (u64)(GoesUp ? Cells.Max.Y - Cell.Y : Cell.Y - Cells.Min.Y);
        u64 Column = (u64)(GoesLeft ? Cells.Max.X - Cell.X : Cell.X - Cells.Min.X);
        Lister->Order.Items[Index] =
            (keyed_value){CanOverlap ? Row << 32 | Column : TABULA_TILESET_OF(Unsorted[Index].Tile), Index};
    }
    Lister->Order.Count = Count;
    SortByKey(&Lister->Order);
    for (u32 Index = 0; Index < Count; Index++)
        Sorted[Index] = Unsorted[Lister->Order.Items[Index].Value];
}

b32 ListCellTiles(tile_lister *Lister, const layer *Layer, cell_range Cells, const key_map *Preview) {
    Lister->Tiles.Count = 0;
    if (Cells.Min.X > Cells.Max.X || Cells.Min.Y > Cells.Max.Y)
        return true;
    if (Layer->Kind == Layer_Rules)
        return ListRuleTiles(Lister, Layer, Cells);
    u32 Varying = 0;
    if (Layer->HasTable) {
        range_walk Walk = BeginRangeWalk(&Lister->Level->Tables[Layer->Table].Rows, Cells);
        while (NextRunInRange(&Walk)) {
            if (Layer->Kind == Layer_Grid)
                ListGridRun(Lister, Layer, &Walk.Run);
            else
                Varying |= ListTileRun(Lister, Layer, &Walk.Run, Preview);
        }
    }
    if (Preview && Layer->Kind == Layer_Tiles)
        ListPreviewTiles(Lister, Layer, Cells, Preview);
    art_area Over = OverhangOf(Lister, Layer);
    b32 CanOverlap = Over.Min.X + Over.Min.Y + Over.Max.X + Over.Max.Y > 0;
    if (Lister->Tiles.Count && (CanOverlap || TABULA_TILESET_OF(Varying) > 1))
        SortCellTiles(Lister, Cells, CanOverlap);
    return true;
}
