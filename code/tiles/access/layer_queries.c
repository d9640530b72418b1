// The queries of tabula/layers.h about layers and their cells.
#include "level/access/reads.h"
#include "level/spatial.h"
#include "tiles/access/game_art.h"

#define SMALL_RANGE 1024 // In cells. Validate is taken to read a whole layer if it asks for more.

_Static_assert((int)TabulaLayer_Rules == Layer_Rules && (int)TabulaLayer_Image == Layer_Image &&
                   (int)TabulaLayer_Grid == Layer_Grid && (int)TabulaLayer_Group == Layer_Group &&
                   (int)TabulaLayer_Entities == Layer_Entities && (int)TabulaLayer_Chunks == Layer_Chunks,
               "the two enums are cast into one another");
_Static_assert(TABULA_CHUNK_LAYER == LayerID_Chunks && TABULA_ENTITY_LAYER == LayerID_Entities,
               "the same IDs");

static const layer *QueryLayer(const level *Level, u32 ID) {
    NoteArtRead(Level);
    return FindGamesLayer(Level, ID);
}

tabula_level_frame TabulaGetLevelFrame(const level *Level) {
    const art_frame *Frame = FrameOf(Level);
    b32 HasEdges = Frame->Size.X > 0 && Frame->Size.Y > 0;
    tabula_rect Rect = {Frame->Corner.X, Frame->Corner.Y, Frame->Size.X, Frame->Size.Y};
    return (tabula_level_frame){(s32)QueryLayer(Level, LayerID_Chunks)->CellPixels,
                                HasEdges ? Rect : (tabula_rect){0}, Frame->Background, Frame->ParallaxOrigin};
}

u32 TabulaCountLayers(const level *Level) {
    return NoteArtRead(Level)->Layers.Count;
}

u32 TabulaLayerAt(const level *Level, u32 Index) {
    const layer_list *Layers = &NoteArtRead(Level)->Layers;
    return Index < Layers->Count ? Layers->Items[Index].ID : 0;
}

// A layer without a name is called after its kind, and that name is a constant.
static const char *NameOfGamesLayer(const level *Level, const layer *Layer) {
    return Layer->Row.Name.Count ? StringIn(Level, Layer->Row.Name).Data : Layer->Name;
}

u32 TabulaFindLayer(const level *Level, const char *Name) {
    const layer_list *Layers = &NoteArtRead(Level)->Layers;
    ForEach(const layer, Layer, Layers)
        if (DoStringsMatch(NameOfGamesLayer(Level, Layer), Name))
            return Layer->ID;
    return 0;
}

tabula_layer_info TabulaGetLayer(const level *Level, u32 Layer) {
    const layer *Found = QueryLayer(Level, Layer);
    if (!Found)
        return (tabula_layer_info){.Name = "", .Grid = "", .Image.Path = ""};
    const layer_row *Row = &Found->Row;
    const char *Grid = Found->CellKind ? NameOfCells(Level, Found) : StringIn(Level, Row->Grid).Data;
    const char *Image = Found->Kind == Layer_Image ? PathOfImage(Level, Level, Row->Image) : "";
    return (tabula_layer_info){.ID = Layer,
                               .Kind = (tabula_layer_kind)Found->Kind,
                               .Name = NameOfGamesLayer(Level, Found),
                               .Group = Found->Group,
                               .IsHidden = Found->IsHidden,
                               .IsLocked = Found->IsLocked,
                               .IsEditorOnly = Found->IsEditorOnly,
                               .Tint = Found->Tint,
                               .Offset = Found->Offset,
                               .Parallax = Found->Parallax,
                               .CellWidth = Found->CellSize.X,
                               .CellHeight = Found->CellSize.Y,
                               .Grid = Found->Kind == Layer_Grid ? Grid : "",
                               .Image = {Image, PublicRect(Row->ImagePart), Row->ColorKey},
                               .ImageScale = Row->ImageScale,
                               .RepeatsX = Row->RepeatsX,
                               .RepeatsY = Row->RepeatsY};
}

static void NoteWholeLayerRead(const level *Level, const layer *Layer) {
    if (Level->Reads && Layer && Layer->HasTable)
        NoteRead(Level, Topic_AllOfTopic, Topic_FirstTable + Layer->Table);
}

static const layer *SourceOfGamesLayer(const level *Level, const layer *Layer) {
    return FindGamesLayer(Level, Layer->Row.Source ? Layer->Row.Source : LayerID_Chunks);
}

tabula_rect TabulaMeasureLayer(const level *Level, u32 Layer) {
    const layer *Found = QueryLayer(Level, Layer);
    Found = Found && Found->Kind == Layer_Rules ? SourceOfGamesLayer(Level, Found) : Found;
    if (!Found || !Found->HasTable)
        return (tabula_rect){0};
    NoteWholeLayerRead(Level, Found);
    key_set Staged = {0};
    const key_set *Keys = &Level->Tables[Found->Table].Rows.Keys;
    if (QueriesSeeStage(Level, Found->Table)) {
        CollectStagedKeys(Level->Stage, Found->Table, &Staged);
        Keys = &Staged;
    }
    cell_range All = NO_CELLS;
    for (u32 Index = 0; Index < CountBatches(Keys); Index++)
        All = JoinRanges(All, CellsOfBatch(BatchAt(Keys, Index)));
    FreeKeys(&Staged);
    if (All.Min.X > All.Max.X)
        return (tabula_rect){0};
    return (tabula_rect){All.Min.X, All.Min.Y, All.Max.X - All.Min.X + 1, All.Max.Y - All.Min.Y + 1};
}

// The rules must not see what the game has just written: their cache would, or would not, have it, depending
// on what was drawn before.
static const auto_tile_list *QueryAutoTiles(const level *Level, const layer *Layer, cell_range Cells) {
    game_art *Art = GameArtOf(Level);
    NoteWholeLayerRead(Level, SourceOfGamesLayer(Level, Layer));
    NoteWholeLayerRead(Level, FindGamesLayer(Level, Layer->Row.YieldsTo));
    if (Level->Reads && Layer->Row.BiomeSetting.Count)
        NoteRead(Level, Topic_FirstTable + Table_Settings, SINGLE_KEY);
    if (Level->Stage)
        SwapStagedCells(Level->Stage);
    if (!(Art->ListAutoTiles ? Art->ListAutoTiles : ListAutoTiles)(Level, Layer, Cells, &Art->AutoTiles))
        Art->AutoTiles.Count = 0;
    if (Level->Stage)
        SwapStagedCells(Level->Stage);
    return &Art->AutoTiles;
}

static tabula_tile QueryTile(const level *Level, const layer *Layer, cell Cell) {
    const u8 *Row = QueryRow(Level, Layer->Table, KeyOfCell(Cell));
    tabula_tile Tile = Row ? (tabula_tile)LoadBits(Row, sizeof(Tile)) : 0;
    return TABULA_TILE_NUMBER(Tile) ? Tile : 0;
}

static b32 HasPaintedTiles(const layer *Layer) {
    return Layer && Layer->Kind == Layer_Tiles && Layer->HasTable;
}

tabula_tile TabulaGetTile(const level *Level, u32 Layer, s32 X, s32 Y) {
    const layer *Found = QueryLayer(Level, Layer);
    cell Cell = {X, Y};
    if (!Found || Found->Kind != Layer_Rules)
        return HasPaintedTiles(Found) ? QueryTile(Level, Found, Cell) : 0;
    const auto_tile_list *Tiles = QueryAutoTiles(Level, Found, (cell_range){Cell, Cell});
    return Tiles->Count ? LastItem(Tiles)->Tile : 0;
}

// A tile that is a whole image has a size that only the image knows. It is placed as if it filled its cell.
static tabula_placed_tile PlaceForGame(const level *Level, const layer *Layer, auto_tile Tile) {
    const tileset *Tileset = TilesetOf(Level, TABULA_TILESET_OF(Tile.Tile));
    pixels Cell = Layer->CellSize, Size = Cell, Offset = Tileset ? SheetOf(Tileset)->Offset : (pixels){0};
    tile_source Source;
    if (Tileset && FindTileSource(Tileset, TABULA_TILE_NUMBER(Tile.Tile), &Source) && Source.Part.W > 0)
        Size = Tile.Tile & TABULA_TILE_FLIP_DIAGONAL ? (pixels){Source.Part.H, Source.Part.W}
                                                     : (pixels){Source.Part.W, Source.Part.H};
    v2 Pivot = Layer->Row.TilePivot;
    r64 X = (r64)Tile.Cell.X * Cell.X + ((r64)Cell.X - Size.X) * Clamp(Pivot.X, 0, 1) + Layer->Offset.X;
    r64 Y = (r64)Tile.Cell.Y * Cell.Y + ((r64)Cell.Y - Size.Y) * Clamp(Pivot.Y, 0, 1) + Layer->Offset.Y;
    v2 Corner = {(r32)(X + Offset.X + Tile.Shift.X), (r32)(Y + Offset.Y + Tile.Shift.Y)};
    return (tabula_placed_tile){Tile.Tile, Tile.Cell.X, Tile.Cell.Y, Corner, Tile.Opacity};
}

// It visits every cell, so a huge range is first cut down to the layer's.
static u32 ListPaintedTiles(const level *Level, const layer *Layer, cell_range Cells,
                            tabula_placed_tile *Tiles, u32 Capacity) {
    if (CountCells(Cells) > SMALL_RANGE)
        NoteWholeLayerRead(Level, Layer);
    if (CountCells(Cells) > SMALL_RANGE + CountBatches(&Level->Tables[Layer->Table].Rows.Keys)) {
        tabula_rect All = TabulaMeasureLayer(Level, Layer->ID);
        Cells = (cell_range){
            {Maximum(Cells.Min.X, All.X), Maximum(Cells.Min.Y, All.Y)},
            {Minimum(Cells.Max.X, All.X + All.Width - 1), Minimum(Cells.Max.Y, All.Y + All.Height - 1)}};
    }
    tile_order Order = FrameOf(Level)->TileOrder;
    b32 GoesUp = Order == Order_RightUp || Order == Order_LeftUp;
    b32 GoesLeft = Order == Order_LeftDown || Order == Order_LeftUp;
    u32 Count = 0;
    for (s32 Line = 0; Line <= Cells.Max.Y - Cells.Min.Y; Line++) {
        for (s32 Column = 0; Column <= Cells.Max.X - Cells.Min.X; Column++) {
            cell Cell = {GoesLeft ? Cells.Max.X - Column : Cells.Min.X + Column,
                         GoesUp ? Cells.Max.Y - Line : Cells.Min.Y + Line};
            tabula_tile Tile = QueryTile(Level, Layer, Cell);
            if (Tile && Count++ < Capacity)
                Tiles[Count - 1] = PlaceForGame(Level, Layer, (auto_tile){Tile, Cell, .Opacity = 1});
        }
    }
    return Count;
}

static cell CellNearBoard(s64 X, s64 Y) {
    s64 Limit = 2LL * MAX_COORDINATE;
    return (cell){(s32)Clamp(X, -Limit, Limit), (s32)Clamp(Y, -Limit, Limit)};
}

u32 TabulaGetTiles(const level *Level, u32 Layer, tabula_rect Cells, tabula_placed_tile *Tiles,
                   u32 Capacity) {
    const layer *Found = QueryLayer(Level, Layer);
    cell_range Range = {CellNearBoard(Cells.X, Cells.Y),
                        CellNearBoard((s64)Cells.X + Cells.Width - 1, (s64)Cells.Y + Cells.Height - 1)};
    if (!Found || Cells.Width <= 0 || Cells.Height <= 0)
        return 0;
    if (Found->Kind != Layer_Rules)
        return HasPaintedTiles(Found) ? ListPaintedTiles(Level, Found, Range, Tiles, Capacity) : 0;
    const auto_tile_list *Placed = QueryAutoTiles(Level, Found, Range);
    for (u32 Index = 0; Index < Minimum(Placed->Count, Capacity); Index++)
        Tiles[Index] = PlaceForGame(Level, Found, Placed->Items[Index]);
    return Placed->Count;
}

const void *TabulaFindCell(const level *Level, u32 Layer, const char *Grid, s32 X, s32 Y) {
    const layer *Found = QueryLayer(Level, Layer);
    if (!Found || !Found->HasTable || !DoStringsMatch(NameOfCells(Level, Found), Grid ? Grid : ""))
        return NULL;
    return QueryRow(Level, Found->Table, KeyOfCell((cell){X, Y}));
}

tabula_tile TabulaGetEntityPicture(const level *Level, entity_ref ID) {
    return QueryRow(Level, Table_Entities, ID) ? PictureOfEntity(Level, ID) : 0;
}

u32 TabulaGetEntityLayer(const level *Level, entity_ref ID) {
    NoteArtRead(Level);
    return QueryRow(Level, Table_Entities, ID) ? LayerOfEntity(Level, ID) : 0;
}
