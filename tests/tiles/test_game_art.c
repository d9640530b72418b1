// Tile art as a game programmer meets it: the queries, changes in play and from tools, the loader, findings
// and shipping.
#include "analysis/lane.h"
#include "editor/entry.h"
#include "support/art.h"
#include "support/driver.h"
#include "support/mine.h"
#include "support/programs.h"
#include "tiles/art_check.h"

enum { Walls = 3, Decor, Pools, Heat, Blank };
enum { Buried = 1, Surface, Torch, Rubble };

#define MINE_TILESET \
    "//TILESET_TILES ID\n3\n4\n//TILESET_TILES_NAME ID Name\n3 \"Torch\"\n4 \"Rubble\"\n" \
    "//TILESET_TILES_FRAMES ID Frames\n3 { Tile: 3 } { Tile: 7 }\n" \
    "//TILESET_GROUPS ID\n1\n//TILESET_RULES ID Group Order Pattern Choices\n" \
    "1 1 1 \". !* . / . Dirt . / . . .\" { Tiles: 2 }\n2 1 2 \"*\" { Tiles: 1 }\n"
#define MINE_DATA \
    "//TILESET_DATA ID\n3\n//TILESET_DATA_DAMAGE ID Damage\n3 5\n//TILESET_DATA_SOUND ID Sound\n3 \"hiss\"\n" \
    "//TILESET_DATA_LOOT ID Loot\n3 7 8\n"
#define LINK "//ART_TILESETS ID\n1\n//ART_TILESETS_FILE ID File\n1 \"art/a.tileset\"\n"
#define MINE_LEVEL \
    "//CHUNKS X Y Type\n0 0 Dirt\n0 1 Dirt\n0 2 Dirt\n1 1 Dirt\n//ENTITIES Pos Type ID\n0 -1 Miner 1\n" \
    "//TILE_PICTURE ID TilePicture\n1 5\n//ART_FRAME_CELL_PIXELS CellPixels\n8\n" \
    "//ART_LAYERS ID Type Order Name\n3 Rules 1 \"Walls\"\n4 Tiles 2000 \"Decor\"\n5 Grid 3 \"Pools\"\n" \
    "6 Grid 4 \"Heat\"\n7 Tiles 5 \"Blank\"\n//ART_LAYERS_OFFSET ID Offset\n4 1 2\n" \
    "//ART_LAYERS_GRID ID Grid\n5 \"pools\"\n//ART_LAYERS_TILESET ID Tileset\n3 1\n" LINK \
    "//TILES4 X Y... Tile\n2 0 3h 6\n3 0 4\n//POOLS5 X Y Type\n1 0 Lava\n//GRID6 X Y... Value\n0 0 9\n"

static editor *Editor;
static void (*InTick)(const play_context *Play);
static void (*InTool)(const game_context *Context);
static u32 Calls;

static play_outcome RunTick(const play_context *Play) {
    if (InTick && (Play->Input.Pressed & PlayInput_Action))
        InTick(Play);
    return Play_Going;
}

static b32 RunTool(const game_context *Context, const char *Type) {
    InTool(Context);
    return DoStringsMatch(Type, "Dig");
}

static void DeclareDig(const game_context *Context) {
    PushUIElement(Context->UI, UI_Moveable, (ui_settings){.Name = "Mine"});
    AddUIElement(Context->UI, UI_Button, (ui_settings){.Name = "Dig", .Type = "Dig"});
    PopUIElement(Context->UI);
}

static game PlayableMine(void) {
    game Game = DescribeMine();
    Game.Tick = RunTick;
    Game.HandleCommand = RunTool;
    Game.DeclareUI = DeclareDig;
    return Game;
}

static const char *PutMine(const char *Text) {
    PutTestTileset("art/a.tileset", MINE_TILESET MINE_DATA);
    Calls = 0;
    return PutFile("levels/a.omm", TextOf(Text));
}

static const level *StartMine(game Game, const char *Text) {
    PutMine(Text);
    Editor = StartEditorAt(Game, "levels/a.omm", 800, 600);
    return ShownLevel(&Editor->Board);
}

static const level *Shown(void) {
    return ShownLevel(&Editor->Board);
}

static level *OpenMine(const char *Text) {
    level *Level = Open(SchemaOf(DescribeMine()), TextOf(Text)).Level;
    SetBuffer(&Level->Folder, FolderOf(TextOf(PutMine(Text))));
    return Level;
}

static tabula_loader LoadMine(size_t Size) {
    tabula_loader Loader = {DescribeMine(), "levels/a.omm", PushBytes(TestArena(), Size), .MemorySize = Size};
    if (!TabulaLoadLevel(&Loader))
        fail_msg("%s", Loader.Messages);
    return Loader;
}

static void CheckLayersOfMine(const level *Level) {
    static const u32 Order[] = {TABULA_CHUNK_LAYER, Walls, Pools, Heat, Blank, TABULA_ENTITY_LAYER, Decor, 0};
    assert_int_equal(TabulaCountLayers(Level), ArrayCount(Order) - 1);
    for (u32 Index = 0; Index < ArrayCount(Order); Index++)
        assert_int_equal(TabulaLayerAt(Level, Index), Order[Index]);
    assert_int_equal(TabulaFindLayer(Level, "Decor"), Decor);
    assert_int_equal(TabulaFindLayer(Level, "Chunks"), TABULA_CHUNK_LAYER);
    assert_int_equal(TabulaFindLayer(Level, NULL), 0);
    assert_string_equal(TabulaGetLayer(Level, Pools).Grid, "pools");
    assert_int_equal(TabulaGetLayer(Level, Walls).Kind, TabulaLayer_Rules);
    assert_int_equal(TabulaGetLayer(Level, 99).ID, 0);
    assert_int_equal(TabulaGetLevelFrame(Level).CellPixels, 8);
    tabula_rect Rect = TabulaMeasureLayer(Level, Walls);
    assert_memory_equal(&Rect, (&(tabula_rect){0, 0, 2, 3}), sizeof(Rect));
    assert_int_equal(((const mine_pool *)TabulaFindCell(Level, Pools, "pools", 1, 0))->Type, Fluid_Lava);
    assert_int_equal(*(const u16 *)TabulaFindCell(Level, Heat, "", 0, 0), 9);
    assert_ptr_equal(TabulaFindCell(Level, TABULA_CHUNK_LAYER, "chunks", 1, 1), FindChunk(Level, 1, 1));
    assert_null(TabulaFindCell(Level, Heat, "pools", 0, 0));
    assert_int_equal(TabulaGetEntityPicture(Level, 1), 5);
    assert_int_equal(TabulaGetEntityLayer(Level, 1), TABULA_ENTITY_LAYER);
}

static void CheckTilesOfMine(const level *Level) {
    tabula_tile Tile = TabulaGetTile(Level, Decor, 2, 0);
    tabula_tile_info Info = TabulaGetTileInfo(Level, Tile);
    const mine_tile *Data = TabulaGetTileData(Level, Tile);
    assert_int_equal(Tile, Torch | TABULA_TILE_FLIP_X);
    assert_int_equal(Data->Damage, 5);
    assert_string_equal(GetString(Info.Tileset, Data->Sound), "hiss");
    assert_int_equal(((const s32 *)GetListItems(Info.Tileset, Data->Loot))[1], 8);
    assert_string_equal(Info.Name, "Torch");
    assert_string_equal(Info.Image.Path, InSandbox("art/a.png"));
    assert_memory_equal(&Info.Image.Part, (&(tabula_rect){16, 0, 8, 8}), sizeof(tabula_rect));
    assert_int_equal(TabulaAnimateTile(Level, Tile, 0.15), 7 | TABULA_TILE_FLIP_X);
    assert_int_equal(TabulaFindTile(Level, "Rubble"), Rubble);
    assert_int_equal(((const mine_tile *)TabulaGetTileData(Level, TABULA_TILE(9, 1)))->Damage, 1);
    assert_null(TabulaGetTileData(Level, TabulaGetTile(Level, Blank, 0, 0)));
    assert_int_equal(TabulaGetTile(Level, Walls, 0, 0), Surface);
    assert_int_equal(TabulaGetTile(Level, Walls, 0, 1), Buried);

    tabula_placed_tile Tiles[2];
    tabula_rect Everywhere = {INT32_MIN / 2, INT32_MIN / 2, INT32_MAX, INT32_MAX};
    assert_int_equal(TabulaGetTiles(Level, Decor, Everywhere, Tiles, ArrayCount(Tiles)), 3);
    assert_memory_equal(&Tiles[1], (&(tabula_placed_tile){Rubble, 3, 0, {25, 2}, 1}), sizeof(Tiles[1]));
    assert_int_equal(TabulaGetTiles(Level, Walls, Everywhere, NULL, 0), 4);
}

TEST(TheQueriesGiveTheSameInTheEditorAndInTheLoader) {
    const level *Levels[] = {OpenMine(MINE_LEVEL), LoadMine(1 << 20).Level};
    for (u32 Index = 0; Index < ArrayCount(Levels); Index++) {
        CheckLayersOfMine(Levels[Index]);
        CheckTilesOfMine(Levels[Index]);
    }
}

// What a tick sees is counted, as a failed assertion must not jump out of the game's code.
static void DigInTick(const play_context *Play) {
    const level *Level = Play->Level;
    TabulaPlayRemoveCell(Play, TABULA_CHUNK_LAYER, 0, 0);
    ((mine_chunk *)PlayChangeChunk(Play, 1, 1))->Type = Rock_Granite;
    ((mine_chunk *)TabulaPlayPutCell(Play, TABULA_CHUNK_LAYER, "chunks", 5, 5))->Type = Rock_Dirt;
    ((mine_pool *)TabulaPlayPutCell(Play, Pools, "pools", 0, 0))->Type = Fluid_Water;
    TabulaPlaySetTile(Play, Blank, 0, 0, Rubble);
    TabulaPlaySetTile(Play, Decor, 2, 0, 0);
    TabulaPlayPutCell(Play, Heat, "", 4, 4);
    b32 Seen[] = {!FindChunk(Level, 0, 0),
                  !PlayChangeChunk(Play, 0, 0),
                  TabulaListChunks(Level).Cells[3].X == 5,
                  TabulaGetTile(Level, Blank, 0, 0) == Rubble,
                  TabulaMeasureLayer(Level, Blank).Width == 1,
                  !TabulaGetTile(Level, Decor, 2, 0),
                  TabulaGetTile(Level, Walls, 1, 1) == Surface, // The new table has emptied the rules' cache.
                  !TabulaPlaySetTile(Play, Walls, 0, 0, Rubble),
                  !TabulaPlayPutCell(Play, Heat, "pools", 0, 0),
                  !TabulaPlaySetTile(Play, Decor, INT32_MAX, 0, Rubble)};
    Calls = 0;
    for (u32 Index = 0; Index < ArrayCount(Seen); Index++)
        Calls |= Seen[Index] ? 1U << Index : 0;
}

static void CheckIsDug(const level *Level, b32 IsDug) {
    assert_int_equal(TabulaGetTile(Level, Walls, 0, 0), IsDug ? 0 : Surface);
    assert_int_equal(TabulaGetTile(Level, Walls, 0, 1), IsDug ? Surface : Buried);
    assert_int_equal(TabulaGetTile(Level, Walls, 1, 1), IsDug ? Buried : Surface);
    assert_int_equal(TabulaGetTile(Level, Walls, 5, 5), IsDug ? Surface : 0);
    assert_int_equal(TabulaGetTile(Level, Blank, 0, 0), IsDug ? Rubble : 0);
    assert_int_equal(TabulaGetTile(Level, Decor, 2, 0) != 0, !IsDug);
    assert_int_equal(TabulaFindCell(Level, Pools, "pools", 0, 0) != NULL, IsDug);
    assert_null(TabulaFindCell(Level, Heat, "", 4, 4));
}

TEST(DiggingInPlayRetilesRewindsAndSurvivesAReload) {
    const char *Design = AsText(StartMine(PlayableMine(), MINE_LEVEL));
    InTick = DigInTick;
    Do("key g\nframes 2\nkey space\nframes 3\nkey p");
    assert_int_equal(Calls, 0x3FF);
    CheckIsDug(Shown(), true);
    u32 Moment = PresentMoment(&Editor->Play.Session.Playtest);
    ReloadWith(PlayableMine());
    Editor = RunningEditor();
    CheckIsDug(Shown(), true);
    GoToMoment(&Editor->Play, 0);
    CheckIsDug(Shown(), false);
    GoToMoment(&Editor->Play, Moment);
    CheckIsDug(Shown(), true);
    Do("key escape");
    assert_string_equal(AsText(Shown()), Design);
}

static void DigWithTool(const game_context *Context) {
    TabulaRemoveCell(Context, TABULA_CHUNK_LAYER, 0, 0);
    ((mine_chunk *)TabulaPutCell(Context, TABULA_CHUNK_LAYER, "chunks", 1, 1))->Type = Rock_Granite;
    TabulaAddChunk(Context, 5, 5, Rock_Dirt);
    ((mine_pool *)TabulaPutCell(Context, Pools, "pools", 0, 0))->Type = Fluid_Water;
    TabulaSetTile(Context, Blank, 0, 0, Rubble);
    TabulaSetTile(Context, Decor, 2, 0, 0);
}

static void PaintTheRules(const game_context *Context) {
    TabulaSetTile(Context, Blank, 0, 0, Rubble);
    TabulaSetTile(Context, Walls, 0, 0, Rubble);
}

TEST(AToolsTilesAreOneStepOrNone) {
    StartMine(PlayableMine(), MINE_LEVEL);
    InTool = DigWithTool;
    Do("click Mine/Dig");
    CheckIsDug(Shown(), true);
    Do("key ctrl+z");
    CheckIsDug(Shown(), false);
    InTool = PaintTheRules;
    Do("click Mine/Dig");
    assert_contains(Screen(), "TabulaSetTile: layer 3 gets its tiles from rules");
    CheckIsDug(Shown(), false);
    StopEditor();

    StartMine(PlayableMine(), MINE_LEVEL "//ART_LAYERS_IS_LOCKED ID IsLocked\n7 1\n");
    InTool = DigWithTool;
    Do("click Mine/Dig");
    assert_contains(Screen(), "changed nothing");
    CheckIsDug(Shown(), false);
}

static void ValidateMine(const tabula_check *Check) {
    Calls++;
    const mine_tile *Data =
        Check->Entity ? TabulaGetTileData(Check->Level, TabulaGetTile(Check->Level, Decor, 2, 0)) : NULL;
    if (Data && Data->Damage > 1)
        TabulaReport(Check, NULL, "it hurts");
    if (Check->IsLevel && TabulaGetTile(Check->Level, Walls, 0, 1) == Surface)
        TabulaReport(Check, NULL, "the roof is gone");
    if (Check->Row)
        TabulaReport(Check, NULL, "the game has no such table");
}

static void PaintElsewhere(const game_context *Context) {
    TabulaSetTile(Context, Decor, 9, 9, Rubble);
}

TEST(ValidateRunsAgainWhenTheTilesThatItReadChange) {
    game Game = PlayableMine();
    Game.Validate = ValidateMine;
    StartMine(Game, MINE_LEVEL);
    Do("key ctrl+m");
    assert_contains(Screen(), "it hurts");
    assert_contains(Screen(), "1 problem");
    InTool = PaintElsewhere;
    Calls = 0;
    Do("click Mine/Dig");
    assert_int_equal(Calls, 0);
    InTool = DigWithTool;
    Do("click Mine/Dig");
    assert_lacks(Screen(), "it hurts");
    assert_contains(Screen(), "the roof is gone");
    Do("key ctrl+z");
    assert_contains(Screen(), "it hurts");
    PutTestTileset("art/a.tileset", MINE_TILESET);
    Do("frames 60");
    assert_contains(Screen(), "No problems");
}

static b32 PuzzleReadsTiles;

// It is won in as many moves as the torch does damage.
static puzzle_start PrepareMine(const play_context *Play) {
    u8 *State = PlayAllocate(Play, 1);
    const mine_tile *Data =
        PuzzleReadsTiles ? TabulaGetTileData(Play->Level, TabulaGetTile(Play->Level, Decor, 2, 0)) : NULL;
    *State = Data ? (u8)Data->Damage : 1;
    return (puzzle_start){.State = State, .StateSize = 1};
}

static play_outcome StepMine(struct puzzle_board *Board, u8 *State, u32 Move) {
    (void)Board, (void)Move;
    return --*State ? Play_Going : Play_Won;
}

static void ShowMine(const play_context *Play, struct puzzle_board *Board, const u8 *State) {
    (void)Board;
    TabulaPlaySetTile(Play, Blank, 0, 0, *State);
}

static game MinePuzzle(b32 ReadsTiles) {
    static const puzzle_move Moves[] = {{'r', PlayInput_Right}};
    game Game = PlayableMine();
    Game.Tick = NULL;
    Game.Puzzle = (puzzle_rules){Moves, 1, PrepareMine, StepMine, ShowMine, NULL};
    PuzzleReadsTiles = ReadsTiles;
    return Game;
}

TEST(APaintedTileRestartsTheSolverOnlyIfThePuzzleReadsTiles) {
    for (b32 ReadsTiles = false; ReadsTiles <= true; ReadsTiles++) {
        StartMine(MinePuzzle(ReadsTiles), MINE_LEVEL);
        u32 Round = Editor->Solving.Round;
        InTool = PaintElsewhere;
        Do("click Mine/Dig\nframes 2");
        assert_int_equal(Editor->Solving.Round != Round, ReadsTiles);
        assert_int_equal(CountBestMoves(&Editor->Solving), ReadsTiles ? 5 : 1);
        InTool = DigWithTool;
        Do("click Mine/Dig\nframes 2\nkey ctrl+z");
        assert_int_not_equal(Editor->Solving.Round, Round);
        if (ReadsTiles) {
            Do("key g\nkey right\nkey right\nkey z");
            assert_int_equal(TabulaGetTile(Shown(), Blank, 0, 0), 4);
        }
        StopEditor();
    }
}

TEST(AWorkerGetsTheTilesetsAsTheEditorHasThem) {
    level *Level = OpenMine(MINE_LEVEL);
    buffer With = {0}, Without = {0};
    search_lane Lane = {0};
    WriteSearchRequest(&With, Level, true);
    WriteSearchRequest(&Without, Level, false);
    SetRequestTask(&With, (solver_task){Seek_Fewest, .Limits = DEFAULT_SOLVER_LIMITS});
    PutTestTileset("art/a.tileset", MINE_TILESET);
    text Reply = AnswerSearchRequest(&Lane, SchemaOf(MinePuzzle(true)), BufferText(&With));
    assert_int_equal(ReadSearchReply(Reply).Solution.Size, 5);
    assert_true(Without.Size < With.Size / 2);
    FreeLane(&Lane);
    FreeBuffers(&With, &Without);
}

TEST(ChangedStructsKeepTheirTileDataAndCells) {
    typedef struct {
        r64 Added;
        s64 Damage;
    } wide_tile;
    typedef struct {
        u32 Depth;
        mine_fluid Type;
    } wide_pool;
    static const member_definition Tile[] = {TABULA_MEMBER_OF(wide_tile, Added),
                                             TABULA_MEMBER_OF(wide_tile, Damage)};
    static const member_definition Pool[] = {TABULA_MEMBER_OF(wide_pool, Depth),
                                             TABULA_MEMBER_AS(wide_pool, Type, "mine_fluid")};
    static const tabula_grid_definition Grid = {"pools", .Struct = TABULA_STRUCT(wide_pool, Pool)};
    const char *Design = AsText(StartMine(
        PlayableMine(), MINE_LEVEL "//POOLS5_DEPTH X Y Depth\n1 0 7\n//POOLS5_NOTE X Y Note\n1 0 \"hot\"\n"));
    game Changed = PlayableMine();
    Changed.TileData = (struct_definition)TABULA_STRUCT(wide_tile, Tile);
    Changed.Grids = &Grid;
    ReloadWith(Changed);
    Editor = RunningEditor();
    assert_int_equal(((const wide_tile *)TabulaGetTileData(Shown(), Torch))->Damage, 5);
    assert_int_equal(((const wide_pool *)TabulaFindCell(Shown(), Pools, "pools", 1, 0))->Depth, 7);
    Changed.GridCount = 0;
    ReloadWith(Changed);
    Do("key ctrl+m");
    assert_contains(Screen(), "the game has no grid called pools");
    ReloadWith(PlayableMine());
    Editor = RunningEditor();
    assert_string_equal(AsText(Shown()), Design);
    CheckTilesOfMine(Shown());
}

static void DrawAsTorch(const game_context *Context, const struct entity *Entity) {
    (void)Entity;
    TabulaDrawTile(Context, (v2){0, 0}, (v2){1, 1}, 9);
}

TEST(AGameDrawsATileOfItsOwnChoice) {
    game Game = PlayableMine();
    Game.DrawEntity = DrawAsTorch;
    StartMine(Game, Replace(MINE_LEVEL, "TilePicture\n1 5\n", "TilePicture\n"));
    assert_true(CountPixels(ColorOfTestTile(9)) > 100);
}

TEST(TheLoaderDigsAndRetiles) {
    PutMine(MINE_LEVEL);
    tabula_loader Loader = LoadMine(1 << 20);
    assert_string_equal(Loader.Messages, "");
    CheckIsDug(Loader.Level, false);
    assert_true(TabulaLoaderRemoveCell(&Loader, TABULA_CHUNK_LAYER, 0, 0));
    ((mine_chunk *)TabulaLoaderPutCell(&Loader, TABULA_CHUNK_LAYER, "chunks", 1, 1))->Type = Rock_Granite;
    ((mine_chunk *)TabulaLoaderPutCell(&Loader, TABULA_CHUNK_LAYER, "chunks", 5, 5))->Type = Rock_Dirt;
    assert_int_equal(((mine_pool *)TabulaLoaderPutCell(&Loader, Pools, "pools", 0, 0))->Depth, 3);
    assert_true(TabulaLoaderSetTile(&Loader, Blank, 0, 0, Rubble));
    assert_true(TabulaLoaderSetTile(&Loader, Decor, 2, 0, 0));
    assert_false(TabulaLoaderSetTile(&Loader, Walls, 0, 0, Rubble));
    CheckIsDug(Loader.Level, true);
    assert_int_equal(Loader.ChunkCount, 4);
    assert_int_equal(Loader.Width, 6);
    for (u32 Index = 0; Index < Loader.ChunkCount; Index++)
        assert_ptr_equal(FindChunk(Loader.Level, Loader.Cells[Index].X, Loader.Cells[Index].Y),
                         (mine_chunk *)Loader.Chunks + Index);
}

// The columns are longer than a strip of the store, and empty at times.
TEST(TheLoadersChunksStaySortedAndFoundThroughAnyChanges) {
    PutMine(MINE_LEVEL);
    tabula_loader Loader = LoadMine(1 << 20);
    u64 Random = 1;
    for (u32 Round = 0; Round < 600; Round++) {
        s32 X = (s32)(NextRandom(&Random) % 24) - 4, Y = (s32)(NextRandom(&Random) % 5) * 31 - 40;
        b32 Adds = NextRandom(&Random) % 4 < (Round < 300 ? 3U : 1U);
        if (Adds)
            assert_non_null(TabulaLoaderPutCell(&Loader, TABULA_CHUNK_LAYER, "chunks", X, Y));
        else
            assert_true(TabulaLoaderRemoveCell(&Loader, TABULA_CHUNK_LAYER, X, Y));
        assert_int_equal(FindChunk(Loader.Level, X, Y) != NULL, Adds);
        u64 Last = 0;
        for (u32 Index = 0; Index < Loader.ChunkCount; Index++) {
            cell Cell = {Loader.Cells[Index].X, Loader.Cells[Index].Y};
            assert_ptr_equal(FindChunk(Loader.Level, Cell.X, Cell.Y), (mine_chunk *)Loader.Chunks + Index);
            assert_true(KeyOfCell(Cell) > Last);
            Last = KeyOfCell(Cell);
        }
    }
}

TEST(TheLoaderFollowsATilesetThatChangesGoesAndComesBack) {
    PutMine(MINE_LEVEL);
    tabula_loader Loader = LoadMine(1 << 20);
    assert_false(TabulaHasLevelChanged(&Loader));
    ShellOk("rm art/a.tileset");
    assert_true(TabulaHasLevelChanged(&Loader));
    assert_true(TabulaLoadLevel(&Loader));
    assert_contains(Loader.Messages, "the tileset art/a.tileset is missing");
    assert_int_equal(TabulaGetTile(Loader.Level, Decor, 3, 0), Rubble);
    assert_string_equal(TabulaGetTileInfo(Loader.Level, Rubble).Image.Path, "");
    PutTestTileset("art/a.tileset", MINE_TILESET MINE_DATA);
    assert_true(TabulaHasLevelChanged(&Loader));
    assert_true(TabulaLoadLevelFromMemory(&Loader, MINE_LEVEL, strlen(MINE_LEVEL)));
    CheckTilesOfMine(Loader.Level);
}

// Cells lie far apart, so that every array of the store has to grow.
TEST(ALoaderThatFillsUpLosesNoCellAndCanStillReload) {
    PutMine(MINE_LEVEL);
    size_t Needed = LoadMine(1 << 20).MemoryUsed;
    for (u32 Round = 0; Round < 8; Round++) {
        tabula_loader Loader = LoadMine(2 * Needed + (size_t)Round * 3000);
        u32 Layer = Round % 2 ? Blank : TABULA_CHUNK_LAYER;
        const char *Cells = Round % 2 ? "tiles" : "chunks";
        s32 Count = 0;
        for (u8 *Cell; (Cell = TabulaLoaderPutCell(&Loader, Layer, Cells, 10 + Count / 3, Count % 3));
             Count++)
            *Cell = 1;
        assert_true(Loader.IsOutOfMemory);
        TabulaGetTiles(Loader.Level, Walls, (tabula_rect){0, 0, Count, 3}, NULL, 0);
        const level *Old = Loader.Level;
        assert_true(TabulaLoadLevel(&Loader));
        for (s32 Index = 0; Index <= Count; Index++)
            assert_int_equal(TabulaFindCell(Old, Layer, Cells, 10 + Index / 3, Index % 3) != NULL,
                             Index < Count);
        CheckTilesOfMine(Loader.Level);
    }
}

TEST(ALoadedLevelWithoutArtHasTheSameTwoLayers) {
    const level *Edited = OpenMine("//ENTITIES Pos Type ID\n"), *Loaded = LoadMine(1 << 20).Level;
    assert_int_equal(TabulaCountLayers(Loaded), 2);
    for (u32 ID = TABULA_CHUNK_LAYER; ID <= TABULA_ENTITY_LAYER; ID++) {
        tabula_layer_info A = TabulaGetLayer(Edited, ID), B = TabulaGetLayer(Loaded, ID);
        assert_string_equal(A.Name, B.Name);
        assert_memory_equal(&A.Group, &B.Group,
                            offsetof(tabula_layer_info, CellHeight) - offsetof(tabula_layer_info, Group));
    }
}

// The names of the files that a branch of a folder level has for its layers and links.
static text RowFilesOfBranch(const char *Tileset, u64 Seed) {
    ShellOk("rm -rf levels/f && $T convert levels/a.omm levels/f/");
    board *Board = &StartEditorAt(DescribeGame(), "levels/f", 800, 600)->Board;
    Board->Writer.Random = Seed;
    Do(Format("drop %s", PutTestTileset(Tileset, "")));
    for (u32 Count = 0; Count < 8; Count++)
        assert_true(AddLayer(BeginStep(Board, "Add"), Layer_Tiles, Literal("More"), 0));
    KeepStepIf(Board, true);
    Do("key ctrl+s");
    return TextOf(ShellOk("ls levels/f/tables"));
}

TEST(TwoBranchesOfAFolderAddLayersAndTilesetsUnderOtherNames) {
    PutMine("//ART_LAYERS ID Type Order Name\n3 Tiles 1 \"Ground\"\n" LINK);
    PutFile("ours", RowFilesOfBranch("art/b.tileset", 1));
    PutFile("theirs", RowFilesOfBranch("art/c.tileset", 2));
    // Both have the first layer and the first link. Each has eight layers and a link of its own.
    assert_string_equal(ShellOk("sort ours theirs | uniq -u | grep -c ."), "18\n");
}

static const char *FindingsOf(const level *Level) {
    findings Findings = CheckArt(Level, NULL);
    const char *All = "";
    ForEach(const finding, Finding, &Findings.List)
        All = Format("%s%s\n", All, Finding->Message);
    FreeFindings(&Findings);
    return All;
}

TEST(EachFaultOfArtIsOneFinding) {
    static const char *const Cases[][3] = {
        {"a.tileset", "b.tileset", "the tileset art/b.tileset is missing"},
        {"art/a.tileset", "levels/a.omm", "a.omm: it cannot be loaded: a.omm: not a tileset"},
        {"3h 6", "17 18", "Decor (2, 0): the tileset a has no tile 17 (and 1 more like it)"},
        {"3 0 4", "3 0 2:4", "Decor (3, 0): its tile is of tileset 2, which the level does not link"},
        {"TilePicture\n1 5", "TilePicture\n1 50", "Miner 1: the tileset a has no tile 50"},
        {"//GRID6", "//TILESET_SHEET_TILE_SIZE TileSize\n8 8\n//GRID6", "belongs in a .tileset file"},
        {"//GRID6", "//TILESET_RULES ID\n1\n//GRID6", "TILESET_RULES belongs in a .tileset file"},
        {"//GRID6", "//GRID60", "GRID60 has 1 cell that nothing shows"},
        {"5 \"pools\"", "5 \"pools\"\n//ART_LAYERS_GROUP ID Group\n5 4",
         "layer Pools: its Group is a layer of another kind"},
        {"7 Tiles 5 \"Blank\"", "7 Group 5 \"Loop\"\n//ART_LAYERS_GROUP ID Group\n7 7",
         "layer Loop: its Group is inside itself"},
        {"7 Tiles 5 \"Blank\"", "7 Image 5 \"Sky\"\n//ART_LAYERS_IMAGE ID Image\n7 \"sky.png\"",
         "layer Sky: the image sky.png is missing"},
        {"7 Tiles 5 \"Blank\"", "7 Grid 5 \"Odd\"\n//ART_LAYERS_GRID ID Grid\n7 \"odd\"",
         "layer Odd: the game has no grid called odd"},
        {"Tileset\n3 1", "Tileset\n3 1\n//ART_LAYERS_SOURCE ID Source\n3 3",
         "layer Walls: its source is not"},
        {"Tileset\n3 1", "Tileset\n3 1\n//ART_LAYERS_SOURCE ID Source\n3 5",
         "layer Walls: rule 1: 'Dirt' is not a value of Pools"},
    };
    assert_string_equal(FindingsOf(OpenMine(MINE_LEVEL)), "");
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        const char *Found = FindingsOf(OpenMine(Replace(MINE_LEVEL, Cases[Index][0], Cases[Index][1])));
        assert_contains(Found, Cases[Index][2]);
        assert_string_equal(strchr(Found, '\n'), "\n");
    }
}

static void PaintPastTheSheet(const game_context *Context) {
    TabulaSetTile(Context, Blank, 40, 40 + (s32)Calls++, 99);
}

TEST(TheProblemsPanelFollowsStrayTilesAndImages) {
    StartMine(PlayableMine(), MINE_LEVEL);
    InTool = PaintPastTheSheet;
    Do("key ctrl+m\nclick Mine/Dig\nclick Mine/Dig\nkey ctrl+z");
    Do("click \"Problems/Blank (40, 40): the tileset a has no tile 99\"");
    assert_int_equal(ShownDocument(&Editor->Board)->ActiveLayer, Blank);
    Do("key ctrl+z");
    assert_contains(Screen(), "No problems");
    ShellOk("rm art/a.png");
    Do("frames 60");
    assert_contains(Screen(), "a.tileset: the image a.png is missing");
    PutFile("art/a.png", Literal("no picture"));
    Do("frames 60");
    assert_lacks(Screen(), "is missing");
    assert_contains(Screen(), "1 problem");
}

#define PUZZLE_WITH_ART \
    CHUNKS "0 0 Light Light\n" ENTITIES \
           "0 0 1 1 Player 1\n//ART_LAYERS ID Type Order Name\n4 Tiles 1 \"Decor\"\n" LINK \
           "//TILES4 X Y... Tile\n0 0 3\n"

TEST(PackingTakesTheArtAndRefusesWhatLiesOutside) {
    PutFile("data/levels/a.omm", Literal(PUZZLE_WITH_ART));
    assert_contains(Shell("\"$T\" pack data one").Err, "the tileset art/a.tileset is missing");
    PutTestTileset("art/a.tileset", "");
    assert_contains(Shell("\"$T\" pack data two").Err, "art/a.tileset lies outside the data folder");
    assert_false(FileExists("two"));
    ShellOk("mv art data");
    assert_int_equal(Shell("\"$T\" pack data three").Status, 0);
    assert_same_bytes(GetFile("three/art/a.tileset"), GetFile("data/art/a.tileset"));
    ShellOk("rm data/art/a.png");
    assert_contains(Shell("\"$T\" check data/levels").Err, "a.tileset: the image a.png is missing");
    assert_contains(Shell("\"$T\" check data/art/a.tileset").Err, "the image a.png is missing");
}

typedef struct {
    u32 ID;
    mine_kind Type;
    v2 Pos;
    s32 Value;
} own_thing;

// The game uses the name for an enum, a struct, a table, and a member of its entities.
TEST(AReleasedGameKeepsAnyNameThatArtUses) {
    static const char *const Names[] = {
        "layers",         "layer",        "tiles",      "tile",        "rules",      "tilesets",
        "tileset",        "grid",         "cells",      "art",         "art_layers", "art_frame",
        "art_frame_size", "tileset_data", "layer_kind", "tile_frame",  "terrain",    "tiles7",
        "grid9",          "tile_picture", "in_layer",   "TilePicture", "InLayer",    "tabula_tile"};
    static const enum_entry Entries[] = {{.Name = "Some", .Value = 1}};
    for (u32 Index = 0; Index < 3 * ArrayCount(Names); Index++) {
        const char *Name = Names[Index / 3];
        u32 Use = Index % 3;
        buffer Upper = {0};
        AppendUpperSnake(&Upper, TextOf(Name));
        BufferString(&Upper);
        member_definition *Members = PushArray(TestArena(), member_definition, 4);
        memcpy(Members, Describe_mine_thing().Members, 3 * sizeof(*Members));
        Members[3] = (member_definition){Use == 2 ? Name : "s32", Use ? "Value" : Name,
                                         .Offset = offsetof(own_thing, Value)};
        enum_definition *Enums = PushArray(TestArena(), enum_definition, 2);
        Enums[0] = Describe_mine_kind();
        Enums[1] = (enum_definition){Use == 2 ? Name : "other", Entries, 1, 4};
        tabula_table_definition *Table = PushArray(TestArena(), tabula_table_definition, 1);
        *Table = (tabula_table_definition){Name, "row", .Struct = {sizeof(own_thing), Members + 3, 1}};
        game Game = {.Entity = {sizeof(own_thing), Members, 4},
                     .Enums = Enums,
                     .EnumCount = 2,
                     .Tables = Table,
                     .TableCount = Use == 1};
        const char *Own = Use == 0 ? Format("//%s ID %s\n1 3\n", Upper.Data, Name)
                          : Use == 1
                              ? Format("//%s ID\n1\n//%s_VALUE ID Value\n1 3\n", Upper.Data, Upper.Data)
                              : "//VALUE ID Value\n1 Some\n";
        FreeBuffer(&Upper);
        const char *Text = Format("//ENTITIES Pos Type ID\n0 0 Miner 1\n%s", Own);
        opened_level Opened = Open(SchemaOf(Game), TextOf(Text));
        assert_string_equal(Format("%s: %s", Name, Opened.Messages), Format("%s: ", Name));
        const level *Again = Open(SchemaOf(Game), Encode(Opened.Level, BinaryFormat())).Level;
        assert_string_equal(AsText(Again), AsText(Opened.Level));
        assert_string_equal(FindingsOf(Again), "");
        assert_int_equal(TabulaGetEntityPicture(Again, 1), 0);
        const own_thing *Row = Use == 1 ? TabulaFindRow(Again, Name, 1) : (const void *)FindEntity(Again, 1);
        assert_int_equal(Row->Value, Use == 2 ? 1 : 3);
    }
}

static const char *MistakeOf(game Game) {
    schema Schema;
    problem Problem = {""};
    BuildSchema(&Schema, &Game, &Problem);
    FreeSchema(&Schema);
    return Format("%s", Problem.Text);
}

TEST(MistakesInGridsAndTileDataAreNamed) {
    static const member_definition Bad = {"flot", "Damage", .Offset = 0},
                                   Link = {"entity_ref", "Owner", .Offset = 0};
    static const struct {
        const char *Name, *Type, *Mistake;
    } Cases[] = {{"pools2", NULL, "the grid 'pools2': its Name"},
                 {NULL, NULL, "its Name"},
                 {"tiles", NULL, "taken"},
                 {"chunks", NULL, "its Name"},
                 {"pools", "Kind", "Kind"},
                 {"pools", "Note", "Note"}};
    game Game = DescribeMine();
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        Game.Grids =
            &(tabula_grid_definition){Cases[Index].Name, Describe_mine_pool(), Cases[Index].Type, NULL};
        assert_contains(MistakeOf(Game), Cases[Index].Mistake);
    }
    Game = DescribeMine();
    Game.TileData = (struct_definition){4, &Bad, 1, "tile_data"};
    assert_contains(MistakeOf(Game), "tile_data member Damage");
    Game.TileData.Members = &Link;
    assert_contains(MistakeOf(Game), "tile_data member Owner: a tileset is shared between levels");
}
