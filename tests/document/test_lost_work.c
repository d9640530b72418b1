// Work that exists only in memory or in a journal is dropped only if the user chose that, or its copy is
// safe.
#include "document/journal.h"
#include "editor/entry.h"
#include "support/driver.h"
#include "support/programs.h"

#define MOVE_BLOCK "drag-cell 1 1 1 2"
#define SAVE_A_MOVE MOVE_BLOCK "\nkey ctrl+s\nframes 1"
#define MOVED "1.0 2.0 1.0 1.0 Block 2\n"
#define COPIES "state/tabula/replaced"

// Each is of another length, as two writes in one tick of the file system's clock get the same time.
static text Theirs(u32 Number) {
    return TextOf(Format("// %0*u\n\n%s", (int)Number, Number, RoomLevel()));
}

static const char *Title(void) {
    return TheApp()->Output.Title;
}

static void RestartAt(const char *Path) {
    CrashEditor();
    StartEditorAt(DescribeGame(), Path, 1280, 720);
}

static b32 QuitAsks(void) {
    Send((input_event){.Kind = Event_Quit});
    return !TheApp()->IsOver && strstr(Do("dump-ui\nclick Cancel"), "unsaved edits");
}

TEST(ALevelWhoseNameAnotherFileTookStaysUnsaved) {
    StartEditor(RoomLevel());
    Do(SAVE_A_MOVE);
    ShellOk("rm levels/a.omm");
    Do("frames 1");
    PutFile("levels/a.omm", Theirs(1));
    assert_contains(Do("dump-ui\nclick Keep Mine"), "is saved nowhere");
    assert_true(QuitAsks());
    for (u32 Round = 0; Round < 2; Round++) {
        RestartAt("levels/a.omm");
        Do("click Recover\nclick Keep Mine");
        assert_contains(LevelNow(), MOVED);
    }
    PutFile("levels/a.omm", Theirs(2));
    Do("click Reload");
    assert_contains(GetFile(COPIES "/a.omm").Data, MOVED);
    assert_false(QuitAsks());
}

TEST(AFileThatComesBackUnchangedIsSavedAgain) {
    StartEditor(RoomLevel());
    ShellOk("mv levels/a.omm away");
    Do("frames 1");
    assert_string_equal(Title(), "a.omm* - Tabula");
    ShellOk("mv away levels/a.omm");
    Do("frames 1");
    assert_string_equal(Title(), "a.omm - Tabula");
    assert_int_equal(CountFiles("state/tabula/recovery"), 0);
}

TEST(UndoingToASaveThatWasOverwrittenLeavesTheLevelUnsaved) {
    StartEditor(RoomLevel());
    Do(SAVE_A_MOVE "\ndrag-cell 1 2 2 2");
    PutFile("levels/a.omm", Theirs(1));
    Do("click Keep Mine\nkey ctrl+z");
    assert_true(QuitAsks());
    assert_int_equal(CountFiles("state/tabula/recovery"), 1);
}

TEST(EachAutomaticReloadKeepsACopy) {
    StartEditor(RoomLevel());
    Do(SAVE_A_MOVE);
    for (u32 Number = 1; Number <= 21; Number++) {
        PutFile("levels/a.omm", Theirs(Number));
        assert_contains(Screen(), "Your version is kept as");
    }
    assert_same_bytes(GetFile(COPIES "/a.omm"), Theirs(20));
    assert_contains(GetFile(COPIES "/earlier/1-a.omm").Data, MOVED);
    PutFile("levels/a.omm", Theirs(22));
    Do("frames 1");
    assert_int_equal(CountFiles(COPIES "/earlier"), 20);
    assert_same_bytes(GetFile(COPIES "/earlier/2-a.omm"), Theirs(1));
}

TEST(AFileThatBreaksLeavesACopyOfTheOpenLevel) {
    StartEditor(RoomLevel());
    Do(SAVE_A_MOVE);
    PutFile("levels/a.omm", Literal("<<<<<<< HEAD\n"));
    assert_contains(Screen(), "Your version is kept as");
    assert_contains(GetFile(COPIES "/a.omm").Data, MOVED);
}

TEST(QuitLooksAtTheFilesOfLevelsThatAreNotOnShow) {
    PutFile("levels/b.omm", TextOf(RoomLevel()));
    StartEditor(RoomLevel());
    Do(SAVE_A_MOVE "\nclick b.omm\n" SAVE_A_MOVE "\nclick New");
    ShellOk("rm levels/a.omm");
    PutFile("levels/b.omm", Theirs(1));
    Send((input_event){.Kind = Event_Quit});
    assert_contains(Do("dump-ui\nclick \"Unsaved Edits/Save\""), "/a.omm has unsaved edits");
    assert_true(TheApp()->IsOver);
    assert_contains(GetFile("levels/a.omm").Data, MOVED);
    assert_contains(GetFile(COPIES "/b.omm").Data, MOVED);
}

TEST(AReloadAsksIfNoCopyCanBeKept) {
    for (b32 IsEdited = false; IsEdited <= 1; IsEdited++) {
        StartEditor(RoomLevel());
        PutFile(COPIES, Literal("in the way"));
        Do(IsEdited ? MOVE_BLOCK : SAVE_A_MOVE);
        PutFile("levels/a.omm", Theirs(1));
        assert_contains(Do(IsEdited ? "click Reload\ndump-ui" : "dump-ui"), "no copy of it can be kept");
        Do("key enter");
        assert_contains(LevelNow(), MOVED);
        assert_true(QuitAsks());
        Do("click File\nclick Revert Level\nclick Revert\nclick Reload Anyway");
        assert_same_bytes(TextOf(LevelNow()), Theirs(1));
    }
}

TEST(AnExportAsksIfNoCopyCanBeKept) {
    PutFile("levels/a.bin", Literal("theirs"));
    StartEditor(RoomLevel());
    PutFile(COPIES, Literal("in the way"));
    assert_contains(Do("click Save Binary\ndump-ui"), "No copy of it can be kept");
    assert_string_equal(GetFile("levels/a.bin").Data, "theirs");
    Do("click Overwrite");
    assert_int_equal(GetFile("levels/a.bin").Data[0], 2);
}

TEST(TheJournalsWarningLastsUntilTheWorkIsSafe) {
    StartEditor(RoomLevel());
    PutFile("state/tabula/recovery", Literal("in the way"));
    Do(MOVE_BLOCK);
    TheApp()->FrameCount += 3600; // A minute passes.
    assert_contains(Do("frames 1\ndump-ui"), "Status/" JOURNAL_WARNING);
    assert_lacks(Do("key ctrl+s\ndump-ui"), JOURNAL_WARNING);

    Do("drag-cell 1 2 2 2");
    ShellOk("rm state/tabula/recovery");
    TheApp()->FrameCount += 3600; // A minute passes.
    assert_lacks(Do("frames 1\ndump-ui"), JOURNAL_WARNING);
    RestartAt("levels/a.omm");
    Do("click Recover");
    assert_contains(LevelNow(), "2.0 2.0 1.0 1.0 Block 2\n");
}

TEST(RecoveryIsOfferedWhenTheLevelDoesNotOpen) {
    StartEditor(RoomLevel());
    Do(MOVE_BLOCK);
    CrashEditor();
    PutFile("levels/a.omm", Literal("<<<<<<< HEAD\n"));
    RestartAt("levels/a.omm");
    assert_contains(Do("dump-ui\nclick Recover\nclick Keep Mine"), "a.omm:1: git conflict markers");
    assert_contains(LevelNow(), MOVED);

    CrashEditor();
    ShellOk("rm -r levels");
    RestartAt("levels/a.omm");
    Do("click Recover\nkey ctrl+s");
    assert_contains(GetFile("levels/a.omm").Data, MOVED);
}

TEST(AJournalThatIsPutOffDoesNotHideTheNext) {
    PutFile("levels/b.omm", TextOf(RoomLevel()));
    StartEditor(RoomLevel());
    Do(MOVE_BLOCK "\nclick b.omm\n" MOVE_BLOCK);
    RestartAt("levels/a.omm");
    assert_contains(Do("dump-ui\nclick Later"), "edits to a.omm");
    assert_lacks(Do("click Recover\ndump-ui"), "Recover Unsaved Edits");
    assert_string_equal(Title(), "b.omm* - Tabula");
    assert_int_equal(CountFiles("state/tabula/recovery"), 2);
}

// A hard link keeps the journal as it was at the moment before the save removed it.
static void SaveAndDieBeforeTidyingUp(void) {
    ShellOk("mkdir kept && ln state/tabula/recovery/* kept/");
    Do("key ctrl+s");
    CrashEditor();
    ShellOk("mv kept/* state/tabula/recovery/ && rmdir kept");
}

TEST(AKillJustAfterASaveLeavesNothingToRecover) {
    for (u32 Side = 1; Side < 300; Side += 229) {
        ShellOk(Format("mkdir -p levels && awk 'BEGIN { printf \"%s\"; for (i = 0; i < %u; i++) "
                       "print int(i / %u), i %% %u, \"Light Light\" }' > levels/a.omm",
                       Replace(CHUNKS, "\n", "\\n"), Side * Side, Side, Side));
        RestartAt("levels/a.omm");
        Do("key e\nclick-cell 0 0");
        assert_int_equal(ShownDocument(&RunningEditor()->Board)->Journal.BuildsOnFile, Side > 1);
        SaveAndDieBeforeTidyingUp();
        RestartAt("levels/a.omm");
        assert_lacks(Screen(), "Recover");
        assert_int_equal(CountFiles("state/tabula/recovery"), 0);
    }
}

TEST(ALevelThatIsBigByItsTilesIsNotCopiedIntoItsJournal) {
    ShellOk("mkdir -p levels && awk 'BEGIN { print \"//TILES7 X Y... Tile\"; for (i = 0; i < 6000; i++) "
            "print int(i / 30), i % 30 * 9, \"1 2 3 4 5 6 7 8 9\" }' > levels/a.omm");
    StartEditorAt(DescribeGame(), "levels/a.omm", 1280, 720);
    Do("click Palette/Block\nclick-cell 0 0");
    assert_true(ShownDocument(&RunningEditor()->Board)->Journal.BuildsOnFile);
}

TEST(TheFrozenJournalsOfVersion4AreRead) {
    // Each has a step that is done, and then one that is undone.
    static const char *const Cases[][3] = {
        {"journal-4.journal", "\n0 0 12 12 12\n", "\n0 0 5 5 5 5\n"},
        {"journal-4-tileset.journal", "Offset\n3 0\n", "Offset\n3 4\n"},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        diagnostics Diagnostics = {0};
        const char *Path = InProject(Format("tests/fixtures/%s", Cases[Index][0]));
        document *Document = LoadJournal(PuzzleSchema(), Path, &Diagnostics);
        assert_non_null(Document);
        assert_int_equal(Document->Companion != NULL, Index);
        assert_contains(AsText(Document->Level), Cases[Index][1]);
        assert_true(Redo(&Document->History, Document->Level));
        assert_contains(AsText(Document->Level), Cases[Index][2]);
        FreeDocument(Document);
        FreeDiagnostics(&Diagnostics);
    }
}

TEST(TheFrozenJournalOfVersion3IsRead) {
    const char *Path = InProject("tests/fixtures/journal-3.journal");
    journal_summary Summary;
    assert_true(SummariseJournal(Path, TestArena(), &Summary));
    assert_true(Summary.SavedHash);
    assert_string_equal(Summary.SavedPath.Data, "/frozen.txt/2");
    diagnostics Diagnostics = {0};
    document *Document = LoadJournal(PuzzleSchema(), Path, &Diagnostics);
    assert_non_null(Document);
    assert_contains(AsText(Document->Level), "2.0 1.0 1.0 1.0 Player");
    assert_contains(BufferString(&Document->Collection), "; One\n");
    assert_int_equal(Document->Address.Entry, 2);
    assert_true(Redo(&Document->History, Document->Level));
    assert_contains(AsText(Document->Level), "1.0 1.0 1.0 1.0 Player");
    FreeDocument(Document);
    FreeDiagnostics(&Diagnostics);
}
