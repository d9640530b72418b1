// The game's screen on real pixels, in a playtest and when shipped: camera, resolution, images and text.
#include "editor/entry.h"
#include "host/script/script.h"
#include "host/sdl/devices.h"
#include "player/player.h"
#include "support/art.h"
#include "support/driver.h"

#define WIDTH 64
#define HEIGHT 40
#define SKY 0x102030U
#define WHITE 0xFFFFFFU
#define RED 0xFF0000U
#define GREEN 0x00FF00U

// A game in pixels, whose entities stand on their feet.
typedef struct {
    u32 ID;
    u8 Type;
    v2 Pos, Dim;
} walker;

static struct {
    v2 Speed;
    b32 SetsCamera;
    tabula_camera Read;    // By the latest tick.
    v2 ScreenPointer;      // Likewise.
    game_context Context;  // Of the latest DrawScreen.
    void (*Hud)(canvas *); // What DrawScreen does.
    tabula_image Image;
    tabula_text_style Style;
    const char *Text;
    v2 At, Size;
} Trial;

static play_outcome Walk(const play_context *Play) {
    walker *Hero = (walker *)PlayChangeEntity(Play, 1);
    Hero->Pos = AddV2(Hero->Pos, Trial.Speed);
    if (Trial.SetsCamera)
        TabulaPlaySetCamera(Play, (tabula_camera){.Center = Hero->Pos});
    Trial.Read = TabulaPlayGetCamera(Play);
    Trial.ScreenPointer = Play->Input.ScreenPointer;
    return Play_Going;
}

static void DrawWalker(const game_context *Context, const tabula_entity *Entity) {
    const walker *Walker = (const walker *)Entity;
    DrawBox(Context->Canvas, (v2){0, 0}, Walker->Dim,
            (shape_style){.Fill = Walker->ID == 1 ? (color)RGB_COLOR(RED) : (color)RGB_COLOR(GREEN)});
}

static void DrawTrialHud(const game_context *Context) {
    Trial.Context = *Context;
    if (Trial.Hud)
        Trial.Hud(Context->Canvas);
}

static game WalkerGame(u32 Width, u32 Height) {
    static const tabula_enum_entry Kinds[] = {{.Name = "Hero", .Value = 1}, {.Name = "Rock", .Value = 2}};
    static const tabula_enum_definition Enums[] = {{"kind", Kinds, ArrayCount(Kinds), 1}};
    static const tabula_member_definition Members[] = {
        TABULA_MEMBER_OF(walker, ID), TABULA_MEMBER_AS(walker, Type, "kind"),
        TABULA_MEMBER_AS(walker, Pos, "v2"), TABULA_MEMBER_AS(walker, Dim, "v2")};
    return (game){.FirstLevel = "a.omm",
                  .Entity = TABULA_STRUCT(walker, Members),
                  .Enums = Enums,
                  .EnumCount = 1,
                  .Roles = {.CellSize = 12, .Pivot = {0.5F, 1}},
                  .Avatar = "Hero",
                  .Tick = Walk,
                  .DrawEntity = DrawWalker,
                  .DrawScreen = DrawTrialHud,
                  .Screen = {Width, Height, RGB_COLOR(SKY), .HiddenOverlay = TabulaOverlay_All,
                             .DrawsInPositionUnits = true}};
}

#define WALKERS ENTITIES "100 100 5 7 Hero 1\n114 102 12 12 Rock 2\n"

static app Shipped, *Running;
static platform_api Api;
static const platform_api *RealApi;
static buffer Printed;
static SDL_Surface *Shot;
static renderer Renderer; // Draws on Shot. It is kept from one picture to the next, as a window's is.
static b32 LacksSystemFonts;
static void (*WhileFindingFont)(void);

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
b32 __real_OsFindFont(b32 IsBold, u32 Character, buffer *Path);
b32 __wrap_OsFindFont(b32 IsBold, u32 Character, buffer *Path);
b32 __wrap_OsFindFont(b32 IsBold, u32 Character, buffer *Path) {
    if (WhileFindingFont)
        WhileFindingFont();
    return !LacksSystemFonts && __real_OsFindFont(IsBold, Character, Path);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)

static const char *FolderInSandbox(known_folder Folder) {
    return Format("%s/", InSandbox(Folder == Folder_Data ? "data" : "user"));
}

static void KeepPrinted(text Text) {
    AppendText(&Printed, Text);
}

static void StopShipped(void) {
    if (!Shipped.Loader.Code.Module)
        return;
    StopApp(&Shipped);
    DisconnectPlayer();
    Shipped = (app){0};
}

static void DropShot(void) {
    FreeRenderer(&Renderer);
    SDL_FreeSurface(Shot);
    Shot = NULL;
}

// The host remembers files by their names in the data folder, and each test has another.
static void EndTrial(void) {
    StopShipped();
    FreeGameFonts();
    FreeArtImages();
    FreeImages();
    FreeAtlas();
    if (LacksSystemFonts)
        CloseFonts();
    UsePlatform(RealApi);
    FreeBuffer(&Printed);
    DropShot();
    LacksSystemFonts = false;
    memset(&Trial, 0, sizeof(Trial));
}

static void BeginTrial(const char *Level) {
    RealApi = Platform();
    Api = *RealApi;
    Api.Files.KnownFolder = FolderInSandbox;
    Api.PrintError = KeepPrinted;
    UsePlatform(&Api);
    AtTestEnd(EndTrial);
    PutFile("data/a.omm", TextOf(Level));
    PutTestSheet("data/sheet.bmp");
}

// Runs script lines, and then takes the picture that PixelAt reads.
static void Look(const char *Script) {
    problem Problem;
    buffer Output = {0};
    for (text Lines = TextOf(Script); Lines.Size;)
        if (!RunScriptLine(Running, TakeUntil(&Lines, '\n'), &Output, &Problem))
            fail_msg("%s", Problem.Text);
    FreeBuffer(&Output);
    if (!Shot || Shot->w != (int)Running->Size.X || Shot->h != (int)Running->Size.Y) {
        DropShot();
        Shot = SDL_CreateRGBSurfaceWithFormat(0, (int)Running->Size.X, (int)Running->Size.Y, 32,
                                              SDL_PIXELFORMAT_RGB888);
        Renderer = (renderer){SDL_CreateSoftwareRenderer(Shot), .Target = Shot};
    }
    assert_true(RenderPicture(&Renderer, &Running->Output.Picture));
}

static void Ship(game Game, u32 Width, u32 Height, r32 Scale) {
    problem Problem = {""};
    StopShipped();
    Shipped.Loader.Code.Module = ConnectPlayer(&Game, "game", &Problem);
    assert_string_equal(Problem.Text, "");
    assert_true(StartApp(&Shipped, &(launch){.ScriptPath = "-",
                                             .IsHeadless = true,
                                             .Width = Width,
                                             .Height = Height,
                                             .Scale = Scale,
                                             .GameTitle = "game"}));
    Running = &Shipped;
    Look("");
}

static board *Playtest(game Game) {
    board *Board = &StartEditorAt(Game, "data/a.omm", 800, 600)->Board;
    Running = TheApp();
    Look("key g");
    return Board;
}

static u32 PixelAt(s32 X, s32 Y) {
    return ((const u32 *)Shot->pixels)[Y * Shot->w + X] & WHITE;
}

// The bounds of a colour's pixels, and how many they are.
static const char *Spot(u32 Color) {
    cell_range Range = NO_CELLS;
    u32 Count = 0;
    for (s32 Index = 0; Index < Shot->w * Shot->h; Index++) {
        if ((((const u32 *)Shot->pixels)[Index] & WHITE) == Color) {
            Range = RangeWith(Range, (cell){Index % Shot->w, Index / Shot->w});
            Count++;
        }
    }
    return !Count ? "none"
                  : Format("%d %d %dx%d %u", Range.Min.X, Range.Min.Y, Range.Max.X - Range.Min.X + 1,
                           Range.Max.Y - Range.Min.Y + 1, Count);
}

// Hashes the fixed screen's own pixels, each of which must be one even square in the window.
static u64 HashScreen(rect Place) {
    s32 Scale = (s32)Place.W / WIDTH, Left = (s32)Place.X, Top = (s32)Place.Y;
    u64 Hash = 0;
    for (s32 Y = 0; Y < (s32)Place.H; Y++) {
        for (s32 X = 0; X < (s32)Place.W; X++) {
            u32 Pixel = PixelAt(Left + X, Top + Y);
            if (X % Scale == 0 && Y % Scale == 0)
                Hash = MixBits(Hash + Pixel);
            else if (Pixel != PixelAt(Left + X - X % Scale, Top + Y - Y % Scale))
                fail_msg("(%d, %d) is off the grid", X, Y);
        }
    }
    return Hash;
}

static void DrawTrialImage(canvas *Canvas) {
    TabulaDrawImage(Canvas, Trial.At, Trial.Size, Trial.Image);
}

static void DrawTrialText(canvas *Canvas) {
    TabulaDrawText(Canvas, Trial.At, Trial.Text, Trial.Style);
    Trial.Size = TabulaMeasureText(Canvas, Trial.Text, Trial.Style);
}

static void DrawSampler(canvas *Canvas) {
    TabulaDrawImage(Canvas, (v2){12.3F, 12}, (v2){16, 16}, (tabula_image){"sheet.bmp", .Degrees = 33});
    DrawSprite(Canvas, (v2){50.5F, 30}, (v2){-8, 8}, (sprite_sheet){"sheet.bmp", 4, 4}, 5);
    DrawCircle(Canvas, (v2){10, 30}, 5, (shape_style){.Fill = RGB_COLOR(0x8080FF)});
    TabulaDrawText(Canvas, (v2){30, 0}, "Hi", (tabula_text_style){.Height = 10});
}

TEST(AFixedScreenIsTheSamePictureInEveryWindowAndInAPlaytest) {
    BeginTrial(WALKERS);
    Trial.Hud = DrawSampler;
    Ship(WalkerGame(WIDTH, HEIGHT), WIDTH, HEIGHT, 1);
    u64 Wanted = HashScreen((rect){0, 0, WIDTH, HEIGHT});
    Ship(WalkerGame(WIDTH, HEIGHT), 201, 150, 1);
    assert_int_equal(HashScreen((rect){4, 15, 3 * WIDTH, 3 * HEIGHT}), Wanted);
    assert_string_equal(Spot(0), "0 0 201x150 7110");
    Ship(WalkerGame(WIDTH, HEIGHT), 120, 80, 1.25F);
    assert_int_equal(HashScreen((rect){11, 10, 2 * WIDTH, 2 * HEIGHT}), Wanted);

    // A window that is too small still shows all of it.
    Trial.Hud = NULL;
    Ship(WalkerGame(WIDTH, HEIGHT), WIDTH / 2, HEIGHT, 1);
    assert_contains(Spot(SKY), "0 10 32x20 ");
    assert_contains(Spot(GREEN), "20 15 6x6 ");
    StopShipped();

    Trial.Hud = DrawSampler;
    rect Place = Playtest(WalkerGame(WIDTH, HEIGHT))->Scene.Screen.Frame.Place;
    assert_true(Place.W >= 4 * WIDTH);
    assert_int_equal(HashScreen(Place), Wanted);
}

TEST(WhatTheCameraFollowsStandsStillAndTheRestNeverStepsBack) {
    BeginTrial(WALKERS);
    for (u32 Round = 0; Round < 4; Round++) {
        Trial.SetsCamera = Round % 2;
        Trial.Speed = Round < 2 ? (v2){-0.5F, -0.25F} : (v2){-0.37F, -0.11F};
        Ship(WalkerGame(WIDTH, HEIGHT), WIDTH, HEIGHT, 1);
        for (long Frame = 0, Before = 0; Frame < 16; Frame++) {
            Look("frames 1");
            assert_string_equal(Spot(RED), "30 13 5x7 35");
            long Rock = strtol(Spot(GREEN), NULL, 10);
            assert_contains(Spot(GREEN), " 12x12 144");
            assert_true(Rock >= Before);
            Before = Rock;
        }
    }
}

static const char *CameraText(tabula_camera Camera) {
    return Format("%g %g %gx%g", Camera.Center.X, Camera.Center.Y, Camera.Size.X, Camera.Size.Y);
}

TEST(TheRulesReadTheSameCameraInEveryWindow) {
    BeginTrial(WALKERS "\n//ART_FRAME_CELL_PIXELS CellPixels\n12\n//ART_FRAME_SIZE Size\n120 600\n");
    for (u32 Width = 100; Width <= 300; Width += 200) {
        Trial.SetsCamera = false;
        Ship(WalkerGame(WIDTH, HEIGHT), Width, 90, 1);
        assert_string_equal(CameraText(Trial.Read), "88 100 64x40"); // It stops at the level's edge.
        assert_string_equal(CameraText(Trial.Context.Camera), "88 100 64x40");
        Trial.SetsCamera = true;
        Ship(WalkerGame(0, 0), Width, 90, 1);
        assert_string_equal(CameraText(Trial.Read), "100 100 320x180");
    }
    assert_string_equal(CameraText(Trial.Context.Camera), "100 100 600x180");
}

TEST(TheCameraAndTheClockRewindAndThePointerIsOnTheScreen) {
    BeginTrial(WALKERS);
    Trial.SetsCamera = true;
    Trial.Speed = (v2){1, 0};
    const screen_frame *Frame = &Playtest(WalkerGame(WIDTH, HEIGHT))->Scene.Screen.Frame;
    v2 Mouse = ScreenToWindow(Frame, (v2){10, 30});
    Look(Format("mouse %.0f %.0f\nframes 3\nkey p", Mouse.X, Mouse.Y));
    assert_float_equal(Trial.ScreenPointer.X, 10, 0.001);
    assert_float_equal(Trial.ScreenPointer.Y, 30, 0.001);
    game_context Then = Trial.Context;
    u64 Picture = HashScreen(Frame->Place);
    assert_float_equal(Then.Seconds * 60, Then.Camera.Center.X - 100, 0.001);
    Look("key n\nkey n");
    assert_float_equal(Trial.Context.Camera.Center.X, Then.Camera.Center.X + 2, 0);
    Look("key z\nkey z\nframes 3");
    assert_float_equal(Trial.Context.Seconds, Then.Seconds, 0);
    assert_int_equal(HashScreen(Frame->Place), Picture);
    Do("key escape");
    assert_lacks(LevelNow(), "Camera");
}

TEST(APausedDesignerSelectsLooksAroundAndComesBack) {
    BeginTrial(WALKERS);
    game Game = WalkerGame(WIDTH, HEIGHT);
    board *Board = Playtest(Game);
    v2 Rock = ScreenToWindow(&Board->Scene.Screen.Frame, (v2){46, 16});
    Do("wheel 3");
    assert_true(IsInGameView(Board)); // Not while the game runs.
    Do(Format("key p\nmouse %.0f %.0f\npress\nrelease", Rock.X, Rock.Y));
    assert_int_equal(OnlySelectedEntity(ShownDocument(Board)), 2);
    assert_true(IsInGameView(Board));

    point Under = BoardAtMouse(Board);
    Do("wheel -2\nkey n");
    assert_false(IsInGameView(Board));
    assert_float_equal(BoardAtMouse(Board).X, Under.X, 0.05);
    ReloadWith(Game);
    Board = &RunningEditor()->Board;
    assert_false(IsInGameView(Board));
    Do("key c");
    assert_true(IsInGameView(Board));
    Do("wheel -2\nkey p");
    assert_true(IsInGameView(Board));

    // The camera follows the hero, but not while the mouse drags him.
    v2 Hero = ScreenToWindow(&Board->Scene.Screen.Frame, (v2){32, 17});
    Do(Format("key p\nmouse %.0f %.0f\npress\nmouse %.0f %.0f\nframes 3", Hero.X, Hero.Y, Hero.X - 70,
              Hero.Y));
    assert_float_equal(Trial.Context.Camera.Center.X, 100, 0);
    Do("release");
    assert_true(Trial.Context.Camera.Center.X < 100);
}

TEST(AClickOnTheBarsSelectsNothing) {
    BeginTrial(WALKERS "100 130 12 12 Rock 3\n");
    Trial.SetsCamera = true;
    board *Board = Playtest(WalkerGame(WIDTH, HEIGHT));
    v2 Rock = ScreenToWindow(&Board->Scene.Screen.Frame, (v2){32, 44});
    Do(Format("key p\nmouse %.0f %.0f\npress\nrelease", Rock.X, Rock.Y));
    assert_int_equal(OnlySelectedEntity(ShownDocument(Board)), 0);
    Do("wheel -1\npress\nrelease");
    assert_int_equal(OnlySelectedEntity(ShownDocument(Board)), 3);
}

TEST(APuzzlesCameraSlidesWithItsPlayer) {
    BeginTrial(Replace(RoomLevel(), "3.0 1.0 1.0 1.0 Goal", "3.0 2.0 1.0 1.0 Goal"));
    game Game = DescribeGame();
    Game.FirstLevel = "a.omm";
    Game.Screen = (tabula_screen){32, 32, .HiddenOverlay = TabulaOverlay_All};
    Game.DrawScreen = DrawTrialHud;
    Ship(Game, 32, 32, 1);
    Look("key right\nframes 10\nkey right\nframes 2");
    assert_in_range((int)(Trial.Context.Camera.Center.X * 16), 17, 31);
    Look("frames 10");
    assert_string_equal(CameraText(Trial.Context.Camera), "2 0.5 2x2");
    assert_true(Shipped.Output.NextFrameAt > 0);
}

static void DrawWideBand(const game_context *Context) {
    DrawBox(Context->Canvas, (v2){100, 97}, (v2){60, 2}, (shape_style){.Fill = RGB_COLOR(WHITE)});
}

TEST(TheGameDrawsBehindAndAboveTheLevelInItsOwnUnits) {
    BeginTrial(WALKERS "\n//ART_FRAME_BACKGROUND Background\n#000080FF\n");
    game Game = WalkerGame(WIDTH, HEIGHT);
    Game.DrawBehind = DrawWideBand;
    Ship(Game, WIDTH, HEIGHT, 1);
    assert_string_equal(Spot(WHITE), "2 16 60x2 86");
    Game.DrawAbove = DrawWideBand;
    Ship(Game, WIDTH, HEIGHT, 1);
    assert_string_equal(Spot(WHITE), "2 16 60x2 120");
}

static void DrawTrialSprite(canvas *Canvas) {
    DrawSprite(Canvas, Trial.At, Trial.Size, (sprite_sheet){"sheet.bmp", 4, 4}, 5);
}

// The tile's white mark is its second pixel.
TEST(PicturesFlipTurnAndTakeATint) {
    static const struct {
        v2 Size;
        u32 Flips;
        r32 Degrees;
        const char *Mark;
    } Cases[] = {{{8, 8}, 0, 0, "1 0 1x1 1"},     {{-8, 8}, 0, 0, "6 0 1x1 1"},
                 {{8, -8}, 0, 0, "1 7 1x1 1"},    {{-8, -8}, 0, 0, "6 7 1x1 1"},
                 {{8, 8}, 3, 0, "6 7 1x1 1"},     {{-8, 8}, TabulaFlip_X, 0, "1 0 1x1 1"},
                 {{8, 8}, 0, 90, "7 1 1x1 1"},    {{8, 8}, 0, -90, "0 6 1x1 1"},
                 {{8, 8}, 0, 540, "6 7 1x1 1"},   {{8, 8}, TabulaFlip_X, 90, "7 6 1x1 1"},
                 {{8, 8}, 0, 89.5F, "7 1 1x1 1"}, {{8, 8}, TabulaFlip_X, 90.5F, "7 6 1x1 1"}};
    BeginTrial(WALKERS);
    Trial.At = (v2){4, 4};
    for (u32 IsFixed = 0; IsFixed < 2; IsFixed++) {
        Trial.SetsCamera = true;
        Ship(WalkerGame(WIDTH * IsFixed, HEIGHT * IsFixed), WIDTH, HEIGHT, 1);
        for (u32 Index = 0; Index < ArrayCount(Cases) + 4; Index++) {
            u32 Case = Index % ArrayCount(Cases);
            Trial.Hud = Index == Case ? DrawTrialImage : DrawTrialSprite;
            Trial.Size = Cases[Case].Size;
            Trial.Image =
                (tabula_image){"sheet.bmp", 8, 8, 8, 8, Cases[Case].Flips, .Degrees = Cases[Case].Degrees};
            Look("frames 1");
            assert_string_equal(Spot(WHITE), Cases[Case].Mark);
        }
    }
    Trial.Hud = DrawTrialImage;
    Trial.Size = (v2){8, 8};
    Trial.Image = (tabula_image){"sheet.bmp", 8, 8, 8, 8, .Tint = RGB_COLOR(0xFFFF00)};
    Look("frames 1");
    assert_string_equal(Spot(0xFFFF00), "1 0 1x1 1");
}

static void DrawFlippedTile(const game_context *Context) {
    TabulaDrawTile(Context, (v2){4, 4}, (v2){-8, 8}, 6);
}

static void DrawManyImages(canvas *Canvas) {
    for (u32 Index = 0; Index < 100; Index++)
        TabulaDrawImage(Canvas, (v2){20, 20}, (v2){8, 8},
                        (tabula_image){Index % 2 ? "sheet.bmp" : "other.bmp", .Degrees = (r32)Index});
}

TEST(TilesFlipAndSmallImagesShareADrawCall) {
    BeginTrial(
        WALKERS
        "\n//ART_TILESETS ArtTilesets.ID\n1\n//ART_TILESETS_FILE ArtTilesets.ID File\n1 \"a.tileset\"\n");
    PutTestTileset("data/a.tileset", "");
    PutTestSheet("data/other.bmp");
    game Game = WalkerGame(WIDTH, HEIGHT);
    Trial.Hud = DrawManyImages;
    Ship(Game, WIDTH, HEIGHT, 1);
    assert_int_equal(Shipped.Output.Picture.Screen.BatchCount, 2); // The entities, and the images.
    Game.DrawScreen = DrawFlippedTile;
    Ship(Game, WIDTH, HEIGHT, 1);
    assert_string_equal(Spot(WHITE), "6 0 1x1 1");
}

static void AppendWords(buffer *Out, const s32 *Words, size_t Count) {
    for (size_t Index = 0; Index < Count; Index++) {
        AppendByte(Out, (char)((u32)Words[Index] >> 8));
        AppendByte(Out, (char)Words[Index]);
    }
}

#define FONT_TABLE(Tag, ...) \
    { Tag, (const s32[]){__VA_ARGS__}, sizeof((const s32[]){__VA_ARGS__}) / sizeof(s32) }

// A TrueType font of 8 pixels, with 6 above the baseline. Each character is a block of 3 by Tall, and 4 wide.
static void PutBlockFont(s32 Tall) {
    const struct {
        const char *Tag;
        const s32 *Words;
        size_t Count;
    } Tables[] = {FONT_TABLE("cmap", 0, 1, 3, 10, 0, 12, 13, 0, 0, 28, 0, 0, 0, 1, 0, 32, 0, 126, 0, 1),
                  FONT_TABLE("glyf", 1, 0, 0, 384, 128 * Tall, 3, 0, 0x101, 0x101, 0, 0, 384, 0, 0,
                             128 * Tall, 0, -128 * Tall, 0),
                  FONT_TABLE("head", 1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 3, 1024, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                             384, 768, 0, 8, 2, 0, 0),
                  FONT_TABLE("hhea", 1, 0, 768, -256, 0, 512, 0, 0, 384, 1, 0, 0, 0, 0, 0, 0, 0, 2),
                  FONT_TABLE("hmtx", 512, 0, 512, 0),
                  FONT_TABLE("loca", 0, 0, 18),
                  FONT_TABLE("maxp", 1, 0, 2, 4, 1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0)};
    buffer Bytes = {0};
    AppendWords(&Bytes, (const s32[]){1, 0, ArrayCount(Tables), 64, 2, 48}, 6);
    for (s32 Index = 0, Offset = 12 + 16 * ArrayCount(Tables); Index < (s32)ArrayCount(Tables); Index++) {
        AppendText(&Bytes, TextOf(Tables[Index].Tag));
        AppendWords(&Bytes, (const s32[]){0, 0, 0, Offset, 0, 2 * (s32)Tables[Index].Count}, 6);
        Offset += 2 * (s32)Tables[Index].Count;
    }
    for (u32 Index = 0; Index < ArrayCount(Tables); Index++)
        AppendWords(&Bytes, Tables[Index].Words, Tables[Index].Count);
    PutFile("data/block.ttf", BufferText(&Bytes));
    FreeBuffer(&Bytes);
}

static game GameWithText(u32 Width, u32 Height, const char *Text) {
    game Game = WalkerGame(Width, Height);
    Game.Screen.Font = "block.ttf";
    Game.DrawEntity = NULL;
    Trial.Hud = DrawTrialText;
    Trial.Text = Text;
    Trial.SetsCamera = true;
    return Game;
}

static const char *TextWith(const char *Text, tabula_text_style Style) {
    Trial.Text = Text;
    Trial.Style = Style;
    Look("frames 1");
    return Format("%s, %gx%g", Spot(WHITE), Trial.Size.X, Trial.Size.Y);
}

TEST(TextIsAlignedWrappedAndMeasured) {
    BeginTrial(ENTITIES "-900 0 1 1 Hero 1\n");
    PutBlockFont(5);
    Trial.At = (v2){32, 20};
    game Game = GameWithText(WIDTH, HEIGHT, "");
    Game.DrawEntity = DrawWalker;
    Ship(Game, WIDTH, HEIGHT, 1);
    assert_string_equal(TextWith("ab", (tabula_text_style){0}), "32 21 7x5 30, 8x8");
    assert_string_equal(TextWith("ab", (tabula_text_style){.Height = 16}), "32 22 14x10 120, 16x16");
    assert_string_equal(TextWith("abc\r\nd", (tabula_text_style){.Anchor = {1, 1}}), "20 5 11x13 60, 12x16");
    assert_int_equal(PixelAt(28, 13), WHITE);
    assert_string_equal(TextWith("abc\nd", (tabula_text_style){.Anchor = {0.5F, 0.5F}}),
                        "26 13 11x13 60, 12x16");
    assert_int_equal(PixelAt(30, 21), WHITE);
    assert_string_equal(TextWith("ab cd", (tabula_text_style){.Width = 16}), "32 21 7x13 60, 8x16");
    assert_string_equal(TextWith("a\n\n", (tabula_text_style){0}), "32 21 3x5 15, 4x24");
    assert_string_equal(TextWith("", (tabula_text_style){0}), "none, 0x0");
    assert_string_equal(TextWith("a", (tabula_text_style){1024, .Anchor = {0.5F, 0.5F}}),
                        "0 0 64x40 2560, 512x1024");
}

TEST(APixelFontStaysSharpAtAFractionalDisplayScale) {
    BeginTrial(WALKERS);
    PutBlockFont(5);
    Ship(GameWithText(0, 0, "ab"), WIDTH, HEIGHT, 1.75F);
    assert_string_equal(Spot(WHITE), "0 2 14x10 120");
    assert_int_equal(PixelAt(6, 2), SKY);
    assert_float_equal(Trial.Context.ScreenSize.X, WIDTH, 0);
}

static const char *TakePrinted(void) {
    for (u32 Poll = 0; Poll < 3; Poll++)
        PollApp(Running);
    Look("frames 1");
    const char *Text = Format("%s", BufferString(&Printed));
    Printed.Size = 0;
    return Text;
}

TEST(AFontFollowsItsFileAndSaysWhatIsWrongWithIt) {
    BeginTrial(WALKERS);
    Ship(GameWithText(WIDTH, HEIGHT, "ab"), WIDTH, HEIGHT, 1);
    assert_contains(TakePrinted(), "block.ttf: cannot load this font: there is no such file");
    assert_string_not_equal(Spot(WHITE), "none"); // The system's stands in.
    PutBlockFont(5);
    assert_string_equal(TakePrinted(), "");
    assert_string_equal(Spot(WHITE), "0 1 7x5 30");
    text Whole = GetFile("data/block.ttf");
    for (size_t Size = 0; Size < 260; Size += 65) {
        PutFile("data/block.ttf", TextBefore(Whole, Size));
        assert_contains(TakePrinted(), "block.ttf: cannot load this font: it is damaged");
        assert_string_equal(Spot(WHITE), "0 1 7x5 30");
    }
    PutBlockFont(3);
    assert_string_equal(TakePrinted(), "");
    assert_string_equal(Spot(WHITE), "0 3 7x3 18");

    Trial.Hud = DrawTrialImage;
    Trial.Image = (tabula_image){.File = "gone.bmp"};
    Look("frames 1");
    assert_contains(TakePrinted(), "gone.bmp: cannot load this image: there is no such file");
    assert_string_equal(TakePrinted(), "");
}

TEST(AShippedGameNeedsNoFontOfTheSystem) {
    BeginTrial(WALKERS);
    CloseFonts();
    LacksSystemFonts = true;
    Ship(WalkerGame(WIDTH, HEIGHT), WIDTH, HEIGHT, 1);
    assert_string_equal(TakePrinted(), "");
    PutBlockFont(5);
    game Game = GameWithText(WIDTH, HEIGHT, "a\xE6\x97\xA5");
    Ship(Game, WIDTH, HEIGHT, 1);
    assert_string_equal(TakePrinted(), "");
    assert_string_equal(Spot(WHITE), "0 1 3x5 15");
    Game.Screen.Font = NULL;
    Ship(Game, WIDTH, HEIGHT, 1);
    assert_contains(TakePrinted(), "text is left out, as no font was found");
}

static r64 SlowClock(void) {
    static r64 Now;
    return ++Now;
}

static void ReportWhileTheBarIsDrawn(void) {
    WhileFindingFont = NULL;
    ShowProgress("Reading the font", 0);
    assert_false(EndProgress());
}

// The bar's first glyph opens the system's font, which reports progress too.
TEST(TheProgressBarIsNotDrawnInsideItself) {
    BeginTrial(WALKERS);
    Ship(WalkerGame(WIDTH, HEIGHT), WIDTH, HEIGHT, 1);
    CloseFonts();
    FreeAtlas();
    window Window = {.Renderer = Renderer, .ForcedScale = 1, .MinimumSize = {1, 1}};
    Api.Seconds = SlowClock;
    WhileFindingFont = ReportWhileTheBarIsDrawn;
    ShowProgressIn(&Window);
    ShowProgress("Starting", 0);
    ShowProgress("Starting", 0.5);
    assert_null(WhileFindingFont);
    assert_true(EndProgress());
    ShowProgressIn(NULL);
    Renderer = Window.Renderer;
}

static const r32 BadNumbers[] = {NAN, INFINITY, -INFINITY, 3e38F, -3e38F, 1e6F, -1e6F, 1e-30F, 0, -1};

static void DrawWithNumbers(const game_context *Context, v2 At, v2 Size, r32 Other) {
    canvas *Canvas = Context->Canvas;
    shape_style Shape = {RGB_COLOR(RED), RGB_COLOR(GREEN), Other, Other};
    tabula_text_style Text = {Size.X, .Anchor = {Other, Other}, .Width = Size.Y};
    TabulaDrawImage(Canvas, At, Size, (tabula_image){"sheet.bmp", .Degrees = Other});
    DrawSprite(Canvas, At, Size, (sprite_sheet){"sheet.bmp", 4, 4}, 1);
    TabulaDrawTile(Context, At, Size, 1);
    TabulaDrawText(Canvas, At, "a\n\xFF", Text);
    TabulaMeasureText(Canvas, "a b", Text);
    DrawLabel(Canvas, At, Size.X, "a", Shape.Fill);
    DrawBox(Canvas, At, Size, Shape);
    DrawLine(Canvas, At, Size, Other, Shape.Fill);
    TabulaDrawAgainIn(Canvas, Other);
}

static void DrawBadly(const game_context *Context) {
    canvas *Canvas = Context->Canvas;
    v2 Good = {8, 8};
    for (const r32 *Bad = BadNumbers; Bad < BadNumbers + ArrayCount(BadNumbers); Bad++) {
        DrawWithNumbers(Context, (v2){*Bad, 8}, Good, 0);
        DrawWithNumbers(Context, Good, (v2){*Bad, 8}, 1);
        DrawWithNumbers(Context, Good, (v2){8, *Bad}, 0);
        DrawWithNumbers(Context, Good, Good, *Bad);
    }
    DrawWithNumbers(&(game_context){0}, Good, Good, 1);
    TabulaDrawImage(Canvas, Good, Good, (tabula_image){0});
    TabulaDrawImage(Canvas, Good, Good, (tabula_image){"sheet.bmp", INT32_MAX, INT32_MIN, .Flips = ~0U});
    TabulaDrawImage(Canvas, Good, Good, (tabula_image){"sheet.bmp", 1, 1, INT32_MIN, .Height = INT32_MAX});
    TabulaDrawText(Canvas, Good, NULL, (tabula_text_style){0});
    DrawLabel(Canvas, Good, 12, NULL, (color)RGB_COLOR(RED));
    DrawPolygon(Canvas, NULL, 3, (shape_style){.Fill = RGB_COLOR(RED)});
}

static play_outcome SetBadCamera(const play_context *Play) {
    TabulaPlaySetCamera(Play, (tabula_camera){Trial.At, Trial.Size});
    Trial.Read = TabulaPlayGetCamera(Play);
    return Play_Going;
}

TEST(BadValuesDoNoHarm) {
    BeginTrial(WALKERS);
    for (u32 IsFixed = 0; IsFixed < 2; IsFixed++) {
        game Game = WalkerGame(WIDTH * IsFixed, HEIGHT * IsFixed);
        Game.DrawScreen = DrawBadly;
        Ship(Game, WIDTH, HEIGHT, 1);
        const picture *Picture = &Shipped.Output.Picture;
        const draw_batch *Last = &Picture->Batches[Picture->BatchCount - 1];
        for (u32 Index = 0; Index < 4 * (Last->FirstQuad + Last->QuadCount); Index++)
            assert_true(LengthV2(Picture->Vertices[Index].Position) < 1e8F);
        Game.DrawScreen = NULL;
        Game.Tick = SetBadCamera;
        Ship(Game, WIDTH, HEIGHT, 1);
        for (u32 Index = 0; Index < 2 * ArrayCount(BadNumbers); Index++) {
            Trial.At = (v2){Index % 2 ? 100 : BadNumbers[Index / 2], 100};
            Trial.Size = (v2){Index % 2 ? BadNumbers[Index / 2] : 0, 0};
            Trial.Read = (tabula_camera){0};
            Look("frames 1");
            assert_true(isfinite(Trial.Read.Center.X + Trial.Read.Size.X));
            assert_true(Trial.Read.Size.Y > 0);
        }
    }
    StopShipped();
    Api.ExplainRefusal = KeepPrinted;
    game Game = WalkerGame(100000, 0);
    assert_null(ConnectPlayer(&Game, "game", &(problem){""}));
    DisconnectPlayer();
    assert_contains(BufferString(&Printed), "Screen is 100000 by 0 pixels");
}

static int RunTool(game Game, const char *Command, const char *From, const char *To) {
    problem Problem;
    Printed.Size = 0;
    Api.Print = KeepPrinted;
    const module_api *Module = ConnectGame(&Game, &(schema_extensions){0}, &Api, &Problem);
    int Status =
        Module->RunCommandLine(3, (const char *[]){Command, InSandbox(From), InSandbox(To)}).ExitStatus;
    DisconnectGame();
    return Status;
}

TEST(PackReportsAFontThatWouldNotShip) {
    BeginTrial(WALKERS);
    game Game = GameWithText(WIDTH, HEIGHT, "");
    assert_int_equal(RunTool(Game, "pack", "data", "out"), Exit_Failed);
    assert_contains(BufferString(&Printed), "block.ttf: cannot load the font that the game's Screen names");
    PutBlockFont(5);
    PutFile("outside.ttf", GetFile("data/block.ttf"));
    Game.Screen.Font = "../outside.ttf";
    assert_int_equal(RunTool(Game, "pack", "data", "out"), Exit_Failed);
    assert_contains(BufferString(&Printed), "lies outside the data folder");
    Game.Screen.Font = "block.ttf";
    assert_int_equal(RunTool(Game, "pack", "data", "out"), Exit_Fine);
}

static void DrawTurnedTile(const game_context *Context) {
    TabulaDrawImage(Context->Canvas, (v2){100, 100}, (v2){12, 12},
                    (tabula_image){"sheet.bmp", 1, 0, 1, 1, .Degrees = 45});
}

TEST(RenderDrawsWhatLiesAboveTheLevel) {
    BeginTrial(WALKERS);
    game Game = WalkerGame(WIDTH, HEIGHT);
    Game.DrawAbove = DrawTurnedTile;
    assert_int_equal(RunTool(Game, "render", "data/a.omm", "a.bmp"), Exit_Fine);
    SDL_Surface *Loaded = SDL_LoadBMP(InSandbox("a.bmp"));
    Shot = SDL_ConvertSurfaceFormat(Loaded, SDL_PIXELFORMAT_RGB888, 0);
    SDL_FreeSurface(Loaded);
    assert_contains(Spot(WHITE), " 90x90 "); // The diagonal of a cell of 64 pixels.
}
