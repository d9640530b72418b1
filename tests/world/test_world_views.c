// The campaign, the map and the neighbours, worked by real input.
#include "editor/board/marks.h"
#include "editor/entry.h"
#include "editor/world/campaign.h"
#include "editor/world/map_view.h"
#include "support/driver.h"
#include "support/manor.h"
#include "support/programs.h"

#define LEVEL_ROWS "//FORMAT Version\n2\n//WORLD_LEVELS WorldLevels.ID Order File Origin Size IsPlaced\n"

static world_views *Views(void) {
    return &RunningEditor()->Views;
}

static const world_entry *Named(const char *Name) {
    const world_entry *Entry = FindLevelNamed(ViewedWorld(Views()), TextOf(Name));
    assert_non_null(Entry);
    return Entry;
}

static const char *Order(void) {
    const char *Names = "";
    ForEach(const world_entry, Entry, &ViewedWorld(Views())->Levels)
        Names = Format("%s%s%s", Names, Entry->Index ? " " : "", Entry->Title);
    return Names;
}

static const char *Place(const char *Name) {
    rect Rect = RectOnMap(Named(Name));
    return Named(Name)->IsPlaced ? Format("%g %g", Rect.X + 0.5, Rect.Y + 0.5) : "none";
}

static rect OnScreen(const char *Name) {
    campaign_layout Layout = LayOutCampaign(Views());
    return Views()->Shown == View_Map ? MapRectToScreen(ViewOfWorldMap(Views()), RectOnMap(Named(Name)))
                                      : RectOfCard(&Layout, Named(Name)->Index);
}

static void MouseTo(v2 At) {
    Do(Format("mouse %.0f %.0f", At.X, At.Y));
}

static void ClickOn(const char *Name) {
    MouseTo(RectCenter(OnScreen(Name)));
    Do("press\nrelease");
}

// Leaves the button held.
static void DragByCells(const char *Name, r32 X, r32 Y) {
    v2 From = RectCenter(OnScreen(Name));
    MouseTo(From);
    Do("press");
    MouseTo(AddV2(From, ScaleV2((v2){X, Y}, ViewOfWorldMap(Views()).CellSize)));
}

static const char *OpenName(void) {
    return RunningEditor()->Documents.Open->Name.Data;
}

static u32 CountQuadsOf(color Color) {
    const painter *Painter = &RunningEditor()->Gui.Painter;
    u32 Count = 0;
    for (u32 Index = 0; Index < Painter->Vertices.Count; Index += 4)
        Count += memcmp(&Painter->Vertices.Items[Index].Color, &Color, sizeof(Color)) == 0;
    return Count;
}

static editor *StartManor(const char *Script) {
    PutManor();
    editor *Editor = StartEditorAt(DescribeManor(), "levels/hall.omm", 1280, 720);
    Do(Script);
    return Editor;
}

// The rooms are 5 by 3 cells, and lie at 0, 7 and 14. The map shows 24 pixels to a cell.
static editor *StartPlacedManor(void) {
    return StartManor("key f9\nclick World/Place All");
}

TEST(CardsAreReorderedByDraggingAndByKeys) {
    StartManor("key f8");
    assert_string_equal(Order(), "attic cellar hall");
    MouseTo(RectCenter(OnScreen("hall")));
    Do("press");
    MouseTo((v2){OnScreen("attic").X + 5, OnScreen("attic").Y + 50});
    Do("key escape\nrelease");
    assert_int_equal(Views()->Shown, View_Campaign);
    assert_string_equal(Order(), "attic cellar hall");
    MouseTo(RectCenter(OnScreen("hall")));
    Do("press");
    MouseTo((v2){OnScreen("attic").X + 5, OnScreen("attic").Y + 50});
    ReloadWith(DescribeManor());
    Do("release");
    assert_string_equal(Order(), "hall attic cellar");
    Do("key alt+right");
    assert_string_equal(Order(), "attic hall cellar");
    Do("key home\nkey shift+right\nkey alt+end");
    assert_string_equal(Order(), "cellar attic hall");
    Do("key alt+right\nkey ctrl+z"); // The first changes nothing, and so is no step.
    assert_string_equal(Order(), "attic hall cellar");
    Do("key ctrl+z\nkey ctrl+z");
    assert_string_equal(Order(), "attic cellar hall");
    assert_false(FileExists("levels/world.omw"));
}

TEST(ThePanelEditsTheCurrentLevel) {
    StartManor("key f8\nkey left\nkey f2\ntype Wine \"Cellar\"\nkey enter\nkey left");
    assert_string_equal(Order(), "attic Wine \"Cellar\" hall");
    assert_int_equal(Views()->Current, Named("attic")->ID);
    Do("click World/Side level\nclick World/Opened by code\nclick World/cellar.omm\nclick World/Start Here");
    assert_true(Named("attic")->IsSide);
    assert_true(Named("attic")->IsOpenedByCode);
    assert_ptr_equal(StartOfWorld(ViewedWorld(Views())), Named("cellar"));
    Do("click World/Save\nclick World/Search\ntype wine");
    assert_contains(GetFile("levels/world.omw").Data, "Wine");
    assert_lacks(Screen(), "World/attic.omm");
    Do("click World/Open");
    assert_string_equal(OpenName(), "cellar.omm");
    assert_int_equal(Views()->Shown, View_Level);
}

TEST(ADoubleClickOpensAndKeepsUnsavedEdits) {
    editor *Editor = StartManor("drag-cell 2 2 3 2\nkey f8");
    MouseTo(RectCenter(OnScreen("attic")));
    Do("double-click");
    assert_string_equal(OpenName(), "attic.omm");
    assert_contains(Screen(), "Level/Save Level");
    Do("key f9\nclick World/Place All");
    MouseTo(RectCenter(OnScreen("hall")));
    Do("double-click");
    assert_string_equal(OpenName(), "hall.omm");
    assert_true(IsUnsaved(Editor->Documents.Open));
}

TEST(PlayInAViewIsForTheSelectedLevel) {
    PutFile("levels/b.omm", TextOf(RoomLevel()));
    editor *Editor = StartEditor(RoomLevel());
    Do("key f8\nkey right\nclick Tools/Play\nframes 2");
    assert_string_equal(OpenName(), "b.omm");
    assert_true(IsPlaying(&Editor->Board));
}

TEST(ALevelThatIsAddedInAViewKeepsTheLayers) {
    PutFile("levels/hall.omm", TextOf(Format("%s//ART_LAYERS ID Type Order Name\n7 Tiles 5 \"Moss\"\n"
                                             "//ART_FRAME_SIZE Size\n80 48\n",
                                             ManorRoom("Coffer"))));
    StartEditorAt(DescribeManor(), "levels/hall.omm", 1280, 720);
    Do("drag-cell 2 2 3 2\nkey f8\nclick World/Search\ntype nothing");
    assert_contains(Screen(), "No title or file name has that");
    Do("click World/New Level\nclick Discard");
    assert_string_equal(OpenName(), "untitled.omm");
    assert_contains(LevelNow(), "\"Moss\"");
    assert_contains(LevelNow(), "80 48");
    assert_lacks(LevelNow(), "Coffer");
}

TEST(TheTabsAreAsTheyWereAfterAView) {
    StartManor("key ctrl+shift+f\nkey escape");
    v2 From = RectCenter(RectOf("Find in World")), To = RectCenter(RectOf("Level"));
    Do(Format("drag \"Find in World\" %.0f %.0f", To.X - From.X,
              RectOf("Level").Y - RectOf("Find in World").Y));
    QueueCommand(&RunningEditor()->Gui.UI, "Show Panel: Level");
    Do("frames 2");
    assert_contains(Screen(), "Tab\tFind in World");
    Do("key f9\nkey escape\nframes 1");
    assert_contains(Screen(), "Tab\tFind in World");
}

TEST(OnlyNamingTheWorldFileStartsInAView) {
    StartPlacedManor();
    Do("key ctrl+s");
    StartEditorAt(DescribeManor(), "levels/world.omw", 1280, 720);
    Do("frames 1");
    assert_int_equal(Views()->Shown, View_Map);
    ShellOk("mkdir -p data && cp -r levels data/");
    Do("key escape");
    OpenFirstLevel(&RunningEditor()->Files, NULL);
    Do("frames 1");
    assert_contains(RunningEditor()->Documents.Open->Path.Data, "data/levels/hall.omm");
    assert_int_equal(Views()->Shown, View_Level);
}

TEST(AHiddenLevelIsNeverEdited) {
    StartManor("key ctrl+a\nkey ctrl+c");
    const char *Before = LevelNow();
    for (u32 View = 8; View <= 9; View++) {
        Do(Format("key f%u\nmouse 600 600\npress\nrelease", View));
        Do("key delete\nkey z\nkey ctrl+v\nkey ctrl+d\nkey ctrl+x\nkey right\nkey b");
        Do("press\nmouse 700 620\nrelease");
        assert_string_equal(LevelNow(), Before);
    }
    Do("key ctrl+l");
    assert_int_equal(Views()->Shown, View_Level);
}

TEST(LevelsSnapToEdgesAndToTheGrid) {
    StartPlacedManor();
    assert_string_equal(Place("hall"), "14 0");
    DragByCells("hall", 1.2F, 6.2F);
    Do("key escape\nrelease");
    assert_string_equal(Place("hall"), "14 0");
    DragByCells("hall", 1.2F, 6.2F);
    ReloadWith(DescribeManor());
    Do("release");
    assert_string_equal(Place("hall"), "15 6");
    Enter("World/Grid X", "10");
    Enter("World/Grid Y", "10");
    DragByCells("hall", 3, 2);
    Do("release");
    assert_string_equal(Place("hall"), "20 10");
    DragByCells("hall", -7.8F, -7.2F);
    Do("release");
    assert_string_equal(Place("hall"), "12 3"); // The corner of the cellar.
    Do("hold alt");
    DragByCells("hall", 2, 1);
    Do("release\nhold none");
    assert_string_equal(Place("hall"), "14 4");
    Do("key ctrl+z\nkey left");
    assert_string_equal(Place("hall"), "2 3");
}

TEST(ABoxSelectsLevelsThatMoveAsOneStep) {
    StartPlacedManor();
    MouseTo((v2){OnScreen("attic").X - 20, OnScreen("attic").Y - 20});
    Do("press");
    MouseTo(RectCenter(OnScreen("cellar")));
    Do("release");
    DragByCells("attic", 0, 5);
    Do("release");
    assert_string_equal(Format("%s, %s, %s", Place("attic"), Place("cellar"), Place("hall")),
                        "0 5, 7 5, 14 0");
    Do("key delete");
    assert_contains(Screen(), "3 levels · 2 not placed");
    Do("key ctrl+z\nkey ctrl+z");
    assert_string_equal(Format("%s, %s", Place("attic"), Place("cellar")), "0 0, 7 0");
}

TEST(LevelsArePlacedFromTheListAndOverlapsShow) {
    editor *Editor = StartManor("key f9\nclick World/Place");
    assert_string_equal(Place("hall"), "0 0");
    Do("hover World/attic.omm\npress");
    MouseTo(AddV2(RectCenter(OnScreen("hall")), (v2){48, 24}));
    color Overlap = WithAlpha(Editor->Gui.UI.Theme->Bad, 0.45F);
    assert_int_equal(CountQuadsOf(Overlap), 1);
    Do("release");
    assert_string_equal(Place("attic"), "2 1");
    assert_contains(Screen(), "1 overlap");
    Enter("World/Depth", "1");
    assert_int_equal(CountQuadsOf(Overlap), 0);
    Enter("World/Place X", "-40");
    assert_string_equal(Place("attic"), "-40 1");
    Enter("World/Place X", "far");
    Do("key escape\nclick World/Unplace");
    assert_string_equal(Place("attic"), "none");
}

TEST(TheMapPansZoomsAndHasAMenu) {
    StartPlacedManor();
    rect Before = OnScreen("cellar");
    Do("mouse 100 100\npress middle\nmouse 140 130\nrelease middle");
    assert_float_equal(OnScreen("cellar").X, Before.X + 40, 1);
    assert_float_equal(OnScreen("cellar").Y, Before.Y + 30, 1);
    v2 Corner = {OnScreen("cellar").X, OnScreen("cellar").Y};
    MouseTo(Corner);
    Do("wheel 3");
    assert_true(OnScreen("cellar").W > 1.5F * Before.W);
    assert_float_equal(OnScreen("cellar").X, Corner.X, 1);
    Do("key home");
    assert_float_equal(OnScreen("cellar").X, Before.X, 0);
    MouseTo(RectCenter(Before));
    Do("press right\nrelease right\nclick Take off Map");
    assert_string_equal(Place("cellar"), "none");
}

TEST(LinksAreArrowsOnTheMap) {
    editor *Editor = StartPlacedManor();
    color Arrow = MixColors(REFERENCE_COLOR, MARK_WHITE, 0.2F);
    ClickOn("attic");
    Do("frames 3");
    assert_int_not_equal(CountQuadsOf(Arrow), 0);
    ClickOn("hall"); // Its arrows take the accent.
    assert_int_equal(CountQuadsOf(Arrow), 0);
    ClickOn("attic");
    Editor->Board.HidesReferences = true;
    Do("frames 1");
    assert_int_equal(CountQuadsOf(Arrow), 0);
}

TEST(ANeighbourBehindAPanelOrADialogGivesNoHint) {
    editor *Editor = StartPlacedManor();
    Do("key escape\nmouse 640 360\nwheel -5");
    v2 Chest = BoardToScreen(BoardView(&Editor->Board), (point){-5, 2});
    MouseTo(Chest);
    Do("key f2\nframes 1");
    assert_lacks(Screen(), "Double click to go");
    Do("key escape\npress middle");
    MouseTo((v2){100, 400});
    Do("release middle\nframes 1");
    assert_lacks(Screen(), "Double click to go");
}

TEST(ADoubleClickOnANeighbourGoesThereWithoutPainting) {
    editor *Editor = StartPlacedManor();
    Do("key escape\nmouse 640 360\nwheel -5\nkey b\nclick Palette/Boards");
    const char *Before = LevelNow();
    v2 Chest = BoardToScreen(BoardView(&Editor->Board), (point){-5, 2});
    u64 Pixels = HashPixels(RectAround(Chest, (v2){20, 20}));
    Do("key shift+f9");
    assert_int_not_equal(HashPixels(RectAround(Chest, (v2){20, 20})), Pixels);
    Do("key shift+f9");
    MouseTo(Chest);
    assert_contains(Screen(), "Double click to go to cellar");
    Do("double-click");
    assert_string_equal(OpenName(), "cellar.omm");
    assert_false(IsUnsaved(Editor->Documents.Open));
    v2 After = BoardToScreen(BoardView(&Editor->Board), (point){2, 2});
    assert_memory_equal(&After, &Chest, sizeof(v2));
    MouseTo(BoardToScreen(BoardView(&Editor->Board), (point){8, 1}));
    Do("double-click");
    assert_string_equal(LevelNow(), Before);
    // A drag is meant for the tool, from the place where it began.
    Do("drag-cell -4 0 -4 1");
    assert_contains(LevelNow(), "-4 0 Boards\n-4 1 Boards\n");
}

static const char *Corridor(s32 Length, s32 Block) {
    const char *Text = CHUNKS;
    for (s32 X = 0; X < Length; X++)
        Text = Format("%s%d 0 Light Light\n", Text, X);
    return Format("%s" ENTITIES "1 0 1 1 Player 1\n%d 0 1 1 Block 2\n%d 0 1 1 Goal 3\n" WALKS "1 Light\n",
                  Text, Block, Length - 1);
}

static const char *FinishVerdicts(void) {
    Do("frames 1");
    while (TheApp()->Loader.Code.Module->Work())
        continue;
    const char *Words = "";
    ForEach(const world_entry, Entry, &ViewedWorld(Views())->Levels)
        Words = Format("%s%s; ", Words,
                       DescribeLevelVerdict(&Views()->Verdicts, VerdictOf(&Views()->Verdicts, Entry)));
    return Words;
}

static const char *FindTestLibrary(void) {
    return InSandbox("game.so");
}

// The editor is linked in, so a file stands for its library.
static void StartCampaign(const char *Code) {
    PutFile("game.so", TextOf(Code));
    StartEditorAt(DescribeGame(), "levels/a.omm", 1280, 720);
    ((platform_api *)Platform())->Workers.LibraryPath = FindTestLibrary;
    Do("key f8");
}

TEST(VerdictsAreCachedUntilTheLevelOrTheRulesChange) {
    const char *Expected = "2 moves; 5 moves; Unsolvable; No objective; Cannot be read; ";
    PutFile("levels/a.omm", TextOf(Corridor(5, 2)));
    PutFile("levels/b.omm", TextOf(Corridor(8, 2)));
    PutFile("levels/c.omm", TextOf(Corridor(5, 0)));
    PutFile("levels/d.omm", Literal(CHUNKS "0 0 Light Light\n"));
    PutFile("levels/e.omm", Literal(CHUNKS "x\n"));
    StartCampaign("rules");
    assert_string_equal(FinishVerdicts(), Expected);
    assert_int_equal(Views()->Verdicts.SearchCount, 3);
    StartCampaign("rules");
    assert_string_equal(FinishVerdicts(), Expected);
    assert_int_equal(Views()->Verdicts.SearchCount, 0);
    assert_contains(Screen(), "5 levels · 2 cannot be won");

    PutFile("levels/c.omm", TextOf(Corridor(6, 2)));
    Do("key f8\ndrag-cell 1 0 0 0\nkey f8");
    assert_contains(FinishVerdicts(), "3 moves; 5 moves; 3 moves; ");
    Do("key ctrl+z");
    assert_contains(FinishVerdicts(), "2 moves; 5 moves; 3 moves; ");
    assert_int_equal(Views()->Verdicts.SearchCount, 2);
    Do("key shift+f10\nclick Solve Again");
    FinishVerdicts();
    assert_int_equal(Views()->Verdicts.SearchCount, 3);

    StartCampaign("other rules");
    FinishVerdicts();
    assert_int_equal(Views()->Verdicts.SearchCount, 3);
    campaign_layout Layout = LayOutCampaign(Views());
    MouseTo(RectCenter(BarsOfPlot(&Layout)));
    Do("press\nrelease");
    assert_int_equal(Views()->Current, Named("c")->ID);
}

TEST(DamagedLinesOfTheCacheAreSkipped) {
    const char *Path = Format("%s" VERDICT_FILE, Platform()->Files.KnownFolder(Folder_State));
    verdict_cache Cache = {0};
    CacheVerdict(&Cache, 9, (puzzle_verdict){Verdict_GaveUp, 0, 255});
    FreeVerdictCache(&Cache);
    assert_string_equal(GetFile(Path).Data, "0000000000000009 4 0 ff;\n");
    PutFile(Path, Literal("1 1 1a 64;\n2 63 1 1;\n\xff;\n3 1 1 1 1;\n4 1 100000000 1;\n1 2 1b 64;\n5 1 2 6"));
    Cache = (verdict_cache){0};
    assert_int_equal(FindCachedVerdict(&Cache, 1).Moves, 27);
    assert_int_equal(Cache.VerdictByKey.Count, 1);
    FreeVerdictCache(&Cache);
}

// Runs frames until all that is in view has its picture, and gives the number of levels that were read.
static u32 CountLoads(const char *Script) {
    const thumbnails *Thumbnails = &RunningEditor()->Files.Thumbnails;
    u32 First = Thumbnails->LoadCount, Before;
    Do(Script);
    do {
        Before = Thumbnails->LoadCount;
        Do("frames 1");
        assert_in_range(Thumbnails->LoadCount - Before, 0, 80);
    } while (Thumbnails->LoadCount > Before);
    u32 Held = 0;
    ForEach(thumbnail *const, Item, &Thumbnails->Items)
        Held += (*Item)->Level != NULL;
    assert_in_range(Held, 0, MOST_HELD_LEVELS + 1);
    return Thumbnails->LoadCount - First;
}

TEST(OnlyTheLevelsInViewAreRead) {
    buffer World = {0};
    AppendText(&World, Literal(LEVEL_ROWS));
    text Room = TextOf(Corridor(9, 2));
    for (u32 Index = 0; Index < 1000; Index++) {
        PutFile(Format("levels/%u.omm", Index), Room);
        AppendFormat(&World, "%u %u \"%u.omm\" %u %u 9 1 1\n", Index + 1, Index, Index, Index % 20 * 20,
                     Index / 20 * 10);
    }
    PutFile("levels/world.omw", BufferText(&World));
    FreeBuffer(&World);
    editor *Editor = StartEditorAt(DescribeGame(), "levels/0.omm", 1280, 720);
    assert_in_range(CountLoads("frames 1") + Editor->Files.Thumbnails.LoadCount, 0, 2);
    assert_in_range(CountLoads("key f8"), 10, 15);
    assert_in_range(CountLoads("key end"), 10, 15);
    assert_in_range(CountLoads("key f9\nmouse 500 350\nwheel 11"), 1, 200);
    assert_in_range(CountLoads("mouse 500 350\nwheel -7"), 50, 500);
    assert_int_equal(CountLoads("frames 9"), 0);
}

TEST(APictureFollowsItsFile) {
    StartManor("key f8");
    rect Card = InsetRect(OnScreen("attic"), 8, 36);
    u64 Before = HashPixels(Card);
    PutFile("levels/attic.omm", TextOf(Replace(ManorRoom("Trunk"), "2 2 Chest", "1 1 Chest")));
    assert_true(PollEditor(RunningEditor(), 100));
    Do("frames 1");
    assert_int_not_equal(HashPixels(Card), Before);
}
