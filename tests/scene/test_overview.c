// A large level from far away, and the panels that follow one without walking it.
#include "game/world.h"
#include "support/driver.h"
#include "ui/layout.h"

#define LIGHT ((color)RGB_COLOR(0xC08040))
#define DARK ((color)RGB_COLOR(0x204080))

// The bundled game's ground varies from cell to cell, and the overview may take any one as the sample.
static void DrawFlatGround(const game_context *Context, const chunk *Chunk, s32 X, s32 Y) {
    (void)X, (void)Y;
    DrawBox(Context->Canvas, (v2){0}, (v2){1, 1},
            (shape_style){.Fill = Chunk->Type == Chunk_Light ? LIGHT : DARK});
}

// Light ground around (0, 0), with a Block on every tenth cell of every tenth row.
static editor *StartLargeLevel(s32 Width, s32 Height) {
    buffer Text = {0};
    AppendText(&Text, Literal(CHUNKS));
    for (s32 X = -Width / 2; X < Width / 2; X++)
        for (s32 Y = -Height / 2; Y < Height / 2; Y++)
            AppendFormat(&Text, "%d %d Light Light\n", X, Y);
    AppendText(&Text, Literal(ENTITIES));
    u32 ID = 0;
    for (s32 X = -Width / 2; X < Width / 2; X += 10)
        for (s32 Y = -Height / 2; Y < Height / 2; Y += 10)
            AppendFormat(&Text, "%d %d 1 1 Block %u\n", X, Y, ++ID);
    const char *Path = PutFile("large.omm", BufferText(&Text));
    FreeBuffer(&Text);
    game Game = DescribeGame();
    Game.DrawChunk = DrawFlatGround;
    return StartEditorAt(Game, Path, 1280, 720);
}

static u32 CountQuads(void) {
    const picture *Picture = &TheApp()->Output.Picture;
    const draw_batch *Last = &Picture->Batches[Picture->BatchCount - 1];
    return Last->FirstQuad + Last->QuadCount;
}

static u64 HashBoard(editor *Editor) {
    Do("mouse 640 10");
    return HashPixels(RectAround(RectCenter(FreeArea(&Editor->Gui.UI)), (v2){640, 400}));
}

// What has followed the edits must be what is worked out afresh.
static u64 CheckOverview(editor *Editor) {
    u64 Followed = HashBoard(Editor);
    Editor->Documents.Open->Serial++;
    assert_int_equal(HashBoard(Editor), Followed);
    return Followed;
}

TEST(TilesAreShownThroughAReloadAndThenWorkedOutAgain) {
    editor *Editor = StartLargeLevel(600, 40);
    u64 Before = HashBoard(Editor);
    u32 Light = CountPixels(LIGHT);
    for (u32 Slot = 0; Slot < Editor->Board.Overview.Patches.Count; Slot++)
        memset(Editor->Board.Overview.Patches.Items[Slot].Texels, 0xFF,
               sizeof(color) * PIXEL_PATCH_SIZE * PIXEL_PATCH_SIZE);
    buffer Bytes = {0};
    SyncOverview(&(snapshot){.Out = &Bytes}, &Editor->Board.Overview);
    FreeOverview(&Editor->Board.Overview);
    Editor->Board.Overview = (overview){0};
    SyncOverview(&(snapshot){.In = BufferText(&Bytes)}, &Editor->Board.Overview);
    FreeBuffer(&Bytes);
    RunAppFrame(TheApp());
    assert_true(TheApp()->Output.WantsAnotherFrame);
    assert_true(CountPixels(LIGHT) < Light / 2);
    assert_true(CountPixels((color)RGB_COLOR(0xFFFFFF)) > Light / 2);
    Do("frames 8");
    assert_false(TheApp()->Output.WantsAnotherFrame);
    assert_int_equal(HashBoard(Editor), Before);
}

TEST(AWholeLargeLevelFitsInFewQuads) {
    editor *Editor = StartLargeLevel(1500, 40);
    cell_range Shown = CellsOnScreen(BoardView(&Editor->Board), FreeArea(&Editor->Gui.UI));
    assert_true(RangeContains(Shown, (cell){-750, -20}));
    assert_true(RangeContains(Shown, (cell){749, 19}));
    assert_true(CountQuads() < 4000);
    assert_true(CountPixels(LIGHT) > 4000);
}

TEST(TheOverviewFollowsEveryKindOfEdit) {
    static const char *const Edits[] = {
        "click Palette/Dark\nkey r\nmouse 600 355\npress\nmouse 680 365\nrelease",
        "mouse 500 356\npress right\nmouse 560 364\nrelease right",
        "click Palette/Player\nmouse 700 340\npress\nrelease",
        "key v\nkey right\nkey right\nkey right\nkey right\nkey right\nkey right\nkey right\nkey right",
        "key ctrl+a",
        "key escape\nkey ctrl+l\nclick Show Block\nkey ctrl+l",
        "key ctrl+z\nkey ctrl+z\nkey ctrl+z\nkey ctrl+z\nkey ctrl+z\nkey ctrl+z\nkey ctrl+z\nkey ctrl+z\nkey ctrl+z\nkey ctrl+z",
    };
    static const s32 Sizes[][2] = {{1500, 40}, {160, 140}}; // Several cells to a texel, and one.
    for (u32 Size = 0; Size < ArrayCount(Sizes); Size++) {
        editor *Editor = StartLargeLevel(Sizes[Size][0], Sizes[Size][1]);
        u64 Before = CheckOverview(Editor);
        for (u32 Index = 0; Index < ArrayCount(Edits); Index++) {
            Do(Edits[Index]);
            u64 After = CheckOverview(Editor);
            if (After == Before)
                fail_msg("nothing shows of: %s", Edits[Index]);
            Before = After;
        }
        assert_true(Editor->Board.Overview.Frame > 0);
    }
}

TEST(AFarOutlierCanBeSeenAndReached) {
    editor *Editor = StartLargeLevel(160, 140);
    Do("click Palette/Dark\nclick-cell 15000000 -15000000\nkey v\nkey home");
    cell_range Shown = CellsOnScreen(BoardView(&Editor->Board), FreeArea(&Editor->Gui.UI));
    assert_true(RangeContains(Shown, (cell){15000000, -15000000}));
    assert_true(RangeContains(Shown, (cell){0, 0}));
    assert_true(CountPixels(DARK) > 0);
    Do("wheel -20\nwheel 20\nwheel 20\nclick-cell 10 10");
    assert_contains(Screen(), "Inspector/Block");
}

TEST(TheEntityListFollowsEditsPastItsFirstPage) {
    editor *Editor = StartLargeLevel(300, 200);
    Do("key ctrl+f\ntype block\nkey enter\nkey escape");
    static const char *const Edits[] = {
        "hold ctrl\ndrag-cell -152 -102 -145 102\nhold none\nkey delete", "key ctrl+z",
        "hold ctrl\ndrag-cell -152 -102 95 102\nhold none\nkey delete", "key ctrl+z"};
    for (u32 Index = 0; Index < ArrayCount(Edits); Index++) {
        Do(Edits[Index]);
        const char *Followed = strstr(Screen(), "\tEntities/");
        CheckContains(Followed, "Entities/Block (-150, -100)", Index % 2 == 1, __FILE__, __LINE__);
        Editor->Documents.Open->Serial++;
        Do("frames 1");
        assert_string_equal(strstr(Screen(), "\tEntities/"), Followed);
    }
}

TEST(TheFrameGraphShowsEachPhaseThatTookTime) {
    editor *Editor = StartEditor(RoomLevel());
    color Board = RGB_COLOR(0x4FA3FF);
    assert_int_equal(CountPixels(Board), 0);
    assert_contains(Do("click Render Frame Time\nframes 200\ndump-ui"), "Debug/Frame Time");
    assert_true(CountPixels(Board) > 0);
    const r32 *Last = Editor->FrameTimes.Seconds[(Editor->FrameTimes.Frame - 1) % GRAPHED_FRAMES];
    assert_true(Last[Phase_UI] > 0);
    assert_true(Last[Phase_Board] > 0);
    assert_true(Last[Phase_Panels] > 0);
}

TEST(ALargeSelectionShowsWhereItWillLand) {
    editor *Editor = StartLargeLevel(300, 200);
    Do("drag-cell -151 -101 -1 99\nhover-cell -100 0");
    u32 Before = CountPixels(Editor->Gui.UI.Theme->Accent);
    Do("press\nhover-cell -20 0");
    assert_true(CountPixels(Editor->Gui.UI.Theme->Accent) > Before + 1000);
}

TEST(ARouteCanBeSeenFromAfar) {
    editor *Editor = StartLargeLevel(300, 200);
    Do("click Palette/Philosopher\nclick-cell 1 1\nkey t\nmouse 640 10");
    u32 Before = CountPixels(Editor->Gui.UI.Theme->Accent);
    Do("click-cell 61 33\nclick-cell -42 33\nmouse 640 10");
    assert_true(CountPixels(Editor->Gui.UI.Theme->Accent) > Before + 150);
}
