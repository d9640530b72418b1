// Painting entities with the tools that paint chunks.
#include "editor/entry.h"
#include "support/driver.h"
#include "support/dungeon.h"
#include "support/variants.h"

#define PRESS_RIGHT(X0, Y0, X1, Y1) \
    "hover-cell " #X0 " " #Y0 "\npress right\nhover-cell " #X1 " " #Y1 "\nrelease right"

static editor *Editor;

static void StartRoom(void) {
    Editor = StartEditor(RoomLevel());
}

static void StartGame(game Game) {
    Editor = StartEditorAt(Game, PutFile("levels/a.omm", Literal("//CHUNKS X Y Type\n")), 1280, 720);
    TakeErrors();
}

static const document *Shown(void) {
    return ShownDocument(&Editor->Board);
}

// How many entities of the type each cell of the 5 by 4 room has, with '.' for none and '|' after each row.
static const char *MapOf(const char *Type) {
    const level *Level = Shown()->Level;
    char *Map = (char *)Format("%s", ".....|.....|.....|.....|");
    for (row_walk Walk = BeginUnorderedWalk(&Level->Tables[Table_Entities].Rows); NextRow(&Walk);) {
        cell Cell = CellOfEntity(Level, Walk.Row);
        if (!TextsMatch(TypeNameOf(Level, Table_Entities, Walk.Row), TextOf(Type)))
            continue;
        assert_true(RangeContains((cell_range){{0, 0}, {4, 3}}, Cell));
        char *Sign = &Map[Cell.Y * 6 + Cell.X];
        *Sign = (char)(*Sign == '.' ? '1' : *Sign + 1);
    }
    return Map;
}

static u32 CountEntities(void) {
    return CountRows(Shown()->Level, Table_Entities);
}

TEST(EachToolPaintsEntitiesInOneStep) {
    static const char *const Cases[][2] = {
        {"click Palette/Goal\ndrag-cell 0 2 4 2", ".....|...1.|11111|.....|"},
        {"key b\nclick Palette/Goal\ndrag-cell 0 1 4 1", ".....|11111|.....|.....|"},
        {"click Palette/Goal\nkey b\ndrag-cell 0 1 4 1", ".....|11111|.....|.....|"},
        {"key b\nkey ]\nclick Palette/Goal\ndrag-cell 0 0 1 0", "111..|1111.|.....|.....|"},
        {"click Palette/Goal\nkey l\ndrag-cell 0 0 4 2", "11...|.111.|...11|.....|"},
        {"click Palette/Goal\nclick Rect\ndrag-cell 4 2 2 1", ".....|..111|..111|.....|"},
        {"click Rect\nclick Palette/Goal\ndrag-cell 2 1 4 2", ".....|..111|..111|.....|"},
        {"click Palette/Goal\nkey f\nclick-cell 2 2", "11111|11111|11111|11111|"},
        {"key f\nclick Palette/Goal\nclick-cell 2 2", "11111|11111|11111|11111|"},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        StartRoom();
        Do(Cases[Index][0]);
        assert_string_equal(MapOf("Goal"), Cases[Index][1]);
        assert_contains(LevelNow(), "Goal 4\n");
        assert_string_equal(ValueOf("Palette/Goal"), "selected");
        assert_int_equal(Shown()->History.Done, 1);
        Do("key ctrl+z");
        assert_string_equal(LevelNow(), RoomLevel());
    }
}

// Each script goes between chunks and entities, and ends by painting the chunks (0, 2) to (2, 2).
TEST(PlacingOneEntityLeavesThePaintingToolsToTheChunks) {
    static const char *const Scripts[] = {
        "click Palette/Goal\nclick-cell 1 0\nkey b\ndrag-cell 0 2 2 2",
        "click Palette/Goal\nclick-cell 1 0\nclick Rect\ndrag-cell 0 2 2 2",
        "key v\nclick Palette/Goal\ndrag-cell 0 0 2 0\nkey ctrl+z\nkey b\ndrag-cell 0 2 2 2\nkey p\nclick-cell 1 0",
        "click Palette/Goal\nkey v\nkey l\ndrag-cell 0 2 2 2\nkey p\nclick-cell 1 0",
        "key b\nclick Palette/Goal\nclick-cell 1 0\nkey b\ndrag-cell 0 2 2 2",
        "key r\nclick Palette/Goal\nclick-cell 1 0\nkey r\ndrag-cell 0 2 2 2",
        "key ]\nclick-cell 2 2\nkey ctrl+z\nclick Palette/Goal\nclick-cell 1 0\nkey [\nkey b\ndrag-cell 0 2 2 2",
        "key f\nclick-cell 2 2\nkey ctrl+z\nclick Palette/Goal\nclick-cell 1 0\nkey l\ndrag-cell 0 2 2 2",
    };
    for (u32 Index = 0; Index < ArrayCount(Scripts); Index++) {
        StartRoom();
        Do(Format("click Palette/Dark\n%s", Scripts[Index]));
        assert_string_equal(MapOf("Goal"), ".1...|...1.|.....|.....|");
        assert_contains(LevelNow(), "0 2 Dark Dark\n");
        assert_contains(LevelNow(), "2 2 Dark Dark\n");
    }
    Do("key r\nclick Palette/Block\nclick-cell 2 0");
    assert_string_equal(ValueOf("Inspector/Type"), "Block");
    Do("click Palette/Light");
    assert_string_equal(ValueOf("Tools/Brush"), "selected");
}

TEST(PaintedEntitiesStayChosenFromToolToTool) {
    StartRoom();
    Do("click Palette/Goal\nkey r\ndrag-cell 0 0 1 0\nkey v\nkey b");
    ReloadWith(DescribeGame());
    Editor = RunningEditor();
    assert_string_equal(ValueOf("Palette/Goal"), "selected");
    assert_contains(Screen(), "Drag to paint Goal");
    assert_contains(Do("key f\nclick Palette/Plate\ndump-ui"), "Click to fill with Plate");
    assert_contains(Do("click Palette/Dark\ndump-ui"), "Click to fill with Dark");
    assert_string_equal(ValueOf("Palette/Plate"), "");
    assert_contains(Do("click Palette/Goal\nkey r\nkey ctrl+n\nclick Discard\ndump-ui"),
                    "Drag to paint Dark");
}

TEST(PaintingGivesPresetsReplacesWhatIsInTheWayAndAddsNoDuplicate) {
    StartRoom();
    Do("click Palette/Philosopher\nkey l\ndrag-cell 0 1 2 1");
    assert_string_equal(MapOf("Block"), ".....|...1.|.....|.....|");
    assert_contains(LevelNow(), Format("\n%u Light\n", EntityAt(2, 1)));
    // The game lets any number of these share a cell.
    Do("click Palette/CheckPoint\nkey b\ndrag-cell 2 3 4 3\ndrag-cell 4 3 1 3\nclick-cell 2 3");
    assert_string_equal(MapOf("CheckPoint"), "....1|.....|.....|.1111|");
    assert_int_equal(Shown()->History.Done, 3);
}

TEST(AFillFlowsAroundWhatItWouldReplaceUnlessItStartsThere) {
    StartRoom();
    Do("click Palette/Dark\ndrag-cell 4 0 4 3\nclick Palette/RedBlock\nkey f\nclick-cell 2 2");
    assert_string_equal(MapOf("RedBlock"), ".111.|1.1..|1111.|.111.|");
    Do("click Palette/Block\nclick-cell 2 2");
    assert_string_equal(MapOf("Block"), ".111.|1111.|1111.|.111.|");
    assert_string_equal(MapOf("RedBlock"), ".....|.....|.....|.....|");
}

TEST(TheRightButtonErasesOnlyThePaintedType) {
    static const char *const Cases[][2] = {{"key b", ".....|.....|11111|.....|"},
                                           {"key l", ".....|.....|11111|.....|"},
                                           {"key r", ".....|.....|11111|.....|"},
                                           {"key f", ".....|.....|.....|.....|"}};
    StartRoom();
    Do("click Palette/Goal\nkey r\ndrag-cell 0 1 4 2");
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        Do(Format("%s\n" PRESS_RIGHT(0, 1, 4, 1), Cases[Index][0]));
        assert_string_equal(MapOf("Goal"), Cases[Index][1]);
        assert_string_equal(MapOf("Block"), ".....|.1.1.|.....|.....|");
        assert_int_equal(CountRows(Shown()->Level, Table_Chunks), 20);
        Do("key ctrl+z");
    }
}

TEST(AStrokeOfEntitiesSurvivesAReloadAndEscapeCancelsIt) {
    StartRoom();
    Do("click Palette/RedBlock\nhover-cell 0 1\npress\nhover-cell 1 1");
    ReloadWith(DescribeGame());
    Editor = RunningEditor();
    Do("hover-cell 2 1");
    assert_string_equal(MapOf("RedBlock"), ".....|111..|.....|.....|");
    Do("key escape\nhover-cell 4 1\nrelease");
    assert_string_equal(LevelNow(), RoomLevel());
    Do("hold alt\ndrag-cell 0 2 2 2\nhold none");
    assert_string_equal(MapOf("RedBlock"), ".....|.....|..1..|.....|");
}

TEST(ALockedEntityInTheWayRefusesTheWholeStroke) {
    StartRoom();
    SetMapped(&Editor->Board.LockedLayers, KeyOfLayer(Literal("Block")), 1);
    Do("click Palette/RedBlock\ndrag-cell 0 1 2 1");
    assert_contains(TakeErrors(), "The Block at (1, 1) is in the way");
    Do("click Palette/Block\nkey r\ndrag-cell 0 2 2 2");
    assert_contains(TakeErrors(), "Block is hidden or locked");
    assert_string_equal(LevelNow(), RoomLevel());
}

static u64 PixelsIn(s32 X, s32 Y) {
    rect Cell = RangeToScreen(BoardView(&Editor->Board), (cell_range){{X, Y}, {X, Y}});
    return HashPixels(InsetRect(Cell, Cell.W / 8, Cell.H / 8));
}

TEST(ThePreviewShowsAnEntityOnlyWhereOneWillBeAdded) {
    Editor = StartEditor(CHUNKS "0 0 1 1\n4 3 1 1\n" ENTITIES "2 1 1 1 Goal 1\n");
    Do("click Palette/Goal\nkey r\nhover-cell 0 1\npress\nhover-cell 4 1");
    u64 Added = PixelsIn(1, 1), Skipped = PixelsIn(2, 1);
    Do("key escape\nrelease\nclick Palette/Plate\nhover-cell 0 1\npress\nhover-cell 4 1");
    assert_true(PixelsIn(1, 1) != Added);
    assert_int_equal(CountEntities(), 1);
    // A fill from the Goal covers that cell and adds nothing.
    Do("key escape\nrelease\nclick Palette/Goal\nkey f\nhover-cell 2 1");
    assert_true(PixelsIn(2, 1) == Skipped);
}

static void ExpectNoOverlap(u32 Count) {
    const level *Level = Shown()->Level;
    const row_store *Rows = &Level->Tables[Table_Entities].Rows;
    assert_int_equal(CountEntities(), Count);
    for (row_walk A = BeginUnorderedWalk(Rows); NextRow(&A);)
        for (row_walk B = BeginUnorderedWalk(Rows); NextRow(&B);) {
            v2 Apart = SubtractV2(PosOf(Level, A.Row), PosOf(Level, B.Row)), Size = DimOf(Level, A.Row);
            assert_true(A.Key == B.Key || fabsf(Apart.X) >= Size.X || fabsf(Apart.Y) >= Size.Y);
        }
}

TEST(LargeEntitiesDoNotOverlapInAnyUnits) {
    static const entity_preset Sizes[] = {
        {"Rock", "Dim", "2 3"}, {"Rock", "Dim", "32 48"}, {"Rock", "Dim", "2 3"}};
    static const variant Games[] = {
        {.Dim = "v2"}, {.Dim = "v2", .CellSize = 16}, {.Pos = "v2i", .Dim = "v2i", .CellSize = 1}};
    for (u32 Index = 0; Index < ArrayCount(Games); Index++) {
        game Game = DescribeVariant(&Games[Index]);
        Game.Presets = &Sizes[Index];
        Game.PresetCount = 1;
        StartGame(Game);
        Do("click Palette/Rock\nhover-cell -3 0\npress\nhover-cell -2 0\nhover-cell 0 0\nhover-cell 2 0\nhover-cell -3 1\nrelease");
        ExpectNoOverlap(3);
        Do("key ctrl+z\nclick Palette/Rock\nkey r\ndrag-cell 2 2 -3 -2");
        ExpectNoOverlap(6);
        Do("drag-cell 1 1 -2 -1\n" PRESS_RIGHT(2, 2, 2, 2));
        ExpectNoOverlap(5);
        Do("key ctrl+a\nkey delete\nclick Palette/Belt\nkey r\ndrag-cell -2 -2 1 2\nclick Palette/Rock\nkey f\nclick-cell 0 0");
        ExpectNoOverlap(2);
    }
}

TEST(AGameInPixelsGetsItsEntitiesOnItsCells) {
    StartGame(DescribeDungeon());
    Do("click Palette/Goblin\ndrag-cell 1 1 3 1");
    assert_string_equal(MapOf("Goblin"), ".....|.111.|.....|.....|");
    assert_contains(LevelNow(), "48 16 16 16 Goblin");
}

static void DragAcross(s32 Cells) {
    Do(Format("hover-cell 0 0\npress\nhover-cell %d %d\nrelease", Cells, Cells));
}

TEST(PaintingIsRefusedWholePastTheLimitOrTheGamesTypes) {
    StartGame(DescribeVariant(&(variant){.ID = "u8"}));
    Do("click Palette/Rock\nkey r\ndrag-cell 0 0 15 15");
    assert_contains(TakeErrors(), "no ID is left");
    DragAcross(400);
    assert_contains(TakeErrors(), "more than 100000 cells at once, the limit for entities");
    assert_int_equal(CountEntities(), 0);
    Do("drag-cell 0 0 16 14");
    assert_int_equal(CountEntities(), 255);
    Do("key ctrl+z\nclick Palette/Belt");
    DragAcross(400);
    Do("click Palette/Rock\nkey f\nclick-cell 5 5");
    assert_contains(TakeErrors(), "more than 100000 cells");
    Do("key l");
    DragAcross(50000);
    assert_contains(TakeErrors(), "more than 100000 cells");
    assert_int_equal(CountEntities(), 0);
    Do("click Palette/Sand");
    DragAcross(3000000);
    assert_contains(TakeErrors(), "the limit for chunks");
}
