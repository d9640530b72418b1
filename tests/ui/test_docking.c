// Docks, tabs and splitters, through real input events.
#include "base/hash.h"
#include "support/driver.h"
#include "ui/input/pointer.h"
#include "ui/layout.h"
#include "ui/panels/docking.h"

#define WORKSPACE "state/tabula/workspace.ini"
#define OPEN_ALL "key ctrl+f\nkey escape\nkey ctrl+l\nkey ctrl+h\nkey ctrl+m\nkey ctrl+i"

static ui *StartWorkspace(void) {
    return &StartEditor(RoomLevel())->Gui.UI;
}

static void MoveTo(v2 At) {
    Do(Format("mouse %d %d", (s32)At.X, (s32)At.Y));
}

static void Carry(const char *Panel, v2 To) {
    Do(Format("hover %s\npress\nmouse 640 300", Panel));
    MoveTo(To);
}

static void Drop(const char *Panel, v2 To) {
    Carry(Panel, To);
    Do("release");
}

static void DragBy(v2 From, v2 Shift) {
    MoveTo(From);
    Do("press");
    MoveTo(AddV2(From, Shift));
    Do("release");
}

static const ui_element *PanelNamed(const ui *UI, const char *Name) {
    const ui_element *Panel = FindElement(UI, KeyOfPanel(TextOf(Name)));
    assert_non_null(Panel);
    return Panel;
}

static v2 MiddleOfPart(ui *UI, const char *Panel, ui_part Part) {
    rect Rect = PartOf(UI, PanelNamed(UI, Panel), Part);
    assert_false(IsRectEmpty(Rect));
    return RectCenter(Rect);
}

static void ClickPart(ui *UI, const char *Panel, ui_part Part) {
    DragBy(MiddleOfPart(UI, Panel, Part), (v2){0});
}

static v2 MiddleOfGuide(const ui *UI, const char *Panel, drop_kind Kind) {
    return RectCenter(GuideOf(UI, SlotOf(UI, PanelNamed(UI, Panel)), Kind));
}

// The lines of dump-ui that are panels or tabs.
static const char *Layout(void) {
    const char *Kept = "";
    for (text Lines = TextOf(Screen()); Lines.Size;) {
        text Line = TakeUntil(&Lines, '\n');
        if (StartsWith(Line, Literal("Moveable\t")) || StartsWith(Line, Literal("Tab\t")))
            Kept = Format("%s%.*s\n", Kept, Spread(Line));
    }
    return Kept;
}

static void AssertSameRect(rect A, rect B) {
    assert_string_equal(Format("%g %g %g %g", A.X, A.Y, A.W, A.H), Format("%g %g %g %g", B.X, B.Y, B.W, B.H));
}

static void AssertTidy(const ui *UI) {
    ForEach(const ui_slot, Slot, &UI->Docks.Slots) {
        AssertSameRect(IntersectRects(Slot->Rect, UI->WorkArea), Slot->Rect);
        assert_false(IsDocked(Slot->Side) && RectsOverlap(&Slot->Rect, &UI->Docks.Board));
        for (const ui_slot *Other = UI->Docks.Slots.Items; Other < Slot; Other++)
            assert_false(IsDocked(Slot->Side) && IsDocked(Other->Side) &&
                         RectsOverlap(&Slot->Rect, &Other->Rect));
    }
    assert_false(IsRectEmpty(FreeArea(UI)));
}

TEST(APanelDocksOnEachEdge) {
    static const v2 Edges[] = {{3, 680}, {1277, 50}, {640, 30}, {640, 700}};
    ui *UI = StartWorkspace();
    for (dock_side Side = DockSide_Left; Side < DockSide_Count; Side++) {
        Drop("Debug", Edges[Side - DockSide_Left]);
        rect Debug = RectOf("Debug"), Area = UI->WorkArea;
        r32 Gaps[] = {Debug.X, Area.W - Debug.X - Debug.W, Debug.Y - Area.Y,
                      Area.Y + Area.H - Debug.Y - Debug.H};
        assert_float_equal(Gaps[Side - DockSide_Left], Measure_Gap, 0);
        assert_int_equal(SlotOf(UI, PanelNamed(UI, "Debug"))->Side, Side);
        AssertTidy(UI);
    }
    assert_string_equal(LevelNow(), RoomLevel());
}

TEST(EachEmptyDockHasAGuideToDropOn) {
    ui *UI = StartWorkspace();
    assert_true(IsRectEmpty(GuideOfEdge(UI, DockSide_Left)));
    Do("drag Level 500 0");
    assert_int_equal(SlotOf(UI, PanelNamed(UI, "Level"))->Side, DockSide_Floating);
    Do("drag Level 0 200\ndrag Palette 400 400\ndrag Inspector -300 300\ndrag Debug -300 100");
    for (dock_side Side = DockSide_Left; Side < DockSide_Count; Side++) {
        rect Guide = GuideOfEdge(UI, Side);
        u64 Unmarked = HashPixels(Guide);
        Carry("Debug", (v2){200, 150});
        assert_true(HashPixels(Guide) != Unmarked);
        MoveTo(RectCenter(Guide));
        Do("release");
        assert_int_equal(SlotOf(UI, PanelNamed(UI, "Debug"))->Side, Side);
        Drop("Debug", (v2){200, 150});
    }
}

TEST(OverANarrowBoardTheFlatDocksSpanTheWindow) {
    ui *UI = &StartEditorAt(DescribeGame(), PutFile("levels/a.omm", TextOf(RoomLevel())), 640, 480)->Gui.UI;
    Do("key ctrl+i");
    assert_float_equal(RectOf("Solver").W, 640 - 2 * Measure_Gap, 0);
    assert_float_equal(RectOf("Solver/How hard is it?").Y, RectOf("Solver/Is there a shortcut?").Y, 0);
    AssertTidy(UI);
    Drop("Debug", RectCenter(GuideOfEdge(UI, DockSide_Top)));
    assert_float_equal(RectOf("Debug").W, 640 - 2 * Measure_Gap, 0);
    AssertTidy(UI);
    TheApp()->Size = (v2){1280, 720};
    Do("frames 1");
    assert_float_equal(RectOf("Solver").W, FreeArea(UI).W, 0);
}

TEST(ThePreviewShowsWhereAPanelLands) {
    ui *UI = StartWorkspace();
    for (drop_kind Kind = Drop_Before; Kind <= Drop_After; Kind++) {
        Do("click View\nclick Reset Layout");
        Carry("Debug", MiddleOfGuide(UI, "Palette", Kind));
        rect Preview = FindPanelDrop(UI).Preview;
        u32 Tinted = CountPixels(UI->Theme->Accent);
        Do("release");
        assert_true(Tinted > CountPixels(UI->Theme->Accent) + 2 * (u32)(Preview.W + Preview.H));
        assert_true(LengthV2(SubtractV2(RectCenter(RectOf("Debug")), RectCenter(Preview))) <= 2);
        assert_float_equal(RectOf("Debug").H, Preview.H, 3);
        assert_int_equal(strstr(Layout(), "Tab\tPalette") != NULL, Kind == Drop_AsTab);
        AssertTidy(UI);
    }
}

TEST(ElsewhereOrWithCtrlAPanelFloatsAndEscapePutsItBack) {
    ui *UI = StartWorkspace();
    const char *Before = Layout();
    rect Level = RectOf("Level"), Palette = RectOf("Palette");
    Carry("Level", MiddleOfPart(UI, "Inspector", Part_Title));
    AssertSameRect(RectOf("Palette"), Palette);
    Do("key escape\nrelease");
    assert_string_equal(Layout(), Before);
    Do("drag Level 40 0");
    AssertSameRect(RectOf("Level"), (rect){Level.X + 40, Level.Y, Level.W, Level.H});
    assert_float_equal(RectOf("Palette").Y, Level.Y, 0);
    Do("hold ctrl");
    Drop("Debug", MiddleOfPart(UI, "Inspector", Part_Title));
    assert_lacks(Layout(), "Tab\t");
    assert_int_equal(SlotOf(UI, PanelNamed(UI, "Debug"))->Side, DockSide_Floating);
}

TEST(TabsAreChosenReorderedTornOffAndMovedTogether) {
    ui *UI = StartWorkspace();
    Do("key ctrl+l\nkey ctrl+h");
    assert_contains(Layout(), "Tab\tLayers");
    Do("click Layers");
    assert_contains(Layout(), "Tab\tHistory");
    Drop("History", MiddleOfPart(UI, "Layers", Part_Tab));
    assert_true(MiddleOfPart(UI, "History", Part_Tab).X < MiddleOfPart(UI, "Layers", Part_Tab).X);
    DragBy(AddV2(MiddleOfPart(UI, "History", Part_Close), (v2){-30, 0}), (v2){-500, -100});
    assert_contains(Layout(), "Tab\tLayers");
    assert_true(RectOf("Layers").X < 700);
    Do("drag Layers -100 -150");
    assert_lacks(Layout(), "Tab\t");
    Drop("Layers", MiddleOfPart(UI, "History", Part_Title));
    assert_contains(Layout(), "Tab\tHistory");
}

static u32 CountLevelsInView(const ui *UI) {
    u32 Count = 0;
    const ui_element *Panel = PanelNamed(UI, "Level");
    for (const ui_element *Item = Panel; Item < UI->Elements.Items + Panel->End; Item++)
        Count += Item->Style == Style_Item && RectContains(Item->Clip, RectCenter(Item->Rect));
    return Count;
}

TEST(ATallerPanelShowsMoreLinesAndBuriesNothing) {
    static const ui_part Parts[] = {Part_Splitter, Part_Grip};
    for (u32 Index = 0; Index < 20; Index++)
        PutFile(Format("levels/b%02u.omm", Index), TextOf(RoomLevel()));
    ui *UI = StartWorkspace();
    for (u32 Index = 0; Index < ArrayCount(Parts); Index++) {
        rect Level = RectOf("Level"), Palette = RectOf("Palette");
        u32 Lines = CountLevelsInView(UI);
        DragBy(MiddleOfPart(UI, "Level", Parts[Index]), (v2){0, 48});
        AssertSameRect(RectOf("Level"), (rect){Level.X, Level.Y, Level.W, Level.H + 48});
        AssertSameRect(RectOf("Palette"), (rect){Palette.X, Palette.Y + 48, Palette.W, Palette.H - 48});
        assert_int_equal(CountLevelsInView(UI), Lines + 2);
    }
    DragBy(MiddleOfPart(UI, "Level", Part_Splitter), (v2){0, 5000});
    assert_float_equal(RectOf("Palette").H, Measure_MinPanelHeight, 0);
}

TEST(ADocksEdgeResizesItAndLeavesSomeBoard) {
    ui *UI = StartWorkspace();
    rect Inspector = RectOf("Inspector"), Level = RectOf("Level");
    Do("key b");
    DragBy(MiddleOfPart(UI, "Debug", Part_DockEdge), (v2){-100, 0});
    assert_float_equal(RectOf("Inspector").W, Inspector.W + 100, 0);
    Do("press\nmouse -5000 0");
    assert_float_equal(FreeArea(UI).W, Measure_MinBoard, 0);
    AssertSameRect(RectOf("Level"), Level);
    Do("key escape\nrelease");
    TheApp()->Size = (v2){640, 480};
    Do("frames 1");
    AssertTidy(UI);
    TheApp()->Size = (v2){1280, 720};
    Do("frames 1");
    assert_float_equal(RectOf("Inspector").W, Inspector.W + 100, 0);
    DragBy((v2){1, 400}, (v2){0}); // The gap around a docked panel is not the board.
    assert_string_equal(LevelNow(), RoomLevel());
}

TEST(EveryPanelClosesAndComesBackFromTheViewMenu) {
    static const char *const Names[] = {"Level", "Palette", "Inspector", "Debug", "Layers", "Solver"};
    ui *UI = StartWorkspace();
    Do("key ctrl+l\nkey ctrl+i");
    const char *Before = Layout();
    for (u32 Index = 0; Index < ArrayCount(Names); Index++)
        ClickPart(UI, Names[Index], Part_Close);
    UI = StartWorkspace();
    assert_string_equal(Layout(), "");
    AssertSameRect(FreeArea(UI), UI->WorkArea);
    assert_contains(DoAndFail("click Render Grid"), "there is no element");
    for (u32 Left = ArrayCount(Names); Left; Left--)
        Do(Format("click Tools/View\nclick View/%s", Names[Left - 1]));
    assert_string_equal(Layout(), Before);
}

static void DeclareNamesakes(const game_context *Context) {
    static const char *const Names[] = {"Level", "Twin", "Twin", "Zoom In"};
    for (u32 Index = 0; Index < ArrayCount(Names); Index++) {
        PushUIElement(Context->UI, UI_Moveable, (ui_settings){.Name = Names[Index], .ID = Index == 2});
        AddUIElement(Context->UI, UI_Label, (ui_settings){.Name = Format("Inside %u", Index)});
        PopUIElement(Context->UI);
    }
}

TEST(AGamesPanelsMayHaveAnyNames) {
    game Game = DescribeGame();
    Game.DeclareUI = DeclareNamesakes;
    StartEditorAt(Game, PutFile("levels/a.omm", TextOf(RoomLevel())), 1280, 1000);
    assert_lacks(Do("click Tools/View\ndump-ui"), "UI Problems");
    Do("click View/Level (2)\nclick Tools/View\nclick View/Twin (2)");
    assert_lacks(Screen(), "Inside 0");
    assert_lacks(Screen(), "Inside 2");
    assert_contains(Screen(), "Twin/Inside 1");
    assert_contains(Screen(), "Level/Save Level");
}

static const char *const NewerTitles[] = {"Tiles", "Tileset", "Rules", "Rule"};

static void DeclareNewerNamesakes(const game_context *Context) {
    for (u32 Index = 0; Index < ArrayCount(NewerTitles); Index++) {
        PushUIElement(Context->UI, UI_Moveable, (ui_settings){.Name = NewerTitles[Index]});
        AddUIElement(Context->UI, UI_Label, (ui_settings){.Name = Format("Inside %u", Index)});
        PopUIElement(Context->UI);
    }
}

TEST(AGamesPanelKeepsItsNameWhenTheEditorGainsANamesake) {
    game Game = DescribeGame();
    Game.DeclareUI = DeclareNewerNamesakes;
    PutFile(WORKSPACE, Literal("place.Rules = right 6 0 0 0 1\n"));
    PutFile("config/tabula/settings.ini", Literal("key.Toggle Panel: Rules = f9\n"));
    const char *Level = Format("%s\n//ART_LAYERS ID Type Order Name\n3 Rules 1 \"Walls\"\n", RoomLevel());
    StartEditorAt(Game, PutFile("levels/a.omm", TextOf(Level)), 1280, 1000);
    assert_lacks(Screen(), "Inside 2");
    assert_contains(Do("key f9\ndump-ui"), "Inside 2");
    for (u32 Index = 0; Index < ArrayCount(NewerTitles); Index++) {
        assert_contains(Screen(), Format("Inside %u", Index));
        Do(Format("click Tools/View\nclick View/%s", NewerTitles[Index]));
        assert_lacks(Screen(), Format("Inside %u", Index));
    }
    assert_contains(Screen(), "\tRules\t");
    Do("click Tools/View\nclick View/Rules\nclick Tools/View\nclick \"View/Rules (Editor)\"\nframes 60");
    ui *UI = &StartEditorAt(Game, "levels/a.omm", 1280, 1000)->Gui.UI;
    assert_contains(Screen(), "Inside 2");
    assert_lacks(Screen(), "Inside 0");
    assert_true(StateOfPanel(UI, KeyOfEditorsPanel("Rules"))->IsClosed);
}

TEST(OneKeyHidesAllPanels) {
    ui *UI = StartWorkspace();
    Do(OPEN_ALL "\ndrag Debug -500 -300");
    const char *Before = Layout();
    Do("key f4");
    assert_string_equal(Layout(), "");
    AssertSameRect(FreeArea(UI), UI->WorkArea);
    assert_contains(Screen(), "The panels are hidden");
    Do("key f4");
    assert_lacks(Screen(), "The panels are hidden");
    assert_string_equal(Layout(), Before);
    Do("key f4\nkey ctrl+f\ntype goal");
    assert_string_equal(ValueOf("Entities/Search"), "goal");
}

static void AssertFitted(const board *Board) {
    camera Before = ShownDocument(Board)->Camera;
    Do("key home");
    assert_float_equal(Before.Zoom, ShownDocument(Board)->Camera.Zoom, 0);
    assert_float_equal(Before.Center.X, ShownDocument(Board)->Camera.Center.X, 0.001);
    assert_float_equal(Before.Center.Y, ShownDocument(Board)->Camera.Center.Y, 0.001);
}

TEST(AFittedLevelFollowsTheDocksAndTheWindow) {
    board *Board = &StartEditor(RoomLevel())->Board;
    ui *UI = &Board->Gui->UI;
    static const char *const Lines[] = {"key ctrl+i", "key f4", "key f4", "key ctrl+i",
                                        "drag Debug -500 500"};
    for (u32 Index = 0; Index < ArrayCount(Lines); Index++) {
        Do(Lines[Index]);
        AssertFitted(Board);
    }
    DragBy(MiddleOfPart(UI, "Level", Part_DockEdge), (v2){200, 0});
    AssertFitted(Board);
    TheApp()->Size = (v2){900, 600};
    Do("frames 1");
    AssertFitted(Board);
}

TEST(AViewThatTheUserChoseMovesOnlyIfADockWouldCoverTheLevel) {
    board *Board = &StartEditor(RoomLevel())->Board;
    ui *UI = &Board->Gui->UI;
    Do("key minus");
    r32 Zoom = ShownDocument(Board)->Camera.Zoom;
    DragBy(MiddleOfPart(UI, "Level", Part_DockEdge), (v2){20, 0});
    assert_float_equal(ShownDocument(Board)->Camera.Zoom, Zoom, 0);
    Drop("Palette", RectCenter(GuideOfEdge(UI, DockSide_Top)));
    assert_true(IsLevelInView(Board));
    Do("mouse 640 500\nwheel 9");
    Zoom = ShownDocument(Board)->Camera.Zoom;
    Do("key ctrl+m");
    assert_float_equal(ShownDocument(Board)->Camera.Zoom, Zoom, 0);
}

TEST(TheStatusBarNamesNoCellUnderAMenuOrADialog) {
    StartWorkspace();
    assert_contains(Do("hover-cell 2 2\ndump-ui"), "Status/(2, 2)");
    assert_lacks(Do("click File\nmouse 640 400\ndump-ui"), "Status/(");
    assert_lacks(Do("key escape\nkey f2\nmouse 640 600\ndump-ui"), "Status/(");
}

TEST(AScriptReachesWhatIsBehindATabOrScrolledAway) {
    StartEditorAt(DescribeGame(), PutFile("levels/a.omm", TextOf(RoomLevel())), 640, 480);
    Do(OPEN_ALL "\nclick Palette/YellowBlock\nclick-cell 2 2\nclick Entities/YellowBlock (2, 2)");
    assert_string_equal(ValueOf("Inspector/Type"), "YellowBlock");
    Do("click Layers/Lock YellowBlock");
    assert_string_equal(ValueOf("Layers/Lock YellowBlock"), "1");
    Do("click History/Opened");
    assert_string_equal(LevelNow(), RoomLevel());
}

TEST(ADragGoesOnAcrossAReload) {
    ui *UI = StartWorkspace();
    DragBy(MiddleOfPart(UI, "Level", Part_DockEdge), (v2){60, 0});
    Carry("Debug", MiddleOfPart(UI, "Level", Part_Title));
    rect Level = RectOf("Level");
    ReloadWith(DescribeGame());
    Do("release");
    assert_float_equal(RectOf("Debug").W, Level.W, 0);
    assert_contains(Layout(), "Tab\tLevel");
}

static v2 RandomSpot(ui *UI, u64 *Random) {
    const ui_slot *Slot = &UI->Docks.Slots.Items[NextRandom(Random) % UI->Docks.Slots.Count];
    const ui_element *Front = FrontOf(UI, Slot);
    rect Spots[] = {PartOf(UI, Front, Part_Title),    GuideOf(UI, Slot, Drop_Before),
                    GuideOf(UI, Slot, Drop_After),    PartOf(UI, Front, Part_Splitter),
                    PartOf(UI, Front, Part_DockEdge), PartOf(UI, Front, Part_Grip),
                    PartOf(UI, Front, Part_Tab),      PartOf(UI, Front, Part_Collapse)};
    rect Spot = Spots[NextRandom(Random) % ArrayCount(Spots)];
    if (!IsRectEmpty(Spot) && NextRandom(Random) % 4)
        return RectCenter(Spot);
    return (v2){(r32)(NextRandom(Random) % 1500) - 100, (r32)(NextRandom(Random) % 900) - 100};
}

TEST(AnyArrangementIsTidyAndComesBackAfterARestart) {
    ui *UI = StartWorkspace();
    u64 Random = 1;
    Do(OPEN_ALL);
    for (u32 Round = 1; Round <= 600; Round++) {
        v2 From = RandomSpot(UI, &Random);
        ui_part Part;
        if (ElementAt(UI, From, &Part) && Part != Part_Body && Part != Part_Close)
            DragBy(From, Part == Part_Collapse ? (v2){0} : SubtractV2(RandomSpot(UI, &Random), From));
        AssertTidy(UI);
        if (Round % 100)
            continue;
        const char *Before = Layout();
        UI = StartWorkspace();
        assert_string_equal(Layout(), Before);
        TheApp()->Size = (v2){(r32)(320 + NextRandom(&Random) % 600), (r32)(240 + NextRandom(&Random) % 400)};
        Do("frames 1");
        AssertTidy(UI);
        TheApp()->Size = (v2){1280, 720};
        Do("frames 1");
    }
}

static void ArrangeEverything(ui *UI) {
    Do("key ctrl+l\nkey ctrl+h\nclick Layers");
    Drop("Debug", (v2){640, 700});
    Drop("Level", MiddleOfGuide(UI, "Inspector", Drop_Before));
    DragBy(MiddleOfPart(UI, "Palette", Part_DockEdge), (v2){-80, 0});
    DragBy(MiddleOfPart(UI, "Level", Part_Splitter), (v2){0, 30});
    Do("drag Inspector -600 -100");
    ClickPart(UI, "Inspector", Part_Collapse);
}

TEST(AnArrangementIsRememberedAndItsFrozenFileStillApplies) {
    ArrangeEverything(StartWorkspace());
    const char *Arranged = Layout();
    StartWorkspace();
    assert_string_equal(Layout(), Arranged);
    StopEditor();
    PutFile(WORKSPACE, GetFile(InProject("tests/fixtures/workspace-2.ini")));
    const ui *UI = StartWorkspace();
    assert_int_equal(SlotOf(UI, PanelNamed(UI, "Debug"))->Side, DockSide_Bottom);
    assert_int_equal(RectOf("Palette").W, 200);
    assert_int_equal(RectOf("Level").X, RectOf("Layers").X);
    assert_contains(Layout(), "Tab\tHistory");
    assert_string_equal(ValueOf("Inspector"), "collapsed");
}

TEST(DamagedLinesOfTheWorkspaceLoseNoPanel) {
    StartWorkspace();
    const char *Usual = Layout();
    StopEditor();
    PutFile(WORKSPACE,
            Literal("place.Level = middle 1 0 0 0 1\nplace.Debug = left 1\nplace. = \ndock.left = -5\n"
                    "dock.right = 3\ndock.nowhere = 300\nplace.Palette = top 99999999999 0 0 0 0\n"));
    StartWorkspace();
    assert_string_equal(Layout(), Usual);
    StopEditor();
    PutFile(WORKSPACE,
            Literal("place.Level = top 1 0 100000 0 0\r\ndock.top = 100000\r\ndock.left = 100000\r\n"));
    AssertTidy(StartWorkspace());
    Do("click Save Binary\nclick Inspector/Title");
}
