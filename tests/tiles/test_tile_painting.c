// The Tiles panel and its sheet, the tools on tile layers, entities' pictures, and the terrain brush.
#include "editor/entry.h"
#include "editor/painting/tile_brush.h"
#include "editor/tiles/sheet_view.h"
#include "support/art.h"
#include "support/driver.h"
#include "support/dungeon.h"
#include "support/fort.h"
#include "support/variants.h"

#define LINKS "//ART_TILESETS ArtTilesets.ID\n1\n//ART_TILESETS_FILE ArtTilesets.ID File\n1 \"a.tileset\"\n"
#define FRAME "//ART_FRAME_CELL_PIXELS CellPixels\n8\n//ART_FRAME_SIZE Size\n48 32\n"
#define LAYERS "//ART_LAYERS ArtLayers.ID Type Order Name\n3 Tiles 10 \"Low\"\n4 Tiles 20 \"High\"\n"
#define ART_LEVEL "//CHUNKS X Y Type\n" FRAME LAYERS LINKS
#define NOTHING ". . . . . .|. . . . . .|. . . . . .|. . . . . .|"

enum { Low = 3, High = 4 };

static editor *Editor(void) {
    return RunningEditor();
}

static level *Level(void) {
    return ShownLevel(&Editor()->Board);
}

static const history *Steps(void) {
    return &ShownDocument(&Editor()->Board)->History;
}

static void StartWith(game Game, const char *Text) {
    if (!FileExists("levels/a.tileset"))
        PutTestTileset("levels/a.tileset", "");
    PutTestTileset("levels/b.tileset", "");
    StartEditorAt(Game, PutFile("levels/a.omm", TextOf(Text)), 800, 600);
    TakeErrors();
}

static void Start(void) {
    StartWith(DescribeGame(), ART_LEVEL);
}

// As a script does it, through the command palette.
static void Run(const char *Command) {
    Do(Format("key ctrl+p\ntype %s\nkey enter", Command));
}

static void Activate(u32 ID) {
    ChooseLayer(&Editor()->Board, ID);
    Do("frames 1");
}

static layer LayerWithID(u32 ID) {
    layer Layer;
    assert_true(FindLayer(Level(), ID, &Layer));
    return Layer;
}

// The tiles of the level's 6 by 4 cells, with '|' after each row.
static const char *TilesOf(u32 ID) {
    layer Layer = LayerWithID(ID);
    buffer Out = {0};
    for (s32 Index = 0; Index < 24; Index++) {
        tabula_tile Tile = TileAt(Level(), &Layer, (cell){Index % 6, Index / 6});
        if (Tile)
            AppendTile(&Out, Tile);
        AppendFormat(&Out, "%s%c", Tile ? "" : ".", Index % 6 == 5 ? '|' : ' ');
    }
    const char *Map = Format("%s", BufferString(&Out));
    FreeBuffer(&Out);
    return Map;
}

// The panel's struct starts with its sheet.
static const sheet_view *Sheet(void) {
    return (const sheet_view *)(FindPanelByTitle(&Editor()->Panels, "Tiles") + 1);
}

static const char *MouseTo(rect Rect) {
    return Format("mouse %.0f %.0f\n", RectCenter(Rect).X, RectCenter(Rect).Y);
}

static const char *AtTile(u32 Number) {
    cell Place;
    assert_true(FindPlaceOfTile(Sheet(), Number, &Place));
    return MouseTo(PlacesOnScreen(Sheet(), (cell_range){Place, Place}));
}

static void DragOnSheet(u32 From, u32 To) {
    Do("hover Tiles/Sheet");
    Do(Format("%spress\n%srelease", AtTile(From), AtTile(To)));
}

static rect CellOnScreen(u32 ID, s32 X, s32 Y) {
    layer Layer = LayerWithID(ID);
    return LayerCellsOnScreen(&Editor()->Board, &Layer, (cell_range){{X, Y}, {X, Y}});
}

TEST(AStampFromTheSheetRepeatsWithEveryTool) {
    Start();
    DragOnSheet(6, 1);
    Do("drag-cell 0 0 4 0");
    assert_string_equal(TilesOf(High), "1 2 1 2 1 2|5 6 5 6 5 6|. . . . . .|. . . . . .|");
    assert_int_equal(Steps()->Done, 1);
    Do("key ctrl+z\nkey l\ndrag-cell 1 0 1 2");
    assert_string_equal(TilesOf(High), ". 1 2 . . .|. 5 6 . . .|. 1 2 . . .|. 5 6 . . .|");
    Do("key ctrl+z\nkey r\ndrag-cell 3 3 1 1");
    assert_string_equal(TilesOf(High), ". . . . . .|. 1 2 1 . .|. 5 6 5 . .|. 1 2 1 . .|");
    Run("Choose Tiles: 3 4");
    Do("key f\nclick-cell 1 0");
    assert_string_equal(TilesOf(High), "4 3 4 3 4 3|4 1 2 1 4 3|4 5 6 5 4 3|4 1 2 1 4 3|");
    assert_string_equal(TilesOf(Low), NOTHING);
    assert_contains(Screen(), "a 3 · (1, 0)");
}

TEST(CtrlClicksMakeAStampWithGapsAndEscapeKeepsTheOldOne) {
    Start();
    DragOnSheet(1, 1);
    Do(Format("hold ctrl\n%spress\nrelease\n%spress\nrelease\n", AtTile(3), AtTile(6)));
    Do(Format("%spress\nrelease\nhold none", AtTile(1)));
    Do(Format("%spress\n%skey escape\nrelease", AtTile(9), AtTile(16)));
    assert_int_equal(Sheet()->Selected.Count, 2);
    Do("click-cell 0 0\nclick-cell 1 0");
    assert_string_equal(TilesOf(High), ". 3 3 . . .|6 6 . . . .|. . . . . .|. . . . . .|");
}

TEST(TheSheetZoomsPansAndPaintsOnlyWhatIsInView) {
    PutFile("levels/a.tileset",
            Literal("//TILESET_SHEET_IMAGE Image\n\"b.png\"\n//TILESET_SHEET_TILE_SIZE TileSize\n8 8\n"
                    "//TILESET_SHEET_COLUMNS Columns\n1000\n//TILESET_SHEET_COUNT Count\n1000000\n"));
    Start();
    Do("hover Tiles/Sheet");
    u32 Under = Sheet()->Hovered;
    r64 Zoom = ZoomOfSheet(Sheet());
    Do("wheel 1\nwheel 1");
    assert_true(ZoomOfSheet(Sheet()) >= 2 * Zoom);
    assert_int_equal(Sheet()->Hovered, Under);
    Do(Format("%spress middle\n%srelease middle\n%s", AtTile(Under), AtTile(Under - 2002), AtTile(Under)));
    assert_int_equal(Sheet()->Hovered, Under + 2002);
    rect Bar = BarOfSheetView(Sheet(), true);
    Do(Format("%spress\nmouse %.0f 590\nrelease\nhover Tiles/Sheet", MouseTo(Bar), Bar.X));
    assert_in_range(Sheet()->Hovered, 990000, 1000000);
    assert_int_equal(Sheet()->Selected.Count, 0);
    assert_in_range(Editor()->Gui.Painter.Vertices.Count, 1, 40000);
    Do("click \"Fit Sheet\"");
    assert_true(IsRectEmpty(BarOfSheetView(Sheet(), true)));
    assert_in_range(Editor()->Gui.Painter.Vertices.Count, 1, 40000);
    DragOnSheet(100100, 900900);
    assert_contains(Screen(), "A stamp can have at most 65536 cells");
}

TEST(ACollectionIsAGridOfItsImages) {
    PutFile(
        "levels/a.tileset",
        Literal("//TILESET_SHEET_TILE_SIZE TileSize\n8 8\n//TILESET_TILES TilesetTiles.ID\n2\n7\n8\n90\n"
                "//TILESET_TILES_IMAGE TilesetTiles.ID Image\n2 \"b.png\"\n7 \"b.png\"\n90 \"gone.png\"\n"));
    Start();
    DragOnSheet(7, 90);
    Do("click-cell 0 0");
    assert_string_equal(TilesOf(High), "2 7 . . . .|90 . . . . .|. . . . . .|. . . . . .|");
    Editor()->Gui.UI.Focus = Sheet()->Key;
    Do("key down\nclick-cell 5 0");
    assert_contains(TilesOf(High), "2 7 . . . 90|");
}

static u32 PixelIn(const SDL_Surface *Screen, rect Cell, v2 Fraction) {
    ptrdiff_t X = (ptrdiff_t)(Cell.X + Cell.W * Fraction.X), Y = (ptrdiff_t)(Cell.Y + Cell.H * Fraction.Y);
    return ((const u32 *)((const char *)Screen->pixels + Y * Screen->pitch))[X];
}

// The mark of a test tile is in its second pixel, so the screen tells how the tile is turned.
static cell MarkOnScreen(s32 X, s32 Y) {
    SDL_Surface *Screen = CaptureApp(TheApp(), &(problem){""});
    rect Cell = CellOnScreen(High, X, Y);
    cell Mark = {-1, -1};
    for (cell Pixel = {0, 0}; Pixel.Y < 8; Pixel.Y++)
        for (Pixel.X = 0; Pixel.X < 8; Pixel.X++)
            if (PixelIn(Screen, Cell, (v2){((r32)Pixel.X + 0.5F) / 8, ((r32)Pixel.Y + 0.5F) / 8}) !=
                PixelIn(Screen, Cell, (v2){0.5F, 0.5F}))
                Mark = Pixel;
    SDL_FreeSurface(Screen);
    return Mark;
}

TEST(TurningAStampTurnsItsWholePicture) {
    Start();
    Run("Choose Tiles: 1 2");
    cell Mark = {1, 0}, Size = {16, 8}; // Of the first tile, in the picture of the stamp.
    for (const char *Key = "zyzx"; *Key; Key++) {
        Mark = *Key == 'z'   ? (cell){Size.Y - 1 - Mark.Y, Mark.X}
               : *Key == 'x' ? (cell){Size.X - 1 - Mark.X, Mark.Y}
                             : (cell){Mark.X, Size.Y - 1 - Mark.Y};
        Size = *Key == 'z' ? (cell){Size.Y, Size.X} : Size;
        Do(Key[1] ? Format("key %c", *Key) : "click \"Flip Stamp Horizontally\"");
        Do("click-cell 0 0\nhover Tiles/Sheet");
        layer Layer = LayerWithID(High);
        assert_int_equal(TABULA_TILE_NUMBER(TileAt(Level(), &Layer, (cell){Mark.X / 8, Mark.Y / 8})), 1);
        assert_int_equal(KeyOfCell(MarkOnScreen(Mark.X / 8, Mark.Y / 8)),
                         KeyOfCell((cell){Mark.X % 8, Mark.Y % 8}));
    }
}

TEST(ErasingTouchesTheActiveLayerAloneAndALockedOneRefuses) {
    StartWith(DescribeGame(), Format("%s" FRAME LAYERS LINKS, RoomLevel()));
    Run("Choose Tiles: 1 2");
    Do("key f\nclick-cell 0 0");
    Activate(Low);
    Do("click-cell 0 0\nkey e\ndrag-cell 0 0 1 0\nkey b\nhover-cell 3 1\npress right\nrelease right");
    assert_string_equal(TilesOf(Low), ". . 1 2 1 2|1 2 1 . 1 2|1 2 1 2 1 2|1 2 1 2 1 2|");
    assert_lacks(TilesOf(High), ".");
    assert_int_equal(CountRows(Level(), Table_Chunks), 20);
    assert_int_equal(CountRows(Level(), Table_Entities), 7);
    assert_true(SetArtValue(BeginStep(&Editor()->Board, "Lock"), Art_Layers, Low, "IsLocked", "1"));
    Do("frames 1\nclick-cell 0 0");
    assert_contains(TilesOf(Low), ". . 1 2");
    assert_contains(Screen(), "locked");
    Do("click Palette/Block\nclick-cell 2 2");
    assert_int_equal(CountRows(Level(), Table_Entities), 8);
}

TEST(APickedStampSurvivesAReloadAndIsRenumberedInAnotherLevel) {
    PutFile("levels/other.omm", TextOf(Replace(ART_LEVEL, "a.tileset", "b.tileset")));
    Start();
    Run("Choose Tiles: 1h 2");
    Do("click-cell 0 0");
    Run("Choose Tileset: b.tileset");
    DragOnSheet(7, 7);
    assert_lacks(LevelNow(), "b.tileset");
    Do("click-cell 0 1\nkey ctrl+z");
    assert_lacks(LevelNow(), "b.tileset");
    Do("click-cell 0 1\nhold alt\ndrag-cell 0 0 3 3\nhold none\nhover-cell 2 2\npress");
    ReloadWith(DescribeGame());
    Do("hover-cell 4 2");
    assert_string_equal(TilesOf(High), "1h 2 . . . .|2:7 . . . . .|. . 1h 2 1h 2|. . 2:7 . 2:7 .|");
    Do("key escape\nrelease");
    assert_contains(TilesOf(High), "|. . . . . .|. . . . . .|");
    Do("click Level/other.omm");
    Activate(Low);
    Do("click-cell 0 0");
    assert_string_equal(TilesOf(Low), "2:1h 2:2 . . . .|7 . . . . .|. . . . . .|. . . . . .|");
    Activate(High);
    Do("key i\nclick-cell 1 0\nclick-cell 5 0\nclick \"Recent Stamp 4\"\nclick-cell 4 1");
    assert_contains(TilesOf(Low), "2:1h 2:2 . . . 2:2|7 . . . 2:1h 2:2|");
}

TEST(ALevelWithoutArtGetsALayerWhenATileIsChosen) {
    StartWith(DescribeGame(), RoomLevel());
    assert_lacks(Screen(), "Tiles");
    Run("Choose Tileset: a.tileset");
    DragOnSheet(2, 2);
    assert_int_equal(FrameOf(Level())->CellPixels, TEST_TILE_SIZE);
    u32 Added = OpenDocument(&Editor()->Board)->ActiveLayer;
    Do("click-cell 0 0\nclick Palette/Block");
    Run("Choose Tiles: 3 17");
    assert_contains(Screen(), "a has no tile \"17\"");
    DragOnSheet(3, 3);
    Do("click-cell 1 0");
    assert_contains(TilesOf(Added), "2 3 . . . .|");
    Do("key ctrl+z\nkey ctrl+z\nkey ctrl+z");
    assert_lacks(LevelNow(), "ART_");
}

TEST(AHugeFillIsASmallStepAndFollowsTheWeights) {
    PutTestTileset("levels/a.tileset", "//TILESET_TILES TilesetTiles.ID\n1\n3\n"
                                       "//TILESET_TILES_WEIGHT TilesetTiles.ID Weight\n1 3\n3 0\n");
    StartWith(DescribeGame(), Replace(ART_LEVEL, "48 32", "2048 2048"));
    Run("Choose Tiles: 1 2 3");
    Do("click Tiles/Random\nkey f\nclick-cell 0 0");
    u32 Counts[4] = {0};
    for (row_walk Walk = BeginUnorderedWalk(&Level()->Tables[LayerWithID(High).Table].Rows); NextRow(&Walk);)
        Counts[LoadBits(Walk.Row, sizeof(tabula_tile))]++;
    assert_int_equal(Counts[1] + Counts[2], 256 * 256);
    assert_in_range(Counts[2], 16000, 16800);
    assert_in_range(Steps()->Edits.Size, 1, 4 * 256 * 256);
    Activate(Low);
    assert_true(
        SetArtValue(BeginStep(&Editor()->Board, "Grow"), Art_Frame, SINGLE_KEY, "Size", "99999 99999"));
    Do("frames 1\nclick-cell 0 0");
    assert_contains(Screen(), "the limit for tiles");
    assert_string_equal(TilesOf(Low), NOTHING);
}

//
// Pictures.
//

TEST(EntitiesOfAnyGameTakeAndLoseAPicture) {
    variant Pixels = {.Pos = "v2i", .Dim = "v2i", .CellSize = 16, .Pivot = {0.5F, 0.5F}};
    game Games[] = {DescribeGame(), DescribeDungeon(), DescribeFort(), DescribeStarships(),
                    DescribeVariant(&Pixels)};
    for (u32 Index = 0; Index < ArrayCount(Games); Index++) {
        StartWith(Games[Index], "//CHUNKS X Y Type\n//ART_FRAME_CELL_PIXELS CellPixels\n4\n" LINKS);
        Do("click \"Place with Picture\"");
        Run("Choose Tiles: 5v");
        Do("click-cell 2 2");
        u32 ID = OnlySelectedEntity(ShownDocument(&Editor()->Board));
        assert_int_equal(PictureOfEntity(Level(), ID), 5 | TABULA_TILE_FLIP_Y);
        assert_int_equal(Steps()->Done, 1);
        if (LayoutOf(Level(), Table_Entities)->Dim)
            assert_float_equal(DimOf(Level(), FindRow(Level(), Table_Entities, ID)).Y, 2, 0.001);
        Do("key v\nclick \"Inspector/Clear Picture\"");
        assert_int_equal(PictureOfEntity(Level(), ID), 0);
        Do(Format("%spress right\nrelease right\nclick \"Use Tile as Picture\"", AtTile(2)));
        assert_int_equal(PictureOfEntity(Level(), ID), 2);
        assert_false(HasLayerRows(Level()));
        StopEditor();
    }
}

TEST(ATileMemberShowsItsTileAndTakesTheChosenOne) {
    StartWith(DescribeVariant(&(variant){.Entity = {ROW("tabula_tile", "Icon", .Help = "")}}),
              "//CHUNKS X Y Type\n//ENTITIES Pos Type ID\n0 0 Rock 1\n" FRAME LAYERS LINKS);
    Do("click-cell 0 0\nclick \"Take Icon\"");
    assert_contains(Screen(), "Choose a tile in the Tiles panel first");
    Run("Choose Tileset: b.tileset");
    Run("Choose Tiles: 11h");
    Do("click \"Take Icon\"");
    assert_string_equal(ValueOf("Inspector/Icon"), "2:11h");
    u64 Shown = HashPixels(RectOf("Inspector/Tile of Icon"));
    Do("key ctrl+z");
    assert_lacks(LevelNow(), "b.tileset");
    assert_int_not_equal(HashPixels(RectOf("Inspector/Tile of Icon")), Shown);
}

//
// Terrains.
//

typedef struct {
    const char *Kind, *Sheet; // The second is further tables.
    u32 Terrains;
    b32 (*Has)(terrain_marks Marks); // Whether a tile has these marks.
} test_set;

static u32 CountMarks(terrain_marks Marks, u32 Terrain) {
    u32 Count = 0;
    for (u32 Mark = 0; Mark < MARKS_OF_A_TILE; Mark++)
        Count += Marks.At[Mark] == Terrain;
    return Count;
}

static b32 HasAnyMarks(terrain_marks Marks) {
    return KeyOfMarks(Marks) != 0;
}

// A tile has at most two terrains that follow each other, and never the two crosswise.
static b32 IsInChain(terrain_marks Marks) {
    const u8 *At = Marks.At;
    u32 Least = Minimum(Minimum(At[1], At[3]), Minimum(At[5], At[7]));
    u32 Most = Maximum(Maximum(At[1], At[3]), Maximum(At[5], At[7]));
    return Most && Most - Least <= 1 && (At[1] == At[3] || At[1] != At[5] || At[3] != At[7]);
}

static b32 IsInChainWithoutEnd(terrain_marks Marks) {
    return IsInChain(Marks) && CountMarks(Marks, 0) == 4;
}

static b32 IsInBlob(terrain_marks Marks) {
    for (u32 Corner = 1; Corner < MARKS_OF_A_TILE; Corner += 2)
        if (Marks.At[Corner] && !(Marks.At[Corner - 1] && Marks.At[(Corner + 1) % MARKS_OF_A_TILE]))
            return false;
    return HasAnyMarks(Marks);
}

static b32 IsFirstOfItsTurns(terrain_marks Marks) {
    u64 Key = KeyOfMarks(Marks);
    return Key && Key <= (Key << 16 | Key >> 48) && Key <= (Key << 32 | Key >> 32) &&
           Key <= (Key << 48 | Key >> 16);
}

static b32 IsRoadWithoutEnd(terrain_marks Marks) {
    return CountMarks(Marks, 1) == 2 && Marks.At[0] == Marks.At[4];
}

static const test_set CornerSet = {"Corners", "", 1, HasAnyMarks}, EdgeSet = {"Edges", "", 1, HasAnyMarks};

// Its terrains are A, B and so on. Each pattern has Copies tiles, whose weights are 1, 0, 2 and so on.
static void PutTerrainSet(test_set Set, u32 Copies) {
    b32 IsMixed = DoStringsMatch(Set.Kind, "Mixed");
    u32 Base = Set.Terrains + 1, Count = 0;
    const char *IDs = "", *Rows = "", *Weights = "", *Names = "";
    for (u32 Code = 0; Code < pow(Base, IsMixed ? 8 : 4) * Copies; Code++) {
        terrain_marks Marks = {{0}};
        u8 *At = Marks.At;
        for (u32 Mark = DoStringsMatch(Set.Kind, "Corners"), Left = Code / Copies; Left;
             Left /= Base, Mark += IsMixed ? 1 : 2)
            At[Mark] = (u8)(Left % Base);
        if (!Set.Has(Marks))
            continue;
        IDs = Format("%s%u\n", IDs, ++Count);
        Weights = Format("%s%u %u\n", Weights, Count, Code % Copies < 2 ? 1 - Code % Copies : Code % Copies);
        Rows = Format("%s%u { Set: 1 Marks: %u %u %u %u %u %u %u %u }\n", Rows, Count, At[0], At[1], At[2],
                      At[3], At[4], At[5], At[6], At[7]);
    }
    for (u32 Terrain = 0; Terrain < Set.Terrains; Terrain++)
        Names = Format("%s { Name: \"%c\" }", Names, 'A' + Terrain);
    PutTestTileset(
        "levels/a.tileset",
        Format(
            "%s//TILESET_TILES TilesetTiles.ID\n%s//TILESET_TILES_WEIGHT TilesetTiles.ID Weight\n%s"
            "//TILESET_TILES_TERRAINS TilesetTiles.ID Terrains\n%s"
            "//TILESET_TERRAINS TilesetTerrains.ID\n1\n//TILESET_TERRAINS_KIND TilesetTerrains.ID Kind\n1 %s\n"
            "//TILESET_TERRAINS_TERRAINS TilesetTerrains.ID Terrains\n1%s\n",
            Set.Sheet, IDs, Weights, Rows, Set.Kind, Names));
    PutFile("levels/a.tileset", TextOf(Replace(GetFile("levels/a.tileset").Data, "Count\n16",
                                               Format("Count\n%u", Maximum(Count, 16)))));
}

static terrain_marks MarksAt(s32 X, s32 Y) {
    layer Layer = LayerWithID(High);
    return MarksOfTile(&Editor()->TileBrush.Index, TileAt(Level(), &Layer, (cell){X, Y}));
}

static void CheckMarksMeet(cell_range Cells) {
    for (s32 X = Cells.Min.X; X < Cells.Max.X; X++) {
        for (s32 Y = Cells.Min.Y; Y < Cells.Max.Y; Y++) {
            terrain_marks Own = MarksAt(X, Y), Right = MarksAt(X + 1, Y), Below = MarksAt(X, Y + 1);
            for (u32 Mark = 0; Mark < 3; Mark++) {
                assert_int_equal(Own.At[1 + Mark], Right.At[7 - Mark]);
                assert_int_equal(Own.At[3 + Mark], Below.At[(9 - Mark) % MARKS_OF_A_TILE]);
            }
        }
    }
}

// The terrain at the top left corner of each cell in a row.
static const char *CornersInRow(s32 FromX, s32 ToX, s32 Y) {
    const char *Row = "";
    for (s32 X = FromX; X <= ToX; X++)
        Row = Format("%s%c", Row, ".ABCD"[MarksAt(X, Y).At[7]]);
    return Row;
}

// Without frames, which would take far longer than the painting.
static void PaintTerrainRange(cell_range Range, u32 Terrain, terrain_spread Spread) {
    toolbox *Tools = &Editor()->Tools;
    Tools->TileBrush->Terrain = (terrain_choice){1, Maximum(Terrain, 1), Spread};
    Tools->Cells.Count = 0;
    CoverRange(Range, &Tools->Cells);
    paint_area Area = AreaOfListedCells(Tools);
    Area.Erases = !Terrain;
    assert_true(PaintArea(Tools, &Area));
}

TEST(RandomTerrainStrokesAlwaysLeaveTilesThatMeet) {
    const test_set Sets[] = {CornerSet,
                             EdgeSet,
                             {"Corners", "", 3, IsInChain},
                             {"Mixed", "", 1, IsInBlob},
                             {"Corners", "//TILESET_SHEET_CAN_TURN CanTurn\n1\n", 2, IsFirstOfItsTurns}};
    u64 Random = 5;
    for (const test_set *Set = Sets; Set < Sets + ArrayCount(Sets); Set++) {
        PutTerrainSet(*Set, 1);
        Start();
        Do("click Tiles/A");
        for (u32 Round = 0; Round < 30; Round++) {
            cell Min = {(s32)(NextRandom(&Random) % 8) - 4, (s32)(NextRandom(&Random) % 8) - 4};
            cell Max = {Min.X + (s32)(NextRandom(&Random) % 4), Min.Y + (s32)(NextRandom(&Random) % 4)};
            u32 Terrain = (u32)(NextRandom(&Random) % (Set->Terrains + 1));
            terrain_spread Spread = Round % 2         ? Spread_Cells
                                    : Set == Sets + 1 ? Spread_Edges
                                                      : Spread_Corners;
            PaintTerrainRange((cell_range){Min, Max}, Terrain, Spread);
            CheckMarksMeet((cell_range){{-9, -9}, {11, 11}});
            if (Spread != Spread_Edges)
                assert_int_equal(MarksAt(Max.X, Max.Y).At[Set == Sets + 1 ? 0 : 7], Terrain);
        }
        StopEditor();
    }
}

TEST(TerrainsMeetThroughThoseBetweenAndRightDragErases) {
    PutTerrainSet((test_set){"Corners", "", 3, IsInChain}, 1);
    Start();
    Run("Choose Terrain: C");
    Do(Format("%spress\nrelease",
              MouseTo(RectAround((v2){CellOnScreen(High, 3, 2).X, CellOnScreen(High, 3, 2).Y}, (v2){0}))));
    assert_string_equal(CornersInRow(0, 6, 2), ".ABCBA.");
    Do("press right\nrelease right");
    assert_string_equal(CornersInRow(0, 6, 2), ".AA.AA.");
    Do("key ctrl+z\nclick Tiles/Cells\nclick Tiles/A\nhold alt\n");
    Do(Format("%spress\nrelease\nhold none",
              MouseTo((rect){CellOnScreen(High, 3, 2).X + 3, CellOnScreen(High, 3, 2).Y + 3, 0, 0})));
    assert_string_equal(ValueOf("Tiles/C"), "selected");
    Do("key l\ndrag-cell 3 2 4 2");
    assert_string_equal(CornersInRow(0, 8, 3), ".ABCCCBA.");
}

TEST(ADragJoinsCellsByTheirEdgesAndAClickPaintsTheNearest) {
    PutTerrainSet(EdgeSet, 1); // A tile's number has 1 for its top, 2 for its right, 4 and 8.
    Start();
    Do("click Tiles/A\nhover-cell 0 0\npress\nhover-cell 2 0\nhover-cell 2 1\nrelease");
    assert_string_equal(TilesOf(High), "2 10 12 . . .|. . 1 . . .|. . . . . .|. . . . . .|");
    rect Cell = CellOnScreen(High, 1, 0);
    Do(Format("%spress\nrelease", MouseTo((rect){Cell.X, Cell.Y + Cell.H - 4, Cell.W, 0})));
    assert_string_equal(TilesOf(High), "2 14 12 . . .|. 1 1 . . .|. . . . . .|. . . . . .|");
    assert_int_equal(Steps()->Done, 2);
}

TEST(MissingTransitionsDoNotSpread) {
    PutTerrainSet((test_set){"Edges", "", 1, IsRoadWithoutEnd}, 1);
    Start();
    Do("click Tiles/A\ndrag-cell 1 1 2 1");
    assert_string_equal(TilesOf(High), ". . . . . .|. 2 2 . . .|. . . . . .|. . . . . .|");
    StopEditor();
    PutTerrainSet((test_set){"Corners", "", 2, IsInChainWithoutEnd}, 3);
    Start();
    Do("click Tiles/A\nclick Tiles/Cells\nkey r\ndrag-cell 0 0 5 3");
    assert_int_equal(CountRows(Level(), LayerWithID(High).Table), 24);
    assert_contains(TilesOf(High), "1");
    assert_contains(TilesOf(High), "3");
    assert_lacks(TilesOf(High), "2"); // It has no weight.
    Do("click Tiles/B\nkey f\nclick-cell 2 2");
    assert_string_equal(CornersInRow(-1, 6, 3), ".BBBBBB.");
    Do("key b\nhover-cell 2 3\npress right\nrelease right");
    assert_string_equal(CornersInRow(-1, 6, 3), ".BB.BBB.");
}

// A hash of the middle of each cell, which no outline reaches.
static u64 HashMiddlesOfCells(void) {
    SDL_Surface *Screen = CaptureApp(TheApp(), &(problem){""});
    u64 Hash = 0;
    for (s32 Index = 0; Index < 24; Index++)
        Hash = MixBits(Hash + PixelIn(Screen, CellOnScreen(Low, Index % 6, Index / 6), (v2){0.6F, 0.6F}));
    SDL_FreeSurface(Screen);
    return Hash;
}

TEST(ThePreviewIsWhatTheGestureLeaves) {
    static const char *const Choices[] = {"Choose Tiles: 1 2h / 0 6", "Paint Tiles at Random",
                                          "Choose Terrain: A"};
    PutTerrainSet(CornerSet, 1);
    StartWith(DescribeGame(), ART_LEVEL "//ART_LAYERS_CELL_SIZE ArtLayers.ID CellSize\n3 6 6\n"
                                        "//ART_LAYERS_OFFSET ArtLayers.ID Offset\n3 5 3\n"
                                        "//ART_LAYERS_PARALLAX ArtLayers.ID Parallax\n3 0.9 0.9\n"
                                        "//ART_LAYERS_OPACITY ArtLayers.ID Opacity\n3 0.5\n"
                                        "//TILES3 X Y... Tile\n2 1 16 16\n//TILES4 X Y... Tile\n2 1 9\n");
    Activate(Low);
    u64 Before = HashMiddlesOfCells();
    static const char Keys[] = "blrfbr";
    for (u32 Round = 0; Keys[Round]; Round++) {
        b32 Drags = Keys[Round] != 'b';
        if (Round % 2 == 0)
            Run(Choices[Round / 2]);
        Do(Format("key %c\n%s", Keys[Round], MouseTo(CellOnScreen(Low, 2, 2))));
        if (Drags)
            Do(Format("press\n%s", MouseTo(CellOnScreen(Low, 4, 1))));
        u64 Previewed = HashMiddlesOfCells();
        Do(Format("%srelease\nhover Tiles/Sheet", Drags ? "" : "press\n"));
        assert_int_equal(HashMiddlesOfCells(), Previewed);
        assert_int_not_equal(Before, Previewed);
        Do("key ctrl+z");
    }
}
