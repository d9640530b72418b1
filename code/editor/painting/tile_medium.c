// Painting on a tile layer, with a stamp or a terrain. The preview and the edit ask one function for the tile
// of each cell, so they agree.
#include "editor/painting/tile_brush.h"
#include "level/value_lists.h"
#include "scene/cell_tiles.h"

#define ERASED_TILE TABULA_TILE_FLIP_X // It has no number, and yet is not 0.

// One area that is painted. It must not be moved, as Terrain points to Layer.
typedef struct {
    tile_brush *Brush;
    const paint_area *Area;
    const key_set *Cells; // Those that may change. With a terrain they reach beyond the area.
    layer Layer;
    u64 Seed;
    const tileset *TerrainTileset; // Null for a stamp.
    terrain_job Terrain;
} tile_job;

static const tileset *TerrainTilesetOfTool(const toolbox *Tools) {
    return CurrentTool(Tools)->Paints ? FindTerrainTileset(Tools) : NULL;
}

// A fill takes whole cells. So does a spread for which the set has no marks.
static terrain_spread SpreadOfTool(const toolbox *Tools) {
    const tile_brush *Brush = Tools->TileBrush;
    b32 HasMarks = UsesMark(Brush->Index.Kind, Brush->Terrain.Spread == Spread_Corners);
    return HasMarks && !IsToolChosen(Tools, "Fill") ? Brush->Terrain.Spread : Spread_Cells;
}

// The marks that are nearest to the mouse in its cell.
static u32 NearestMark(const toolbox *Tools, const layer *Layer, b32 IsCorner) {
    rect Rect =
        LayerCellsOnScreen(Tools->Board, Layer, RangeWith(NO_CELLS, LayerCellAtMouse(Tools->Board, Layer)));
    v2 Arm = SubtractV2(Tools->Gui->UI.Mouse, RectCenter(Rect));
    if (IsCorner)
        return Arm.X >= 0 ? (Arm.Y < 0 ? 1 : 3) : (Arm.Y < 0 ? 7 : 5);
    if (fabsf(Arm.X) * Rect.H >= fabsf(Arm.Y) * Rect.W)
        return Arm.X >= 0 ? 2 : 6;
    return Arm.Y < 0 ? 0 : 4;
}

static const tileset *TilesetOfJob(const toolbox *Tools, const tile_job *Job, u32 Number) {
    if (Job->TerrainTileset)
        return Number == 1 ? Job->TerrainTileset : NULL;
    return TilesetInStamp(&Job->Brush->Stamp, Tools->Board->Schema, TABULA_TILE(Number, 1));
}

static void BeginTileJob(toolbox *Tools, const paint_area *Area, tile_job *Job) {
    tile_brush *Brush = Tools->TileBrush;
    const level *Level = ShownLevel(Tools->Board);
    *Job = (tile_job){Brush,
                      Area,
                      Area->Cells,
                      PaintedLayer(Tools->Board),
                      Tools->GestureCount,
                      .TerrainTileset = TerrainTilesetOfTool(Tools)};
    Brush->Numbers.Count = 0;
    for (u32 Number = 1; Number <= TABULA_MAX_TILESETS && TilesetOfJob(Tools, Job, Number); Number++)
        PushItem(&Brush->Numbers, NumberOfTileset(Level, TilesetOfJob(Tools, Job, Number)));
    if (Job->TerrainTileset) {
        Job->Terrain = (terrain_job){&Brush->Index,
                                     Level,
                                     &Job->Layer,
                                     Brush->Numbers.Items[0],
                                     Area->Erases ? 0 : Brush->Terrain.Number,
                                     SpreadOfTool(Tools),
                                     Area->Cells,
                                     NearestMark(Tools, &Job->Layer, false),
                                     Job->Seed};
        PlanTerrain(&Brush->Plan, &Job->Terrain);
        Job->Cells = &Brush->Plan.Cells;
    } else if (Brush->IsRandom) {
        WeighTileStamp(&Brush->Stamp, Tools->Board->Schema, &Brush->Weights);
    }
}

static s32 WrapIntoStamp(s64 Offset, s32 Size) {
    s32 Rest = (s32)(Offset % Size);
    return Rest < 0 ? Rest + Size : Rest;
}

// The tile for a cell, whose tileset is one of the job's. It is 0 if the cell stays as it is.
static tabula_tile TileOfJob(const tile_job *Job, cell Cell) {
    const tile_brush *Brush = Job->Brush;
    const tile_stamp *Stamp = &Brush->Stamp;
    if (Job->TerrainTileset) {
        tabula_tile Tile = TileOfTerrainPlan(&Brush->Plan, &Job->Terrain, Cell);
        return Tile ? Tile : ERASED_TILE;
    }
    if (Job->Area->Erases || !Brush->Numbers.Count)
        return Job->Area->Erases ? ERASED_TILE : 0;
    if (Brush->IsRandom)
        return ChooseByWeight(Brush->Weights.Items, Brush->Weights.Count, ChanceAtCell(Job->Seed, Cell));
    return Stamp->Tiles
        .Items[WrapIntoStamp((s64)Cell.Y - Job->Area->Corner.Y, Stamp->Size.Y) * Stamp->Size.X +
               WrapIntoStamp((s64)Cell.X - Job->Area->Corner.X, Stamp->Size.X)];
}

// A batch is one edit, however many different tiles it gets.
static b32 PaintTileBatch(toolbox *Tools, const tile_job *Job, table_id Table, key_batch Cells) {
    level_writer *Writer = &Tools->Board->Writer;
    key_batch Painted = {0}, Erased = {0};
    value_list Tiles = {.Count = 0};
    while (!IsBatchEmpty(Cells)) {
        u64 Key = TakeLowestKey(&Cells);
        tabula_tile Tile = TileOfJob(Job, CellOfKey(Key));
        if (Tile)
            AddToBatch(Tile == ERASED_TILE ? &Erased : &Painted, Key);
        if (!TABULA_TILE_NUMBER(Tile))
            continue;
        u32 *Number = &Job->Brush->Numbers.Items[TABULA_TILESET_OF(Tile) - 1];
        if (!*Number)
            *Number = RequireTilesetLink(Writer, TilesetOfJob(Tools, Job, TABULA_TILESET_OF(Tile)));
        if (!*Number)
            return false;
        Tiles.Items[Tiles.Count++] = WithTileset(Tile, *Number);
    }
    const struct_layout *Layout = LayoutOf(Writer->Level, Table);
    return (IsBatchEmpty(Erased) || EraseBatch(Writer, Table, Erased)) &&
           (!Tiles.Count || (AddMissingRows(Writer, Table, Painted) &&
                             RecordBatch(Writer, Edit_Set, Table, Painted, Layout->Value->Address,
                                         PrintValueList(&Writer->Copied, Layout, &Tiles))));
}

static const char *NameTilePaint(toolbox *Tools) {
    const tileset *Tileset = TerrainTilesetOfTool(Tools);
    terrain_choice Terrain = Tools->TileBrush->Terrain;
    return Tileset ? NameOfTerrain(Tools->Gui, Tileset, Terrain.Set, Terrain.Number).Data
                   : DescribeTileStamp(Tools);
}

static b32 PaintTilesIn(toolbox *Tools, const paint_area *Area) {
    tile_job Job;
    table_id Table;
    BeginTileJob(Tools, Area, &Job);
    level_writer *Writer = BeginStep(Tools->Board, "%s %s", Area->Erases ? "Erase" : "Paint",
                                     Area->Erases ? "tiles" : NameTilePaint(Tools));
    if (!Area->Erases && !Job.Brush->Numbers.Count)
        return Fail(&Writer->Problem, "Choose a tile in the Tiles panel first.");
    if (!Area->Erases && Job.TerrainTileset && !SampleOfTerrain(&Job.Brush->Index, Job.Terrain.Terrain))
        return Fail(&Writer->Problem, "No tile has %s yet. Mark some in the Tileset panel.",
                    NameTilePaint(Tools));
    if (!Area->Erases && !Job.TerrainTileset)
        RememberTileStamp(Job.Brush);
    b32 Ok = RequireCells(Writer, Job.Layer.ID, &Table);
    for (u32 Index = 0; Ok && Index < CountBatches(Job.Cells); Index++) {
        ReportProgress("Painting", Index, CountBatches(Job.Cells));
        Ok = PaintTileBatch(Tools, &Job, Table, BatchAt(Job.Cells, Index));
    }
    return Ok;
}

// The scene can show only the tiles of the level's tilesets. PreviewUnlinkedTiles paints the others.
static void ShowTilesInScene(toolbox *Tools, const paint_area *Area, cell_range InView) {
    tile_job Job;
    BeginTileJob(Tools, Area, &Job);
    ClearMap(&Job.Brush->Preview);
    cell_range Visible = GrowRange(InView, PREVIEW_MARGIN);
    for (set_walk Walk = {.Set = Job.Cells}; NextInSet(&Walk);) {
        tabula_tile Tile =
            RangeContains(Visible, CellOfKey(Walk.Key)) ? TileOfJob(&Job, CellOfKey(Walk.Key)) : 0;
        u32 Number = TABULA_TILE_NUMBER(Tile) ? Job.Brush->Numbers.Items[TABULA_TILESET_OF(Tile) - 1] : 0;
        if (Tile)
            SetMapped(&Job.Brush->Preview, Walk.Key, Number ? WithTileset(Tile, Number) : ERASED_TILE);
    }
    Tools->Board->Scene.PreviewTiles = &Job.Brush->Preview;
}

static void PreviewUnlinkedTiles(toolbox *Tools, board_view View, const paint_area *Area) {
    (void)View;
    tile_job Job;
    b32 HasUnlinked = false;
    ForEach(const u32, Number, &Tools->TileBrush->Numbers)
        HasUnlinked |= !*Number;
    if (!HasUnlinked || !Tools->TileBrush->Preview.Count)
        return;
    BeginTileJob(Tools, Area, &Job);
    CleanLayer(&Job.Layer);
    art_view ArtView = ArtViewOf(BoardViewOfLayer(Tools->Board, &Job.Layer), Job.Layer.CellPixels);
    for (set_walk Walk = {.Set = Job.Cells}; NextInSet(&Walk);) {
        tabula_tile Tile =
            GetMapped(&Job.Brush->Preview, Walk.Key) ? TileOfJob(&Job, CellOfKey(Walk.Key)) : 0;
        if (!TABULA_TILE_NUMBER(Tile) || Job.Brush->Numbers.Items[TABULA_TILESET_OF(Tile) - 1])
            continue;
        const tile_look *Look =
            LookOfTile(TilesetOfJob(Tools, &Job, TABULA_TILESET_OF(Tile)), TABULA_TILE_NUMBER(Tile));
        art_area Art = AreaOfCellTile(&Job.Layer, &(cell_tile){Tile, .Cell = CellOfKey(Walk.Key)}, Look);
        PaintLook(&Tools->Gui->Painter, Look, Tile, AreaToScreen(ArtView, Art), Job.Layer.Tint);
    }
}

// With a terrain, all tiles with the same marks are alike, so a fill does not stop at each flower.
static b32 CoverLikeTiles(toolbox *Tools, cell Start, cell_range Fence, u32 Limit) {
    tile_brush *Brush = Tools->TileBrush;
    level_writer *Writer = &Tools->Board->Writer;
    const level *Level = ShownLevel(Tools->Board);
    layer Layer = PaintedLayer(Tools->Board);
    const tileset *Tileset = TerrainTilesetOfTool(Tools);
    tabula_tile Tile = TileAt(Level, &Layer, Start);
    flood_fill Fill = {Layer.HasTable ? &Level->Tables[Layer.Table].Rows : &(row_store){0}, 0, sizeof(Tile),
                       Fence, Limit};
    if (!Tileset || TilesetOf(Level, TABULA_TILESET_OF(Tile)) != Tileset ||
        !KeyOfMarks(MarksOfTile(&Brush->Index, Tile)))
        return FloodFill(&Fill, Start, &Writer->Cells, &Writer->Seeds);
    ListTilesWithMarks(&Brush->Index, MarksOfTile(&Brush->Index, Tile), TABULA_TILESET_OF(Tile),
                       &Brush->Alike);
    return FloodFillAmong(&Fill, &Brush->Alike, Start, &Writer->Cells, &Writer->Seeds);
}

// If the active layer has no tile under the mouse, the top layer that shows one there becomes active.
static void ChooseLayerWithTile(board *Board) {
    layer Active = PaintedLayer(Board);
    layer_list Layers = {0};
    if (!TileAt(ShownLevel(Board), &Active, LayerCellAtMouse(Board, &Active)))
        ListLayers(ShownLevel(Board), &Layers);
    ForEach(const layer, Layer, &Layers)
        if (!Layer->IsHidden && TileAt(ShownLevel(Board), Layer, LayerCellAtMouse(Board, Layer)))
            ChooseLayer(Board, Layer->ID);
    FreeItems(&Layers);
}

static b32 PickTerrainAtMouse(toolbox *Tools, const layer *Layer) {
    tile_brush *Brush = Tools->TileBrush;
    const level *Level = ShownLevel(Tools->Board);
    const tileset *Tileset = TerrainTilesetOfTool(Tools);
    tabula_tile Tile = TileAt(Level, Layer, LayerCellAtMouse(Tools->Board, Layer));
    if (!Tileset || TilesetOf(Level, TABULA_TILESET_OF(Tile)) != Tileset)
        return false;
    u32 Terrain =
        MarksOfTile(&Brush->Index, Tile).At[NearestMark(Tools, Layer, Brush->Index.Kind != Terrain_Edges)];
    if (Terrain)
        UseTerrain(Tools, Tileset, Brush->Terrain.Set, Terrain);
    return Terrain != 0;
}

static void PickTilesIn(toolbox *Tools, cell_range Cells) {
    board *Board = Tools->Board;
    b32 IsClick = CountCells(Cells) == 1;
    if (IsClick)
        ChooseLayerWithTile(Board);
    layer Layer = PaintedLayer(Board);
    if (IsClick && PickTerrainAtMouse(Tools, &Layer))
        return;
    Cells = IsClick ? RangeWith(NO_CELLS, LayerCellAtMouse(Board, &Layer)) : Cells;
    if (TakeTileStamp(&Tools->TileBrush->Stamp, ShownLevel(Board), &Layer, Cells, &Board->Writer.Problem))
        AdoptTileStamp(Tools);
    else
        ShowWarning(Tools->Gui, "%s", Board->Writer.Problem.Text);
}

static void TurnTilePaint(toolbox *Tools, placement Turn) {
    TurnTileStamp(&Tools->TileBrush->Stamp, Turn);
}

// The right button erases with the plain brush, whatever the stamp's size.
static paint_lattice GetTileLattice(const toolbox *Tools) {
    const tile_brush *Brush = Tools->TileBrush;
    if (TerrainTilesetOfTool(Tools))
        return (paint_lattice){
            {1, 1}, SpreadOfTool(Tools) == Spread_Corners, SpreadOfTool(Tools) == Spread_Edges};
    b32 IsBlock = Brush->Stamp.Tiles.Count && !Brush->IsRandom && !IsRightDrag(Tools);
    return (paint_lattice){.Block = IsBlock ? Brush->Stamp.Size : (cell){1, 1}};
}

const medium *TileMedium(const toolbox *Tools) {
#define TILE_MEDIUM \
    .MaxCells = MAX_TOOL_CELLS, .Paint = PaintTilesIn, .Preview = PreviewUnlinkedTiles, \
    .CoverRegion = CoverLikeTiles, .Name = NameTilePaint, .Pick = PickTilesIn, .GetLattice = GetTileLattice, \
    .ShowInScene = ShowTilesInScene
    static const medium Stamps = {TILE_MEDIUM, .Noun = "tiles", .Turn = TurnTilePaint};
    static const medium Terrains = {TILE_MEDIUM, .Noun = "terrains"};
    return TerrainTilesetOfTool(Tools) ? &Terrains : &Stamps;
}
