// The Tables panel, worked through real input.
#include "support/driver.h"
#include "support/dungeon.h"

static editor *Editor;

static void StartDungeon(const char *Level) {
    PutFile("levels/a.omm", TextOf(Level));
    Editor = StartEditorAt(DescribeDungeon(), "levels/a.omm", 1440, 900);
}

static void OpenTables(void) {
    StartDungeon(DungeonLevel);
    Do("key ctrl+t");
}

static const document *TheDocument(void) {
    return ShownDocument(&Editor->Board);
}

static const dungeon_wave *Wave(u32 ID) {
    return (const dungeon_wave *)FindRow(TheDocument()->Level, Dungeon_Waves, ID);
}

static u32 CountWaves(void) {
    return CountRows(TheDocument()->Level, Dungeon_Waves);
}

static u32 SelectedWave(void) {
    assert_int_equal(CountSelected(TheDocument(), Dungeon_Waves), 1);
    return (u32)LowestKey(BatchAt(KeysIn(&TheDocument()->Selection, Dungeon_Waves), 0));
}

static const char *LastStep(void) {
    const history *History = &TheDocument()->History;
    return History->Steps.Items[History->Done - 1].Label;
}

// Lines of dialogue with the IDs 1 to Count, which say "Line 1." and so on.
static void StartWithLines(u32 Count) {
    buffer Text = {0};
    AppendFormat(&Text, "//LINES ID\n");
    for (u32 ID = 1; ID <= Count; ID++)
        AppendFormat(&Text, "%u\n", ID);
    AppendFormat(&Text, "//LINES_WORDS ID words\n");
    for (u32 ID = 1; ID <= Count; ID++)
        AppendFormat(&Text, "%u \"Line %u.\"\n", ID, ID);
    StartDungeon(BufferString(&Text));
    FreeBuffer(&Text);
    Do("key ctrl+t\nclick Tables/Table\nclick Options/lines");
}

static void TurnWheelOver(const char *Path, r32 Notches) {
    Send((input_event){.Kind = Event_Wheel, .Mouse = RectCenter(RectOf(Path)), .Wheel = {0, -Notches}});
}

static void ClickLineThatStarts(const char *Start) {
    const char *Line = strstr(Screen(), Start);
    assert_non_null(Line);
    Do(Format("click %.*s", (int)strcspn(Line, "\t"), Line));
}

TEST(ASmallWindowShowsSeveralColumns) {
    StartEditorAt(DescribeDungeon(), PutFile("levels/a.omm", TextOf(DungeonLevel)), 800, 600);
    Do("key ctrl+t");
    assert_contains(Screen(), "Tables/Sort by count");
}

TEST(OnlyAGameWithTablesHasThePanel) {
    StartEditor(RoomLevel());
    Do("click View");
    assert_lacks(Screen(), "Tables");
    StartDungeon(DungeonLevel);
    assert_lacks(Screen(), "Tables");
    Do("click View\nclick Tables");
    assert_contains(Screen(), "Tables/Scouts");
    assert_contains(Screen(), "Tables/2 waves");
}

TEST(ClickingARowShowsItInTheInspectorAndMakesItsCellsEditable) {
    OpenTables();
    Do("click Tables/The chief");
    assert_string_equal(ValueOf("Inspector/title"), "The chief");
    Enter("Tables/delay", "12.5");
    Do("click Tables/boss\nclick Tables/kind\nclick Options/Hero");
    assert_true(Wave(2)->delay == 12.5F);
    assert_false(Wave(2)->boss);
    assert_int_equal(Wave(2)->kind, Actor_Hero);
    assert_string_equal(ValueOf("Inspector/delay"), "12.5");
    Do("key ctrl+z\nkey ctrl+z\nkey ctrl+z");
    assert_string_equal(LevelNow(), DungeonLevel);
}

TEST(ACellRefusesWhatItsMemberCannotHold) {
    OpenTables();
    Do("click Tables/Scouts");
    Enter("Tables/count", "51");
    Do("key escape");
    Enter("Tables/title", "Far too long for its twenty-four bytes");
    assert_string_equal(LevelNow(), DungeonLevel);
}

TEST(ANewRowGoesLastAndTakesTheKeyboard) {
    OpenTables();
    Do("click Tables/Add\ntype Third\nkey enter\nclick Tables/Add\ntype Fourth\nkey tab\ntype 9\nkey enter");
    assert_string_equal(Wave(SelectedWave())->title, "Fourth");
    assert_true(Wave(SelectedWave())->delay == 9);
    assert_true(RectOf("Tables/The chief").Y < RectOf("Tables/Third").Y);
    assert_true(RectOf("Tables/Third").Y < RectOf("Tables/title").Y);
    Do("key ctrl+z\nkey ctrl+z");
    assert_string_equal(LastStep(), "Add wave");
    Do("key ctrl+z");
    assert_contains(Screen(), "Tables/3 waves");
}

TEST(DuplicatingCopiesEveryValueInOneStep) {
    OpenTables();
    Do("click Tables/Scouts\nclick Tables/Duplicate");
    const dungeon_wave *Copy = Wave(SelectedWave());
    const squad *Squads = GetListItems(TheDocument()->Level, Copy->squads);
    assert_true(Copy->id > 2);
    assert_string_equal(Copy->title, "Scouts");
    assert_int_equal(Copy->next, 2);
    assert_true(Squads[0].steps[1].x == 40);
    assert_string_equal(LastStep(), "Duplicate wave");
    Do("key ctrl+z");
    assert_string_equal(LevelNow(), DungeonLevel);
}

TEST(DeletingARowClearsTheReferencesToItAndSparesTheBoard) {
    OpenTables();
    Do("click-cell 0 0");
    SetSelected(ShownDocument(&Editor->Board), Dungeon_Waves, 1, true);
    Do("frames 1\nclick Tables/Delete");
    assert_null(Wave(1));
    assert_non_null(FindEntity(TheDocument()->Level, 1));
    assert_lacks(LevelNow(), "//AS_WAVE");
    assert_lacks(LevelNow(), "//FIRST_WAVE");
    assert_lacks(Screen(), "Tables/Scouts");
    Do("key ctrl+z");
    assert_string_equal(LevelNow(), DungeonLevel);
    assert_contains(Screen(), "Scouts");
}

TEST(TheUsualKeysWorkOnRows) {
    OpenTables();
    Do("click Tables/Scouts\nkey down");
    assert_int_equal(SelectedWave(), 2);
    Do("key down\nkey up\nkey right\nkey z\nkey x");
    assert_int_equal(SelectedWave(), 1);
    assert_string_equal(LevelNow(), DungeonLevel);
    Do("key ctrl+c\nkey ctrl+v");
    assert_int_equal(CountWaves(), 3);
    assert_string_equal(Wave(SelectedWave())->title, "Scouts");
    Do("key delete");
    assert_string_equal(LevelNow(), DungeonLevel);
}

TEST(ASearchNarrowsTheRowsAndTheirCountSelectsThem) {
    StartWithLines(30);
    Do("click Tables/Search\ntype line 7.");
    assert_contains(Screen(), "Tables/Line 17.");
    assert_lacks(Screen(), "Tables/Line 1.");
    Do("click Tables/3 of 30 lines\nclick Tables/Delete");
    assert_string_equal(LastStep(), "Delete 3 lines");
    assert_lacks(LevelNow(), "Line 27.");
    assert_contains(Screen(), "Tables/0 of 27 lines");
}

TEST(ARowStaysListedWhileItIsEdited) {
    OpenTables();
    Do("click Tables/Search\ntype scouts\nclick Tables/Scouts");
    Enter("Tables/title", "Spies");
    assert_string_equal(ValueOf("Tables/title"), "Spies");
}

TEST(AHeadingSortsByItsColumnAndThenInReverse) {
    OpenTables();
    Do("click Tables/Sort by count");
    assert_true(RectOf("Tables/The chief").Y < RectOf("Tables/Scouts").Y);
    Do("click Tables/Sort by title");
    assert_true(RectOf("Tables/Scouts").Y < RectOf("Tables/The chief").Y);
    Do("click Tables/Sort by title");
    assert_true(RectOf("Tables/The chief").Y < RectOf("Tables/Scouts").Y);
}

TEST(ColumnsThatDoNotFitAreReachedByTheArrows) {
    OpenTables();
    assert_lacks(Screen(), "Sort by squads");
    for (u32 Clicks = 0; Clicks < 8 && !strstr(Screen(), "Sort by squads"); Clicks++)
        Do("click Tables/Later columns");
    assert_contains(Screen(), "Tables/2 items");
    assert_lacks(Screen(), "Sort by title");
}

TEST(TheFooterLeadsToWhatRefersToARow) {
    OpenTables();
    Do("click Tables/The chief\nclick Tables/Used by Scouts");
    assert_int_equal(SelectedWave(), 1);
    assert_contains(Screen(), "Tables/Used by the level");
    Do("click Tables/Used by Spawner (3, 1)");
    assert_int_equal(OnlySelectedEntity(TheDocument()), 5);
    Do("click Tables/Add\nkey escape");
    assert_contains(Screen(), "Nothing refers to it.");
}

TEST(AFindingOpensThePanelOnItsRow) {
    StartDungeon(
        Replace(DungeonLevel, "//LINES_REPLY Lines.ID reply\n1 2\n", "//LINES_REPLY Lines.ID reply\n2 99\n"));
    Do("key ctrl+m");
    ClickLineThatStarts("Problems/line 2: reply");
    assert_string_equal(ValueOf("Tables/Table"), "lines");
    assert_string_equal(ValueOf("Tables/words"), "A friend.");
}

TEST(GoingToARowClearsASearchThatHidesIt) {
    OpenTables();
    Do("click Tables/Search\ntype chief\nkey enter\nclick-cell 3 1\nclick Inspector/Go To as.wave");
    assert_string_equal(ValueOf("Tables/Search"), "");
    assert_string_equal(ValueOf("Tables/title"), "Scouts");
}

TEST(OnlyTheRowsInViewAreDeclared) {
    StartWithLines(100000);
    assert_in_range(Editor->Gui.UI.Elements.Count, 1, 300);
    TurnWheelOver("Tables/Line 1.", 1e6F);
    Do("click Tables/Line 100000.");
    assert_string_equal(ValueOf("Inspector/words"), "Line 100000.");
    QueueCommand(&Editor->Gui.UI, "Go To: 4 54321");
    Do("frames 1");
    Enter("Tables/words", "Found.");
    assert_contains(Screen(), "Tables/Line 54322.");
    assert_string_equal(ValueOf("Inspector/words"), "Found.");
}

TEST(WhatIsTypedOutlastsScrollingAway) {
    StartWithLines(300);
    Do("click Tables/Line 1.\nclick Tables/words\nkey ctrl+a\ntype Kept");
    TurnWheelOver("Tables/Line 2.", 50);
    assert_lacks(Screen(), "Tables/Line 2.");
    Do("key enter");
    assert_contains(LevelNow(), "\n1 \"Kept\"\n");
}

TEST(ManyRowsGoAndComeBackTogether) {
    StartWithLines(300);
    Do("click Tables/300 lines\nclick Tables/Delete");
    assert_contains(Screen(), "Tables/0 lines");
    Do("key ctrl+z");
    assert_contains(Screen(), "Tables/Line 1.");
    assert_contains(Screen(), "Tables/300 lines");
}

TEST(ATallerPanelShowsMoreRows) {
    StartWithLines(300);
    assert_lacks(Screen(), "Tables/Line 15.");
    Do("drag Tables 0 -400");
    rect Panel = RectOf("Tables");
    int X = (int)(Panel.X + Panel.W) - 4, Y = (int)(Panel.Y + Panel.H) - 4;
    Do(Format("mouse %d %d\npress\nmouse %d %d\nrelease", X, Y, X, Y + 300));
    Do("click Tables/Line 15.\nclick Tables/300 lines");
    assert_int_equal(CountSelected(TheDocument(), Dungeon_Lines), 300);
}

TEST(RowsCannotBeAddedOrDeletedDuringPlay) {
    OpenTables();
    Do("key g\nclick Tables/Scouts\nkey delete");
    assert_true(IsPlaying(&Editor->Board));
    assert_int_equal(CountWaves(), 2);
    assert_string_equal(ValueOf("Inspector/title"), "Scouts");
}

TEST(ThePanelKeepsItsTableAndSearchWhenTheTablesAreReordered) {
    StartWithLines(30);
    Do("click Tables/Search\ntype 7.\nkey enter\nclick Tables/Sort by words\nclick Tables/Sort by words");
    game Game = DescribeDungeon();
    tabula_table_definition *Swapped = PushArray(TestArena(), tabula_table_definition, 2);
    Swapped[0] = Game.Tables[1];
    Swapped[1] = Game.Tables[0];
    Game.Tables = Swapped;
    ReloadWith(Game);
    assert_contains(Screen(), "Tables/3 of 30 lines");
    assert_true(RectOf("Tables/Line 27.").Y < RectOf("Tables/Line 7.").Y);
}

TEST(AChangeOpensThePanelOnItsRow) {
    OpenTables();
    Do("click Tables/The chief");
    Enter("Tables/delay", "7");
    Do("key escape\nkey ctrl+t\nkey ctrl+k");
    assert_lacks(Screen(), "Tables/");
    ClickLineThatStarts("Changes/wave 2");
    assert_string_equal(ValueOf("Tables/delay"), "7.0");
}

TEST(AConflictOpensThePanelOnItsRow) {
    OpenTables();
    Do("click Tables/The chief");
    Enter("Tables/delay", "7");
    Do("key escape\nkey ctrl+t");
    text Theirs = TextOf(Replace(DungeonLevel, "2 30.0", "2 45.25"));
    assert_true(Platform()->Files.Save(InSandbox("levels/a.omm"), Theirs, &(problem){""}));
    Do("frames 120\nclick Merge");
    assert_lacks(Screen(), "Tables/");
    ClickLineThatStarts("Problems/wave 2");
    Do("click Inspector/Keep Theirs");
    assert_string_equal(ValueOf("Tables/delay"), "45.25");
}

TEST(EveryControlFitsInANarrowWindow) {
    PutFile("levels/a.omm", TextOf(DungeonLevel));
    Editor = StartEditorAt(DescribeDungeon(), "levels/a.omm", 820, 700);
    Do("key ctrl+t\nclick Tables/Scouts");
    rect Panel = RectOf("Tables");
    const char *const Paths[] = {"Tables/Delete", "Tables/Later columns", "Tables/title", "Tables/2 waves"};
    for (u32 Index = 0; Index < ArrayCount(Paths); Index++)
        assert_true(RectOf(Paths[Index]).X + RectOf(Paths[Index]).W < Panel.X + Panel.W);
}

TEST(AReferenceCellChoosesItsRowFromAList) {
    OpenTables();
    Do("click Tables/Table\nclick Options/lines\nclick Tables/2\nclick Tables/reply\ntype who\nkey enter");
    assert_contains(LevelNow(), "//LINES_REPLY Lines.ID reply\n1 2\n2 1\n");
}

TEST(ANewSearchStartsAtItsFirstRow) {
    StartWithLines(300);
    TurnWheelOver("Tables/Line 2.", 50);
    Do("click Tables/Search\ntype 1\nclick Tables/Line 1.");
    assert_string_equal(ValueOf("Tables/words"), "Line 1.");
}
