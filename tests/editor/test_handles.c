// Points and angles on the board, and the marks for references, through real input.
#include "support/driver.h"
#include "support/dungeon.h"

static editor *Editor;

// A goblin at the cell (0, 0), with its home at (0, 2), and a patrol through (2, 0) and (6, 0).
static void StartOnGoblinOf(game Game) {
    const char *Level =
        "//ENTITIES Pos Dim Type ID\n0 0 16 16 Goblin 1\n32 32 16 16 Hero 2\n"
        "//HOME ID home\n1 8 40\n//PATROL ID patrol\n1 40 8 104 8\n"
        "//WAVES Waves.ID\n1\n2\n//WAVES_SQUADS Waves.ID squads\n1 { } { steps: 72 72 leader: 2 }\n";
    Editor = StartEditorAt(Game, PutFile("levels/a.omm", TextOf(Level)), 1600, 1800);
    Do("click-cell 0 0");
}

static void StartOnGoblin(void) {
    StartOnGoblinOf(DescribeDungeon());
}

static void MoveMouseTo(r64 X, r64 Y) {
    v2 Pixel = BoardToScreen(BoardView(&Editor->Board), (point){X, Y});
    Do(Format("mouse %d %d", (int)Pixel.X, (int)Pixel.Y));
}

static void Run(const char *Command) {
    QueueCommand(&Editor->Gui.UI, Command);
    Do("frames 1");
}

TEST(DraggingAPointMovesItInOneStep) {
    StartOnGoblin();
    Do("drag-cell 0 2 3 3");
    assert_contains(LevelNow(), "home\n1 56.0 56.0\n");
    assert_contains(LevelNow(), "0 0 16 16 Goblin 1\n");
    Do("key ctrl+z");
    assert_contains(LevelNow(), "home\n1 8.0 40.0\n");
    assert_int_equal(OpenDocument(&Editor->Board)->History.Done, 0);
}

TEST(EscapeTakesBackTheDragOfAPoint) {
    StartOnGoblin();
    Do("hover-cell 2 0\npress\nhover-cell 2 1");
    assert_contains(LevelNow(), "patrol\n1 40.0 24.0 104.0 8.0\n");
    Do("key escape\nrelease");
    assert_contains(LevelNow(), "patrol\n1 40.0 8.0 104.0 8.0\n");
}

TEST(APlusInsertsAPointAndARightClickRemovesOne) {
    StartOnGoblin();
    Do("drag-cell 4 0 4 1");
    assert_contains(LevelNow(), "patrol\n1 40.0 8.0 72.0 24.0 104.0 8.0\n");
    Do("hover-cell 2 0\npress right\nrelease right");
    assert_contains(LevelNow(), "patrol\n1 72.0 24.0 104.0 8.0\n");
}

TEST(PointsThatTheGameDrawsDoNotStartAtTheirEntity) {
    game Game = DescribeDungeon();
    member_definition *Members = PushArray(TestArena(), member_definition, Game.Entity.MemberCount);
    for (u32 Index = 0; Index < Game.Entity.MemberCount; Index++) {
        Members[Index] = Game.Entity.Members[Index];
        Members[Index].Flags |= DoStringsMatch(Members[Index].Name, "patrol") ? Member_HasGuides : 0U;
    }
    Game.Entity.Members = Members;
    StartOnGoblinOf(Game);
    Do("drag-cell 4 0 4 1\ndrag-cell 1 0 1 1");
    assert_contains(LevelNow(), "patrol\n1 40.0 8.0 72.0 24.0 104.0 8.0\n");
}

TEST(ThePointToolFillsAnArrayAndThenRefuses) {
    StartOnGoblin();
    Do("key o\nclick-cell 6 1\nclick-cell 6 2\nclick-cell 6 3\nclick-cell 5 3");
    const char *Full = "patrol\n1 40.0 8.0 104.0 8.0 104.0 24.0 104.0 40.0 104.0 56.0 88.0 56.0\n";
    assert_contains(LevelNow(), Full);
    Do("click-cell 4 3");
    assert_contains(LevelNow(), Full);
    assert_contains(Screen(), "Patrol is full");
}

TEST(PickingOnePointSetsItAndGoesBackToSelecting) {
    StartOnGoblin();
    Run("Pick On Board: home");
    Do("click-cell 1 3");
    assert_contains(LevelNow(), "home\n1 24.0 56.0\n");
    assert_true(IsToolChosen(&Editor->Tools, "Select"));
}

TEST(AnOffsetIsMeasuredFromTheEntityAndLeavesItsMiddleFree) {
    StartOnGoblin();
    Do("click-cell 2 2");
    Run("Pick On Board: muzzle");
    Do("click-cell 2 2");
    assert_contains(LevelNow(), "muzzle\n2 8.0 8.0\n");
    Do("drag-cell 2 2 3 2");
    assert_contains(LevelNow(), "48 32 16 16 Hero 2\n");
    assert_contains(LevelNow(), "muzzle\n2 8.0 8.0\n");
}

TEST(AClickOnAPointSelectsTheEntityUnderIt) {
    StartOnGoblin();
    Do("drag-cell 0 2 2 2");
    assert_int_equal(OnlySelectedEntity(OpenDocument(&Editor->Board)), 1);
    Do("click-cell 2 2");
    assert_int_equal(OnlySelectedEntity(OpenDocument(&Editor->Board)), 2);
}

TEST(AnAngleSnapsUnlessAltIsHeld) {
    StartOnGoblin();
    MoveMouseTo(0.8, 0);
    Do("press");
    MoveMouseTo(-0.2, -3);
    assert_contains(LevelNow(), "facing\n1 270.0\n");
    Do("hold alt");
    MoveMouseTo(-0.21, -3);
    Do("release\nhold none");
    assert_contains(LevelNow(), "facing\n1 266.0\n");
}

TEST(APointInsideAnItemOfATablesRowIsDragged) {
    StartOnGoblin();
    Run(Format("Go To: %u 1", Dungeon_Waves));
    Do("drag-cell 4 4 5 3");
    assert_contains(LevelNow(), "1 { } { steps: 88.0 56.0 leader: 2 }\n");
}

TEST(ATablesRowOutlinesTheEntitiesThatItRefersTo) {
    StartOnGoblin();
    Run(Format("Go To: %u 2", Dungeon_Waves));
    u32 Without = CountPixels(REFERENCE_COLOR);
    Run(Format("Go To: %u 1", Dungeon_Waves));
    assert_true(CountPixels(REFERENCE_COLOR) > Without + 100);
}

TEST(AReferenceToARowDrawsNoArrowToTheEntityWithItsID) {
    const char *Level = "//ENTITIES Pos Dim Type ID\n0 0 16 16 Spawner 1\n64 0 16 16 Hero 2\n"
                        "//AS_WAVE ID as.wave\n1 2\n//WAVES Waves.ID\n2\n";
    Editor = StartEditorAt(DescribeDungeon(), PutFile("levels/a.omm", TextOf(Level)), 1600, 900);
    Do("click-cell 0 0");
    assert_int_equal(CountPixels(REFERENCE_COLOR), 0);
}
