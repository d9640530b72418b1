// Icons, the bars and their overflow, menus, right-click menus, toasts and dialogs, worked through real
// input.
#include "editor/entry.h"
#include "support/driver.h"
#include "support/dungeon.h"
#include "support/fort.h"
#include "ui/layout.h"
#include "ui/paint/paint.h"

#define RIGHT_CLICK "press right\nrelease right\n"

static editor *Editor;

static void StartRoomAt(u32 Width, u32 Height) {
    Editor = StartEditorAt(DescribeGame(), PutFile("levels/a.omm", TextOf(RoomLevel())), Width, Height);
}

static void StartRoom(void) {
    StartRoomAt(1280, 900);
}

static void RightClick(const char *Path) {
    Do(Format("hover %s\n" RIGHT_CLICK, Path));
}

static void RightClickCell(s32 X, s32 Y) {
    Do(Format("hover-cell %d %d\n" RIGHT_CLICK, X, Y));
}

static b32 IsWithin(rect Inner, rect Outer) {
    return Inner.X >= Outer.X && Inner.Y >= Outer.Y && Inner.X + Inner.W <= Outer.X + Outer.W &&
           Inner.Y + Inner.H <= Outer.Y + Outer.H;
}

static rect Window(void) {
    return (rect){0, 0, Editor->Gui.UI.Size.X, Editor->Gui.UI.Size.Y};
}

static const char *FocusedName(void) {
    const ui_element *Focused = FindElement(&Editor->Gui.UI, Editor->Gui.UI.Focus);
    return Focused ? Focused->Name.Data : "";
}

static u64_array MaskHashes;

static b32 FindNoMask(u64 Key, sprite *Sprite) {
    (void)Key, (void)Sprite;
    return false;
}

static sprite CheckMask(u64 Key, u32 Width, u32 Height, const u8 *Coverage) {
    (void)Key;
    assert_non_null(memchr(Coverage, 0xFF, (size_t)Width * Height));
    u64 Hash = HashText(0, (text){(const char *)Coverage, (size_t)Width * Height});
    ForEach(const u64, Other, &MaskHashes)
        assert_int_not_equal(*Other, Hash);
    PushItem(&MaskHashes, Hash);
    return (sprite){0};
}

TEST(EveryIconHasADrawingOfItsOwnWithSolidPixels) {
    static platform_api Api;
    StartRoom();
    const platform_api *Usual = Platform();
    Api = *Usual;
    Api.Atlas.FindMask = FindNoMask;
    Api.Atlas.AddMask = CheckMask;
    UsePlatform(&Api);
    for (u32 Symbol = Symbol_Blank + 1; Symbol < Symbol_Count; Symbol++)
        PaintSymbol(&Editor->Gui.UI, (v2){50, 50}, (ui_symbol)Symbol, (color){0});
    UsePlatform(Usual);
    assert_int_equal(MaskHashes.Count, Symbol_Count - Symbol_Blank - 1);
    FreeItems(&MaskHashes);
    ForEach(const tool, Tool, &Editor->Tools.List)
        assert_int_not_equal(Tool->Symbol, Symbol_None);
}

TEST(ATooltipHasTheNameAndTheKeyAndThenTheHelp) {
    StartRoom();
    Do("hover Tools/Select");
    assert_string_equal(TippedElement(&Editor->Gui.UI)->Tooltip, "Select (V)\nSelect and move");
}

static void CheckBars(void) {
    const ui *UI = &Editor->Gui.UI;
    r32 End = 0;
    ForEach(const ui_element, Element, &UI->Elements) {
        End = IsBar(Element) ? 0 : End;
        if (IsBar(Element) || !IsBar(PanelOf(UI, Element)) || Element->IsOverflowed)
            continue;
        assert_true(Element->Rect.X >= End);
        assert_true(IsWithin(Element->Rect, Window()));
        End = Element->Rect.X + Element->Rect.W;
    }
}

TEST(TheBarsFitAWindowOfAnyWidthAndKeepPlayInView) {
    static const u32 Widths[] = {130, 240, 320, 480, 640, 800, 1000};
    for (u32 Index = 0; Index < ArrayCount(Widths); Index++) {
        StartRoomAt(Widths[Index], 480);
        assert_true(RectOf("Tools/Play").W > 0);
        assert_true(IsWithin(RectOf("Tools/Play"), Window()));
        Do("key ctrl+a\nkey b\nframes 10");
        if (Widths[Index] >= 320)
            CheckBars();
        Do("click Tools/Play");
        assert_true(IsPlaying(&Editor->Board));
    }
}

TEST(WithoutAPlayButtonTheBarDoesNotEndInASeparator) {
    Editor = StartEditorAt(DescribeFort(), "a.omm", 1280, 720);
    assert_float_equal(RectOf("Tools/Fit Level").X + Measure_Button, 1280 - Measure_Padding, 0);
}

TEST(WhatDoesNotFitIsInTheMoreMenu) {
    StartRoom();
    assert_lacks(Screen(), "Tools/More");
    StartRoomAt(640, 480);
    assert_true(RectOf("Tools/Route").W == 0);
    Do("click Tools/More\nclick More/Route");
    assert_string_equal(ValueOf("Tools/Route"), "selected");
    assert_true(RectOf("Tools/Route").W > 0);
    assert_lacks(Screen(), "Popup");
    StartRoomAt(320, 480);
    Do("click Tools/More\nclick More/Help\nclick Help/Shortcuts…");
    assert_contains(Screen(), "Shortcuts/Close");
}

TEST(AScriptReachesButtonsThatHaveOverflowed) {
    StartRoomAt(640, 480);
    Do("drag-cell 1 1 2 1");
    assert_true(RectOf("Tools/Undo").W == 0);
    Do("click Tools/Undo");
    assert_int_equal(EntityAt(1, 1), 2);
    ForEach(const tool, Tool, &Editor->Tools.List) {
        if (!IsToolAvailable(&Editor->Tools, Tool))
            continue;
        Do(Format("click Tools/%s", Tool->Name));
        assert_string_equal(ValueOf(Format("Tools/%s", Tool->Name)), "selected");
        CheckBars();
    }
}

TEST(ALongMenuFoldsOrElseScrolls) {
    StartRoomAt(640, 480);
    Do("click View");
    assert_true(IsWithin(RectOf("View/Reset Theme and Size"), Window()));
    assert_true(RectOf("View/Light Theme").X > RectOf("View/Zoom In").X);
    StartRoomAt(400, 300);
    Do("click View");
    assert_false(IsWithin(RectOf("View/Light Theme"), Window()));
    Do("key end");
    assert_true(IsWithin(RectOf("View/Reset Theme and Size"), Window()));
    Do("click View/Light Theme");
    assert_ptr_equal(Editor->Gui.UI.Theme, LightTheme());
}

TEST(ASubmenuFollowsTheMouse) {
    StartRoom();
    Do("click Edit\nhover Edit/Align");
    assert_lacks(Screen(), "Align/");
    Do("key escape\nclick-cell 0 0\nhold shift\nclick-cell 1 1\nhold none\nclick Edit\nhover Edit/Align");
    assert_contains(Screen(), "Align/Align Left");
    // On its way to the submenu, the mouse crosses the item below.
    rect Item = RectOf("Edit/Align");
    for (s32 Step = 1; Step < 8; Step++)
        Do(Format("mouse %d %d", (s32)RectCenter(Item).X + 8 * Step, (s32)RectCenter(Item).Y + 5 * Step));
    assert_contains(Screen(), "Align/Align Left");
    Do("hover Edit/Copy");
    assert_lacks(Screen(), "Align/");
    Do("click Edit/Align\nclick Align/Align Left");
    assert_int_equal(EntityAt(0, 1), 2);
    assert_lacks(Screen(), "Popup");
}

TEST(TheKeyboardWalksThroughTheMenus) {
    StartRoom();
    Do("click-cell 0 0\nhold shift\nclick-cell 1 1\nhold none\nkey f10");
    assert_string_equal(FocusedName(), "New Level");
    Do("key left");
    assert_contains(Screen(), "Help/Shortcuts…");
    Do("key right\nkey right");
    assert_string_equal(FocusedName(), "Cut"); // There is nothing to undo or redo.
    Do("key a\nkey right");
    assert_string_equal(FocusedName(), "Align Left");
    Do("key escape");
    assert_string_equal(FocusedName(), "Align");
    Do("key enter\nkey up\nkey down\nkey enter");
    assert_int_equal(EntityAt(0, 1), 2);
    Do("key right"); // The keys are the board's again.
    assert_int_equal(EntityAt(1, 1), 2);
    Do("key shift+f10\nkey d\nkey d\nkey enter");
    assert_int_equal(EntityAt(1, 1), 0);
}

TEST(ARightClickOnTheBoardSelectsAndOffersWhatSuits) {
    StartRoom();
    RightClickCell(0, 3);
    assert_string_equal(ValueOf("Inspector/ID"), "5");
    assert_contains(Screen(), "Menu/Edit Checkpoints");
    assert_lacks(Screen(), "Menu/Align");
    Do("key escape");
    RightClickCell(-1, 0);
    assert_false(HasSelection(OpenDocument(&Editor->Board)));
    assert_lacks(Screen(), "Menu/Delete");
    Do("key escape");
    RightClickCell(1, 1);
    assert_lacks(Screen(), "Menu/Edit Checkpoints");
    ReloadWith(DescribeGame());
    Editor = RunningEditor();
    Do("click Menu/Delete");
    assert_int_equal(EntityAt(1, 1), 0);
    assert_int_equal(OpenDocument(&Editor->Board)->History.Steps.Count, 1);
}

TEST(ARightClickAmongSelectedEntitiesKeepsThem) {
    StartRoom();
    Do("click-cell 0 0\nhold shift\nclick-cell 1 1\nhold none");
    RightClickCell(1, 0);
    Do("click Menu/Align\nclick Align/Align Left");
    assert_int_equal(EntityAt(0, 1), 2);
}

TEST(ARightClickPassesThroughALockedLayer) {
    StartRoom();
    Do("key ctrl+l\nclick Layers/Lock Block");
    RightClickCell(3, 1);
    assert_string_equal(ValueOf("Inspector/ID"), "4");
}

TEST(PasteAndPlayActAtTheClickedCell) {
    StartRoom();
    Do("click-cell 1 1\nkey ctrl+c");
    RightClickCell(2, 2);
    Do("click Menu/Paste");
    assert_contains(LevelNow(), "2.0 2.0 1.0 1.0 Block");
    RightClickCell(2, 0);
    Do("click Menu/Play From Here");
    assert_true(IsPlaying(&Editor->Board));
    assert_int_equal(EntityAt(2, 0), 1);
}

TEST(AScriptGoesOnToTheNextCellAfterARightClick) {
    StartRoom();
    RightClickCell(1, 1);
    assert_contains(Screen(), "Menu/");
    Do("click-cell 0 3");
    assert_lacks(Screen(), "Menu/");
    assert_string_equal(ValueOf("Inspector/Type"), "Philosopher");
}

TEST(TheRightButtonStillPansAndErases) {
    StartRoom();
    Do("mouse 600 400\npress right");
    point Before = BoardAtMouse(&Editor->Board);
    for (s32 X = 601; X < 612; X++)
        Do(Format("mouse %d 400", X));
    Do("release right");
    assert_lacks(Screen(), "Menu/");
    assert_true(fabs(BoardAtMouse(&Editor->Board).X - Before.X) < 1e-3);
    Do("key p");
    RightClickCell(1, 1);
    assert_lacks(Screen(), "Menu/");
    assert_int_equal(EntityAt(1, 1), 0);
}

TEST(ARightClickBesideAMenuOpensAnotherButErasesNothing) {
    StartRoom();
    Do("hover-cell 0 0");
    v2 Player = Editor->Gui.UI.Mouse;
    const char *OnPlayer = Format("mouse %d %d\n" RIGHT_CLICK, (s32)Player.X, (s32)Player.Y);
    RightClickCell(1, 1);
    Do(OnPlayer);
    assert_string_equal(ValueOf("Inspector/ID"), "1");
    assert_contains(Screen(), "Menu/Cut");
    Do("key escape\nkey p");
    RightClick("Level/a.omm");
    Do(OnPlayer);
    assert_int_equal(EntityAt(0, 0), 1);
}

TEST(PlayFromPointerInTheMenuWaitsForAClick) {
    StartRoom();
    Do("click Game\nclick Game/Play From Pointer");
    assert_contains(Screen(), "Status/Click where play should start");
    Do("key escape\nclick-cell 2 2");
    assert_false(IsPlaying(&Editor->Board));
    Do("key b\nclick Game\nclick Game/Play From Pointer");
    ReloadWith(DescribeGame());
    Editor = RunningEditor();
    Do("click-cell 2 2");
    assert_int_equal(EntityAt(2, 2), 1);
    Do("key escape");
    assert_false(IsUnsaved(Editor->Documents.Open));
}

TEST(TheLevelListActsOnTheClickedLevel) {
    PutFile("levels/b.omm", TextOf(Replace(RoomLevel(), "Goal 4", "Plate 4")));
    StartRoom();
    rect Line = RectOf("Level/b.omm");
    Line.W /= 3; // The menu covers the rest.
    u64 Plain = HashPixels(Line);
    RightClick("Level/b.omm");
    assert_int_not_equal(HashPixels(Line), Plain);
    Do("click Menu/Duplicate Level…\nkey enter\nclick Level/a.omm");
    assert_contains(GetFile("levels/b-copy.omm").Data, "Plate 4");
    RightClick("Level/b.omm");
    Do("click Menu/Rename Level…\ntype c.omm\nkey enter\nclick Level/a.omm");
    assert_false(FileExists("levels/b.omm"));
    RightClick("Level/c.omm");
    Do("click Menu/Delete Level…\nclick Delete Level/Delete");
    assert_false(FileExists("levels/c.omm"));
    assert_true(FileExists("levels/a.omm"));
}

TEST(ALevelThatCannotBeOpenedDoesNotPassItsCommandOn) {
    PutFile("levels/b.omm", Literal("//ENTITIES Pos Dim Type ID\nnot a row\n"));
    StartRoom();
    RightClick("Level/b.omm");
    Do("click Menu/Rename Level…");
    assert_lacks(Screen(), "File name");
    assert_contains(TakeErrors(), "b.omm");
}

TEST(TheEntityListSelectsWhatIsClicked) {
    StartRoom();
    Do("click-cell 0 0\nkey ctrl+f");
    RightClick("Entities/Block (1, 1)");
    Do("click Menu/Delete");
    assert_int_equal(EntityAt(1, 1), 0);
    assert_int_equal(EntityAt(0, 0), 1);
    RightClick("Entities/Search");
    assert_lacks(Screen(), "Menu/");
    SetMapped(&Editor->Board.LockedLayers, KeyOfLayer(Literal("Goal")), 1);
    RightClick("Entities/Goal (3, 1)");
    assert_contains(Screen(), "Menu/Go There");
    assert_lacks(Screen(), "Menu/Delete");
}

TEST(TheLayersMenuHidesAndLocksTheOthers) {
    StartRoom();
    Do("key ctrl+l");
    RightClick("Layers/Lock Player");
    Do("click Menu/Hide the Others");
    RightClick("Layers/Chunks");
    Do("click Menu/Lock the Others");
    assert_string_equal(ValueOf("Layers/Show Player"), "1");
    assert_string_equal(ValueOf("Layers/Show Chunks"), "0");
    assert_string_equal(ValueOf("Layers/Lock Player"), "1");
    assert_string_equal(ValueOf("Layers/Lock Chunks"), "0");
    RightClick("Layers/Block");
    Do("click Menu/Show All");
    RightClick("Layers/Block");
    Do("click Menu/Unlock All");
    assert_false(HasUneditableLayers(&Editor->Board));
    RightClick("Palette/Block");
    Do("click Menu/Select All of These");
    assert_contains(Screen(), "Status/2 selected");
}

TEST(HistoryAndProblemsHaveMenus) {
    Editor = StartEditor(Replace(RoomLevel(), "5 6 7\n", "5 6 77\n"));
    Do("drag-cell 1 1 2 1\nkey ctrl+h\nkey ctrl+m");
    RightClick("History/Opened");
    Do("click Menu/Go Back to Here");
    assert_int_equal(EntityAt(1, 1), 2);
    text Rest = TextOf(strstr(Screen(), "Button\tProblems/") + strlen("Button\tProblems/"));
    text Message = TakeUntil(&Rest, '\t');
    RightClick(Format("Problems/%.*s", Spread(Message)));
    Do("click Menu/Copy Text");
    assert_same_bytes(Platform()->GetClipboard(), Message);
}

TEST(ARowOfATableHasAMenu) {
    Editor = StartEditorAt(DescribeDungeon(), PutFile("levels/a.omm", TextOf(DungeonLevel)), 1440, 900);
    Do("key ctrl+t");
    assert_contains(LevelNow(), "Scouts");
    RightClick("Tables/Scouts");
    Do("click Menu/Delete");
    assert_lacks(LevelNow(), "Scouts");
}

static ui_symbol SymbolOfToast(void) {
    return (ui_symbol)FindElement(&Editor->Gui.UI, KeyOfPanel(Literal("Message")))[1].Symbol;
}

TEST(OnlyASuccessIsShownAsOne) {
    static const char *const Refusals[] = {"click Layers/Lock Player\nclick Layers/Player",
                                           "click Layers/Lock Chunks\nclick-cell 0 0", "key g\nkey l\nkey l"};
    StartRoom();
    Do("key ctrl+l");
    for (u32 Index = 0; Index < ArrayCount(Refusals); Index++) {
        Do("key ctrl+s");
        assert_int_equal(SymbolOfToast(), Symbol_Done);
        Do(Refusals[Index]);
        assert_int_equal(SymbolOfToast(), Symbol_Warning);
    }
}

TEST(ADialogKeepsItsButtonsInView) {
    static const struct {
        const char *Open, *Button;
    } Dialogs[] = {{"key f1", "Shortcuts/Close"},
                   {"key ctrl+o", "Open Level/Cancel"},
                   {"key f2", "Rename Level/Cancel"},
                   {"click-cell 0 3\nclick Inspector/Choose CheckpointIds", "Choose CheckpointIds/Cancel"}};
    for (u32 Index = 0; Index < 16; Index++)
        PutFile(Format("levels/%u.omm", Index), Literal(""));
    StartRoomAt(640, 400);
    for (u32 Index = 0; Index < ArrayCount(Dialogs); Index++) {
        Do(Dialogs[Index].Open);
        assert_true(IsWithin(RectOf(Dialogs[Index].Button), InsetRect(Window(), 8, 8)));
        Do("key escape");
    }
}
