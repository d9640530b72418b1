// Saving, opening, outside changes and recovery, as the user meets them.
#include "support/driver.h"
#include "support/programs.h"

#define MOVE_BLOCK "drag-cell 1 1 1 2"
#define MOVED "1.0 2.0 1.0 1.0 Block 2\n"
// Of another length, as two writes in one tick of the file system's clock get the same time.
#define THEIRS Replace(RoomLevel(), "0.0 0.0 1.0 1.0 Player", "2.0 0.0 1.0 0.75 Player")

static const char *Title(void) {
    return TheApp()->Output.Title;
}

static editor *Reopen(const char *Path) {
    return StartEditorAt(DescribeGame(), Path, 1280, 720);
}

TEST(TheThreeSaveButtonsWriteTheirFiles) {
    StartEditor(RoomLevel());
    Do(MOVE_BLOCK "\nclick Save Binary");
    const char *Edited = LevelNow();
    assert_string_equal(AsText(Open(PuzzleSchema(), GetFile("levels/a.bin")).Level), Edited);
    assert_string_equal(GetFile("levels/a.omm").Data, RoomLevel());
    assert_string_equal(Title(), "a.omm* - Tabula");
    Do("click Save Level");
    assert_string_equal(GetFile("levels/a.omm").Data, Edited);
    assert_string_equal(Title(), "a.omm - Tabula");

    Do("click a.bin\ndrag-cell 1 2 2 2\nclick Save Level\nclick Save Text");
    assert_int_equal(GetFile("levels/a.bin").Data[0], 2);
    assert_contains(GetFile("levels/a.omm").Data, "2.0 2.0 1.0 1.0 Block 2\n");
    assert_string_equal(GetFile("state/tabula/replaced/a.omm").Data, Edited);
}

TEST(EditSaveUndoSaveLeavesTheFirstBytes) {
    const char *Names[] = {"text-1.omm", "binary-2.bin", "classic-1.bin"};
    for (u32 Index = 0; Index < ArrayCount(Names); Index++) {
        text First =
            Encode(Open(PuzzleSchema(), GetFile(InProject(Format("tests/fixtures/%s", Names[Index])))).Level,
                   FindFormatByNumber(Index));
        Reopen(PutFile(Names[Index], First));
        Do("key ctrl+a\nkey delete\nkey ctrl+s");
        assert_false(TextsMatch(GetFile(Names[Index]), First));
        Do("key ctrl+z\nkey ctrl+s");
        assert_same_bytes(GetFile(Names[Index]), First);
    }
}

TEST(AClassicLevelThatNoLongerFitsOffersVersion2) {
    text Classic = GetFile(InProject("tests/fixtures/classic-1.bin"));
    Reopen(PutFile("c.bin", Classic));
    assert_contains(Do("click Palette/Player\nclick-cell 2 2\nclick Save Level\ndump-ui"),
                    "would lose Player");
    Do("key enter");
    assert_same_bytes(GetFile("c.bin"), Classic);
    Do("click Save Level\nclick Save as Version 2");
    assert_contains(AsText(Open(PuzzleSchema(), GetFile("c.bin")).Level), " Player ");
    assert_same_bytes(GetFile("state/tabula/replaced/c.bin"), Classic);
}

TEST(ABrokenLevelShowsItsErrorsAndLeavesTheOpenOne) {
    PutFile("levels/b.omm", Literal(CHUNKS "0 0\nx 0 1 1\n"));
    StartEditor(RoomLevel());
    const char *Dump = Do(MOVE_BLOCK "\ndrop levels/b.omm\nclick Discard\ndump-ui");
    assert_contains(Dump, "b.omm:2: the row is too short");
    assert_contains(Dump, "b.omm:3: X: 'x' is not a number");
    Do("click OK");
    assert_contains(LevelNow(), MOVED);
    assert_string_equal(Title(), "a.omm* - Tabula");

    Reopen("levels/b.omm");
    Do("click OK\nclick Save Level");
    assert_true(TheApp()->HasFailed);
    assert_true(FileExists("levels/untitled.omm"));
    assert_contains(GetFile("levels/b.omm").Data, "x 0 1 1");
}

TEST(SwitchingKeepsEachLevelsEditsAndUndo) {
    PutFile("levels/b.omm", TextOf(THEIRS));
    StartEditor(RoomLevel());
    Do(MOVE_BLOCK "\nclick b.omm\nclick-cell 2 0\nkey delete\nclick a.omm");
    assert_contains(LevelNow(), MOVED);
    Do("key ctrl+z\nclick b.omm");
    assert_lacks(LevelNow(), "Player");
    Do("key ctrl+z");
    assert_string_equal(LevelNow(), THEIRS);
}

TEST(NewOpenAndQuitAskFirst) {
    PutFile("levels/b.omm", TextOf(THEIRS));
    StartEditor(RoomLevel());
    Do(MOVE_BLOCK
       "\nclick New\nclick Cancel\nkey ctrl+o\nclick \"Open Level/b.omm\"\nclick Discard\nclick a.omm");
    assert_string_equal(LevelNow(), RoomLevel());
    Do(MOVE_BLOCK
       "\nclick New\nclick \"Unsaved Edits/Save\"\nclick-cell 0 0\nclick b.omm\nkey v\n" MOVE_BLOCK);
    assert_contains(GetFile("levels/a.omm").Data, MOVED);
    Send((input_event){.Kind = Event_Quit});
    assert_contains(Screen(), "untitled.omm, b.omm have unsaved edits");
    assert_false(TheApp()->IsOver);
    Do("click Save All");
    assert_true(TheApp()->IsOver);
    assert_contains(GetFile("levels/untitled.omm").Data, "0 0 Light Light");
    assert_contains(GetFile("levels/b.omm").Data, MOVED);
}

TEST(LevelsAreRenamedDuplicatedBrowsedAndRemembered) {
    PutFile("levels/deep er/é.omm", TextOf(THEIRS));
    StartEditor(RoomLevel());
    Do(MOVE_BLOCK "\nkey f2\ntype first\nkey enter");
    assert_false(FileExists("levels/a.omm"));
    assert_string_equal(GetFile("levels/first.omm").Data, RoomLevel());
    assert_string_equal(Title(), "first.omm* - Tabula");
    Do("click File\nclick Duplicate Level…\nkey enter");
    assert_contains(GetFile("levels/first-copy.omm").Data, MOVED);
    assert_contains(Do("key f2\ntype first\nkey enter\ndump-ui"), "first.omm is open with unsaved edits");
    Do("key escape\nkey ctrl+shift+s\ntype second.bin\nkey enter");
    assert_int_equal(GetFile("levels/second.bin").Data[0], 2);

    Do("key ctrl+o\nclick deep er/");
    rect Card = RectOf("Open Level/é.omm");
    u64 Thumbnail = HashPixels(InsetRect(Card, 8, 30));
    Do("click ../");
    assert_true(HashPixels(InsetRect(RectOf("Open Level/first.omm"), 8, 30)) != Thumbnail);
    Do("type deep er/é.omm\nkey enter");
    assert_string_equal(LevelNow(), THEIRS);
    Reopen("levels/first.omm");
    Do("click File\nclick File/é.omm");
    assert_string_equal(LevelNow(), THEIRS);
}

TEST(TheOpenLevelIsScrolledIntoView) {
    for (u32 Index = 0; Index < 12; Index++)
        PutFile(Format("levels/%u.omm", Index), TextOf(RoomLevel()));
    StartEditor(RoomLevel());
    Do("hover Level/a.omm\nclick New\nhover Level/untitled.omm");
    assert_true(RectOf("Level/2.omm").Y < RectOf("Level/10.omm").Y);
}

TEST(AnOutsideChangeReloadsOrAsks) {
    StartEditor(RoomLevel());
    PutFile("levels/a.omm", TextOf(THEIRS));
    Do("frames 1");
    assert_string_equal(LevelNow(), THEIRS);

    PutFile("levels/a.omm", Literal("<<<<<<< HEAD\n"));
    assert_contains(Screen(), "a.omm:1: git conflict markers");
    assert_string_equal(LevelNow(), THEIRS);
    PutFile("levels/a.omm", TextOf(RoomLevel()));
    Do(MOVE_BLOCK);
    PutFile("levels/a.omm", TextOf(THEIRS));
    Do("click Reload");
    assert_string_equal(LevelNow(), THEIRS);
    assert_contains(GetFile("state/tabula/replaced/a.unsaved.omm").Data, MOVED);

    ShellOk("rm levels/a.omm");
    assert_contains(Screen(), "a.omm was removed from disk");
    assert_string_equal(Title(), "a.omm* - Tabula");
}

TEST(ASaveNeverSilentlyOverwritesSomeoneElsesChange) {
    StartEditor(RoomLevel());
    // While text is being typed the file is not watched, so only the save itself can notice.
    Do(MOVE_BLOCK "\nclick Inspector/Name");
    PutFile("levels/a.omm", TextOf(THEIRS));
    Do("key ctrl+s\nkey enter\nclick Keep Mine\nclick Save Level");
    assert_string_equal(GetFile("levels/a.omm").Data, THEIRS);
    Do("click Overwrite");
    assert_contains(GetFile("levels/a.omm").Data, MOVED);
    assert_string_equal(GetFile("state/tabula/replaced/a.omm").Data, THEIRS);

    PutFile("levels/a.bin", Literal("theirs"));
    Do("click Save Binary\nclick Cancel");
    assert_string_equal(GetFile("levels/a.bin").Data, "theirs");
}

TEST(AfterKill9TheNextStartOffersEveryFinishedGesture) {
    PutFile("levels/a.omm", TextOf(RoomLevel()));
    process *Victim = Launch("exec \"$T\" levels/a.omm --script - --headless");
    Tell(Victim,
         MOVE_BLOCK "\nclick-cell 0 0\nkey delete\nkey ctrl+z\nkey b\nclick-cell 7 7\nhover-cell 8 8\npress");
    Reopen("levels/a.omm");
    assert_lacks(Screen(), "Recover");
    KillProcess(Victim);

    Reopen("levels/a.omm");
    Do("click Later");
    Reopen("levels/a.omm");
    Do("click Recover");
    assert_string_equal(LevelNow(), Replace(Replace(RoomLevel(), "1.0 1.0 1.0 1.0 Block 2\n", MOVED),
                                            "4 3 Light Light\n", "4 3 Light Light\n7 7 Light Light\n"));
    assert_string_equal(GetFile("levels/a.omm").Data, RoomLevel());
    Do("key ctrl+z\nkey ctrl+z");
    assert_string_equal(Title(), "a.omm - Tabula");
    assert_int_equal(CountFiles("state/tabula/recovery"), 0);
}

static const char *OnlyJournal(void) {
    assert_int_equal(CountFiles("state/tabula/recovery"), 1);
    return Replace(ShellOk("ls state/tabula/recovery/*"), "\n", "");
}

TEST(AJournalThatWasCutShortGivesItsWholeRecords) {
    StartEditor(RoomLevel());
    Do(MOVE_BLOCK "\ndrag-cell 1 2 2 2");
    CrashEditor();
    text Journal = GetFile(OnlyJournal());
    PutFile(OnlyJournal(), TextBefore(Journal, Journal.Size - 3));
    PutFile("levels/a.omm", TextOf(THEIRS));
    Reopen("levels/a.omm");
    Do("click Recover\nclick Keep Mine");
    assert_contains(LevelNow(), MOVED);
    CrashEditor();
    Reopen("levels/a.omm");
    Do("click Discard");
    assert_int_equal(CountFiles("state/tabula/recovery"), 0);
}

TEST(TheFrozenJournalIsRecovered) {
    PutFile("state/tabula/recovery/0000000000000001-1.journal",
            GetFile(InProject("tests/fixtures/journal-1.journal")));
    Reopen("/frozen.omm");
    Do("click Recover");
    assert_string_equal(LevelNow(), CHUNKS "0 0 Light Light\n\n" ENTITIES "\n" WALKS "\n" CHECKPOINTS
                                           "\n//TITLE Title\n\"Kept\"\n");
    Do("key ctrl+y");
    assert_contains(LevelNow(), "1 0 Light Light");
}
