// Resizing, turning, aligning and distributing entities, through real input.
#include "support/driver.h"
#include "support/dungeon.h"
#include "support/variants.h"

#define DOOR_AT "2.0 0.0 1.0 1.0 Door 9\n"
#define LONG_DOOR "2.0 1.0 1.0 3.0 Door 9\n"

static editor *Editor;

// The room, with Plate 8 (1, 2), its Door 9 (2, 0), and any further rows. The Door is selected.
static void StartOnDoor(const char *Rows) {
    const char *Room = Replace(RoomLevel(), "CheckPoint 7\n",
                               Format("CheckPoint 7\n1.0 2.0 1.0 1.0 Plate 8\n" DOOR_AT "%s", Rows));
    Editor = StartEditor(Format("%s\n//PLATES ID Plates\n9 8\n", Room));
    Do("click-cell 2 0");
}

static void StartGame(game Game, const char *Text) {
    Editor = StartEditorAt(Game, PutFile("levels/a.omm", TextOf(Text)), 1280, 720);
}

static void MoveMouseTo(r64 X, r64 Y) {
    v2 Pixel = BoardToScreen(BoardView(&Editor->Board), (point){X, Y});
    Do(Format("mouse %d %d", (int)Pixel.X, (int)Pixel.Y));
}

static void BeginDrag(point From, point To) {
    MoveMouseTo(From.X, From.Y);
    Do("press");
    MoveMouseTo(To.X, To.Y);
}

static void Drag(r64 FromX, r64 FromY, r64 ToX, r64 ToY) {
    BeginDrag((point){FromX, FromY}, (point){ToX, ToY});
    Do("release");
}

static document *Edited(void) {
    return OpenDocument(&Editor->Board);
}

static cursor_shape CursorAt(r64 X, r64 Y) {
    MoveMouseTo(X, Y);
    return TheApp()->Output.Cursor;
}

static void Lock(const char *Layer) {
    SetMapped(&Editor->Board.LockedLayers, KeyOfLayer(TextOf(Layer)), 1);
}

// A hash of the pixels just below and to the right of the mouse.
static u64 PixelsBesideMouse(void) {
    v2 Mouse = Editor->Gui.UI.Mouse;
    return HashPixels((rect){Mouse.X + 20, Mouse.Y + 20, 40, 16});
}

TEST(ASideResizesInOneStepAndAMoveKeepsToTheGrid) {
    StartOnDoor("");
    BeginDrag((point){2, 0.5}, (point){2.4, 2.3});
    assert_contains(LevelNow(), LONG_DOOR);
    MoveMouseTo(2, 1.4);
    Do("release");
    assert_contains(LevelNow(), "2.0 0.5 1.0 2.0 Door 9\n");
    assert_int_equal(Edited()->History.Done, 1);
    Drag(2, 0, 4, 1.1);
    assert_contains(LevelNow(), "4.0 1.5 1.0 2.0 Door 9\n");
    Do("key ctrl+z\nkey ctrl+z");
    assert_contains(LevelNow(), DOOR_AT);
}

TEST(TheSizeShowsBesideTheMouseOnlyDuringADrag) {
    StartOnDoor("");
    BeginDrag((point){2, 0.5}, (point){2.9, 2.3});
    u64 During = PixelsBesideMouse();
    Do("release");
    assert_true(PixelsBesideMouse() != During);
}

TEST(EscapeOrADropOnAPanelTakesAResizeBackAndAReloadDoesNot) {
    StartOnDoor("");
    BeginDrag((point){2, 0.5}, (point){2, 2.5});
    Do("key escape\nrelease");
    assert_contains(LevelNow(), DOOR_AT);
    BeginDrag((point){2, 0.5}, (point){2, 2.5});
    Do("hover Inspector/Name\nrelease");
    assert_contains(LevelNow(), DOOR_AT);
    BeginDrag((point){2, 0.5}, (point){2, 1.5});
    v2 End = BoardToScreen(BoardView(&Editor->Board), (point){2, 2.5});
    ReloadWith(DescribeGame());
    Do(Format("mouse %d %d\nrelease", (int)End.X, (int)End.Y));
    assert_contains(LevelNow(), LONG_DOOR);
    Do("key ctrl+z");
    assert_contains(LevelNow(), DOOR_AT);
}

TEST(AltAndShiftTakeEffectWithoutAMouseMove) {
    StartOnDoor("");
    BeginDrag((point){2.5, 0}, (point){3.25, 0});
    assert_contains(LevelNow(), "2.5 0.0 2.0 1.0 Door 9\n");
    Do("hold alt");
    assert_contains(LevelNow(), "2.375 0.0 1.75 1.0 Door 9\n");
    Do("hold shift");
    assert_contains(LevelNow(), "2.5 0.5 2.0 2.0 Door 9\n");
    Do("hold none\nkey escape\nrelease\nclick View\nclick \"Snap to Cells\"");
    Drag(2.5, 0, 3.25, 0);
    assert_contains(LevelNow(), "2.375 0.0 1.75 1.0 Door 9\n");
}

TEST(TheCursorFitsEachHandleAndAFixedSizeHasNone) {
    StartOnDoor("");
    assert_int_equal(CursorAt(2.5, 0), Cursor_ResizeX);
    assert_int_equal(CursorAt(2.2, -0.5), Cursor_ResizeY);
    assert_int_equal(CursorAt(1.5, -0.5), Cursor_Resize);
    assert_int_equal(CursorAt(1.5, 0.5), Cursor_ResizeRising);
    assert_int_equal(CursorAt(2, 0), Cursor_Arrow);
    Do("key b");
    assert_int_equal(CursorAt(2.5, 0), Cursor_Arrow);
    Do("key v\nclick-cell 1 1");
    assert_int_equal(CursorAt(1.5, 1), Cursor_Arrow);
}

TEST(ADragFromTheMiddleMovesAtAnyZoomAndSize) {
    StartOnDoor("");
    for (u32 Case = 0; Case < 10; Case++) {
        Enter("Inspector/Dim X", Case % 2 ? "0.05" : "1");
        Enter("Inspector/Dim Y", Case % 2 ? "0.05" : "1");
        Edited()->Camera.Zoom = (const r32[]){4, 12, 22, 26, 64}[Case / 2];
        Do("drag-cell 2 0 2 -2");
        assert_contains(LevelNow(), Case % 2 ? "2.0 -2.0 0.05 0.05 Door 9\n" : "2.0 -2.0 1.0 1.0 Door 9\n");
        Do("key ctrl+z");
    }
}

TEST(AClickOnAHandleReachesTheNeighbourUnderIt) {
    StartOnDoor("3.0 0.0 1.0 1.0 Camera 10\n");
    MoveMouseTo(2.55, 0);
    Do("press\nrelease");
    assert_int_equal(OnlySelectedEntity(Edited()), 10);
    assert_int_equal(Edited()->History.Done, 0);
}

TEST(AResizeReplacesWhatCannotShareItsCells) {
    StartOnDoor("2.0 2.0 1.0 1.0 Door 10\n");
    BeginDrag((point){2, 0.5}, (point){2, 1.5});
    u32 Unmarked = CountPixels(Editor->Gui.UI.Theme->Bad);
    MoveMouseTo(2, 2.5);
    assert_true(CountPixels(Editor->Gui.UI.Theme->Bad) > Unmarked + 100);
    Do("release");
    assert_lacks(LevelNow(), "Door 10");
    Do("key ctrl+z\nclick-cell 2 2\nkey up");
    assert_contains(LevelNow(), "2.0 1.0 1.0 1.0 Door 10\n");
}

TEST(ALongDoorIsInTheWayAtEachEnd) {
    StartOnDoor("3.0 2.0 1.0 1.0 Door 10\n");
    Drag(2, 0.5, 2, 2.5);
    Do("click-cell 3 2\nkey left");
    assert_contains(Screen(), "is in the way");
    assert_contains(LevelNow(), "3.0 2.0 1.0 1.0 Door 10\n");
    Do("drag-cell 3 2 2 2");
    assert_lacks(LevelNow(), "Door 9");
}

TEST(AResizeOverALockedEntityIsRefused) {
    game Game = DescribeGame();
    Game.Resizable = "Block";
    StartGame(Game, RoomLevel());
    Lock("Player");
    Do("click-cell 1 1");
    Drag(0.5, 0.5, -0.5, -0.5);
    assert_contains(Screen(), "hidden or locked");
    assert_contains(LevelNow(), "1.0 1.0 1.0 1.0 Block 2\n");
}

TEST(TheGamesChecksFollowADoorThatGrowsOverABlock) {
    StartOnDoor("2.0 2.0 1.0 1.0 Block 10\n");
    Do("key ctrl+m");
    assert_lacks(Screen(), "starts inside Door 9");
    Drag(2, 0.5, 2, 2.5);
    assert_contains(Screen(), "starts inside Door 9");
    Do("key ctrl+z");
    assert_lacks(Screen(), "starts inside Door 9");
    Enter("Inspector/Dim Y", "9001");
    assert_contains(Screen(), "starts inside Door 9");
}

TEST(ClicksGoThroughACamerasFrame) {
    StartOnDoor("2.0 2.0 5.0 5.0 Camera 10\n");
    assert_int_equal(OnlySelectedEntity(Edited()), 9);
    Do("drag-cell 0 1 1 1");
    assert_int_equal(OnlySelectedEntity(Edited()), 2);
    Do("click-cell 2 2");
    assert_int_equal(OnlySelectedEntity(Edited()), 10);
    Do("key escape");
    MoveMouseTo(-0.45, 2);
    Do("press\nrelease");
    assert_int_equal(OnlySelectedEntity(Edited()), 10);
}

TEST(AFixedSizeIsKeptButNeitherDrawnNorPicked) {
    StartOnDoor("");
    Do("click-cell 1 1");
    assert_lacks(Do("hover Inspector/Dim X\ndump-ui"), "Fixed Size");
    assert_contains(TippedElement(&Editor->Gui.UI)->Tooltip, "a fixed size");
    rect Around = RangeToScreen(BoardView(&Editor->Board), (cell_range){{0, 0}, {2, 2}});
    Do("hover Inspector/Name");
    u64 Before = HashPixels(Around);
    Enter("Inspector/Dim X", "3");
    assert_contains(LevelNow(), "1.0 1.0 3.0 1.0 Block 2\n");
    assert_contains(Screen(), "Inspector/Fixed Size");
    Do("hover Inspector/Name");
    assert_true(HashPixels(Around) == Before);
    Do("click-cell 2 1");
    assert_int_equal(OnlySelectedEntity(Edited()), 0);
    Do("click-cell 2 0");
    assert_lacks(Screen(), "Fixed Size");
}

TEST(ANewEntityOfAnEvenSizeFillsWholeCells) {
    static const entity_preset Wide = {"Door", "Dim", "2 1"};
    game Game = DescribeGame();
    Game.Presets = &Wide;
    Game.PresetCount = 1;
    StartGame(Game, RoomLevel());
    Do("click Palette/Door\nclick-cell 1 0\ndrag-cell 0 2 3 2");
    assert_contains(LevelNow(), "1.5 0.0 2.0 1.0 Door");
    assert_contains(LevelNow(), "0.5 2.0 2.0 1.0 Door");
    assert_contains(LevelNow(), "2.5 2.0 2.0 1.0 Door");
}

TEST(InAGameSeenFromTheSideEveryToolStandsAnEntityOnItsCell) {
    static const entity_preset Presets[] = {{"Philosopher", "Dim", "1 0.5"},
                                            {"CheckPoint", "Dim", "1 0.25"},
                                            {"Door", "Dim", "1 1.5"},
                                            {"Guru", "Dim", "1 2"}};
    game Game = DescribeGame();
    Game.Presets = Presets;
    Game.PresetCount = ArrayCount(Presets);
    Game.StandsOnCells = true;
    StartGame(Game, ENTITIES);
    Do("click Palette/Door\nclick-cell 0 0\nclick Palette/Guru\ndrag-cell 2 0 3 0\n"
       "click Palette/Philosopher\nclick-cell 0 2\nkey v\ndrag-cell 0 2 1 3\nkey t\nclick-cell 3 3\ndrag-cell 5 2 5 3");
    assert_contains(LevelNow(), "0.0 -0.25 1.0 1.5 Door");
    assert_contains(LevelNow(), "3.0 0.5 1.0 2.0 Guru");
    assert_contains(LevelNow(), "1.0 3.25 1.0 0.5 Philosopher");
    assert_contains(LevelNow(), "3.0 3.375 1.0 0.25 CheckPoint");
    assert_contains(LevelNow(), "5.0 3.375 1.0 0.25 CheckPoint");
}

TEST(ResetGivesEachEntityTheSizeOfANewOne) {
    static const entity_preset Presets[] = {{"Door", "Dim", "1 5"}, {"Door", "Dim", "1 3"}};
    game Game = DescribeGame();
    Game.Presets = Presets;
    Game.PresetCount = ArrayCount(Presets);
    StartGame(Game, ENTITIES "0 0 1 1 Block 1\n2 0 1 1 Door 2\n4 0 1 1 Player 3\n");
    assert_lacks(Do("click-cell 0 0\ndump-ui"), "Reset Dim");
    Do("key ctrl+a\nclick Inspector/Reset Dim");
    assert_contains(LevelNow(), "1.0 1.0 Block 1\n2.0 0.0 1.0 3.0 Door 2\n");
    assert_lacks(Screen(), "Reset Dim");
}

// The dungeon has no Resizable. Its goblins are 16 pixels to a cell, and the first has a home and faces down.
static void StartOnGoblins(const char *Rows) {
    StartGame(DescribeDungeon(),
              Format(ENTITIES "0 0 16 16 Goblin 1\n%s//HOME ID home\n1 72 72\n"
                              "//FACING ID facing\n1 90\n//CHUNKS X Y Type\n-3 -3 Floor\n7 5 Floor\n",
                     Rows));
    Do("click-cell 0 0");
}

TEST(AGameWithoutResizableGetsHandlesThatLeavePointsAndAnglesAlone) {
    StartOnGoblins("");
    Drag(-0.5, -0.5, -2.5, -1.5);
    assert_contains(LevelNow(), "-32 -16 48 32 Goblin 1\n");
    assert_contains(LevelNow(), "home\n1 72.0 72.0\n");
    assert_contains(LevelNow(), "facing\n1 90.0\n");
    assert_lacks(Screen(), "Fixed Size");
    Drag(-1, -0.5, 0, 0.6);
    assert_contains(LevelNow(), "-16 0 48 32 Goblin 1\n");
}

static point AngleHandle(void) {
    Do("frames 1");
    ForEach(const handle, Handle, &Editor->Tools.Handles)
        if (Handle->Kind == Handle_Angle)
            return Handle->At;
    fail_msg("no angle has a handle");
    return (point){0, 0};
}

TEST(AnAnglesHandleIsClearOfTheFrameAndFollowsTheSnappingSwitch) {
    StartOnGoblins("");
    for (u32 Degrees = 30; Degrees < 360; Degrees += 105) {
        point To = {3 * cos((Degrees + 4) / DEGREES_PER_RADIAN), 3 * sin((Degrees + 4) / DEGREES_PER_RADIAN)};
        Drag(AngleHandle().X, AngleHandle().Y, To.X, To.Y);
        assert_contains(LevelNow(), Format("facing\n1 %u.0\n", Degrees));
        assert_int_equal(CursorAt(0.5, -0.5), Cursor_ResizeRising);
        assert_int_equal(CursorAt(-0.5, 0.5), Cursor_ResizeRising);
        assert_int_equal(CursorAt(AngleHandle().X, AngleHandle().Y), Cursor_Hand);
    }
    Do("click View\nclick \"Snap to Cells\"");
    BeginDrag(AngleHandle(), (point){4, 0.49});
    assert_contains(LevelNow(), "facing\n1 7.0\n");
    u64 During = PixelsBesideMouse();
    Do("release");
    assert_true(PixelsBesideMouse() != During);
}

static const char *Arranged(const char *Button) {
    u32 Steps = Edited()->History.Done;
    Do(Format("click \"Inspector/%s\"", Button));
    assert_int_equal(Edited()->History.Done, Steps + 1);
    const char *Places = "";
    for (u32 ID = 1; FindRow(Edited()->Level, Table_Entities, ID); ID++)
        Places =
            Format("%s%s%s", Places, ID > 1 ? ", " : "", ValueIn(Edited()->Level, Table_Entities, ID, "Pos"));
    Do("key ctrl+z");
    return Places;
}

TEST(EachButtonArrangesBoxesOfAnySizeInOneStep) {
    StartOnGoblins("16 32 48 16 Hero 2\n128 48 16 48 Chest 3\n");
    Do("key ctrl+a");
    assert_string_equal(Arranged("Align Left"), "0 0, 0 32, 0 48");
    assert_string_equal(Arranged("Align Center"), "64 0, 48 32, 64 48");
    assert_string_equal(Arranged("Align Right"), "128 0, 96 32, 128 48");
    assert_string_equal(Arranged("Align Top"), "0 0, 16 0, 128 0");
    assert_string_equal(Arranged("Align Middle"), "0 48, 16 48, 128 32");
    assert_string_equal(Arranged("Align Bottom"), "0 80, 16 80, 128 48");
    assert_string_equal(Arranged("Distribute Horizontally"), "0 0, 48 32, 128 48");
    Do("click View\nclick \"Snap to Cells\"");
    assert_string_equal(Arranged("Align Middle"), "0 40, 16 40, 128 24");
    assert_string_equal(Arranged("Distribute Vertically"), "0 0, 16 24, 128 48");
}

TEST(AligningTakesPointsAlongAndIsInTheMenuAndThePalette) {
    StartOnGoblins("32 48 16 16 Hero 2\n");
    assert_lacks(Screen(), "Align Left");
    Do("key ctrl+a\nclick Edit\nclick Edit/Align\nclick \"Align/Align Right\"");
    assert_contains(LevelNow(), "home\n1 104.0 72.0\n");
    Do("key ctrl+p\ntype align bottom\nkey enter");
    assert_contains(LevelNow(), "home\n1 104.0 120.0\n");
    Do("click \"Inspector/Align Left\"\nclick \"Inspector/Distribute Vertically\"");
    assert_contains(Screen(), "in line already");
    assert_int_equal(Edited()->History.Done, 2);
}

TEST(AligningIsRefusedIfAnyEntityIsInTheWay) {
    StartOnDoor("");
    const char *Before = LevelNow();
    Do("click-cell 1 1\nhold shift\nclick-cell 3 1\nhold none\nclick \"Inspector/Align Left\"");
    assert_contains(Screen(), "The Block would land on the Block");
    Lock("Player");
    Do("click-cell 0 3\nhold shift\nclick-cell 2 0\nhold none\nclick \"Inspector/Align Top\"");
    assert_contains(Screen(), "The Player at (0, 0) is in the way, and is hidden or locked");
    assert_string_equal(LevelNow(), Before);
}

TEST(AligningFindsTwoBlocksAtTheEndsOfATallPile) {
    const char *Rows = "1 0 1 1 Block 1\n2 0 1 1 Block 300\n0 0 1 1 CheckPoint 2\n";
    for (u32 ID = 3; ID < 300; ID++)
        Rows = Format("%s3 0 1 1 CheckPoint %u\n", Rows, ID);
    Editor = StartEditor(Format(ENTITIES "%s", Rows));
    Do("key ctrl+a\nclick \"Inspector/Align Left\"");
    assert_contains(Screen(), "The Block would land on the Block");
}
