// What becomes of references when rows are cut, copied and pasted, and how wrong ones are found.
#include "level/editing/transfer.h"
#include "support/driver.h"

#define PLATES "//PLATES ID Plates\n"
#define LINKED \
    ENTITIES "0 0 1 1 Player 1\n0 2 1 1 Philosopher 2\n2 2 1 1 CheckPoint 3\n1 1 1 1 Plate 4\n" \
             "3 1 1 1 Door 5\n4 2 1 1 CheckPoint 6\n4 0 1 1 Plate 7\n" CHECKPOINTS "2 3 6 3 1\n" PLATES \
             "5 4\n"
// The IDs that the Door and the route refer to, for other entities of fitting types.
#define OTHER ENTITIES "0 0 1 1 Plate 4\n4 2 1 1 CheckPoint 3\n"

#define CUT_PLATE "click-cell 1 1\nkey ctrl+x\n"
#define COPY_DOOR "click-cell 3 1\nkey ctrl+c\n"
#define PASTE "hover-cell 2 0\nkey ctrl+v\n"
#define PASTE_AGAIN "hover-cell 1 0\nkey ctrl+v\n"
#define DROPPED "Dropped 1 link to what was not copied along."

static editor *Editor;

// LINKED has no ground, which the game would warn of.
static void StartLinkedWithoutWarnings(void) {
    game Game = DescribeGame();
    Game.Validate = NULL;
    Editor = StartEditorAt(Game, PutFile("levels/a.omm", Literal(LINKED)), 1280, 720);
}

static void OpenBeside(const char *Name) {
    Do(Format("drop %s", InSandbox(Format("levels/%s", Name))));
    if (strstr(Screen(), "Keep Unsaved"))
        Do("click Keep Unsaved");
}

static void ExpectPlates(const char *Rows) {
    const char *Table = strstr(LevelNow(), PLATES);
    assert_string_equal(Table ? Table + strlen(PLATES) : "", Rows);
}

static const char *Clipboard(void) {
    return PushText(TestArena(), Platform()->GetClipboard()).Data;
}

TEST(WhatIsCutAndPastedIsStillReferredTo) {
    Editor = StartEditor(LINKED);
    const char *Start = LevelNow();
    Do(CUT_PLATE);
    ExpectPlates("");
    Do(PASTE);
    const char *Moved = Replace(Start, "1.0 1.0 1.0 1.0 Plate 4", "2.0 0.0 1.0 1.0 Plate 4");
    assert_string_equal(LevelNow(), Moved);
    Do("click-cell 2 2\nkey ctrl+x\n" PASTE_AGAIN);
    assert_string_equal(LevelNow(), Replace(Moved, "2.0 2.0 1.0 1.0 Check", "1.0 0.0 1.0 1.0 Check"));
    Do("key ctrl+z\nkey ctrl+z\nkey ctrl+z\nkey ctrl+z");
    assert_string_equal(LevelNow(), Start);
}

TEST(OnlyOnePasteOfACutIsTheOriginal) {
    Editor = StartEditor(LINKED);
    Do(CUT_PLATE PASTE PASTE_AGAIN);
    assert_true(EntityAt(2, 0) == 4);
    assert_true(EntityAt(1, 0) > 7);
    ExpectPlates("5 4\n");
    Do("key ctrl+z\nkey ctrl+z\n" PASTE_AGAIN);
    assert_int_equal(EntityAt(1, 0), 4);
    ExpectPlates("5 4\n");
    Do("key ctrl+z\nkey ctrl+z\nkey ctrl+y\n" PASTE);
    assert_int_equal(EntityAt(2, 0), 4);
    Do("key ctrl+z\nkey ctrl+z\n" PASTE);
    assert_true(EntityAt(1, 1) == 4);
    assert_true(EntityAt(2, 0) > 7);
    ExpectPlates("5 4\n");
}

TEST(LinksWithinACutFollowEachPaste) {
    Editor = StartEditor(LINKED);
    Do("drag-cell 4 1 1 1\nkey ctrl+x\n" PASTE "hover-cell 2 1\nkey ctrl+v");
    ExpectPlates(Format("5 4\n%u %u\n", EntityAt(3, 1), EntityAt(1, 1)));
}

TEST(WhatChangedAfterTheCutStays) {
    Editor = StartEditor(LINKED);
    Do(CUT_PLATE "click-cell 3 1\nclick Pick Plates\nclick-cell 4 0\nkey v\n" PASTE);
    ExpectPlates("5 4 7\n");
    Do("key ctrl+x\nclick-cell 3 1\nkey delete\n" PASTE);
    assert_int_equal(EntityAt(2, 0), 4);
    ExpectPlates("");
}

TEST(AReturningStopGoesBehindTheOneThatItFollowed) {
    static const char *const Cases[][3] = {{"9 1 2", "1 2", "9 1 2"},   {"1 9 2 9", "1 2", "1 9 2 9"},
                                           {"1 9 2", "2 1", "2 1 9"},   {"1 2 9 3", "1 3", "1 9 3"},
                                           {"1 9", "3 1 2", "3 1 9 2"}, {"1 2 1 9 2", "1 2 1 2", "1 2 1 9 2"},
                                           {"1 9", "9 1", "9 1"},       {"1 8 9", "1", "1 9"}};
    key_set Returned = {0}, Referrers = {0};
    AddKey(&Returned, 9);
    AddKey(&Referrers, 1);
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        const char *Text = Format(ENTITIES "0 0 1 1 Philosopher 1\n" CHECKPOINTS "1 %s\n", Cases[Index][1]);
        level_writer Writer = {.Level = Open(PuzzleSchema(), TextOf(Text)).Level};
        assert_true(RestoreCutLinks(&Writer, TextOf(Format("entity 1 CheckpointIds %s", Cases[Index][0])),
                                    &Returned, &Referrers));
        assert_contains(AsText(Writer.Level), Format(CHECKPOINTS "1 %s\n", Cases[Index][2]));
        FreeWriter(&Writer);
    }
    FreeKeys(&Returned);
    FreeKeys(&Referrers);
}

TEST(ChunksSettingsAndSingleReferencesGetTheirsBackUnlessTheyHaveAnother) {
    const char *Fleet =
        CHUNKS "0 1 Void Void\n" ENTITIES "0 0 1 1 Tug 1\n1 1 1 1 Tug 2\n3 1 1 1 Tug 3\n"
               "//ESCORT ID Escort\n1 2\n3 2\n//OWNER X Y Owner\n0 1 2\n//FLAGSHIP Flagship\n2\n";
    Editor = StartEditorAt(DescribeStarships(), PutFile("a.omm", TextOf(Fleet)), 1280, 1400);
    const char *Start = LevelNow();
    Do("click-cell 1 1\nkey ctrl+x\nclick-cell 3 1\nclick Inspector/Escort\nclick-cell 0 0\nhover-cell 1 1\nkey ctrl+v");
    assert_string_equal(LevelNow(), Replace(Start, "\n3 2\n", "\n3 1\n"));
}

TEST(ACutOutlivesASaveARenameAndAVisitToAnotherLevel) {
    PutFile("levels/b.omm", Literal(ENTITIES "0 0 1 1 Door 5\n4 2 1 1 Home 6\n"));
    Editor = StartEditor(LINKED);
    Do(CUT_PLATE "key ctrl+s\nkey f2\nkey ctrl+a\ntype c.omm\nkey enter");
    assert_true(FileExists("levels/c.omm"));
    OpenBeside("b.omm");
    Do(PASTE);
    assert_true(EntityAt(2, 0) > 7);
    ExpectPlates("");
    OpenBeside("c.omm");
    Do(PASTE);
    ExpectPlates("5 4\n");
}

TEST(ACopyKeepsItsLinksOnlyInItsOwnLevel) {
    PutFile("levels/b.omm", Literal(OTHER));
    Editor = StartEditor(LINKED);
    Do(COPY_DOOR);
    OpenBeside("b.omm");
    Do(PASTE);
    assert_contains(LevelNow(), "2.0 0.0 1.0 1.0 Door");
    ExpectPlates("");
    assert_contains(Screen(), DROPPED);
    OpenBeside("a.omm");
    Do(PASTE);
    ExpectPlates(Format("5 4\n%u 4\n", EntityAt(2, 0)));
    Do("click-cell 1 1\nkey delete\n" PASTE);
    assert_contains(Screen(),
                    "Dropped 1 link to what is no longer in this level. Replaced what was in the way.");
}

TEST(NoLinkBindsToAStrangerAfterAReload) {
    Editor = StartEditor(LINKED);
    Do(COPY_DOOR);
    PutFile("levels/a.omm",
            Literal(ENTITIES "0 0 1 1 Player 4\n1 1 1 1 Plate 7\n3 1 1 1 Door 5\n" PLATES "5 7\n"));
    Do("frames 120\n" PASTE);
    ExpectPlates("5 7\n");
    assert_contains(Screen(), "Dropped 1 link");
    Do(CUT_PLATE "key ctrl+s");
    PutFile("levels/a.omm", Literal(ENTITIES "0 0 1 1 Player 5\n"));
    Do("frames 120\n" PASTE);
    assert_contains(LevelNow(), "Plate 7");
    ExpectPlates("");
}

TEST(AnotherEditorKnowsTheLevelByItsPath) {
    Editor = StartEditor(LINKED);
    Do(CUT_PLATE "key ctrl+s");
    const char *Cut = Clipboard();
    Editor = StartEditorAt(DescribeGame(), InSandbox("levels/a.omm"), 1280, 720);
    Platform()->SetClipboard(Cut);
    Do(PASTE);
    ExpectPlates("5 4\n");
    Do(COPY_DOOR "key ctrl+s");
    const char *Copied = Clipboard();
    Editor = StartEditorAt(DescribeGame(), PutFile("elsewhere/a.omm", Literal(LINKED)), 1280, 720);
    Platform()->SetClipboard(Copied);
    Do(PASTE_AGAIN);
    ExpectPlates("5 4\n");
    assert_contains(Screen(), DROPPED);
}

TEST(EachPuzzleOfACollectionIsALevelOfItsOwn) {
    const char *Set =
        PutFile("levels/set.txt", Literal("######\n#@$ .#\n######\n\n######\n#@ $.#\n######\n"));
    Editor = StartEditorAt(DescribeGame(), Set, 1280, 720);
    cell Player = CellOfEntity(ShownDocument(&Editor->Board)->Level,
                               FindRow(ShownDocument(&Editor->Board)->Level, Table_Entities, 1));
    Do(Format("click Palette/Philosopher\nclick-cell 2 3\nkey t\nclick-cell %d %d\nkey ctrl+c", Player.X,
              Player.Y));
    assert_contains(Clipboard(),
                    Format(CHECKPOINTS "%u 1\n", OnlySelectedEntity(ShownDocument(&Editor->Board))));
    OpenBeside("set.txt/2");
    Do("hover-cell 2 3\nkey ctrl+v");
    assert_int_equal(ShownDocument(&Editor->Board)->Address.Entry, 2);
    assert_contains(Screen(), DROPPED);
}

TEST(TextWithoutAnOriginOrWithADamagedOneStillPastes) {
    static const char *const Tails[] = {"", "/// Cut from level\n/// Before the cut: entity\n",
                                        "/// Copied from level 0 0\n"};
    StartLinkedWithoutWarnings();
    for (u32 Index = 0; Index < ArrayCount(Tails); Index++) {
        Platform()->SetClipboard(Format(CHUNKS "\n" ENTITIES
                                               "3.0 1.0 1.0 1.0 Door 5\n3.0 1.0 1.0 1.0 Plate 9\n\n" WALKS
                                               "\n" CHECKPOINTS "\n" PLATES "5 4 9\n%s",
                                        Tails[Index]));
        Do(PASTE);
        assert_int_equal(KeysIn(&ShownDocument(&Editor->Board)->Selection, Table_Entities)->Count, 2);
        assert_contains(Screen(), DROPPED);
        assert_contains(Screen(), "Status/No problems");
        Do("key ctrl+z");
    }
    Do(CUT_PLATE);
    Platform()->SetClipboard(Format(
        "%s/// Before the cut: entity 5 Name 4\n/// Before the cut: chunk x\n/// Before the cut: dragon 5 Plates 4\n",
        Clipboard()));
    Do(PASTE);
    ExpectPlates("5 4\n");
}

TEST(CheckNamesEachReferenceOfTheWrongType) {
    opened_level Opened =
        Open(PuzzleSchema(), TextOf(Replace(LINKED, PLATES "5 4\n", PLATES "5 99 1 4 3\n")));
    assert_int_equal(Opened.Findings, 3);
    assert_contains(
        Opened.Messages,
        "f:12: warning: Door 5: Plates: reference to Player 1, which has the wrong type (it takes Plate)");
    assert_contains(Opened.Messages, "reference to CheckPoint 3, which");
}

TEST(TheProblemsPanelFollowsTheTypeOfWhatIsReferredTo) {
    StartLinkedWithoutWarnings();
    Do("key ctrl+m\nclick-cell 1 1\nclick Inspector/Type\nclick Options/Goal");
    assert_contains(Screen(), "Problems/Door 5: Plates: reference to Goal 4, which has the wrong type");
    Do("key ctrl+z");
    assert_contains(Screen(), "Status/No problems");
    Do("key ctrl+y");
    assert_contains(Screen(), "Status/1 problem");
}
