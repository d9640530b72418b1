// The Minimap panel, and the board's tooltip.
#include "editor/entry.h"
#include "game/world.h"
#include "support/driver.h"
#include "support/dungeon.h"
#include "ui/layout.h"

static u32 EntitiesDrawn;

static void CountEntity(const game_context *Context, const entity *Entity) {
    EntitiesDrawn++;
    DescribeGame().DrawEntity(Context, Entity);
}

// A square of ground from (0, 0), with a Block on every fifth cell of every fifth row, and then More.
static editor *StartSquare(s32 Side, const char *More) {
    buffer Text = {0};
    AppendText(&Text, Literal(CHUNKS));
    for (s32 Cell = 0; Cell < Side * Side; Cell++)
        AppendFormat(&Text, "%d %d Light Light\n", Cell / Side, Cell % Side);
    AppendText(&Text, Literal(ENTITIES));
    for (s32 Cell = 0; Cell < Side * Side; Cell++)
        if (Cell / Side % 5 == 0 && Cell % Side % 5 == 0)
            AppendFormat(&Text, "%d %d 1 1 Block %d\n", Cell / Side, Cell % Side, Cell + 1);
    AppendText(&Text, TextOf(More));
    const char *Path = PutFile("a.omm", BufferText(&Text));
    FreeBuffer(&Text);
    game Game = DescribeGame();
    Game.DrawEntity = CountEntity;
    return StartEditorAt(Game, Path, 1000, 720);
}

static point MiddleOfView(void) {
    const editor *Editor = RunningEditor();
    return ScreenToBoard(BoardView(&Editor->Board), RectCenter(FreeArea(&Editor->Gui.UI)));
}

static void ExpectViewNear(r64 X, r64 Y, r64 Within) {
    assert_true(fabs(MiddleOfView().X - X) <= Within);
    assert_true(fabs(MiddleOfView().Y - Y) <= Within);
}

// From the middle of the map, in parts of its height. A square level is as tall as the map.
static void PointAtMap(r32 X, r32 Y) {
    rect Map = InsetRect(RectOf("Minimap/Map"), 3, 3); // Without its margin.
    Do(Format("mouse %.0f %.0f", RectCenter(Map).X + X * Map.H, RectCenter(Map).Y + Y * Map.H));
}

static u64 HashMap(void) {
    return HashPixels(RectOf("Minimap/Map"));
}

static u32 CountDrawnBy(const char *Script) {
    EntitiesDrawn = 0;
    Do(Script);
    return EntitiesDrawn;
}

TEST(ClicksDragsAndTheWheelMoveTheView) {
    editor *Editor = StartSquare(60, "");
    const camera *Camera = &OpenDocument(&Editor->Board)->Camera;
    Do("key m\nhover Minimap/Map");
    r32 Zoom = Camera->Zoom;
    Do("wheel 10");
    assert_true(Camera->Zoom > 6 * Zoom);
    PointAtMap(-0.25F, 0.25F);
    Do("press\nrelease");
    ExpectViewNear(14, 45, 1.5);

    // The frame does not jump when it is taken hold of beside its middle, and a click there centres it.
    point Before = MiddleOfView();
    PointAtMap(-0.22F, 0.25F);
    Do("press");
    ExpectViewNear(Before.X, Before.Y, 0.1);
    PointAtMap(0.28F, -0.25F);
    Do("release");
    ExpectViewNear(Before.X + 30.5, Before.Y - 30.5, 1);
    Do("press\nrelease");
    ExpectViewNear(Before.X + 32.3, Before.Y - 30.5, 1);
    assert_false(IsUnsaved(OpenDocument(&Editor->Board)));
}

TEST(EscapeCancelsADragEvenAfterAReload) {
    StartSquare(60, "");
    Do("key m\nhover Minimap/Map\nwheel 10");
    point Before = MiddleOfView();
    PointAtMap(-0.4F, -0.4F);
    Do("press");
    ReloadWith(DescribeGame());
    Do("mouse 0 0");
    assert_true(MiddleOfView().X < 0);
    assert_true(fabs(MiddleOfView().Y + 2.5) < 1); // It stops at the edge of the map.
    Do("key escape\nmouse 500 300\nrelease");
    ExpectViewNear(Before.X, Before.Y, 0.1);
}

TEST(EnterOnTheMapFitsTheLevel) {
    editor *Editor = StartSquare(6, "");
    ui *UI = &Editor->Gui.UI;
    Do("key m\nhover Minimap/Map\nwheel 10");
    assert_false(IsLevelInView(&Editor->Board));
    for (u32 Tabs = 0; Tabs < 40 && UI->Focus != UI->Hot.Key; Tabs++)
        Do("key shift+tab");
    Do("key enter");
    assert_true(IsLevelInView(&Editor->Board));
}

// One level is small enough to be drawn in detail, and the other is not.
TEST(TheMapFollowsEditsSelectionLayersAndPlay) {
    for (s32 Side = 6; Side <= 60; Side *= 10) {
        editor *Editor = StartSquare(Side, "2 2 1 1 Player 9999\n" WALKS "9999 Light\n");
        Do(Side == 6 ? "key m\nkey home" : "key home"); // The second editor remembers the panel.
        u64 Plain = HashMap();
        Do("click-cell 2 2");
        assert_true(HashMap() != Plain);
        Do("key right\nkey escape");
        assert_true(HashMap() != Plain);
        Do("key ctrl+z\nkey escape");
        assert_int_equal(HashMap(), Plain);
        Do("key ctrl+a");
        assert_true(HashMap() != Plain);
        Do("key escape");
        SetMapped(&Editor->Board.HiddenLayers, KeyOfLayer(Literal("Block")), 1);
        Do("frames 1");
        assert_true(HashMap() != Plain);
        Do("key g\nframes 30");
        u64 AtStart = HashMap();
        Do("key right\nframes 30");
        assert_true(HashMap() != AtStart);
        StopEditor();
    }
}

TEST(AClosedMapDrawsNothingAndAnOpenOneOnlyWhatChanges) {
    StartSquare(150, "");
    Do("frames 2");
    u32 Usual = CountDrawnBy("frames 1");
    assert_true(CountDrawnBy("key m") >= 900);
    Do("click-cell 10 10\nhold shift\nclick-cell 110 110\nhold none");
    assert_true(CountDrawnBy("frames 1") <= Usual);
    assert_in_range(CountDrawnBy("key right"), 1, 3 * Usual + 100);
    u64 Followed = HashMap();
    Do("key m");
    assert_true(CountDrawnBy("frames 1") <= Usual);
    Do("key m");
    assert_int_equal(HashMap(), Followed);
}

TEST(AfterMuchWorkTheMapRestsAndThenCatchesUp) {
    editor *Editor = StartSquare(230, CHUNKS "900000 900000 Dark Dark\n");
    Do("key m\nframes 10");
    u64 WithChunks = HashMap();
    u64 Chunks = KeyOfLayer(Literal(CHUNK_LAYER));
    SetMapped(&Editor->Board.HiddenLayers, Chunks, 1);
    Do("frames 10");
    u64 Without = HashMap();
    assert_true(Without != WithChunks);
    SetMapped(&Editor->Board.HiddenLayers, Chunks, 0);
    Do("frames 1");
    SetMapped(&Editor->Board.HiddenLayers, Chunks, 1);
    Do("frames 1");
    assert_int_equal(HashMap(), WithChunks);
    assert_true(PollEditor(Editor, Editor->Gui.UI.Now + 0.1));
    Do("frames 6");
    assert_int_equal(HashMap(), Without);
}

TEST(TheMapWorksForAnEmptyLevelAndInPixelUnits) {
    StartEditor(CHUNKS);
    Do("key m\ndrag Minimap/Map 20 0");
    assert_true(MiddleOfView().X > 4.5);
    StopEditor();
    editor *Editor = StartEditorAt(DescribeDungeon(), PutFile("d.omm", TextOf(DungeonLevel)), 1280, 720);
    cell_range Bounds;
    assert_true(MeasureLevel(ShownLevel(&Editor->Board), &Bounds));
    PanBy(&Editor->Board, (v2){5000, 0});
    Do("click Minimap/Map");
    ExpectViewNear(RangeCenter(Bounds).X, RangeCenter(Bounds).Y, 0.5);
}

// The area of the tooltip, which is the only thing on these boards with the colour of a title bar.
static u32 CountTipPixels(void) {
    return CountPixels(RunningEditor()->Gui.UI.Theme->Title);
}

static u32 RestOn(const char *Cell) {
    Do(Format("hover-cell %s\nframes 40", Cell));
    return CountTipPixels();
}

TEST(RestingOnAPieceExplainsIt) {
    editor *Editor = StartEditor(RoomLevel());
    Do("key f4\nframes 400\nhover-cell 1 1");
    u32 None = CountTipPixels();
    assert_true(PollEditor(Editor, Editor->Gui.UI.Now + 1));
    u32 OfBlock = RestOn("1 1");
    assert_true(OfBlock > None + 1000);
    assert_true(RestOn("3 1") > OfBlock); // It has a Goal under it.
    assert_int_equal(RestOn("2 2"), None);
    SetMapped(&Editor->Board.LockedLayers, KeyOfLayer(Literal("Block")), 1);
    assert_int_equal(RestOn("1 1"), OfBlock);
    Do("key v\nframes 40");
    assert_int_equal(CountTipPixels(), None);
    SetMapped(&Editor->Board.HiddenLayers, KeyOfLayer(Literal("Block")), 1);
    assert_int_equal(RestOn("1 1"), None);
    Do("key b");
    assert_true(RestOn("0 0") < None + 1000);
}
