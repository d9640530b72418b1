// Tile art on real pixels: images, layers from near and from afar, and `render --art`.
#include "host/sdl/renderer.h"
#include "scene/art_patches.h"
#include "support/art.h"
#include "support/driver.h"
#include "support/dungeon.h"
#include "support/programs.h"

#define SIDE 64
#define GROUND ((color){1, 2, 3, 255})
#define LINK \
    "//ART_FRAME_CELL_PIXELS CellPixels\n8\n//ART_TILESETS ArtTilesets.ID\n1\n" \
    "//ART_TILESETS_FILE ArtTilesets.ID File\n1 \"a.tileset\"\n"

static history History;
static level_writer Writer;
static painter Painter;
static view_options Options;
static scene Scene;
static renderer Renderer;
static SDL_Surface *Shot;

static void FreeArtTest(void) {
    FreeHistory(&History);
    FreeWriter(&Writer);
    FreeScene(&Scene);
    FreePainter(&Painter);
    FreeRenderer(&Renderer);
    SDL_FreeSurface(Shot);
    Painter = (painter){0};
}

static void UseLevel(level *Level) {
    AtTestEnd(FreeArtTest);
    Shot = SDL_CreateRGBSurfaceWithFormat(0, SIDE, SIDE, 32, SDL_PIXELFORMAT_RGB888);
    Renderer = (renderer){SDL_CreateSoftwareRenderer(Shot), .Target = Shot};
    assert_non_null(Level);
    Writer = (level_writer){.Level = Level, .History = &History, .Random = 1};
    SetBuffer(&Level->Folder, TextOf(InSandbox("")));
    Scene =
        (scene){&Painter, PushBytes(TestArena(), Level->Schema->State.Size), &Options, .MustFinish = true};
}

static u32 NewLayer(layer_kind Kind, u32 Above) {
    return AddLayer(&Writer, Kind, Literal("A"), Above);
}

// Returns a tile layer in a level whose cells are 8 pixels.
static u32 BeginArtTest(const char *MoreOfTileset, const char *Level) {
    PutTestTileset("a.tileset", MoreOfTileset);
    UseLevel(OpenCleanly(Format(LINK "%s", Level)));
    return NewLayer(Layer_Tiles, 0);
}

// Layer 0 stands for the level's frame. As in a file, the value may be out of its member's range.
static void Set(u32 Layer, const char *Member, const char *Value) {
    table_id Table = ArtTable(Writer.Level->Schema, Layer ? Art_Layers : Art_Frame);
    if (!RecordValue(&Writer, Table, Layer, TextOf(Member), TextOf(Value)))
        fail_msg("%s", Writer.Problem.Text);
}

static void Put(u32 Layer, s32 X, s32 Y, tabula_tile Tile) {
    table_id Table;
    assert_true(RequireCells(&Writer, Layer, &Table));
    assert_true(PutTiles(&Writer, Table, BatchOfKey(KeyOfCell((cell){X, Y})), Tile));
}

// The art's pixel (X, Y) is at the top left.
static void DrawAt(r32 CellSize, r64 X, r64 Y) {
    BeginPainting(&Painter, (v2){SIDE, SIDE});
    PaintScene(&Scene, Writer.Level,
               (board_view){{CellSize * (0.5 - X / 8), CellSize * (0.5 - Y / 8)}, CellSize});
    picture Picture = FinishPainting(&Painter, GROUND);
    assert_true(RenderPicture(&Renderer, &Picture));
}

static void Draw(void) {
    DrawAt(8, 0, 0);
}

static u32 Rgb(color Color) {
    return (u32)Color.R << 16 | (u32)Color.G << 8 | Color.B;
}

static u32 At(s32 X, s32 Y) {
    return ((const u32 *)Shot->pixels)[Y * SIDE + X] & 0xFFFFFF;
}

static u64 HashShot(void) {
    u64 Hash = 0;
    for (s32 Index = 0; Index < SIDE * SIDE; Index++)
        Hash = MixBits(Hash + At(Index % SIDE, Index / SIDE));
    return Hash;
}

#define assert_tile(X, Y, Number) assert_int_equal(At(X, Y), Rgb(ColorOfTestTile(Number)))
#define assert_mark(X, Y) assert_int_equal(At(X, Y), Rgb(TEST_TILE_MARK))
#define assert_ground(X, Y) assert_int_equal(At(X, Y), Rgb(GROUND))

static void CheckFlips(void) {
    static const cell Marks[8] = {{1, 0}, {0, 1}, {1, 7}, {0, 6}, {6, 0}, {7, 1}, {6, 7}, {7, 6}};
    for (s32 Index = 0; Index < SIDE * 8; Index++) {
        s32 X = Index % SIDE, Y = Index / SIDE;
        b32 IsMark = CellsMatch(Marks[X / 8], (cell){X % 8, Y});
        assert_int_equal(At(X, Y), Rgb(IsMark ? TEST_TILE_MARK : ColorOfTestTile(6)));
    }
}

TEST(AllEightFlipsAreDrawnTileByTileAndInPatches) {
    u32 Layer = BeginArtTest("", ENTITIES);
    for (u32 Flips = 0; Flips < 8; Flips++)
        Put(Layer, (s32)Flips, 0, 6 | Flips << 29);
    Draw();
    CheckFlips();
    assert_int_equal(Painter.Batches.Count, 1);

    patch_mixer *Mixer = PushArray(TestArena(), patch_mixer, 1);
    color *Texels = PushArray(TestArena(), color, PIXEL_PATCH_SIZE * PIXEL_PATCH_SIZE);
    patch_part Part = {{0, 0}, 1, {{0, 0}, {SIDE - 1, 7}}};
    BeginListing(&Mixer->Lister, Writer.Level, 0);
    ClearPatchPart(Mixer, Part);
    MixLayer(Mixer, Part, &Scene.Scratch->Shown.Items[1], (cell_range){{0, 0}, {7, 0}});
    StorePatchPart(Mixer, Part, Texels);
    FreeMixer(Mixer);
    for (s32 Index = 0; Index < SIDE * 8; Index++)
        assert_int_equal(Rgb(Texels[Index / SIDE * PIXEL_PATCH_SIZE + Index % SIDE]),
                         At(Index % SIDE, Index / SIDE));
}

TEST(NoZoomOrOffsetLeavesASeam) {
    PutSeamLevel(40);
    UseLevel(OpenCleanly(GetFile("seams.omm").Data));
    Set(3, "Offset", "0.3 -0.5");
    for (u32 Step = 0; Step < 24; Step++) {
        DrawAt(2 * powf(1.23F, (r32)Step), 3 + Step * 1.37, 5 + Step * 0.71);
        for (s32 Index = 0; Index < SIDE * SIDE; Index++)
            if (At(Index % SIDE, Index / SIDE) >> 16 ||
                (At(Index % SIDE, Index / SIDE) & 0xFF) < SEAM_FLOOR.B)
                fail_msg("step %u has a seam at (%d, %d)", Step, Index % SIDE, Index / SIDE);
    }
}

TEST(LargeTilesMeetTheirCellAtThePivotAndOverlapInTheLevelsOrder) {
    u32 Layer = BeginArtTest("//TILESET_SHEET_OFFSET Offset\n1 2\n", ENTITIES);
    Set(Layer, "CellSize", "4 4");
    for (s32 Index = 0; Index < 4; Index++)
        Put(Layer, 2 + Index % 2, 2 + Index / 2, (u32)Index + 1);
    Put(Layer, -1, 16, 9); // Its cell is out of view.
    static const char *const Orders[] = {"LeftUp", "RightUp", "LeftDown", "RightDown"};
    for (u32 Index = 0; Index < 4; Index++) {
        Set(0, "TileOrder", Orders[Index]);
        Draw();
        assert_tile(16, 13, Index + 1);
    }
    assert_mark(10, 6);
    assert_tile(2, 63, 9);
    Set(Layer, "TilePivot", "1 0");
    Draw();
    assert_mark(6, 10);
}

#define PICTURED ENTITIES "0 0 1 1 Block 1\n0 0 1 1 Block 2\n//TILE_PICTURE ID TilePicture\n1 5\n2 6\n"

TEST(LayersAndEntitiesAreDrawnInOneOrder) {
    const u32 Top = 4;
    u32 Back =
        BeginArtTest("", PICTURED "//IN_LAYER ID InLayer\n1 4\n//ART_LAYERS Type ArtLayers.ID\nEntities 4\n");
    Set(Top, "Order", "2000");
    Put(Back, 0, 0, 1);
    Draw();
    assert_tile(4, 4, 5);
    assert_int_equal(LastItem(&Scene.Entities)->Value, 1);
    Set(Top, "IsHidden", "1");
    Draw();
    assert_tile(4, 4, 6);
    u32 Front = NewLayer(Layer_Tiles, Top);
    Put(Front, 0, 0, 2);
    Set(Front, "IsEditorOnly", "1");
    Draw();
    assert_tile(4, 4, 2);
    Scene.IsPlaying = true;
    Draw();
    assert_tile(4, 4, 6);
    Scene.ActiveLayer = Back;
    Scene.HidesOthers = true;
    Draw();
    assert_tile(4, 4, 1);
}

TEST(TintOpacityAndDimmingMultiply) {
    u32 Layer = BeginArtTest("", ENTITIES), Group = NewLayer(Layer_Group, 0);
    Put(Layer, 0, 0, 1);
    Set(0, "Background", "#000000");
    Set(0, "Size", "16 16");
    Set(Layer, "Group", Format("%u", Group));
    Set(Layer, "Tint", "#ff8000");
    Set(Group, "Opacity", "0.5");
    Scene.DimsOthers = true;
    Scene.ActiveLayer = Group;
    Draw();
    assert_int_equal(At(1, 0), 0x804000);
    assert_int_equal(At(15, 15), 0);
    assert_ground(16, 15);
    Scene.ActiveLayer = LayerID_Entities;
    Draw();
    assert_int_equal(At(1, 0), 0x2C1600);
}

TEST(ParallaxIsMeasuredFromItsOriginAndToolsGetTheSameView) {
    u32 ID = BeginArtTest("", ENTITIES);
    layer Layer;
    Put(ID, 4, 4, 1);
    Set(ID, "Parallax", "0.5 0");
    Set(0, "ParallaxOrigin", "32 32");
    Draw();
    assert_mark(33, 32);
    DrawAt(8, 16, 16);
    assert_mark(25, 32);
    FindLayer(Writer.Level, ID, &Layer);
    board_view View = ViewOfLayer(&Scene, Writer.Level, &Layer, (board_view){{-12, -12}, 8});
    assert_true(CellsMatch(LayerCellAt(&Layer, ScreenToBoard(View, (v2){24, 32})), (cell){4, 4}));
    Set(ID, "ScalesWithParallax", "1");
    DrawAt(16, 16, 16);
    assert_mark(33, 32);
    assert_ground(40, 33);
    Scene.IgnoresParallax = true;
    DrawAt(8, 16, 16);
    assert_mark(17, 16);
}

TEST(AnImageLayerShowsItsPartScaledAndRepeated) {
    u32 Layer = NewLayer(Layer_Image, BeginArtTest("", ENTITIES));
    Set(Layer, "Image", "\"a.png\"");
    Set(Layer, "ImagePart", "8 0 16 8");
    Set(Layer, "ImageScale", "1 2");
    Set(Layer, "Offset", "20 4");
    Set(Layer, "ColorKey", "#ffffff");
    Set(Layer, "RepeatsX", "1");
    Draw();
    assert_tile(4, 19, 2);
    assert_tile(3, 19, 3);
    assert_ground(4, 20);
    assert_ground(21, 5);
    Set(Layer, "ImageScale", "0.00001 2");
    Draw();
    assert_int_equal(Painter.Vertices.Count, 4);
}

TEST(AGridHasItsValuesColoursAndAPreviewReplacesTiles) {
    u32 Layer = BeginArtTest(
        "", ENTITIES "//ART_LAYERS Type ArtLayers.ID\nGrid 9\n//GRID9 Grid9.X Grid9.Y... Value\n5 0 1 2\n");
    Set(9, "Values", "{ Number: 2 Color: #102030 }");
    Put(Layer, 0, 0, 1);
    key_map Preview = {0};
    SetMapped(&Preview, KeyOfCell((cell){0, 0}), TABULA_TILE_FLIP_X);
    SetMapped(&Preview, KeyOfCell((cell){1, 0}), 7);
    Scene.ActiveLayer = Layer;
    Scene.PreviewTiles = &Preview;
    Draw();
    FreeMap(&Preview);
    assert_int_equal(At(44, 12), 0x102030);
    assert_int_not_equal(At(44, 4), Rgb(GROUND));
    assert_ground(4, 4);
    assert_tile(12, 4, 7);
}

TEST(APictureHasItsEntitysSizeAndAngleInAGameOfPixels) {
    PutTestTileset("a.tileset", "");
    const schema *Schema = SchemaOf(DescribeDungeon());
    point Unit = {Schema->Tables[Table_Entities].Units.CellSize[0],
                  Schema->Tables[Table_Entities].Units.CellSize[1]};
    UseLevel(Open(Schema, TextOf(Format(LINK ENTITIES "0 0 %g %g Goblin 1\n//FACING ID facing\n1 90\n"
                                                      "//TILE_PICTURE ID TilePicture\n1 5\n",
                                        4 * Unit.X, 2 * Unit.Y)))
                 .Level);
    const u8 *Goblin = FindRow(Writer.Level, Table_Entities, 1);
    v2 Center = ScaleV2(AddV2(PosOf(Writer.Level, Goblin), (v2){0.5F, 0.5F}), 8);
    DrawAt(8, Center.X - 32, Center.Y - 32);
    assert_tile(24, 47, 5);
    assert_mark(39, 20);
    assert_ground(23, 32);
    assert_ground(32, 48);
    assert_in_range(BlendRow(&Scene, Writer.Level, Table_Entities, 1, Goblin).R, ColorOfTestTile(5).R,
                    ColorOfTestTile(5).R + 4);
}

TEST(APictureFadesWithAnOpacityThatIsOneByDefault) {
    static const enum_entry Types[] = {{.Name = "Thing"}};
    static const enum_definition Enum = {"kind", Types, 1, sizeof(u32)};
    static const member_definition Members[2][4] = {
        {{.Type = "kind", .Name = "Type"},
         {"v2", "Pos", .Offset = 4},
         {"r32", "Opacity", 12, .Default = "1"}},
        {{.Type = "kind", .Name = "Type"}, {"v2", "Pos", .Offset = 4}, {"r32", "Opacity", .Offset = 12}}};
    PutTestTileset("a.tileset", "");
    for (u32 Case = 0; Case < 3; Case++) { // The last has no such member, and lacks the type too.
        game Game = {.Entity = {16, Members[Case % 2], .MemberCount = Case < 2 ? 3 : 2},
                     .Enums = &Enum,
                     .EnumCount = 1};
        const char *Text = Format(LINK "//ENTITIES Pos Type ID\n0 0 %s 1\n//OPACITY ID Opacity\n1 0.5\n"
                                       "//TILE_PICTURE ID TilePicture\n1 5\n",
                                  Case < 2 ? "Thing" : "Other");
        if (Case)
            FreeArtTest();
        UseLevel(Open(SchemaOf(Game), TextOf(Text)).Level);
        Draw();
        u32 Red = Case == 1 ? ColorOfTestTile(5).R : (ColorOfTestTile(5).R + GROUND.R) / 2;
        assert_in_range(At(4, 4) >> 16, Red - 2, Red + 2);
    }
}

#define ANIMATED \
    "//TILESET_TILES TilesetTiles.ID\n1\n//TILESET_TILES_FRAMES TilesetTiles.ID Frames\n" \
    "1 { Tile: 2 Milliseconds: 300 } { Tile: 3 Milliseconds: 200 }\n"

TEST(AnAnimatedTileAsksForAFrameOnlyWhenItIsInViewAndDue) {
    Put(BeginArtTest(ANIMATED, ENTITIES), 0, 0, 1);
    for (u32 Frame = 0; Frame < 6; Frame++) {
        Draw();
        assert_tile(4, 4, 2 + Frame % 2);
        assert_int_equal(lround((Painter.NextChange - Painter.Now) * 1000), Frame % 2 ? 200 : 300);
        Painter.Now = Painter.NextChange;
    }
    DrawAt(8, 8, 0);
    assert_true(Painter.NextChange == 0);
}

static void Repoll(void) {
    assert_true(ReloadChangedArtImages());
    Draw();
}

TEST(AnImageIsFollowedAsItChangesGoesAndAppearsElsewhere) {
    Put(BeginArtTest("", ENTITIES), 0, 0, 1);
    PutTestTileset("art/a.tileset", "");
    SetBuffer(&Writer.Level->Folder, TextOf(InSandbox("art/")));
    ShellOk("rm a.png");
    Draw();
    assert_false(ReloadChangedArtImages());
    PutFile("art/a.png", Literal("\x89PNG half"));
    Repoll();
    assert_tile(4, 4, 1);
    ShellOk("rm art/a.png");
    Repoll();
    assert_int_equal(Scene.Scratch->MissingTile, 1);
    assert_true(At(4, 4) >> 16 > 100);
    assert_false(TakeImageProblem(&(problem){""}));
    PutImage("a.png", 1, 1, &(color){9, 8, 7, 255});
    Repoll();
    assert_int_equal(At(0, 7), 0x090807);
}

TEST(AnImagePastTheLimitsIsRefusedByItsHeader) {
    static const struct {
        const char *Bytes;
        size_t Size;
        const char *Problem;
    } Cases[] = {
        {"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\x40\x01\0\0\0\x01", 24, "16385 by 1 pixels"},
        {"GIF89a\x01\x20\x00\x20", 10, "8193 by 8192 pixels"},
        {"BM............\x28\0\0\0\x02\0\0\0\0\0\xFF\xFF", 26, "2 by 65536 pixels"},
        {"\xFF\xD8\xFF\xE0\0\x03.\xFF\xC2\0\x11\x08\xFF\xFF\0\x05", 16, "5 by 65535 pixels"},
        {"\xFF\xD8\xFF\xE0\0\x01", 6, "not a PNG, JPEG, GIF or BMP"},
        {"<svg/>", 6, "not a PNG, JPEG, GIF or BMP"},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        const char *Path = PutFile(Format("%u.png", Index), (text){Cases[Index].Bytes, Cases[Index].Size});
        assert_contains(LoadArtImage(Path, (color){0})->Problem, Cases[Index].Problem);
    }
    const char *Path = PutTestSheet("keyed.png");
    u32 First = LoadArtImage(Path, (color){0})->Top;
    for (u32 Key = 0; Key < 256; Key++)
        assert_int_equal(LoadArtImage(Path, (color){(u8)Key, 255, 255, 255})->Pixels[1].A,
                         Key == 255 ? 0 : 255);
    assert_int_equal(LoadArtImage(Path, (color){0})->Top, First);
}

TEST(ACollectionOfHundredsOfImagesIsOneDrawCallAndIsPolledInTurns) {
    enum { Count = 400 };
    buffer Tiles = {0}, Images = {0};
    PutImage("0.bmp", 1, 1, &(color){0, 0, 0, 255});
    text Bitmap = GetFile("0.bmp");
    for (u32 Number = 1; Number <= Count; Number++) {
        ((char *)Bitmap.Data)[Bitmap.Size - 4] = (char)Number; // Its blue.
        PutFile(Format("%u.bmp", Number), Bitmap);
        AppendFormat(&Tiles, "%u\n", Number);
        AppendFormat(&Images, "%u \"%u.bmp\"\n", Number, Number);
    }
    const char *Rows =
        Format("//TILESET_TILES TilesetTiles.ID\n%s//TILESET_TILES_IMAGE TilesetTiles.ID Image\n%s",
               Tiles.Data, Images.Data);
    FreeBuffers(&Tiles, &Images);
    u32 Layer = BeginArtTest(Rows, ENTITIES);
    Set(Layer, "CellSize", "1 1");
    for (s32 Index = 0; Index < Count; Index++)
        Put(Layer, Index % 20, Index / 20, (u32)Index + 1);
    Draw();
    assert_int_equal(Painter.Batches.Count, 1);
    for (s32 Index = 0; Index < Count; Index++)
        assert_int_equal(At(Index % 20, Index / 20), (Index + 1) & 0xFF);
    ShellOk("rm *.bmp");
    u32 Polls = 0;
    while (ReloadChangedArtImages())
        Polls++;
    assert_in_range(Polls, 4, Count / 4);
}

#define RULED \
    "//TILESET_GROUPS TilesetGroups.ID\n1\n//TILESET_RULES TilesetRules.ID\n1\n" \
    "//TILESET_RULES_GROUP TilesetRules.ID Group\n1 1\n" \
    "//TILESET_RULES_PATTERN TilesetRules.ID Pattern\n1 \"Light . .\"\n" \
    "//TILESET_RULES_OUTSIDE TilesetRules.ID Outside\n1 \"!*\"\n" \
    "//TILESET_RULES_CHOICES TilesetRules.ID Choices\n1 { Tiles: 9 }\n"

static void CheckPatchesAreFresh(r32 CellSize) {
    DrawAt(CellSize, -64, -64);
    u64 Followed = HashShot();
    attachment **Patches = &Writer.Level->Attached[Attached_ArtPatches];
    (*Patches)->Free(*Patches);
    *Patches = NULL;
    DrawAt(CellSize, -64, -64);
    assert_int_equal(HashShot(), Followed);
}

static void SetChunk(cell Cell, b32 Exists) {
    assert_true((Exists ? AddMissingRows : EraseBatch)(&Writer, Table_Chunks, BatchOfKey(KeyOfCell(Cell))));
    if (Exists)
        assert_true(RecordValue(&Writer, Table_Chunks, KeyOfCell(Cell), Literal("Type"), Literal("Light")));
}

TEST(PatchesFollowEditsOfTilesAndOfWhatRulesRead) {
    u32 Tiles = BeginArtTest(RULED, CHUNKS "0 0 Light Light\n" ENTITIES),
        Rules = NewLayer(Layer_Rules, Tiles);
    Set(Rules, "Tileset", "1");
    Set(Tiles, "CellSize", "6 5");
    Set(Tiles, "Offset", "3 -2");
    assert_true(RequireLayerRow(&Writer, LayerID_Chunks));
    Set(LayerID_Chunks, "IsHidden", "1");
    DrawAt(4, 0, 0);
    assert_tile(6, 2, 9);
    u64 Random = 1;
    for (r32 CellSize = 4; CellSize > 0.2F; CellSize /= 3) {
        DrawAt(CellSize, -64, -64);
        for (u32 Round = 0; Round < 24; Round++) {
            u64 Bits = NextRandom(&Random);
            cell Cell = {(s32)(Bits & 7) - 4, (s32)(Bits >> 8 & 7) - 4};
            Put(Tiles, Cell.X, Cell.Y, (u32)(Bits >> 16) % 5);
            SetChunk((cell){Cell.Y, Cell.X}, Bits >> 32 & 1);
            if (Round % 3 == 0)
                CheckPatchesAreFresh(CellSize);
        }
    }
    DrawAt(4, -64, -64);
    u64 Before = HashShot();
    PutTestTileset("a.tileset", Replace(RULED, "Tiles: 9", "Tiles: 16"));
    assert_true(ReloadChangedTilesets(Writer.Level->Schema));
    CheckPatchesAreFresh(4);
    assert_int_not_equal(HashShot(), Before);
}

TEST(ALargeLevelIsAFewQuadsFromAfarAndAnotherScaleStandsInWhileTheyAreBuilt) {
    u32 Layer = BeginArtTest("", ENTITIES);
    table_id Table;
    assert_true(RequireCells(&Writer, Layer, &Table));
    for (s32 Index = 0; Index < 256 * 4; Index++)
        assert_true(PutTiles(&Writer, Table,
                             (key_batch){KeyOfCell((cell){Index / 4, Index % 4 * 64}), UINT64_MAX}, 7));
    DrawAt(0.25F, 0, 0);
    assert_int_equal(Painter.Vertices.Count, 4);
    u64 Far = HashShot();
    assert_in_range(At(30, 30) >> 16, ColorOfTestTile(7).R, ColorOfTestTile(7).R + 4);

    BeginPainting(&Painter, (v2){SIDE, SIDE});
    layer_walk Walk = BeginLayers(&Scene, Writer.Level, (board_view){{1, 1}, 2});
    for (Walk.WorkLeft = 0; PaintUpToRows(&Walk);) {
    }
    assert_true(Painter.NextChange > 0);
    assert_int_equal(Painter.Vertices.Count, 4);
    DrawAt(1, 0, 0);
    assert_int_equal(HashShot(), Far);
    assert_true(Painter.NextChange == 0);
}

// The sanitizers check that no conversion overflows.
TEST(ExtremeValuesDrawABoundedNumberOfQuads) {
    static const char *const Members[] = {"Offset", "Parallax", "TilePivot", "ImageScale"};
    static const char *const Values[] = {"1e38 -1e38", "1e-38 0", "-0.5 1000000000", "0.5 0.5"};
    u32 Tiles = BeginArtTest(RULED, CHUNKS "0 0 Light Light\n16000000 -16000000 Light Light\n" PICTURED);
    u32 Layers[] = {Tiles, NewLayer(Layer_Image, Tiles), NewLayer(Layer_Rules, Tiles), LayerID_Entities};
    assert_true(RequireLayerRow(&Writer, LayerID_Entities));
    Put(Tiles, 0, 0, 1);
    Put(Tiles, -MAX_COORDINATE, MAX_COORDINATE, UINT32_MAX);
    Set(Layers[1], "Image", "\"a.png\"");
    Set(Layers[1], "RepeatsX", "1");
    Set(Layers[1], "RepeatsY", "1");
    Set(Layers[2], "Tileset", "1");
    Scene.IsPlaying = true;
    u64 Random = 1;
    for (u32 Round = 0; Round < 120; Round++) {
        u64 Bits = NextRandom(&Random);
        Set(Layers[Bits & 3], Members[Bits >> 2 & 3], Values[Bits >> 4 & 3]);
        Set(Layers[Bits & 3], "ScalesWithParallax", Bits >> 6 & 1 ? "1" : "0");
        Set(Tiles, "CellSize", Bits >> 7 & 1 ? "1 2000000000" : "-5 1");
        DrawAt(ldexpf(512, -(int)((Bits >> 8) % 30)), Bits >> 20 & 1 ? -8.0 * MAX_COORDINATE : 0, 0);
        assert_in_range(Painter.Vertices.Count, 0, 4 * SIDE * SIDE + 1000);
    }
}

TEST(TheOverviewHasArtBetweenTheChunksAndTheEntities) {
    u32 Layer = BeginArtTest("", CHUNKS "0 0 Light Light\n1 0 Light Light\n2 0 Light Light\n" PICTURED);
    Put(Layer, 0, 0, 1);
    Put(Layer, 1, 0, 1);
    overview Overview = {0};
    BeginPainting(&Painter, (v2){SIDE, SIDE});
    PaintOverview(&Overview, &Scene, (overview_subject){Writer.Level, .Bounds = {{0, 0}, {2, 0}}},
                  (board_view){{4, 4}, 8});
    picture Picture = FinishPainting(&Painter, GROUND);
    FreeOverview(&Overview);
    assert_true(RenderPicture(&Renderer, &Picture));
    assert_in_range(At(4, 4) >> 16, ColorOfTestTile(6).R, ColorOfTestTile(6).R + 4);
    assert_tile(12, 4, 1);
    assert_int_not_equal(At(20, 4), Rgb(GROUND));
}

TEST(TheEditorAnimatesTilesAndItsGridFollowsTheActiveLayer) {
    u32 Layer = BeginArtTest(ANIMATED, ENTITIES);
    Put(Layer, 0, 0, 1);
    Set(Layer, "CellSize", "12 12");
    Set(Layer, "Parallax", "0.5 0.5");
    board *Board =
        &StartEditorAt(DescribeGame(), PutFile("a.omm", TextOf(AsText(Writer.Level))), 800, 600)->Board;
    Do("frames 1");
    assert_true(CountPixels(ColorOfTestTile(2)) > 0);
    assert_float_equal(TheApp()->Output.NextFrameAt, 0.3, 0.001);
    Do("frames 18");
    assert_true(CountPixels(ColorOfTestTile(3)) > 0);
    const rect Area = {300, 100, 200, 400};
    u64 Before = HashPixels(Area);
    Do("click View\nclick Parallax");
    assert_true(Board->Scene.IgnoresParallax);
    u64 Still = HashPixels(Area);
    assert_int_not_equal(Still, Before);
    OpenDocument(Board)->ActiveLayer = Layer;
    Do("frames 1");
    assert_int_not_equal(HashPixels(Area), Still);
}

static outcome RenderArt(void) {
    PutFile("a.omm", TextOf(AsText(Writer.Level)));
    outcome Outcome = Shell("rm -f a.out.png; \"$T\" render a.omm a.out.png --art");
    FreeRenderer(&Renderer);
    SDL_FreeSurface(Shot);
    Shot = FileExists("a.out.png") ? DecodeImage(GetFile("a.out.png"), "a.png") : NULL;
    return Outcome;
}

TEST(RenderArtDrawsOnlyTheArtOnClearGround) {
    u32 Layer = BeginArtTest(ANIMATED, CHUNKS "1 0 Light Light\n" PICTURED);
    assert_contains(RenderArt().Err, "no visible tile, rule or image layer with anything in it");
    Put(Layer, -1, 0, 1);
    Put(Layer, 2, 1, 4);
    Set(Layer, "Opacity", "0.5");
    Set(Layer, "Parallax", "0 0");
    Set(0, "Background", "#ff0000");
    assert_int_equal(RenderArt().Status, 0);
    assert_int_equal(Shot->w * 100 + Shot->h, 3216);
    const color *Pixels = Shot->pixels;
    assert_int_equal(Rgb(Pixels[0]), Rgb(ColorOfTestTile(2)));
    assert_int_equal(Pixels[0].A, 128);
    assert_int_equal(Pixels[4 * 32 + 12].A + Pixels[4 * 32 + 20].A, 0);

    Set(0, "Size", "32769 5");
    assert_contains(RenderArt().Err, "32769 by 5 pixels");
    assert_null(Shot);
    Set(0, "Size", "21 13");
    ShellOk("rm a.png");
    outcome Missing = RenderArt();
    assert_int_equal(Missing.Status, 1);
    assert_contains(Missing.Err, "a.png: cannot load this image");
    assert_int_equal(Shot->w * 100 + Shot->h, 2113);
}
