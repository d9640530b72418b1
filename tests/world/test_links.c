// Links between levels and the world's document, worked through real input.
#include "editor/world/world_editing.h"
#include "support/driver.h"
#include "support/manor.h"
#include "world/renumbering.h"

#include <stdio.h>

#define WORLD "levels/world.omw"
#define PICK_TO "click Inspector/To"

static editor *Editor;

static void OpenHall(void) {
    Editor = StartEditorAt(DescribeManor(), "levels/hall.omm", 1280, 720);
    Do("frames 3");
}

static void StartManor(void) {
    PutManor();
    OpenHall();
}

static void LetTimePass(void) {
    Do("frames 2");
    PollApp(TheApp());
    Do("frames 3");
    PollApp(TheApp());
    Do("frames 1");
}

static void Run(const char *Command) {
    QueueCommand(&Editor->Gui.UI, Command);
    Do("frames 1");
}

static const world *TheWorld(void) {
    return OpenWorld(&Editor->Board);
}

static tabula_level_ref IDOf(const char *Name) {
    const world_entry *Entry = FindLevelNamed(TheWorld(), TextOf(Name));
    assert_non_null(Entry);
    return Entry->ID;
}

static const char *OrderNow(void) {
    const char *Names = "";
    ForEach(const world_entry, Entry, &TheWorld()->Levels)
        Names = Format("%s%s%s", Names, Names[0] ? " " : "", Entry->Name);
    return Names;
}

static const manor_thing *Thing(u32 ID) {
    return FindManorThing(OpenDocument(&Editor->Board)->Level, ID);
}

static const char *NameOf(tabula_level_link Link) {
    return DescribeLink(&Editor->Board.Links, Link, TestArena(), NULL);
}

static const char *Toast(void) {
    return BufferString(&Editor->Gui.Toasts.Text);
}

static void MoveBefore(const char *Name, const char *Before) {
    tabula_level_ref ID = IDOf(Name), Next = IDOf(Before);
    assert_true(KeepStepIf(&Editor->Board, MoveWorldLevel(BeginWorldStep(&Editor->Board, "Move"), ID, Next)));
    Do("frames 1");
}

// The world is saved as "hall cellar attic".
static void StartSavedWorld(void) {
    StartManor();
    MoveBefore("cellar", "attic");
    MoveBefore("hall", "cellar");
    Do("key ctrl+s");
}

static void RenameOpenLevel(const char *Name) {
    Do(Format("key f2\nkey ctrl+a\ntype %s\nkey enter", Name));
}

static const char *Problems(void) {
    Run("Show Panel: Problems");
    if (!strstr(Screen(), "\tProblems/"))
        Do("key ctrl+m");
    return Screen();
}

TEST(TheWorldSharesUndoAndSavingWithTheLevel) {
    StartManor();
    MoveBefore("hall", "attic");
    Do("drag-cell 2 2 3 2\nkey ctrl+z");
    assert_string_equal(OrderNow(), "hall attic cellar");
    Do("key ctrl+z\nkey ctrl+s");
    assert_string_equal(OrderNow(), "attic cellar hall");
    MoveBefore("cellar", "attic");
    ReloadWith(DescribeManor());
    assert_true(RectOf("Level/cellar.omm").Y < RectOf("Level/attic.omm").Y);
    Do("key ctrl+z");
    LetTimePass();
    assert_true(RectOf("Level/cellar.omm").Y > RectOf("Level/attic.omm").Y);
}

TEST(ReorderingAloneWritesNoFileUntilItIsSaved) {
    PutFile("levels/b.omm", TextOf(RoomLevel()));
    Editor = StartEditor(RoomLevel());
    MoveBefore("b", "a");
    Do("key ctrl+z\nkey ctrl+s");
    assert_false(FileExists(WORLD));
    assert_lacks(GetFile("levels/a.omm").Data, ID_NOTE_START);
    Do("key ctrl+y\nkey ctrl+s");
    assert_contains(GetFile(WORLD).Data, "b.omm");
    assert_contains(GetFile("levels/a.omm").Data, ID_NOTE_START);
    assert_contains(GetFile("levels/b.omm").Data, ID_NOTE_START);
    LetTimePass();
    assert_string_equal(Toast(), "Saved a.omm, world.omw");
    assert_true(RectOf("Level/b.omm").Y < RectOf("Level/a.omm").Y);
}

TEST(AGameWithoutLinksRenamesWithoutAWorldFile) {
    Editor = StartEditor(RoomLevel());
    RenameOpenLevel("z");
    assert_true(FileExists("levels/z.omm"));
    assert_int_equal(CountFiles("levels"), 1);
}

TEST(TheWorldsEditsSurviveACrash) {
    StartManor();
    MoveBefore("hall", "attic");
    CrashEditor();
    OpenHall();
    Do("click Recover");
    assert_string_equal(OrderNow(), "hall attic cellar");
    Do("key ctrl+s");
    assert_true(FileExists(WORLD));
}

static void SetTitle(const char *Name, const char *Title) {
    tabula_level_ref ID = IDOf(Name);
    KeepStepIf(&Editor->Board,
               SetWorldString(BeginWorldStep(&Editor->Board, "Title"), ID, "Title", TextOf(Title)));
    Do("frames 1");
}

TEST(AChangedWorldFileIsMergedAndItsConflictsAreSettled) {
    StartSavedWorld();
    SetTitle("attic", "Loft");
    Do("key ctrl+s");
    SetTitle("attic", "Garret");
    PutFile(WORLD, TextOf(Replace(GetFile(WORLD).Data, "Loft", "Roof space")));
    LetTimePass();
    Do("click Merge");
    assert_contains(Problems(), "Conflict in world.omw, about attic.omm");
    Do("click Problems/Keep Theirs");
    assert_lacks(Screen(), "Conflict in");
    assert_string_equal(FindWorldLevel(TheWorld(), IDOf("attic"))->Title, "Roof space");
}

TEST(ADamagedWorldFileIsNeverOverwritten) {
    StartSavedWorld();
    PutFile(WORLD, Literal("<<<<<<< not a world\n"));
    LetTimePass();
    RenameOpenLevel("lobby");
    Do("key ctrl+s");
    assert_string_equal(GetFile(WORLD).Data, "<<<<<<< not a world\n");
    assert_contains(Problems(), "Problems/world.omw");
}

TEST(RenamingKeepsLinksEvenWithoutAWorldFile) {
    StartManor();
    tabula_level_ref Hall = IDOf("hall");
    RenameOpenLevel("lobby");
    StopEditor();
    Editor = StartEditorAt(DescribeManor(), "levels/cellar.omm", 1280, 720);
    LetTimePass();
    assert_int_equal(IDOf("lobby"), Hall);
    assert_string_equal(NameOf(Thing(3)->To), "lobby › Door (4, 1)");
    assert_int_equal(StartOfWorld(TheWorld())->ID, Hall);
}

TEST(SavingALinkLetsItsTargetBeRenamedOutsideTheEditor) {
    StartManor();
    Do("key ctrl+s");
    assert_int_equal(rename(InSandbox("levels/cellar.omm"), InSandbox("levels/vault.omm")), 0);
    LetTimePass();
    assert_string_equal(NameOf(Thing(2)->To), "vault › Door (0, 2)");
    assert_contains(Problems(), "cellar.omm is now vault.omm");
    Do("click Problems/Update World");
    assert_contains(GetFile(WORLD).Data, "vault.omm");
}

static void MoveOnDisk(const char *From, const char *To) {
    assert_int_equal(rename(InSandbox(Format("levels/%s", From)), InSandbox(Format("levels/%s", To))), 0);
}

TEST(LevelsInTheEditorFollowTheirFilesToNewNames) {
    StartSavedWorld();
    Do("drag-cell 2 2 3 2");
    Run("Switch To Level: cellar.omm");
    LetTimePass();
    MoveOnDisk("hall.omm", "lobby.omm");
    MoveOnDisk("cellar.omm", "vault.omm");
    LetTimePass();
    assert_string_equal(Toast(), "cellar.omm was renamed to vault.omm.");
    assert_false(IsUnsaved(Editor->Documents.Open));
    Run("Save All");
    assert_int_equal(CountFiles("levels"), 4);
    assert_contains(GetFile("levels/lobby.omm").Data, "3.0 2.0 Chest");
    assert_string_equal(OpenDocument(&Editor->Board)->Name.Data, "vault.omm");
    Do("key ctrl+z"); // Saving with it has not made the other level's steps this one's.
    assert_string_equal(OrderNow(), "vault attic lobby");
}

TEST(ARemovedCopyDoesNotBecomeItsOriginal) {
    StartSavedWorld();
    PutFile("levels/twin.omm", GetFile("levels/attic.omm"));
    LetTimePass();
    Run("Switch To Level: twin.omm");
    LetTimePass();
    assert_int_equal(remove(InSandbox("levels/twin.omm")), 0);
    LetTimePass();
    assert_contains(Toast(), "twin.omm was removed");
}

TEST(UpdateWorldMendsTheLinksThatAMergeLeftBehind) {
    StartSavedWorld();
    Run("Switch To Level: cellar.omm");
    NoteRenumbering(OpenDocument(&Editor->Board)->Level, &(renumbering){.From = 3, .To = 2});
    Do("key ctrl+s");
    Run("Switch To Level: hall.omm");
    Do("drag-cell 2 2 3 2");
    LetTimePass();
    assert_contains(Problems(), "a merge renumbered entity 3");
    Do("click Problems/Update World");
    assert_contains(Toast(), "save hall.omm first");
    Do("key ctrl+s\nclick Problems/Update World");
    LetTimePass();
    assert_int_equal(Thing(2)->To.Entity, 2);
    assert_lacks(Screen(), "a merge");
}

TEST(DeletingALevelKeepsTheOtherStepsOfTheWorld) {
    StartSavedWorld();
    SetTitle("hall", "Lobby");
    SetTitle("attic", "Loft");
    KeepStepIf(&Editor->Board,
               SetWorldValue(BeginWorldStep(&Editor->Board, "Start"), 0, "Start", "%u", IDOf("attic")));
    Do("frames 1");
    MoveBefore("cellar", "hall");
    Run("Delete Level At: attic.omm");
    Do("key enter\nkey ctrl+z");
    assert_string_equal(OrderNow(), "hall cellar");
    Do("key ctrl+z");
    assert_string_equal(TheWorld()->Levels.Items[0].Title, "hall");
    Do("key ctrl+z\nkey ctrl+z\nkey ctrl+y\nkey ctrl+y\nkey ctrl+y\nkey ctrl+y\nkey ctrl+s");
    assert_string_equal(OrderNow(), "cellar hall");
    assert_contains(GetFile(WORLD).Data, "Lobby");
    assert_lacks(GetFile(WORLD).Data, "attic");
    assert_lacks(GetFile(WORLD).Data, "START");
}

TEST(MovingALinkedLevelOutOfItsFolderAsksFirst) {
    StartSavedWorld();
    PutFile("levels/old/notes", Literal(""));
    RenameOpenLevel("old/hall");
    assert_contains(Screen(), "cellar.omm links to it.");
    assert_contains(Screen(), "Its own links will break.");
    assert_true(FileExists("levels/hall.omm"));
    Do("click Move Level/Move");
    assert_true(FileExists("levels/old/hall.omm"));
}

TEST(DeletingACollectionWarnsOfTheLinksToItsEntries) {
    PutManor();
    PutFile("levels/set.sok", Literal("#####\n#@$.#\n#####\n\n######\n#@$ .#\n######\n"));
    PutFile("levels/attic.omm", TextOf(Format("%s//NEXT Next\n\"set-2\"\n", ManorRoom("Trunk"))));
    game Game = DescribeManor();
    Game.Sokoban.Player = "Guest";
    Game.Sokoban.Box = "Chest";
    Game.Sokoban.Goal = "Lift";
    Game.Sokoban.Floor = "Boards";
    Editor = StartEditorAt(Game, "levels/hall.omm", 1280, 720);
    Run("Delete Level At: set.sok");
    assert_contains(Screen(), "attic.omm links to it.");
}

TEST(ADoorInALockedLayerIsNotLinkedBack) {
    PutManor();
    PutFile("levels/attic.omm",
            TextOf(Format("%s//ART_LAYERS ID Type IsLocked\n2 Entities 1\n", ManorRoom("Trunk"))));
    OpenHall();
    Do("click-cell 0 2\n" PICK_TO
       "\nclick Pick Link/attic\nclick Pick Link/Both Ways\nclick Pick Link/Door (4, 1)");
    assert_contains(Toast(), "is locked");
    assert_int_equal(Thing(3)->To.Level, 0);
    assert_null(FindUnsavedCompanion(&Editor->Documents));
}

TEST(CopiesGetTheirOwnIdentityAndFollowTheOriginal) {
    StartSavedWorld();
    tabula_level_ref Hall = IDOf("hall");
    Run("Duplicate Level");
    Do("key enter\nkey ctrl+shift+s\nkey ctrl+a\ntype annex\nkey enter");
    Do("key ctrl+n\nkey ctrl+s\ntype barn\nkey enter");
    assert_string_equal(OrderNow(), "hall hall-copy annex cellar attic barn");
    assert_int_equal(IDOf("hall"), Hall);
    assert_int_not_equal(IDOf("barn"), FirstIDOfName(Literal("untitled")));
    ForEach(const world_entry, Entry, &TheWorld()->Levels) {
        assert_contains(GetFile(WORLD).Data, Entry->File);
        assert_int_equal(ReadIDNote(GetFile(Format("levels/%s", Entry->File))), Entry->ID);
    }
    assert_null(FindUnsavedCompanion(&Editor->Documents));
}

TEST(SavingAPlacedLevelMeasuresItAgain) {
    StartSavedWorld();
    tabula_level_ref Hall = IDOf("hall");
    KeepStepIf(&Editor->Board, PlaceWorldLevel(BeginWorldStep(&Editor->Board, "Place"), Hall, (v2){0, 0},
                                               MeasureForMap(OpenDocument(&Editor->Board)->Level)));
    Do("key ctrl+s\nkey b\nclick-cell 6 1\nkey ctrl+s");
    assert_contains(GetFile(WORLD).Data, " 7.0 3.0");
}

TEST(DeletingWarnsAndRestoringBringsThePlaceBack) {
    StartSavedWorld();
    SetTitle("cellar", "Below");
    Do("key ctrl+s");
    const char *Before = GetFile(WORLD).Data;
    Run("Delete Level At: cellar.omm");
    assert_contains(Screen(), "hall.omm links to it.");
    Do("key enter");
    assert_lacks(GetFile(WORLD).Data, "cellar");
    assert_contains(Problems(), "To: broken link");
    Run("Restore Deleted Level");
    Do("key enter");
    LetTimePass();
    assert_string_equal(GetFile(WORLD).Data, Before);
    assert_lacks(Screen(), "broken link");
}

TEST(TheEntriesOfACollectionKeepTheirRowsWhenOneIsDeleted) {
    PutFile("levels/set.sok",
            Literal("#####\n#@$.#\n#####\n\n######\n#@$ .#\n######\n\n#######\n#@$  .#\n#######\n"));
    Editor = StartEditor(RoomLevel());
    SetTitle("set-3", "Third");
    Do("key ctrl+s");
    const char *Before = GetFile(WORLD).Data;
    tabula_level_ref Third = IDOf("set-3");
    Run("Delete Level At: set.sok/1");
    Do("key enter");
    assert_int_equal(IDOf("set-2"), Third);
    assert_int_equal(TheWorld()->Missing.Count, 0);
    Run("Restore Deleted Level");
    Do("key enter");
    assert_string_equal(GetFile(WORLD).Data, Before);
}

TEST(AMissingLevelCanBeRemovedFromTheWorld) {
    StartSavedWorld();
    assert_int_equal(remove(InSandbox("levels/attic.omm")), 0);
    LetTimePass();
    assert_contains(Problems(), "attic.omm is listed, but missing");
    Do("click Problems/Remove From World");
    assert_int_equal(TheWorld()->Missing.Count, 0);
    Do("click File\nclick File/Revert World\nkey enter");
    assert_int_equal(TheWorld()->Missing.Count, 1);
}

TEST(DeletingALinkedEntityWarnsUntilItIsBack) {
    StartManor();
    Do("click-cell 0 2\nkey delete");
    assert_lacks(Toast(), "gone");
    Do("click-cell 4 1\nkey delete");
    assert_string_equal(Toast(), "Door (4, 1) is gone, but cellar.omm links to it.");
    assert_contains(Problems(), "cellar.omm: Door 3 at (0, 2): To: broken link");
    Do("key ctrl+z");
    assert_lacks(Screen(), "broken link");
}

TEST(AnUnreachableLevelIsAProblemUntilALinkLeadsThere) {
    StartManor();
    LetTimePass();
    assert_contains(Problems(), "attic.omm can never be reached");
    Do("click Inspector/Next\ntype att\nkey enter");
    assert_int_equal(((const manor_settings *)FindRow(ShownLevel(&Editor->Board), Table_Settings, 0))->Next,
                     IDOf("attic"));
    assert_lacks(Screen(), "never be reached");
}

TEST(ALinkIsPickedAmongTheTypesThatItRefersTo) {
    StartManor();
    Do("click-cell 0 2\n" PICK_TO "\nclick Pick Link/attic");
    assert_lacks(Screen(), "Pick Link/Trunk");
    Do("click Pick Link/All Levels\ntype nowhere\nkey enter\nkey escape");
    assert_int_equal(Thing(3)->To.Level, 0);
    Do(PICK_TO "\nclick Pick Link/attic\nclick Pick Link/Door (0, 2)");
    assert_string_equal(NameOf(Thing(3)->To), "attic › Door (0, 2)");
    Do(PICK_TO "\nclick Pick Link/Clear");
    assert_int_equal(Thing(3)->To.Level, 0);
    Do("key ctrl+z\nclick Inspector/Go To To");
    assert_string_equal(OpenDocument(&Editor->Board)->Name.Data, "attic.omm");
    assert_int_equal(OnlySelectedEntity(OpenDocument(&Editor->Board)), 3);
    assert_contains(Screen(), "Inspector/From hall › Door (0, 2)");
}

static void ClickAt(v2 At) {
    Do(Format("mouse %d %d\npress\nrelease", (int)At.X, (int)At.Y));
}

// The picture has the room's cell (2, 1) in its middle, and cells of 48 pixels.
TEST(AnEntityIsPickedInThePictureAlsoAfterAReload) {
    StartManor();
    Do("click-cell 0 2\n" PICK_TO "\nclick Pick Link/attic");
    ReloadWith(DescribeManor());
    Do("frames 2");
    v2 Middle = RectCenter(RectOf("Pick Link/Picture"));
    ClickAt(AddV2(Middle, (v2){0, 48}));
    assert_contains(Screen(), "Pick Link/Picture");
    ClickAt(AddV2(Middle, (v2){96, 0}));
    assert_contains(LevelNow(), Format("\n3 %u 2\n", FirstIDOfName(Literal("attic"))));
}

TEST(TwoDoorsAreLinkedBothWaysInOneStep) {
    StartManor();
    Do("click-cell 0 2\n" PICK_TO
       "\nclick Pick Link/attic\nclick Pick Link/Both Ways\nclick Pick Link/Door (4, 1)");
    const level *Attic =
        FindDocument(&Editor->Documents, TextOf(FindLevelNamed(TheWorld(), Literal("attic"))->Path))->Level;
    assert_string_equal(NameOf(FindManorThing(Attic, 2)->To), "hall › Door (0, 2)");
    Do("key ctrl+z");
    assert_int_equal(FindManorThing(Attic, 2)->To.Level, 0);
    assert_int_equal(Thing(3)->To.Level, 0);
    Do("key ctrl+y\nkey ctrl+s");
    assert_contains(GetFile("levels/attic.omm").Data, Format("\n2 %u 3\n", IDOf("hall")));
    assert_string_equal(OpenDocument(&Editor->Board)->Name.Data, "hall.omm");
    assert_null(FindUnsavedCompanion(&Editor->Documents));
}

TEST(LinksArePickedInListsStructsTablesAndSeveralRows) {
    StartManor();
    Do("click-cell 2 2\nclick Inspector/Add Maps\nclick Pick Link/cellar");
    assert_int_equal(Thing(4)->Maps.Count, 1);
    assert_contains(LevelNow(), Format("\n4 %u\n", IDOf("cellar")));
    Do("click-cell 2 0\nclick Inspector/Add Stops\nclick Inspector/Stops 1 At\nclick Pick Link/attic\ntype trunk\nkey enter");
    assert_contains(LevelNow(), Format("At: %u 4", IDOf("attic")));
    Do("click-cell 0 2\nhold shift\nclick-cell 4 1\nhold none\n" PICK_TO
       "\nclick Pick Link/All Levels\ntype attic\nkey enter\nclick Pick Link/Whole Level");
    assert_string_equal(NameOf(Thing(2)->To), "attic");
    assert_string_equal(NameOf(Thing(3)->To), "attic");
    Do("key ctrl+t\nclick Tables/Add\nclick Tables/Goal\nclick Pick Link/cellar\nkey enter\nkey escape");
    assert_contains(Screen(), "Tables/cellar › Guest (0, 0)");
}

TEST(ATagOnTheBoardLeadsToTheOtherLevel) {
    StartManor();
    rect Door = EntityOnScreen(&Editor->Board, BoardView(&Editor->Board), 2);
    ClickAt((v2){RectCenter(Door).X, Door.Y - 14});
    assert_string_equal(OpenDocument(&Editor->Board)->Name.Data, "cellar.omm");
    assert_int_equal(OnlySelectedEntity(OpenDocument(&Editor->Board)), 3);
}

TEST(ALinkWithinALevelHasATagOnlyWhileItIsSelected) {
    PutManor();
    PutFile("levels/attic.omm", TextOf(Format("%s//TO ID To\n2 \"attic\" 3\n", ManorRoom("Trunk"))));
    OpenHall();
    Do("click Level/attic.omm\nframes 2");
    rect Door = EntityOnScreen(&Editor->Board, BoardView(&Editor->Board), 2);
    ClickAt((v2){RectCenter(Door).X, Door.Y - 14});
    assert_int_not_equal(OnlySelectedEntity(OpenDocument(&Editor->Board)), 3);
    ClickAt(RectCenter(Door));
    ClickAt((v2){RectCenter(Door).X, Door.Y - 14});
    assert_int_equal(OnlySelectedEntity(OpenDocument(&Editor->Board)), 3);
}

TEST(TheArrowsFollowUnsavedEditsAndChangedFiles) {
    StartManor();
    Do("drag-cell 4 1 3 1");
    const link_arrows *Arrows = LinksOfWorld(&Editor->Board.Links);
    assert_int_equal(Arrows->Count, 2);
    assert_true(Arrows->Items[0].To.X == 3);
    assert_true(Arrows->Items[1].From.X == 3);
    PutFile("levels/cellar.omm", TextOf(ManorRoom("Barrel")));
    LetTimePass();
    assert_int_equal(LinksOfWorld(&Editor->Board.Links)->Count, 1);
}

static void CheckPairLeadsToItself(void) {
    const document *Open = OpenDocument(&Editor->Board);
    assert_int_equal(CountSelected(Open, Table_Entities), 2);
    for (set_walk Walk = {.Set = KeysIn(&Open->Selection, Table_Entities)}; NextInSet(&Walk);) {
        tabula_level_link To = Thing((u32)Walk.Key)->To;
        assert_true(Walk.Key > 5);
        assert_int_equal(To.Level, IDOfLevel(Open->Level));
        assert_int_equal(Thing(To.Entity)->To.Entity, Walk.Key);
    }
}

TEST(CopiesKeepTheirLinksAndAPairLeadsToItsOwnCopy) {
    PutManor();
    PutFile("levels/attic.omm",
            TextOf(Format("%s//TO ID To\n2 \"attic\" 3\n3 \"attic\" 2\n", ManorRoom("Trunk"))));
    OpenHall();
    Do("click-cell 4 1\nkey ctrl+c\nclick Level/attic.omm\nkey ctrl+v");
    assert_string_equal(NameOf(Thing(OnlySelectedEntity(OpenDocument(&Editor->Board)))->To),
                        "cellar › Door (0, 2)");
    Do("key ctrl+z\nclick-cell 0 2\nhold shift\nclick-cell 4 1\nhold none\nkey ctrl+c\nkey ctrl+d");
    CheckPairLeadsToItself();
    Run("Save Prefab As: pair");
    Do("click Level/cellar.omm\nkey ctrl+v");
    CheckPairLeadsToItself();
    Do("key ctrl+z\nclick Palette/Prefab: pair\nclick-cell 2 1");
    CheckPairLeadsToItself();
}

TEST(ADuplicatedLevelLinksToItselfAndNotToTheOriginal) {
    PutManor();
    PutFile("levels/hall.omm",
            TextOf(Format("%s//TO ID To\n2 \"hall\" 3\n3 \"cellar\" 2\n", ManorRoom("Coffer"))));
    OpenHall();
    for (u32 Round = 0; Round < 2; Round++) { // The first copy is made without a world file.
        Run("Duplicate Level");
        Do("key enter");
        assert_string_equal(NameOf(Thing(2)->To),
                            Round ? "hall-copy2 › Door (0, 2)" : "hall-copy › Door (0, 2)");
        assert_string_equal(NameOf(Thing(3)->To), "cellar › Door (4, 1)");
        Run("Switch To Level: hall.omm");
        assert_int_equal(Thing(2)->To.Level, IDOf("hall"));
    }
}

TEST(FindSearchesEveryLevelAsItIsNow) {
    StartManor();
    Do("key ctrl+shift+f\ntype door");
    LetTimePass();
    assert_contains(Screen(), "6 found in 3 levels");
    Do("click-cell 0 2\nkey delete");
    LetTimePass();
    assert_contains(Screen(), "5 found in 3 levels");
    Enter("Find in World/Search", "barrel");
    LetTimePass();
    Do("click Find in World/Barrel (2, 2) in cellar");
    assert_string_equal(OpenDocument(&Editor->Board)->Name.Data, "cellar.omm");
    assert_int_equal(OnlySelectedEntity(OpenDocument(&Editor->Board)), 4);
}
