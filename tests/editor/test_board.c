// Each gesture on the board.
#include "support/driver.h"

static editor *Editor;

static void StartRoom(void) {
    Editor = StartEditor(RoomLevel());
}

// Rows of '.' for Light, 'd' for Dark and ' ' for none, with '|' after each.
static const char *Ground(s32 Left, s32 Top, s32 Right, s32 Bottom) {
    const char *Picture = "";
    for (s32 Y = Top; Y <= Bottom; Y++) {
        for (s32 X = Left; X <= Right; X++) {
            const u8 *Chunk =
                FindRow(ShownDocument(&Editor->Board)->Level, Table_Chunks, KeyOfCell((cell){X, Y}));
            Picture =
                Format("%s%c", Picture,
                       " .d"[Chunk ? TypeOfRow(&Editor->Board.Schema->Tables[Table_Chunks], Chunk) : 0]);
        }
        Picture = Format("%s|", Picture);
    }
    return Picture;
}

static u32 Count(table_id Table) {
    return CountRows(ShownDocument(&Editor->Board)->Level, Table);
}

static u32 NumberSelected(table_id Table) {
    return KeysIn(&ShownDocument(&Editor->Board)->Selection, Table)->Count;
}

static void ExpectOneStepBack(void) {
    assert_int_equal(ShownDocument(&Editor->Board)->History.Done, 1);
    const char *After = LevelNow();
    Do("key ctrl+z");
    assert_string_equal(LevelNow(), RoomLevel());
    Do("key ctrl+shift+z");
    assert_string_equal(LevelNow(), After);
    Do("key ctrl+z\nkey ctrl+y");
    assert_string_equal(LevelNow(), After);
    Do("key ctrl+z");
}

TEST(TheBrushLeavesNoGapsAndReachesNegativeCells) {
    StartRoom();
    Do("click Palette/Dark\nhover-cell -3 -1\nhover-cell 2 -1\nhover-cell -3 -1\npress\nhover-cell 2 -1\nrelease");
    assert_string_equal(Ground(-4, -1, 3, -1), " dddddd |");
    assert_contains(LevelNow(), "-3 -1 Dark Dark\n");
    ExpectOneStepBack();
    Do("key ]\nkey ]\nclick-cell 2 2");
    assert_string_equal(Ground(0, 0, 4, 3), ".....|.ddd.|.ddd.|.ddd.|");
    Do("key [\npress right\nrelease right\nkey [\nclick-cell -900000 900000");
    assert_string_equal(Ground(0, 0, 4, 3), ".....|.ddd.|.d  .|.d  .|");
    assert_contains(LevelNow(), "-900000 900000 Dark Dark\n");
}

TEST(LinesRectanglesAndFillsPreviewAndThenPaint) {
    static const char *const Cases[][2] = {{"Line", "dd...|.ddd.|...dd|.....|"},
                                           {"Rect", "ddddd|ddddd|ddddd|.....|"},
                                           {"Fill", "ddddd|ddddd|ddddd|ddddd|"}};
    StartRoom();
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        Do(Format("click Palette/Dark\nclick %s", Cases[Index][0]));
        rect Middle = RangeToScreen(BoardView(&Editor->Board), (cell_range){{2, 1}, {2, 1}});
        u64 Before = HashPixels(Middle);
        Do("hover-cell 0 0\npress\nhover-cell 4 2");
        assert_true(HashPixels(Middle) != Before);
        assert_string_equal(LevelNow(), RoomLevel());
        Do("release");
        assert_string_equal(Ground(0, 0, 4, 3), Cases[Index][1]);
        ExpectOneStepBack();
    }
}

TEST(AFillOfEmptyBoardIsBounded) {
    Editor = StartEditor(CHUNKS ENTITIES);
    Do("click Fill\nclick-cell 0 0");
    assert_int_equal(Count(Table_Chunks),
                     (u32)CountCells(CellsOnScreen(BoardView(&Editor->Board), Editor->Gui.UI.WorkArea)));
    Editor = StartEditor(CHUNKS "0 0 2 2\n2 1 2 2\n");
    Do("click Fill\nclick-cell 1 0");
    assert_string_equal(Ground(-1, 0, 3, 2), " d.. | ..d |     |");
}

TEST(TheEraserTakesWhatItStartsOn) {
    StartRoom();
    Do("click Erase\ndrag-cell 1 1 3 1");
    assert_true(Count(Table_Chunks) == 20);
    assert_false(EntityAt(1, 1));
    assert_true(EntityAt(3, 1) == 4);
    ExpectOneStepBack();
    Do("drag-cell 0 1 2 1");
    assert_string_equal(Ground(0, 1, 4, 1), "   ..|");
    assert_int_equal(EntityAt(1, 1), 2);
}

TEST(TheEyedropperTakesATypeFromTheBoard) {
    StartRoom();
    Do("click Palette/Dark\nclick Pick\nclick-cell 2 2");
    assert_string_equal(ValueOf("Palette/Light"), "selected");
    Do("key i\nclick-cell 0 3");
    assert_string_equal(ValueOf("Palette/Philosopher"), "selected");
}

TEST(EscapeCancelsAnyGesture) {
    static const char *const Starts[] = {"key v", "key b", "key l", "key r",
                                         "key f", "key e", "key p", "key v\nclick-cell 0 3\nkey t"};
    StartRoom();
    Do("click Palette/Dark");
    for (u32 Index = 0; Index < ArrayCount(Starts); Index++) {
        Do(Format("%s\nhover-cell %d 1\npress\nhover-cell 2 2\nkey escape\nhover-cell 3 3\nrelease",
                  Starts[Index], Index ? 2 : 1));
        assert_string_equal(LevelNow(), RoomLevel());
    }
    assert_int_equal(ShownDocument(&Editor->Board)->History.Steps.Count, 0);
}

TEST(EntitiesArePlacedByClickDragOrKeyboard) {
    StartRoom();
    Do("click Palette/Philosopher\nclick-cell 2 2");
    u32 ID = EntityAt(2, 2);
    assert_contains(LevelNow(), Format("2.0 2.0 1.0 1.0 Philosopher %u\n", ID));
    assert_contains(LevelNow(), Format("\n%u Light\n", ID));
    ExpectOneStepBack();
    Do("key left\nkey enter");
    assert_true(EntityAt(1, 2));

    Do("key ctrl+z\nhover Palette/Home\npress\nhover Debug\nrelease");
    assert_string_equal(LevelNow(), RoomLevel());
    Do("hover Palette/Home\npress\nhover-cell 1 2");
    rect Cell = RangeToScreen(BoardView(&Editor->Board), (cell_range){{1, 2}, {1, 2}});
    u64 Ghost = HashPixels(Cell);
    Do(Format("mouse %d %d", (s32)Cell.X + 9, (s32)Cell.Y + 9));
    assert_true(HashPixels(Cell) == Ghost);
    Do("hover-cell 2 2");
    assert_true(HashPixels(Cell) != Ghost);
    Do("release");
    assert_contains(LevelNow(), "2.0 2.0 1.0 1.0 Home");
}

TEST(ABlockDroppedOnABlockReplacesIt) {
    StartRoom();
    Do("drag-cell 1 1 3 1");
    assert_contains(LevelNow(), "3.0 1.0 1.0 1.0 Block 2\n3.0 1.0 1.0 1.0 Goal 4\n");
    ExpectOneStepBack();
    Do("click Palette/RedBlock\nclick-cell 1 1");
    assert_lacks(LevelNow(), "Block 2\n");
    Do("key ctrl+z\nkey escape\nclick-cell 1 1\nkey right\nkey right");
    assert_contains(TakeErrors(), "The Block at (3, 1) is in the way");
    assert_contains(LevelNow(), "2.0 1.0 1.0 1.0 Block 2\n");
}

TEST(DraggingSnapsUnlessAltIsHeld) {
    StartRoom();
    v2 At = BoardToScreen(BoardView(&Editor->Board), (point){1.25, 2.5});
    Do(Format("hover-cell 1 1\npress\nmouse %d %d\nhold alt\nrelease\nhold none", (s32)At.X, (s32)At.Y));
    assert_contains(LevelNow(), "1.25 2.5 1.0 1.0 Block 2\n");
    Do(Format("press\nmouse %d %d\nrelease", (s32)At.X + 50, (s32)At.Y - 20));
    assert_contains(LevelNow(), "2.0 2.0 1.0 1.0 Block 2\n");
}

TEST(ThereAreManyWaysToSelect) {
    StartRoom();
    u32 Cycle[] = {3, 4, 3};
    for (u32 Index = 0; Index < ArrayCount(Cycle); Index++) {
        Do("click-cell 3 1");
        assert_int_equal(OnlySelectedEntity(ShownDocument(&Editor->Board)), Cycle[Index]);
    }
    Do("hold shift\nclick-cell 0 0\nclick-cell 1 1\nclick-cell 3 1\nhold none");
    assert_true(NumberSelected(Table_Entities) == 2);
    assert_true(IsSelected(ShownDocument(&Editor->Board), Table_Entities, 1));
    Do("drag-cell 2 2 4 0");
    assert_true(NumberSelected(Table_Entities) == 3);
    assert_true(NumberSelected(Table_Chunks) == 9);
    Do("hold ctrl\ndrag-cell 2 2 4 0\nhold none");
    assert_true(NumberSelected(Table_Entities) == 3);
    assert_true(NumberSelected(Table_Chunks) == 0);
    Do("click-cell 1 1\nkey ctrl+shift+a");
    assert_true(NumberSelected(Table_Entities) == 2);
    assert_true(IsSelected(ShownDocument(&Editor->Board), Table_Entities, 3));
    Do("key ctrl+a");
    assert_true(NumberSelected(Table_Entities) == 7);
    assert_true(NumberSelected(Table_Chunks) == 20);
    Do("key escape");
    assert_false(HasSelection(ShownDocument(&Editor->Board)));
}

TEST(AnEntityWithoutASizeOrAKnownTypeCanBeMoved) {
    Editor = StartEditor(ENTITIES "1.19 0.17 0 0 Camera 2\n3 0 1 1 Dragon 3\n");
    assert_true(CountPixels((color)RGB_COLOR(0xA23C94)) > 100);
    Do("drag-cell 1 0 1 2\ndrag-cell 3 0 3 1");
    assert_contains(LevelNow(), "1.0 2.0 0.0 0.0 Camera 2\n3.0 1.0 1.0 1.0 Dragon 3\n");
}

TEST(EntitiesAndChunksMoveTurnAndFlipTogether) {
    StartRoom();
    Do("key ctrl+a\ndrag-cell 2 2 3 4");
    assert_string_equal(Ground(0, 1, 6, 2), "       | ..... |");
    assert_int_equal(EntityAt(1, 2), 1);
    ExpectOneStepBack();
    Do("key ctrl+a\nkey z");
    assert_true(EntityAt(3, 0) == 1);
    assert_true(EntityAt(0, 0) == 5);
    assert_string_equal(Ground(0, 4, 4, 4), ".... |");
    Do("key z\nkey z\nkey z\nkey x");
    assert_int_equal(EntityAt(4, 0), 1);
    Do("key y");
    assert_int_equal(EntityAt(4, 3), 1);
    Do("key x\nkey y");
    assert_string_equal(LevelNow(), RoomLevel());
}

TEST(SelectedChunksFloatOverTheGround) {
    StartRoom();
    Do("click Palette/Dark\ndrag-cell 1 2 3 2\nkey v\ndrag-cell 1 2 3 2\nkey down");
    assert_string_equal(Ground(0, 2, 4, 3), ".   .|.ddd.|");
    Do("key left\nkey right\nkey z\nkey z\nkey up");
    assert_string_equal(Ground(0, 2, 4, 4), ".ddd.|.....|     |");
}

TEST(DeletingRemovesReferencesAndUndoRestoresThem) {
    StartRoom();
    Do("click-cell 4 3\nkey delete");
    assert_contains(LevelNow(), CHECKPOINTS "5 7\n");
    ExpectOneStepBack();
    Do("key ctrl+a\nkey delete");
    assert_int_equal(Count(Table_Chunks) + Count(Table_Entities), 0);
    ExpectOneStepBack();
}

TEST(CopiesLinkToEachOther) {
    StartRoom();
    Do("hold ctrl\ndrag-cell 0 3 4 3\nhold none\nkey ctrl+d");
    assert_contains(LevelNow(), Format("\n%u %u 7\n", EntityAt(5, 3), EntityAt(9, 3)));
    ExpectOneStepBack();

    Do("drag-cell 0 2 4 3\nkey ctrl+x");
    assert_int_equal(Count(Table_Chunks), 10);
    assert_contains(PushText(TestArena(), Platform()->GetClipboard()).Data,
                    ENTITIES "0.0 3.0 1.0 1.0 Philosopher 5\n");
    Do("click New\nclick Keep Unsaved\nhover-cell 2 2\nkey ctrl+v");
    assert_int_equal(Count(Table_Chunks), 10);
    assert_contains(LevelNow(), Format(CHECKPOINTS "%u %u\n", EntityAt(0, 3), EntityAt(4, 3)));

    Platform()->SetClipboard("//ENTITIES Pos Type ID\r\n0 0 Home 1\r\n");
    Do("hover-cell 2 0\nkey ctrl+v");
    assert_contains(LevelNow(), "2.0 0.0 1.0 1.0 Home");
    Platform()->SetClipboard(ENTITIES "0 0\n");
    Do("key ctrl+v");
    assert_contains(TakeErrors(), "line 2 of the clipboard: the row is too short");
}

TEST(HiddenAndLockedLayersAreLeftAlone) {
    StartRoom();
    rect Block = RangeToScreen(BoardView(&Editor->Board), (cell_range){{1, 1}, {1, 1}});
    u64 Shown = HashPixels(Block);
    Do("key ctrl+l\nclick Lock Chunks\nclick Lock Player");
    assert_true(HashPixels(Block) == Shown);
    Do("click Show Block");
    assert_true(HashPixels(Block) != Shown);
    Do("key ctrl+a\nkey delete\nkey b\nclick-cell 6 0");
    assert_contains(TakeErrors(), "Chunks are hidden or locked");
    assert_true(Count(Table_Chunks) == 20);
    assert_true(Count(Table_Entities) == 3);
    Do("click Show Block\nclick Layers/Block");
    assert_int_equal(NumberSelected(Table_Entities), 2);
}

TEST(RoutesAreEditedOnTheBoard) {
    StartRoom();
    Do("click-cell 0 3\nclick Route\nclick-cell 2 0\nclick-cell 0 0");
    u32 Added = EntityAt(2, 0);
    assert_contains(LevelNow(), Format("\n5 6 7 %u 1\n", Added));
    Do("drag-cell 2 3 2 2");
    u32 Inserted = EntityAt(2, 2);
    assert_contains(LevelNow(), Format("\n5 %u 6 7 %u 1\n", Inserted, Added));
    Do("drag-cell 4 3 4 2\ndrag-cell 4 0 2 2");
    assert_true(EntityAt(4, 2) == 6);
    assert_true(EntityAt(4, 0) == 7);
    assert_contains(LevelNow(), Format("\n5 7 %u 6 %u 1\n", Inserted, Added));
    Do("hover-cell 2 2\npress right\nrelease right\nhover-cell 0 0\npress right\nrelease right\nhover Inspector/Pos X\nwheel -9\nclick Remove CheckpointIds 3");
    assert_contains(LevelNow(), "\n5 7 6\n");
    assert_false(EntityAt(2, 2));
    assert_false(EntityAt(2, 0));
    assert_true(EntityAt(0, 0) == 1);
}

static b32 RoutePasses(s32 X, s32 Y) {
    rect Cell = RangeToScreen(BoardView(&Editor->Board), (cell_range){{X, Y}, {X, Y}});
    Do("hover Debug");
    u64 With = HashPixels(Cell);
    Do("click Render Routes");
    b32 Passes = HashPixels(Cell) != With;
    Do("click Render Routes");
    return Passes;
}

TEST(TheRouteShowsThePathThatIsReallyWalked) {
    color Blocked = RGB_COLOR(0xE5392D);
    StartRoom();
    assert_true(RoutePasses(2, 3));
    assert_false(RoutePasses(2, 2));
    Do("click Palette/Dark\nclick-cell 2 3");
    assert_false(RoutePasses(2, 3));
    assert_true(RoutePasses(2, 2));
    assert_int_equal(CountPixels(Blocked), 0);
    Do("drag-cell 2 0 2 2");
    assert_true(CountPixels(Blocked) > 500);
    Do("key v\nclick-cell 0 3\nclick Inspector/Dark");
    assert_int_equal(CountPixels(Blocked), 0);
}

TEST(AReferenceIsPickedAndDrawnAsAnArrow) {
    Editor = StartEditor(ENTITIES "0 0 1 1 Door 1\n4 0 1 1 Plate 2\n4 0 1 1 Block 3\n2 2 1 1 Player 4\n");
    color Arrow = RGB_COLOR(0x3D8BD9);
    Do("click-cell 0 0\nclick Pick Plates\nclick-cell 2 2");
    assert_int_equal(CountPixels(Arrow), 0);
    Do("click-cell 4 0");
    assert_contains(LevelNow(), "//PLATES ID Plates\n1 2\n");
    assert_true(CountPixels(Arrow) > 200);
}

TEST(TheViewPansAndZoomsAtThePointer) {
    StartRoom();
    const char *Pans[] = {"press middle\nmouse 600 360\nrelease middle",
                          "press right\nmouse 600 360\nrelease right", "press\nmouse 600 360\nrelease"};
    for (u32 Index = 0; Index < ArrayCount(Pans); Index++) {
        Do("mouse 500 300");
        point Held = BoardAtMouse(&Editor->Board);
        if (Index == 2)
            Send((input_event){.Kind = Event_KeyDown, .Key = Key_Space});
        Do(Pans[Index]);
        assert_true(BoardAtMouse(&Editor->Board).X == Held.X);
        assert_true(BoardAtMouse(&Editor->Board).Y == Held.Y);
    }
    board_view Before = BoardView(&Editor->Board);
    Send((input_event){.Kind = Event_Wheel, .Wheel = {0.5F, -0.25F}});
    assert_true(BoardView(&Editor->Board).Origin.X == Before.Origin.X - 20);
    assert_true(BoardView(&Editor->Board).Origin.Y == Before.Origin.Y - 10);

    point Under = BoardAtMouse(&Editor->Board);
    Do("wheel 3");
    assert_true(BoardView(&Editor->Board).CellSize > Before.CellSize * 1.6F);
    assert_true(fabs(BoardAtMouse(&Editor->Board).X - Under.X) < 0.02);
    assert_true(fabs(BoardAtMouse(&Editor->Board).Y - Under.Y) < 0.02);
    Do("key home");
    Send((input_event){.Kind = Event_MouseMove,
                       .Mouse = BoardToScreen(BoardView(&Editor->Board), (point){4, 3})});
    assert_true(IsMouseOnBoard(&Editor->Board));
    assert_string_equal(LevelNow(), RoomLevel());
}
