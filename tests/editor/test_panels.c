// The inspector, the other panels, the menus and the settings.
#include "support/driver.h"
#include "ui/layout.h"

#define FLEET CHUNKS "0 2 Nebula Nebula\n" ENTITIES "0 0 1 1 Scout 1\n2 0 1 1 Tug 2\n"

// Tall, so that every member is in view.
static ui *StartFleet(void) {
    return &StartEditorAt(DescribeStarships(), PutFile("levels/a.omm", Literal(FLEET)), 1280, 1100)->Gui.UI;
}

// The steps that the History panel lists, without "Opened".
static u32 CountUndoSteps(void) {
    u32 Count = 0;
    for (const char *At = Do("key ctrl+h\ndump-ui\nkey ctrl+h"); (At = strstr(At + 1, "Button\tHistory/"));)
        Count++;
    return Count - 1;
}

static b32 ShowsTheme(const theme *Theme) {
    return CountPixels(Theme->Panel) > 10000;
}

TEST(TheInspectorEditsAStructThatItHasNeverSeen) {
    StartFleet();
    Do("click-cell 0 0");
    assert_lacks(Screen(), "Inspector/Debt");
    Do("click Inspector/Type\nclick Options/Tug\nclick IsCloaked\nclick Escort\nclick-cell 2 0\nclick Pick Wing\nclick-cell 2 0\nclick-cell 0 0\n"
       "click Raise Wing 2\nclick Add Cargo\nclick Add Cargo\nclick Add Waypoints\nclick Add Crew\nclick Add Bays\nclick Bays 1\nclick Options/Tug");
    const char *Fields[][2] = {{"Pos Y", "1.27"},
                               {"Morale", "-300"},
                               {"Fuel", "80,5"},
                               {"Serial", "18446744073709551615"},
                               {"Debt", "-9007199254740993"},
                               {"Paint", "#102030"},
                               {"Motto", "a \"b\" \\ é"},
                               {"Cargo 2", "7"},
                               {"Waypoints 1 Y", "2"},
                               {"Crew 1", "Ann Lee"},
                               {"Cache", "4"}};
    for (u32 Index = 0; Index < ArrayCount(Fields); Index++)
        Enter(Fields[Index][0], Fields[Index][1]);
    assert_string_equal(ValueOf("Inspector/Cache"), "4");
    Do("click Remove Cargo 1\nkey v\nclick-cell 0 2");
    Enter("Heat", "9");
    Do("click Owner\nclick-cell 2 0\nkey escape\nclick Remove Hints 1\nclick Flagship\nclick-cell 2 0");
    Enter("Gravity", "1.6");
    assert_string_equal(
        LevelNow(), CHUNKS
        "0 2 Nebula Nebula\n\n" ENTITIES "0.0 1.27 1.0 1.0 Tug 1\n2.0 0.0 1.0 1.0 Tug 2\n\n"
        "//MORALE ID Morale\n1 -300\n\n//FUEL ID Fuel\n1 80.5\n\n//SERIAL ID Serial\n1 18446744073709551615\n\n//DEBT ID Debt\n1 -9007199254740993\n\n"
        "//IS_CLOAKED ID IsCloaked\n1 1\n\n//PAINT ID Paint\n1 #102030\n\n//MOTTO ID Motto\n1 \"a \\\"b\\\" \\\\ é\"\n\n//ESCORT ID Escort\n1 2\n\n"
        "//CARGO ID Cargo\n1 7\n\n//WAYPOINTS ID Waypoints\n1 0.0 2.0\n\n//CREW ID Crew\n1 \"Ann Lee\"\n\n//WING ID Wing\n1 1 2\n\n//BAYS ID Bays\n1 Tug\n\n"
        "//HEAT X Y Heat\n0 2 9\n\n//OWNER X Y Owner\n0 2 2\n\n//GRAVITY Gravity\n1.6\n\n//HINTS Hints\n-\n\n//FLAGSHIP Flagship\n2\n");
    Do("click-cell 2 0\nkey delete");
    assert_lacks(LevelNow(), "OWNER");
    assert_lacks(LevelNow(), "FLAGSHIP");
}

TEST(ABadValueIsMarkedAndNeverBecomesZero) {
    ui *UI = StartFleet();
    Do("click-cell 0 0");
    const char *Cases[][3] = {{"Fuel", "101", "out of range (0 to 100)"},
                              {"Fuel", "lots", "not a number"},
                              {"Fuel", "1 2", "not one value"},
                              {"Morale", "40000", "out of range"},
                              {"Morale", "1.5", "not a whole number"},
                              {"Paint", "red", "not a colour"},
                              {"Pos X", "1e9", "out of range"}};
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        Enter(Cases[Index][0], Cases[Index][1]);
        assert_contains(BufferString(&UI->Refusal), Cases[Index][2]);
        assert_string_equal(ValueOf(Format("Inspector/%s", Cases[Index][0])), Cases[Index][1]);
        Do("click Inspector");
        assert_contains(TakeErrors(), Cases[Index][2]);
    }
    assert_int_equal(CountUndoSteps(), 0);
}

TEST(ManyEntitiesAreEditedAtOnce) {
    StartFleet();
    Do("key ctrl+a");
    assert_string_equal(ValueOf("Inspector/Pos X"), "mixed");
    assert_string_equal(ValueOf("Inspector/Pos Y"), "0.0");
    Do("click Pos X\nkey tab\ntype 4\nkey enter\ndrag Fuel 40 0\ndrag Debt -8 0");
    assert_contains(
        LevelNow(),
        "0.0 4.0 1.0 1.0 Scout 1\n2.0 4.0 1.0 1.0 Tug 2\n\n//FUEL ID Fuel\n1 60.0\n2 60.0\n\n//DEBT ID Debt\n2 -2\n");
    assert_int_equal(CountUndoSteps(), 3);
    Do("click Reset Fuel\nhover Morale\npress\nmouse 0 0\nkey escape\nrelease");
    assert_lacks(LevelNow(), "FUEL");
    assert_lacks(LevelNow(), "MORALE");
}

TEST(TypedTextReachesTheEntityThatItWasTypedFor) {
    StartEditor(RoomLevel());
    Do("click-cell 0 0\nclick Inspector/Name\ntype Hero\nclick-cell 1 1");
    assert_string_equal(ValueOf("Inspector/Name"), "");
    Do("click Inspector/Name\ntype Box\nkey tab\ntype 2\nkey ctrl+s");
    assert_contains(GetFile("levels/a.omm").Data, "//NAME ID Name\n1 \"Hero\"\n2 \"Box\"\n");
    assert_contains(GetFile("levels/a.omm").Data, "2.0 1.0 1.0 1.0 Block 2\n");
}

TEST(ThingsCanBeFoundByListProblemHistoryAndPalette) {
    StartEditor(Format("%s//NAME ID Name\n3 \"Heavy crate\"\n", Replace(RoomLevel(), "5 6 7", "5 6 99")));
    Do("key ctrl+f\ntype crate bl");
    assert_lacks(Screen(), "Entities/Block (1, 1)");
    Do("click Entities/Heavy crate (3, 1)");
    assert_string_equal(ValueOf("Inspector/ID"), "3");

    Do("click 1 problem\nclick Philosopher 5: CheckpointIds: dangling reference to entity 99, which does not exist");
    assert_string_equal(ValueOf("Inspector/ID"), "5");
    Do("key ctrl+p\ntype del\nkey enter");
    assert_contains(Screen(), "Problems/No problems");
    Do("key ctrl+m\nkey ctrl+h\nclick History/Opened");
    assert_int_equal(EntityAt(0, 3), 5);
    Do("click History/Delete Philosopher\nkey ctrl+p\ntype tool\nkey down\nkey down\nkey enter");
    assert_false(EntityAt(0, 3));
    assert_string_equal(ValueOf("Tools/Brush"), "selected");
}

TEST(ShortcutsAreShownAndCanBeRebound) {
    PutFile("config/tabula/settings.ini",
            Literal("# mine\nkey.tool: brush = ctrl+j, v\nkey.Undo = ctrl+nope\nshade = 3\n"));
    ui *UI = &StartEditor(RoomLevel())->Gui.UI;
    const char *Errors = TakeErrors();
    assert_contains(Errors, "settings.ini:3: 'ctrl+nope' is not a key");
    assert_contains(Errors, "settings.ini:4: there is no setting 'shade'");
    Do("key b");
    assert_string_equal(ValueOf("Tools/Select"), "selected");
    Do("key v\nhover Tools/Brush");
    assert_string_equal(ValueOf("Tools/Brush"), "selected");
    assert_string_equal(FindElement(UI, UI->Hot.Key)->Tooltip,
                        "Brush (Ctrl+J)\nPaint chunks, entities or tiles");
    // After a pause, the tooltip appears just below the button and nowhere else.
    rect Button = RectOf("Tools/Brush"), Below = {Button.X, Button.Y + Button.H + 8, Button.W, 16};
    rect Elsewhere = {0, Button.Y + Button.H + 60, 1280, 560};
    u64 WithoutTooltip = HashPixels(Below), Rest = HashPixels(Elsewhere);
    Do("frames 40");
    assert_int_not_equal(HashPixels(Below), WithoutTooltip);
    assert_int_equal(HashPixels(Elsewhere), Rest);
    Do("key f1\nhover Shortcuts/Tool: Brush");
    assert_string_equal(FindElement(UI, UI->Hot.Key)->Aside, "Ctrl+J");
}

TEST(LayoutAndSettingsPersistUntilReset) {
    StartEditor(RoomLevel());
    rect Docked = RectOf("Debug"), Menu = RectOf("Tools/File");
    Do("drag Debug -500 -200\nkey ctrl+h\nclick View\nclick Light Theme\nkey ctrl+=");
    rect Moved = RectOf("Debug");
    StartEditor(RoomLevel());
    assert_int_equal(RectOf("Debug").X, Moved.X);
    assert_int_equal(RectOf("Tools/File").H, Menu.H * 1.25F);
    assert_true(ShowsTheme(LightTheme()));
    assert_contains(Screen(), "History/Opened");
    Do("click View\nclick Reset Layout\nclick View\nclick Reset Theme and Size");
    StartEditor(RoomLevel());
    assert_int_equal(RectOf("Debug").X, Docked.X);
    assert_true(ShowsTheme(DarkTheme()));
    assert_lacks(Screen(), "History/");
}

// These two files stand for every later release's promise to read what this one stored.
TEST(FrozenSettingsStillApply) {
    StartEditor(RoomLevel());
    rect Menu = RectOf("Tools/File");
    StopEditor();
    PutFile("config/tabula/settings.ini", GetFile(InProject("tests/fixtures/settings-1.ini")));
    PutFile("state/tabula/workspace.ini", GetFile(InProject("tests/fixtures/workspace-1.ini")));
    StartEditor(RoomLevel());
    assert_string_equal(TakeErrors(), "");
    assert_true(ShowsTheme(LightTheme()));
    assert_int_equal(RectOf("Tools/File").H, Menu.H / 2);
    Do("hover-cell 2 2");
    assert_contains(Screen(), "Status/(2, 2)");
    assert_lacks(Do("wheel 5\ndump-ui"), "Status/(2, 2)"); // Zooming would keep that cell under the mouse.
    assert_int_equal(RectOf("Debug").X, 200);
    assert_int_equal(RectOf("Debug").W, 150);
    Do("hover-cell 1 1\npress");
    Do(Format("mouse %d %d\nrelease", (s32)TheApp()->Queue.Mouse.X + 10, (s32)TheApp()->Queue.Mouse.Y));
    assert_memory_equal(ValueOf("Inspector/Pos X"), "1.", 2);
    assert_string_not_equal(ValueOf("Inspector/Pos X"), "1.0");
    assert_contains(Do("key ctrl+k\ndump-ui"), "Commands/Command");
    assert_contains(Screen(), "Layers/Chunks");
}

TEST(NothingIsClippedOrOverlappingInUsualWindows) {
    static const u32 Sizes[][2] = {{1280, 720}, {800, 600}};
    for (u32 Size = 0; Size < ArrayCount(Sizes); Size++) {
        const ui *UI = &StartEditorAt(DescribeGame(), PutFile("levels/a.omm", TextOf(RoomLevel())),
                                      Sizes[Size][0], Sizes[Size][1])
                            ->Gui.UI;
        Do("key ctrl+v\nclick-cell 0 3\nhover Tools/Route\nhover Save Binary\nhover Render Main Chunk Type");
        for (u32 A = 0; A < UI->Panels.Count; A++)
            for (u32 B = 0; B < A; B++)
                assert_true(IsRectEmpty(IntersectRects(UI->Elements.Items[UI->Panels.Items[A].Value].Rect,
                                                       UI->Elements.Items[UI->Panels.Items[B].Value].Rect)));
        for (const ui_element *Element = UI->Elements.Items; Element <= LastItem(&UI->Elements); Element++) {
            rect Seen = IntersectRects(Element->Rect, Element->Clip);
            assert_int_equal(Seen.W, Element->Rect.W);
            // Lists scroll, and in the smaller window panels do too.
            if (Size == 0 && Element->Clip.H >= BodyOf(UI, PanelOf(UI, Element)).H - 2)
                assert_int_equal(Seen.H, Element->Rect.H);
        }
    }
}

TEST(TheManualNamesEveryCommandThatAKeyCanHave) {
    const char *Page = GetFile(InProject("docs/editor.md")).Data;
    StartEditor(RoomLevel());
    commands Commands = CommandsNow();
    const char *Missing = "";
    ForEach(const command, Command, &Commands.List)
        if (Command->Group && !strstr(Page, Format("`%s`", Command->Name)))
            Missing = Format("%s`%s`, ", Missing, Command->Name);
    assert_string_equal(Missing, "");
}

// 256 types, with 255 IDs and 16 cells to a side.
static game DescribeTinyGame(void) {
    static const member_definition Members[] = {{.Type = "u8", .Name = "ID"},
                                                {.Type = "u8", .Name = "Type", .Offset = 1},
                                                {.Type = "v2_of(u8)", .Name = "Pos", .Offset = 2}};
    return (game){.Entity = {4, Members, 3, NULL}, .Roles = {.CellSize = 16}};
}

TEST(EveryTypeHasAnIconWhenIDsAndPositionsAreNarrow) {
    editor *Editor = StartEditorAt(DescribeTinyGame(),
                                   PutFile("levels/a.omm", Literal("//ENTITIES Pos Type ID\n")), 800, 600);
    HashPixels((rect){0});
    samples *Samples = &Editor->Tools.Samples;
    assert_in_range(CountRows(Samples->Level, Table_Entities), 1, 99); // Only those in view.
    for (u32 Type = 0; Type < 256; Type++) {
        u64 Key = RequireSample(Samples, Type);
        const u8 *Row = FindRow(Samples->Level, Table_Entities, Key);
        assert_non_null(Row);
        assert_int_equal(Row[1], Type);
    }
}

TEST(ThePaletteShowsEntitiesAboveTheManyTypesOfAByte) {
    static const member_definition Cell[] = {TABULA_CELL_AS(u8, "u8")};
    game Game = DescribeStarships();
    Game.Chunk = (struct_definition)TABULA_STRUCT(u8, Cell);
    StartEditorAt(Game, "a.omm", 1280, 720);
    Do("click Palette/Scout\nclick-cell 0 0\nclick Palette/2\nclick-cell 1 0");
    assert_contains(LevelNow(), " Scout ");
    assert_contains(LevelNow(), "\n1 0 2\n");
}

TEST(ASwatchOfTheFieldsOwnColourCanBeSeen) {
    color Field = StartFleet()->Theme->Field;
    Do("click-cell 0 0");
    Enter("Inspector/Paint", Format("#%02x%02x%02x", Field.R, Field.G, Field.B));
    rect Swatch = RectOf("Inspector/Paint Picker");
    rect Rim = {Swatch.X, Swatch.Y + 10, 4, 4}, Middle = {Swatch.X + 10, Swatch.Y + 10, 4, 4};
    assert_int_not_equal(HashPixels(Rim), HashPixels(Middle));
}
