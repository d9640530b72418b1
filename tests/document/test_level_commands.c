// Naming new levels, adding them to collections, and deleting and restoring levels, as the user does it.
#include "support/driver.h"
#include "support/programs.h"

#define DELETE "click Tools/File\nclick Delete Level…\nclick \"Delete Level/Delete\""
#define RESTORE "click Tools/File\nclick Restore Deleted Level…\nkey enter"
#define MOVE_BLOCK "key v\ndrag-cell 1 1 1 2"
#define MOVED "1.0 2.0 1.0 1.0 Block 2\n"
#define NEW_WITH_A_CHUNK "key ctrl+n\nclick-cell 0 0"

static const char *Title(void) {
    return TheApp()->Output.Title;
}

static editor *Reopen(const char *Path) {
    return StartEditorAt(DescribeGame(), Path, 1280, 720);
}

#define assert_file(Name, Bytes) assert_string_equal(GetFile(Name).Data, Bytes)

// As a keyboard sends it, and not a script.
static void Press(u32 Key, const char *Text) {
    Send((input_event){.Kind = Event_KeyDown, .Key = Key});
    if (Text)
        Send((input_event){.Kind = Event_Text, .Text = TextOf(Text)});
    Send((input_event){.Kind = Event_KeyUp, .Key = Key});
}

TEST(TheFirstSaveWritesTheFileAndOffersToNameIt) {
    StartEditor(RoomLevel());
    Do(NEW_WITH_A_CHUNK "\nkey ctrl+s");
    assert_string_equal(ValueOf("Name Level/File name"), "untitled.omm");
    const char *Saved = GetFile("levels/untitled.omm").Data;
    Press('v', "v");
    ReloadWith(DescribeGame());
    Press('x', "x");
    Press(Key_Backspace, NULL);
    Press('e', "e");
    Press(Key_Enter, NULL);
    assert_file("levels/ve.omm", Saved);
    assert_false(FileExists("levels/untitled.omm"));
    assert_lacks(Do("click-cell 1 0\nkey ctrl+s\ndump-ui"), "Name Level");

    assert_lacks(Do(NEW_WITH_A_CHUNK "\nkey ctrl+s\nhover-cell 2 0\nkey enter\ndump-ui"), "Name Level");
    assert_string_equal(Title(), "untitled.omm - Tabula");
    Do(NEW_WITH_A_CHUNK "\nkey ctrl+s\ntype other\nkey escape");
    assert_file("levels/untitled2.omm", Saved);
    assert_contains(Do(NEW_WITH_A_CHUNK "\nkey ctrl+s\ntype a\nkey enter\ndump-ui"), "a.omm already exists");
    Do("type b\nkey enter");
    assert_file("levels/a.omm", RoomLevel());
    assert_file("levels/b.omm", Saved);
}

TEST(AScriptGoesOnAfterTheFirstSave) {
    static const char *const Scripts[][2] = {{"key e\nclick-cell 0 0", "1 0 Light"},
                                             {"key ctrl+z", "0 0 Light"},
                                             {"key ctrl+a\nkey down", "1 1 Light"},
                                             {"click-cell 2 0", "2 0 Light"},
                                             {"click Palette/Dark\nclick-cell 0 0", "0 0 Dark"}};
    for (u32 Index = 0; Index < ArrayCount(Scripts); Index++) {
        StartEditor(RoomLevel());
        Do(NEW_WITH_A_CHUNK "\nclick-cell 1 0\nclick Save Level");
        const char *Name = Format("levels/untitled%s.omm", Index ? Format("%u", Index + 1) : "");
        const char *First = GetFile(Name).Data;
        Do(Format("%s\nkey ctrl+s", Scripts[Index][0]));
        assert_string_not_equal(GetFile(Name).Data, First);
        assert_contains(GetFile(Name).Data, Scripts[Index][1]);
    }
}

TEST(LeavingAndQuittingAskForTheNamesOfNewLevels) {
    StartEditor(RoomLevel());
    Do(NEW_WITH_A_CHUNK "\nkey ctrl+n\ntype cave.bin\nkey enter\nclick-cell 1 1");
    assert_int_equal(GetFile("levels/cave.bin").Data[0], 2);
    Do("key ctrl+n\nclick Keep Unsaved\nclick-cell 2 2\nkey ctrl+q\ntype lost\nclick Cancel");
    assert_string_equal(Title(), "untitled2.omm* - Tabula");
    assert_contains(Do("key ctrl+q\ntype one\nkey tab\ntype a\nkey enter\ndump-ui"), "a.omm already exists");
    assert_contains(GetFile("levels/one.omm").Data, "1 1 Light");
    Do("key escape\nkey ctrl+q\ntype a\nkey enter");
    assert_false(TheApp()->IsOver);
    Do("type two\nkey enter");
    assert_true(TheApp()->IsOver);
    assert_contains(GetFile("levels/two.omm").Data, "2 2 Light");
    assert_file("levels/a.omm", RoomLevel());
    assert_int_equal(CountFiles("levels"), 4);
}

TEST(ADeletedLevelComesBackAfterARestartWithItsEditsAndUndo) {
    PutFile("levels/b.omm", Literal(CHUNKS "7 7 1 1\n"));
    StartEditor(RoomLevel());
    Do(MOVE_BLOCK "\nclick Tools/File\nclick Delete Level…\nclick Cancel");
    assert_true(FileExists("levels/a.omm"));
    Do(DELETE);
    assert_false(FileExists("levels/a.omm"));
    assert_string_equal(Title(), "b.omm - Tabula");
    const char *Dump = Do("click Tools/File\ndump-ui");
    assert_lacks(Dump, "File/a.omm");
    assert_lacks(Dump, "Level/a.omm");
    assert_int_equal(CountFiles("state/tabula/recovery"), 0);

    Reopen("levels/b.omm");
    Do("click Tools/File\nclick Restore Deleted Level…");
    ReloadWith(DescribeGame());
    Do("click \"Deleted Levels/a.omm\"");
    assert_file("levels/a.omm", RoomLevel());
    assert_contains(LevelNow(), MOVED);
    Do("key ctrl+z");
    assert_string_equal(Title(), "a.omm - Tabula");
    assert_int_equal(CountFiles("state/tabula/deleted"), 0);
}

TEST(RestoringNeverOverwrites) {
    StartEditor(RoomLevel());
    Do(DELETE);
    assert_string_equal(Title(), "untitled.omm - Tabula");
    PutFile("levels/a.omm", Literal(CHUNKS "7 7 1 1\n"));
    Do(RESTORE);
    assert_file("levels/a.omm", CHUNKS "7 7 1 1\n");
    assert_file("levels/a-restored.omm", RoomLevel());
    assert_string_equal(Title(), "a-restored.omm - Tabula");

    Do(NEW_WITH_A_CHUNK "\n" DELETE "\nkey ctrl+n\nclick-cell 3 3\n" RESTORE);
    assert_string_equal(Title(), "untitled-restored.omm* - Tabula");
    assert_contains(LevelNow(), "0 0 Light");
    Do("click Level/untitled.omm");
    assert_contains(LevelNow(), "3 3 Light");
}

TEST(NothingIsDeletedWithoutACopy) {
    StartEditor(RoomLevel());
    PutFile("state/tabula/deleted", Literal("in the way"));
    Do(MOVE_BLOCK "\n" DELETE);
    assert_contains(TakeErrors(), "a.omm was not deleted: no copy of it can be kept");
    assert_file("levels/a.omm", RoomLevel());
    assert_string_equal(Title(), "a.omm* - Tabula");
}

TEST(TypingDeleteInTheCommandPaletteStillDeletesTheSelection) {
    StartEditor(RoomLevel());
    Do("click-cell 1 1\nkey ctrl+p\ntype del\nkey enter");
    assert_lacks(LevelNow(), "Block 2");
}

TEST(AFolderLevelIsDeletedByNameAndLeavesTheUsersFiles) {
    editor *Editor = StartEditor(RoomLevel());
    Do("key ctrl+shift+s\ntype cave/\nkey enter\nclick Level/a.omm");
    PutFile("levels/cave/entities/2.entity", Literal("damaged"));
    ShellOk("cp -r levels/cave before");
    for (u32 Round = 0; Round < 2; Round++) {
        QueueCommand(&Editor->Gui.UI, "Delete Level At: cave");
        Do("frames 1\nkey enter");
        assert_string_equal(Title(), "a.omm - Tabula");
        assert_string_equal(ShellOk("find levels | sort"),
                            Round ? "levels\nlevels/a.omm\nlevels/cave\nlevels/cave/mine.png\n"
                                  : "levels\nlevels/a.omm\n");
        Do(RESTORE "\nclick Level/a.omm");
        ShellOk("diff -r before levels/cave");
        ShellOk("echo mine | tee before/mine.png > levels/cave/mine.png");
    }
    TakeErrors();
}

#define BOARD(Floor) "#####\n#@$.#\n#" Floor "#\n#####\n"
#define ONE BOARD("  #")
#define TWO BOARD("#  ")
#define THREE BOARD("   ")
#define SET "My set\n\n; One\n\n" ONE "\n; Two\n\n" TWO "Author: Me\n\n; Three\n\n" THREE
#define ROWS(Floor) "<L>#####</L><L>#@$.#</L><L>#" Floor "#</L><L>#####</L>"
#define SLC_START \
    "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\r\n<SokobanLevels><LevelCollection>\r\n<!-- <Level Id=\"no\"> -->\r\n" \
    "  <Level Id=\"\xE9\">" ROWS("  #") "</Level>\r\n  <Level Id=\"Two\" Extra=\"1\">" ROWS( \
        "#  ") "</Level>\r\n" \
               "  <Level Id=\"Three\">" ROWS("   ") "</Level>\r\n"
#define SLC_END "</LevelCollection></SokobanLevels>\r\n"

// A corridor with a player at its left end.
static void BuildPuzzle(u32 Length) {
    Do(Format("drag-cell 0 0 %u 0\nclick Palette/Player\nclick-cell 0 0", Length - 1));
}

static u32 CountPuzzles(const char *Name) {
    return CountEntries(PuzzleSchema(), InSandbox(Name));
}

TEST(NewAddsAPuzzleAndLeavesEveryOtherByte) {
    static const char *const Files[][3] = {
        {"set.txt", SET, ""},
        {"set.sok", ONE "Title: One\n\n" TWO "Title: Two\n\n" THREE "Title: Three\n\nThanks for playing", ""},
        {"below.sok", ONE "; 1\n\n" TWO "; 2\n\n" THREE "; 3\n", ""},
        {"above.sok", "Title: One\n" ONE "\nTitle: Two\n" TWO "\nTitle: Three\n" THREE "\nThe end\n", ""},
        {"dos.xsb", "\xEF\xBB\xBF###\r\n#@#\r\n###\r\n\r\n####\r\n#@ #\r\n####\r\n\r\n####\r\n# @#\r\n####",
         "\x1A"},
        {"set.slc", SLC_START, SLC_END}};
    for (u32 Index = 0; Index < ArrayCount(Files); Index++) {
        const char *Name = Files[Index][0], *Before = Format("%s%s", Files[Index][1], Files[Index][2]);
        Reopen(PutFile(Name, TextOf(Before)));
        assert_contains(Do("key ctrl+n\nkey ctrl+s\ndump-ui"), "needs one Player");
        assert_file(Name, Before);
        Do("key escape");
        BuildPuzzle(6);
        Do("key ctrl+s\nkey escape\nkey escape");
        Enter("Inspector/Title", "Né <1>");
        Do("key ctrl+s");
        assert_string_equal(Title(), Format("%s #4 - Tabula", Name));
        assert_true(StartsWith(GetFile(Name), TextOf(Files[Index][1])));
        assert_true(EndsWithAnyCase(GetFile(Name), TextOf(Files[Index][2])));
        assert_contains(GetFile(Name).Data, "#@     #");
        assert_int_equal(CountPuzzles(Name), 4);
        assert_contains(Screen(), "Level/#4 · Né <1>");
        TakeErrors();
    }
}

TEST(NewPuzzlesAreNumberedAsTheyAreSavedAndFollowTheFile) {
    Reopen(PutFile("set.txt", Literal(SET)));
    Do("key ctrl+n\nkey ctrl+n");
    assert_string_equal(Title(), "set.txt #4 - Tabula");
    BuildPuzzle(5);
    Do("key ctrl+n\nclick Keep Unsaved");
    BuildPuzzle(6);
    assert_string_equal(Title(), "set.txt #5* - Tabula");
    Do("key ctrl+s\nkey ctrl+z");
    assert_string_equal(Title(), "set.txt #4* - Tabula");
    Do("key ctrl+y\nclick \"Level/set.txt #5\"");
    PutFile("set.txt", TextOf(Format("%s\n" BOARD(" # "), GetFile("set.txt").Data)));
    Do("frames 2");
    assert_string_equal(Title(), "set.txt #6* - Tabula");
    Do("key ctrl+n\nclick Keep Unsaved");
    BuildPuzzle(7);
    CrashEditor();

    const char *Theirs = PutFile("set.txt", TextOf(Format("%s\n" BOARD("## "), GetFile("set.txt").Data)));
    const char *Before = GetFile("set.txt").Data;
    Reopen(Theirs);
    Do("click Recover\nclick Recover\nkey ctrl+q\nclick Save All");
    assert_true(StartsWith(GetFile("set.txt"), TextOf(Before)));
    assert_contains(GetFile("set.txt").Data, "#@    #");
    assert_contains(GetFile("set.txt").Data, "#@      #");
    assert_int_equal(CountPuzzles("set.txt"), 8);
}

TEST(EachPuzzleIsDeletedAloneAndRestoredByteForByte) {
    static const char *const Files[][2] = {{"set.txt", SET}, {"set.slc", SLC_START SLC_END}};
    for (u32 Index = 0; Index < 6; Index++) {
        const char *Name = Files[Index / 3][0], *Bytes = Files[Index / 3][1];
        u32 Number = Index % 3 + 1;
        Reopen(Format("%s/%u", PutFile(Name, TextOf(Bytes)), Number));
        const char *Level = LevelNow();
        Do(DELETE);
        assert_int_equal(CountPuzzles(Name), 2);
        assert_string_not_equal(LevelNow(), Level);
        assert_string_equal(Title(), Format("%s #%u - Tabula", Name, Minimum(Number, 2)));
        if (Index == 1)
            assert_file(Name, "My set\n\n; One\n\n" ONE "\n; Three\n\n" THREE);
        Do(DELETE "\n" DELETE);
        assert_false(FileExists(Name));
        Do(RESTORE "\n" RESTORE "\n" RESTORE);
        assert_file(Name, Bytes);
        assert_string_equal(LevelNow(), Level);
    }
}

TEST(EditsFollowTheirPuzzleThroughADeletionAndARestoreIntoAChangedFile) {
    Reopen(Format("%s/3", PutFile("set.txt", Literal(SET))));
    Do("drag-cell 1 1 1 2\nclick \"Level/#2 · Two\"\ndrag-cell 1 1 2 2\n" DELETE);
    assert_string_equal(Title(), "set.txt #2* - Tabula");
    Do("key ctrl+s");
    const char *Changed = GetFile("set.txt").Data;
    assert_contains(Changed, "; Three\n\n#####\n# $.#\n#@  #\n");
    Do(RESTORE);
    assert_file("set.txt", Replace(Changed, "; Three", "; Two\n\n" TWO "Author: Me\n\n; Three"));
    assert_string_equal(Title(), "set.txt #2* - Tabula");
    Do("key ctrl+s");
    assert_contains(GetFile("set.txt").Data, "; Two\n\n#####\n# $.#\n##@ #\n");

    Do("click Tools/File\nclick Delete Level…");
    PutFile("set.txt", Literal(BOARD("## ") "\n" SET));
    Do("key enter");
    assert_contains(TakeErrors(), "nothing was deleted");
    assert_int_equal(CountPuzzles("set.txt"), 4);
}

TEST(ARestoredLevelHasItsPermissions) {
    static const char *const Modes[] = {"600\n", "444\n", "666\n", "750\n"};
    PutFile("levels/b.omm", Literal(CHUNKS "7 7 1 1\n"));
    StartEditor(RoomLevel());
    for (u32 Index = 0; Index < ArrayCount(Modes); Index++) {
        ShellOk(Format("chmod %.3s levels/a.omm", Modes[Index]));
        Do(DELETE);
        assert_false(FileExists("levels/a.omm"));
        assert_contains(Do("click Tools/File\nclick Restore Deleted Level…\ndump-ui\nkey enter"),
                        "kept until you remove them");
        assert_string_equal(ShellOk("stat -c %a levels/a.omm"), Modes[Index]);
    }
}

TEST(AnSlcFileInUtf16IsLeftAsItIs) {
    PutFile("latin.slc", TextOf(Replace(SLC_START SLC_END, "ISO-8859-1", "UTF-16")));
    ShellOk("iconv -f ISO-8859-1 -t UTF-16 latin.slc | tee before > set.slc");
    Reopen("set.slc");
    Do(DELETE "\nkey ctrl+n");
    assert_contains(TakeErrors(), "Save the file as UTF-8");
    BuildPuzzle(6);
    assert_contains(Do("key ctrl+s\ndump-ui"), "save it as UTF-8");
    ShellOk("cmp before set.slc");
    assert_contains(Do("key escape\nclick Save Text\ndump-ui"), "Saved ");
    assert_contains(ShellOk("cat *.omm"), "Player");
    TakeErrors();
}
