// Sokoban collections and folder levels in the editor.
#include "format/io/versions.h"
#include "support/driver.h"
#include "support/programs.h"

#define FIRST "; One\n\n#####\n#@$.#\n#####\n\n"
#define SECOND "; Two\n\n######\n#@ $.#\n######\n\n"
#define SECOND_EDITED "; Two\n\n######\n# @$.#\n######\n\n"
#define THIRD "; Three\n\n#######\n#@  $.#\n#######\n"
#define WAIT "frames 120"

static const char *Title(void) {
    return TheApp()->Output.Title;
}

static void OpenAt(const char *Name) {
    StartEditorAt(DescribeGame(), InSandbox(Name), 1280, 720);
}

static void OpenSet(void) {
    PutFile("set.txt", Literal(FIRST SECOND THIRD));
    OpenAt("set.txt");
}

static void OpenFolder(void) {
    StartEditor(RoomLevel());
    Do("key ctrl+shift+s");
    Enter("File name", "cave/");
}

TEST(ACollectionOffersItsPuzzlesAndSavesOneInPlace) {
    OpenSet();
    assert_string_equal(Title(), "set.txt #1 - Tabula");
    assert_contains(Screen(), "holds 3 puzzles");
    Do("click #2 · Two\ndrag-cell 1 1 2 1\nkey ctrl+s");
    assert_string_equal(Title(), "set.txt #2 - Tabula");
    assert_string_equal(GetFile("set.txt").Data, FIRST SECOND_EDITED THIRD);
    Do("click Save Text\nkey ctrl+o\ntype three\nkey enter");
    assert_string_equal(Title(), "set.txt #3 - Tabula");
    assert_contains(GetFile("set-2.omm").Data, "2.0 1.0 1.0 1.0 Player");
    Do("click Level/..\nclick set-2.omm");
    assert_string_equal(Title(), "set-2.omm - Tabula");
}

TEST(SavingOnePuzzleIsNoOutsideChangeToAnother) {
    OpenSet();
    Do("click #3 · Three\ndrag-cell 1 1 2 1\nclick #2 · Two\ndrag-cell 1 1 2 1\nkey ctrl+s\nclick #3 · Three\n" WAIT);
    assert_lacks(Screen(), "Changed On Disk");
    Do("key ctrl+s");
    assert_string_equal(GetFile("set.txt").Data, Replace(FIRST SECOND_EDITED THIRD, "#@  $", "# @ $"));
}

TEST(NoSaveReplacesACollectionWithOneLevel) {
    OpenSet();
    Do("click #2 · Two\nclick Palette/Guru\nclick-cell 2 1\nkey ctrl+s");
    assert_contains(Screen(), "Guru");
    Do("click \"Not Saved As Sokoban Text/Save Text\"");
    assert_contains(GetFile("set-2.omm").Data, "Guru");
    Do("key ctrl+z\nkey ctrl+shift+s");
    Enter("File name", "set.txt");
    assert_contains(Screen(), "a collection of 3 puzzles");
    assert_string_equal(GetFile("set.txt").Data, FIRST SECOND THIRD);
}

TEST(APuzzleIsFollowedToItsNewPlace) {
    OpenSet();
    Do("click #2 · Two\ndrag-cell 1 1 2 1");
    PutFile("set.txt", Literal(SECOND THIRD));
    Do("key ctrl+s");
    assert_string_equal(Title(), "set.txt #1 - Tabula");
    assert_string_equal(GetFile("set.txt").Data, SECOND_EDITED THIRD);

    Do("drag-cell 2 1 1 1");
    PutFile("set.txt", TextOf(FIRST "; Two\n\n#######\n# @$ .#\n#######\n\n" THIRD));
    Do(WAIT "\nclick Merge\nkey ctrl+s");
    assert_string_equal(GetFile("set.txt").Data, FIRST "; Two\n\n#######\n#@ $ .#\n#######\n\n" THIRD);
}

TEST(APuzzleThatIsGoneBecomesALevelOfItsOwn) {
    static const char *const Ways[] = {WAIT "\nclick \"Puzzle Removed/Save\"",
                                       WAIT "\nclick Not Now\n" WAIT "\nkey ctrl+s", "key ctrl+s\nkey enter"};
    for (u32 Index = 0; Index < ArrayCount(Ways); Index++) {
        ShellOk("rm -f set-2.xsb");
        OpenSet();
        Do("click #2 · Two\ndrag-cell 1 1 2 1");
        PutFile("set.txt", Literal(FIRST THIRD));
        Do(Ways[Index]);
        assert_string_equal(Title(), "set-2.xsb - Tabula");
        assert_contains(GetFile("set-2.xsb").Data, "# @$.#");
        assert_string_equal(GetFile("set.txt").Data, FIRST THIRD);
    }
}

TEST(APuzzleThatGoesWhileAQuestionWaitsIsNotWrittenIntoAnother) {
    static const char *const Answers[] = {"Merge", "Reload", "Keep Mine", "Overwrite"};
    for (u32 Index = 0; Index < ArrayCount(Answers); Index++) {
        OpenSet();
        Do("click #2 · Two\ndrag-cell 1 1 2 1");
        PutFile("set.txt", Literal(FIRST "; Two\n\n#######\n#@ $ .#\n#######\n\n" THIRD));
        Do(DoStringsMatch(Answers[Index], "Overwrite") ? "click Keep Mine\nkey ctrl+s" : "frames 1");
        PutFile("set.txt", Literal(FIRST THIRD));
        Do(Format("click %s", Answers[Index]));
        assert_contains(Screen(), "set.txt #2 is no longer in its collection");
        assert_contains(LevelNow(), "2.0 1.0 1.0 1.0 Player");
        assert_string_equal(GetFile("set.txt").Data, FIRST THIRD);
    }
}

TEST(PuzzlesThatWaitInMemoryAreFollowedToo) {
    OpenSet();
    Do("click #2 · Two\ndrag-cell 1 1 2 1\nclick #3 · Three\ndrag-cell 1 1 2 1\nclick #1 · One");
    PutFile("set.txt", Literal(FIRST THIRD));
    Do(WAIT);
    Send((input_event){.Kind = Event_Quit});
    Do("click Save All");
    assert_string_equal(GetFile("set.txt").Data, Replace(FIRST THIRD, "#@  $", "# @ $"));
    assert_contains(GetFile("set-2.xsb").Data, "# @$.#");
}

TEST(ARecoveredPuzzleIsFollowed) {
    static const char *const Cases[][2] = {{SECOND THIRD, "set.txt #1* - Tabula"},
                                           {FIRST THIRD, "set-2.xsb* - Tabula"}};
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        OpenSet();
        Do("click #2 · Two\ndrag-cell 1 1 2 1");
        CrashEditor();
        PutFile("set.txt", TextOf(Cases[Index][0]));
        OpenAt("set.txt");
        assert_lacks(Do("click Recover\n" WAIT "\ndump-ui"), "Changed On Disk");
        assert_string_equal(Title(), Cases[Index][1]);
    }
}

#define BOARD_A "#####\n#@$.#\n#####\n\n"
#define BOARD_B "######\n#@ $.#\n#    #\n######\n\n"
#define BOARD_B2 "######\n#@$ .#\n#    #\n######\n\n"
#define BOARD_C "#######\n#@  $.#\n#######\n\n"
#define BOARD_C2 "#######\n#@ $ .#\n#######\n\n"

TEST(PuzzlesArePairedOnlyWithConfidence) {
    static const char *const Cases[][3] = {
        {BOARD_A BOARD_B BOARD_C, BOARD_A BOARD_C, "102"},
        {BOARD_A BOARD_B BOARD_C, BOARD_C BOARD_A BOARD_B, "231"},
        {BOARD_A BOARD_B BOARD_C, BOARD_A BOARD_B2 BOARD_C2, "123"},
        {BOARD_A BOARD_B BOARD_C, BOARD_A BOARD_C2, "100"},
        {BOARD_A BOARD_B, BOARD_A BOARD_C, "10"},
        {BOARD_A BOARD_B, BOARD_A "######\n#    #\n#.$ @#\n######\n", "10"},
        {BOARD_A BOARD_B, BOARD_C BOARD_A BOARD_B2, "23"},
        {BOARD_A BOARD_A BOARD_B, BOARD_C BOARD_A BOARD_A BOARD_B, "234"},
        {BOARD_A BOARD_B, "######\r\n#@-$.#\r\n#----#\r\n######\r\n", "01"},
        {"; 1\n\n" BOARD_A "; 2\n\n" BOARD_B "; 3\n\n" BOARD_C, "; 1\n\n" BOARD_A "; 2\n\n" BOARD_C, "102"},
        {"; 1\n\n" BOARD_A "; 2\n\n" BOARD_B "; 3\n\n" BOARD_C, "; 1\n\n" BOARD_A "; 2\n\n" BOARD_C2, "100"},
        {"; Same\n\n" BOARD_B "; Same\n\n" BOARD_C, "; Same\n\n" BOARD_C, "01"},
        {"; Same\n\n" BOARD_B "; Same\n\n" BOARD_C, "; Same\n\n" BOARD_C2, "00"},
        {"; Ant\n\n" BOARD_A "; Bee\n\n" BOARD_B, "; Bee\n\n" BOARD_C, "01"},
        {"; Ant\n\n" BOARD_A "; Bee\n\n" BOARD_B, "; Ant\n\n" BOARD_A "; Cow\n\n" BOARD_B2, "10"},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        u32_array Numbers = {0};
        const char *Digits = "";
        assert_true(PairEntries(PuzzleSchema(), TextOf(Cases[Index][0]), TextOf(Cases[Index][1]), &Numbers));
        for (u32 Old = 0; Old < Numbers.Count; Old++)
            Digits = Format("%s%u", Digits, Numbers.Items[Old]);
        FreeItems(&Numbers);
        assert_string_equal(Format("%u: %s", Index, Digits), Format("%u: %s", Index, Cases[Index][2]));
    }
}

TEST(ABoardThatGrewOnTheLeftStillMerges) {
    OpenSet();
    Do("click #3 · Three\nclick Palette/Light\nclick-cell 0 1\nkey ctrl+s\nkey v\ndrag-cell 1 1 0 1");
    PutFile("set.txt", TextOf(Replace(GetFile("set.txt").Data, "@  $.#", "@ $ .#\r")));
    Do(WAIT "\nclick Merge\nkey ctrl+s");
    assert_contains(GetFile("set.txt").Data, "#@  $ .#");
}

TEST(TheCommandLineOpensAPuzzleOrANewFolder) {
    PutFile("set.txt", Literal(FIRST SECOND THIRD));
    assert_contains(ShellOk("printf 'frames 9\\ndump-ui' | \"$T\" set.txt/3 --headless --script -"),
                    "Solvable in 3 moves");
    ShellOk("echo 'key ctrl+s' | \"$T\" new/ --headless --script -");
    assert_true(FileExists("new/level.tabula"));
}

TEST(APuzzleIsRecoveredAndOutlivesItsCollection) {
    PutFile("set.txt", Literal(FIRST SECOND THIRD));
    OpenAt("set.txt/2");
    Do("drag-cell 1 1 2 1");
    CrashEditor();
    OpenAt("set.txt/2");
    Do("click Recover");
    assert_string_equal(Title(), "set.txt #2* - Tabula");
    Platform()->Files.Remove(InSandbox("set.txt"));
    Do(WAIT "\nkey ctrl+s");
    assert_string_equal(GetFile("set.txt").Data, FIRST SECOND_EDITED THIRD);
    assert_string_equal(Title(), "set.txt #2 - Tabula");
}

TEST(AGameWithoutSokobanIsOfferedNone) {
    PutFile("set.txt", Literal(FIRST SECOND));
    PutFile("room.txt", TextOf(RoomLevel()));
    game Game = DescribeGame();
    Game.Sokoban = (sokoban_legend){0};
    StartEditorAt(Game, PutFile("a.omm", TextOf(RoomLevel())), 1280, 720);
    assert_contains(Screen(), "Level/room.txt");
    assert_lacks(Screen(), "set.txt");
}

TEST(WinningAPuzzleLeadsToTheNext) {
    OpenSet();
    Do("key g\nkey right\nframes 30\nkey enter");
    assert_string_equal(Title(), "set.txt #2 - Tabula");
}

TEST(ALevelIsSavedOpenedAndRenamedAsAFolder) {
    OpenFolder();
    assert_string_equal(Title(), "cave - Tabula");
    file_stamp Player = Platform()->Files.Stamp(InSandbox("levels/cave/entities/1.entity"));
    Do("drag-cell 1 1 1 2\nkey ctrl+s\n" WAIT);
    const char *Edited = LevelNow();
    assert_contains(GetFile("levels/cave/entities/2.entity").Data, "Pos = 1.0 2.0");
    assert_true(StampsMatch(Player, Platform()->Files.Stamp(InSandbox("levels/cave/entities/1.entity"))));
    Do("key ctrl+z\nkey ctrl+y\nkey f2");
    Enter("File name", "grotto");
    OpenAt("levels/a.omm");
    Do("key ctrl+o\nclick \"Open Level/grotto\"\nclick Save Text");
    assert_string_equal(LevelNow(), Edited);
    assert_string_equal(GetFile("levels/grotto.omm").Data, Edited);
}

TEST(AChangeToOneFileOfAFolderIsNoticedAndMerged) {
    OpenFolder();
    Do("drag-cell 1 1 1 2\n" WAIT);
    const char *Name = "levels/cave/entities/1.entity";
    PutFile(Name, TextOf(Replace(GetFile(Name).Data, "Pos = 0.0 0.0", "Pos = 2.25 0.0")));
    Do(WAIT "\nclick Merge\nkey ctrl+s");
    assert_contains(GetFile(Name).Data, "Pos = 2.25 0.0");
    assert_contains(GetFile("levels/cave/entities/2.entity").Data, "Pos = 1.0 2.0");
}

TEST(ADamagedFileOfAFolderIsListedAndLeftAlone) {
    OpenFolder();
    PutFile("levels/cave/entities/3.entity", Literal("3 Type = Block\n<<<"));
    OpenAt("levels/cave/");
    assert_contains(Screen(), "Problems/entities/3.entity: ");
    Do("drag-cell 1 1 1 2\nkey ctrl+s");
    assert_string_equal(Title(), "cave - Tabula");
    assert_string_equal(GetFile("levels/cave/entities/3.entity").Data, "3 Type = Block\n<<<");
}

TEST(ACopyOfADamagedFolderIsAskedAboutAndFailsCheck) {
    OpenFolder();
    PutFile("levels/cave/regions/0_0.region", Literal("junk"));
    OpenAt("levels/cave");
    assert_contains(Do("click Save Text\ndump-ui"), "cave has 1 damaged file, so cave.omm would lack");
    assert_false(FileExists("levels/cave.omm"));
    Do("click Write It Anyway");
    assert_contains(ShellOk("! \"$T\" check levels/cave.omm 2>&1"), "without that one's damaged files");
}

TEST(AMendedFileIsMergedIn) {
    OpenFolder();
    const char *Name = "levels/cave/entities/3.entity";
    text Sound = GetFile(Name);
    PutFile(Name, Literal("junk"));
    OpenAt("levels/cave");
    Do("drag-cell 1 1 1 2");
    PutFile(Name, Sound);
    Do(WAIT "\nclick Merge\nkey ctrl+s");
    assert_string_equal(LevelNow(), Replace(RoomLevel(), "1.0 1.0 1.0 1.0 Block", "1.0 2.0 1.0 1.0 Block"));
    assert_contains(Screen(), "Status/No problems");
}

TEST(JsonIsNotAFormatToSaveAs) {
    StartEditor(RoomLevel());
    Do("key ctrl+shift+s");
    Enter("File name", "x.json");
    assert_contains(Screen(), "JSON cannot be opened again");
    assert_int_equal(CountFiles("levels"), 1);
}
