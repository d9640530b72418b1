// `tabula render`.
#include "cli/command.h"

#include "scene/layer_art.h"

#define RENDER_CELL_SIZE 64
#define MAX_RENDER_SIZE 4096
#define MAX_ART_SIDE 32768
#define MAX_ART_AREA (1 << 28)
#define MAX_ART_TILES (1 << 24)

static b32 RenderLevel(level *Level, const char *Out, problem *Problem) {
    cell_range Bounds;
    if (!MeasureLevel(Level, &Bounds))
        Bounds = (cell_range){0};
    r32 Fitting = CellSizeToFit(Bounds, (rect){0, 0, MAX_RENDER_SIZE, MAX_RENDER_SIZE});
    r32 CellSize = SnapCellSize(Minimum(Fitting, RENDER_CELL_SIZE));
    v2 Size = {(r32)Maximum(floor(((r64)Bounds.Max.X - Bounds.Min.X + 2) * CellSize), 8),
               (r32)Maximum(floor(((r64)Bounds.Max.Y - Bounds.Min.Y + 2) * CellSize), 8)};

    painter Painter = {0};
    view_options Options = DefaultViewOptions();
    scene Scene = {.Painter = &Painter,
                   .GameState = NewGameState(Level->Schema),
                   .Options = &Options,
                   .IgnoresParallax = true,
                   .MustFinish = true,
                   .IsWholeView = true};
    BuildEntityIndex(Level);
    do {
        BeginPainting(&Painter, Size);
        PaintScene(&Scene, Level, ViewAround(RangeCenter(Bounds), ScaleV2(Size, 0.5F), CellSize));
    } while (!Platform()->IsPictureComplete());
    picture Picture = FinishPainting(&Painter, (color)RGB_COLOR(0x15161B));
    b32 Saved = Platform()->SavePicture(&Picture, (u32)Size.X, (u32)Size.Y, Out, Problem);
    Release(Scene.GameState);
    FreeScene(&Scene);
    FreePainter(&Painter);
    return Saved;
}

// The cells of a tile layer, or those that a rule layer reads.
static art_area AreaOfLayerCells(const level *Level, const layer *Layer) {
    layer Source = *Layer;
    if (Layer->Kind == Layer_Rules && !FindLayer(Level, SourceIDOf(Layer), &Source))
        return NO_AREA;
    if (!Source.HasTable || !CountRows(Level, Source.Table))
        return NO_AREA;
    return AreaOfCells(Layer, Level->Tables[Source.Table].Bounds.Range);
}

// The level's rectangle or, without one, all that the layers cover.
static art_area MeasureArt(level *Level, const layer_list *Layers) {
    art_area Area = AreaOfFrame(Level);
    if (!IsAreaEmpty(Area))
        return Area;
    Area = NO_AREA;
    TrackBounds(Level, &(cell_range){0});
    ForEach(const layer, Layer, Layers)
        Area = JoinAreas(Area, Layer->Kind == Layer_Image ? AreaOfImageLayer(Level, Layer)
                                                          : AreaOfLayerCells(Level, Layer));
    return (art_area){{floor(Area.Min.X), floor(Area.Min.Y)}, {ceil(Area.Max.X), ceil(Area.Max.Y)}};
}

static b32 CheckArtSize(const level *Level, const layer_list *Layers, art_area Area, problem *Problem) {
    point Size = {Area.Max.X - Area.Min.X, Area.Max.Y - Area.Min.Y};
    if (IsAreaEmpty(Area))
        return Fail(
            Problem,
            "the level has no rectangle, and no visible tile, rule or image layer with anything in it");
    if (Maximum(Size.X, Size.Y) > MAX_ART_SIDE || Size.X * Size.Y > MAX_ART_AREA)
        return Fail(Problem, "it would be %.0f by %.0f pixels, and the limit is %d a side and %d in all",
                    Size.X, Size.Y, MAX_ART_SIDE, MAX_ART_AREA);
    u64 Tiles = 0;
    ForEach(const layer, Layer, Layers)
        Tiles += Layer->HasTable ? CountRows(Level, Layer->Table) : 0;
    return Tiles <= MAX_ART_TILES || Fail(Problem, "the level has more than %d tiles to draw", MAX_ART_TILES);
}

static b32 CheckTileWasFound(const level *Level, tabula_tile Tile, problem *Problem) {
    const tileset *Tileset = TilesetOf(Level, TABULA_TILESET_OF(Tile));
    tile_source Source;
    if (!Tileset)
        return Fail(Problem, "tiles were left out: the level has no tileset %u", TABULA_TILESET_OF(Tile));
    const char *Cause = FindTileSource(Tileset, TABULA_TILE_NUMBER(Tile), &Source)
                            ? ImageNamedIn(Tileset->Data, Source.Image, SheetOf(Tileset)->ColorKey)->Problem
                            : Tileset->Problem.Text;
    return Cause[0] ? Fail(Problem, "tiles were left out: %s", Cause)
                    : Fail(Problem, "tiles were left out: %s has no picture for tile %u", Tileset->Path,
                           TABULA_TILE_NUMBER(Tile));
}

static b32 CheckArtIsWhole(const level *Level, const layer_scratch *Drawn, problem *Problem) {
    layer Layer;
    if (!FindLayer(Level, Drawn->MissingLayer, &Layer))
        return !Drawn->MissingTile || CheckTileWasFound(Level, Drawn->MissingTile, Problem);
    const char *Cause = Layer.Kind == Layer_Image
                            ? ImageNamedIn(Level, Layer.Row.Image, Layer.Row.ColorKey)->Problem
                            : "its rules give too many tiles";
    return Fail(Problem, "the layer %.*s was left out: %s", Quoted(TextOf(Layer.Name)),
                Cause[0] ? Cause : "its part lies outside the image");
}

static b32 SaveArt(scene *Scene, const level *Level, art_area Area, const char *Out, problem *Problem) {
    v2 Size = {(r32)(Area.Max.X - Area.Min.X), (r32)(Area.Max.Y - Area.Min.Y)};
    r32 Cell = (r32)Clamp(FrameOf(Level)->CellPixels, 1, MAX_CELL_PIXELS);
    BeginPainting(Scene->Painter, Size);
    PaintScene(Scene, Level, (board_view){{Cell / 2.0 - Area.Min.X, Cell / 2.0 - Area.Min.Y}, Cell});
    picture Picture = FinishPainting(Scene->Painter, (color){0});
    return Platform()->SavePicture(&Picture, (u32)Size.X, (u32)Size.Y, Out, Problem) &&
           CheckArtIsWhole(Level, Scene->Scratch, Problem);
}

// If some art is missing, this saves the rest and then fails.
static b32 RenderArt(level *Level, const char *Out, problem *Problem) {
    painter Painter = {0};
    scene Scene = {.Painter = &Painter, .IgnoresParallax = true, .IsArtOnly = true};
    layer_list Layers = {0};
    ListLayersToPaint(&Scene, Level, &Layers);
    art_area Area = MeasureArt(Level, &Layers);
    b32 Ok = CheckArtSize(Level, &Layers, Area, Problem) && SaveArt(&Scene, Level, Area, Out, Problem);
    FreeItems(&Layers);
    FreeScene(&Scene);
    FreePainter(&Painter);
    return Ok;
}

int RunRender(const invocation *Call) {
    const char *In = Call->Words.Items[0].Data, *Out = Call->Words.Items[1].Data;
    if (!EndsWithAnyCase(TextOf(Out), Literal(".png")) && !EndsWithAnyCase(TextOf(Out), Literal(".bmp")))
        return ReportUsage("cannot tell which format '%s' should have: use .png or .bmp", Out);
    loaded_level Loaded;
    int Status = LoadPicked(Call, In, &Loaded);
    if (Status != Exit_Fine)
        return Status;
    problem Problem;
    b32 Ok = Platform()->PreparePictures(&Problem) &&
             (FlagValue(Call, "--art") ? RenderArt : RenderLevel)(Loaded.Level, Out, &Problem);
    FreeLevel(Loaded.Level);
    return Ok ? Exit_Fine : ReportFailure(Out, &Problem);
}
