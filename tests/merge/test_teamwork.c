// Merging, conflicts and comparing in the editor, as the user meets them.
#include "level/check.h"
#include "merge/diff.h"
#include "support/driver.h"
#include "support/programs.h"

#define MOVE_BLOCK "drag-cell 1 1 1 2"
#define BLOCK "1.0 1.0 1.0 1.0 Block 2"
#define OUR_BLOCK "1.0 2.0 1.0 1.0 Block 2"
#define THEIR_BLOCK "2.0 2.0 1.0 1.0 Block 2"
#define PLAYER "0.0 0.0 1.0 1.0 Player"
#define THEIR_PLAYER "2.0 0.0 1.0 1.0 Player"
#define WAIT "frames 30"

// By a rename, as git does it, so that the change shows however soon it follows the last.
static void ChangeFile(const char *Text) {
    assert_true(Platform()->Files.Save(InSandbox("levels/a.omm"), TextOf(Text), &(problem){""}));
    Do(WAIT);
}

static const char *Stored(void) {
    return GetFile("levels/a.omm").Data;
}

static editor *StartWithConflict(void) {
    editor *Editor = StartEditor(RoomLevel());
    Do(MOVE_BLOCK);
    ChangeFile(Replace(RoomLevel(), BLOCK, THEIR_BLOCK));
    Do("click Merge");
    return Editor;
}

TEST(AnOutsideChangeIsMergedAsOneStep) {
    StartEditor(RoomLevel());
    Do(MOVE_BLOCK);
    const char *Ours = LevelNow(), *Theirs = Replace(RoomLevel(), PLAYER, THEIR_PLAYER);
    ChangeFile(Theirs);
    Do("click Merge");
    const char *Merged = Replace(Ours, PLAYER, THEIR_PLAYER);
    assert_string_equal(LevelNow(), Merged);
    assert_string_equal(Stored(), Theirs);
    Do("key ctrl+z");
    assert_string_equal(LevelNow(), Ours);
    Do("key ctrl+z");
    assert_string_equal(TheApp()->Output.Title, "a.omm* - Tabula");
    Do("key ctrl+y\nkey ctrl+y\nkey ctrl+s");
    assert_string_equal(Stored(), Merged);
}

TEST(ASecondChangeMergesFromTheFirst) {
    StartEditor(RoomLevel());
    Do(MOVE_BLOCK);
    const char *Ours = LevelNow();
    ChangeFile(Replace(RoomLevel(), PLAYER, THEIR_PLAYER));
    Do("click Merge");
    ChangeFile(RoomLevel());
    Do("click Merge");
    assert_string_equal(LevelNow(), Ours);
}

TEST(ASaveAfterUndoingAMergeAsksFirst) {
    StartEditor(RoomLevel());
    Do(MOVE_BLOCK);
    const char *Theirs = Replace(RoomLevel(), PLAYER, THEIR_PLAYER);
    ChangeFile(Theirs);
    assert_contains(Do("click Merge\nkey ctrl+z\ndrag-cell 3 1 3 2\nkey ctrl+s\ndump-ui"),
                    "changed by someone else");
    assert_string_equal(Stored(), Theirs);
    Do("click Merge\nkey ctrl+s");
    assert_contains(Stored(), THEIR_PLAYER);
    assert_contains(Stored(), OUR_BLOCK);
}

TEST(TheirLatestValueReplacesTheirEarlierOneInAConflict) {
    StartWithConflict();
    const char *Latest = Replace(RoomLevel(), BLOCK, "2.0 1.0 1.0 1.0 Block 2");
    ChangeFile(Latest);
    assert_contains(Do("click Merge\ndump-ui"), "has 1 merge conflict");
    Do("click Problems/Keep Theirs");
    assert_string_equal(LevelNow(), Latest);
}

TEST(TheBaseOutlivesTheSavedStep) {
    StartEditor(RoomLevel());
    Do(MOVE_BLOCK "\nkey ctrl+s\nkey ctrl+z\ndrag-cell 3 1 3 2");
    const char *Ours = LevelNow();
    assert_contains(Ours, BLOCK);
    ChangeFile(Replace(Stored(), PLAYER, THEIR_PLAYER));
    Do("click Merge");
    assert_string_equal(LevelNow(), Replace(Ours, PLAYER, THEIR_PLAYER));
}

TEST(ASaveOverSomeoneElsesChangeOffersTheMergeToo) {
    StartEditor(RoomLevel());
    Do(MOVE_BLOCK);
    ChangeFile(Replace(RoomLevel(), PLAYER, THEIR_PLAYER));
    Do("click Keep Mine\nkey ctrl+s\nclick Merge\nkey ctrl+s");
    assert_contains(Stored(), OUR_BLOCK);
    assert_contains(Stored(), THEIR_PLAYER);
}

TEST(ABrokenFileIsNotMerged) {
    StartEditor(RoomLevel());
    Do(MOVE_BLOCK);
    const char *Ours = LevelNow();
    ChangeFile(Replace(RoomLevel(), PLAYER, "0.0 x 1.0 1.0 Player"));
    assert_contains(Do("click Merge\ndump-ui"), "Could Not Merge");
    assert_string_equal(LevelNow(), Ours);
}

TEST(AMergeWithItsCommentsSurvivesACrash) {
    StartEditor(RoomLevel());
    Do(MOVE_BLOCK);
    ChangeFile(Format("// Theirs\n%s", RoomLevel()));
    Do("click Merge");
    const char *Merged = LevelNow();
    assert_contains(Merged, "// Theirs");
    CrashEditor();
    StartEditorAt(DescribeGame(), InSandbox("levels/a.omm"), 1280, 720);
    Do("click Recover\nkey ctrl+s");
    assert_string_equal(Stored(), Merged);
}

TEST(AClassicLevelMergesByWhatItHolds) {
    static const char Base[] = {1, 13, 6, 3, 0, 0, 0, 1, 0, 0, 3, 1, 1, 4, 2, 2};
    static const char Theirs[] = {1, 13, 6, 2, 0, 0, 0, 3, 1, 1, 4, 2, 2};
    static const char Merged[] = {1, 13, 6, 2, 0, 0, 0, 3, 1, 1, 4, 2, 3};
    StartEditorAt(DescribeGame(), PutFile("c.bin", (text){Base, sizeof(Base)}), 1280, 720);
    Do("drag-cell 2 2 3 2");
    PutFile("c.bin", (text){Theirs, sizeof(Theirs)});
    Do(WAIT "\nclick Merge\nkey ctrl+s");
    assert_same_bytes(GetFile("c.bin"), ((text){Merged, sizeof(Merged)}));
}

TEST(AClassicActorThatMovedIsToldFromOneThatWent) {
    static const char Base[] = {1, 13, 6, 2, 0, 0, 0, 1, 0, 0, 1, 0, 5},
                      Ours[] = {1, 13, 6, 1, 0, 0, 0, 1, 1, 5};
    static const char Theirs[] = {1, 13, 6, 1, 0, 0, 0, 1, 0, 0};
    PutFile("base.bin", (text){Base, sizeof(Base)});
    PutFile("ours.bin", (text){Ours, sizeof(Ours)});
    PutFile("theirs.bin", (text){Theirs, sizeof(Theirs)});
    assert_contains(ShellOk("\"$T\" merge base.bin ours.bin theirs.bin 2>&1 || true"),
                    "BlueBlock 2: merge conflict: theirs deleted it, but ours changed its Pos");
}

TEST(AConflictIsListedMarkedSettledAndUndone) {
    editor *Editor = StartWithConflict();
    const char *Open = LevelNow();
    assert_contains(Screen(), "Problems/Block 2: Pos is 1.0 2.0 in ours and 2.0 2.0 in theirs");
    Do("key escape\nframes 900\nkey ctrl+m");
    u32 Marked = CountPixels(Editor->Gui.UI.Theme->Bad);

    Do("key ctrl+m\nclick Problems/Keep Theirs");
    assert_string_equal(LevelNow(), Replace(RoomLevel(), BLOCK, THEIR_BLOCK));
    assert_contains(Screen(), "Problems/No problems");
    Do("key ctrl+m");
    assert_true(CountPixels(Editor->Gui.UI.Theme->Bad) + 200 < Marked);
    Do("key ctrl+z");
    assert_string_equal(LevelNow(), Open);

    Do("click-cell 1 2\nclick Inspector/Keep Ours");
    assert_string_equal(LevelNow(), Replace(RoomLevel(), BLOCK, OUR_BLOCK));
    Do("key ctrl+z\ndrag-cell 1 2 0 1\nclick Inspector/Keep As It Is");
    assert_string_equal(LevelNow(), Replace(RoomLevel(), BLOCK, "0.0 1.0 1.0 1.0 Block 2"));
}

TEST(ALevelWithConflictsShowsThemOnOpening) {
    StartEditor(GetFile(InProject("tests/fixtures/conflicts-1.omm")).Data);
    assert_contains(Screen(), "merge conflicts to settle");
    const char *Open = LevelNow();
    Do("click All Theirs");
    const char *Theirs = LevelNow();
    assert_lacks(Theirs, "MERGE_CONFLICT");
    Do("key ctrl+z\nclick All Ours");
    assert_lacks(LevelNow(), "MERGE_CONFLICT");
    assert_string_not_equal(LevelNow(), Theirs);
    Do("key ctrl+z");
    assert_string_equal(LevelNow(), Open);
}

TEST(TwoSolidsThatAMergePutsInOneCellAreListed) {
    StartEditor(RoomLevel());
    Do(MOVE_BLOCK);
    ChangeFile(Replace(RoomLevel(), PLAYER, "1.0 2.0 1.0 1.0 Player"));
    assert_contains(Do("click Merge\ndump-ui"), "with 1 warning");
    assert_contains(Screen(), "now overlap in the cell (1, 2)");
    Do("key ctrl+s");
    assert_contains(ShellOk("\"$T\" check levels/a.omm 2>&1"), "overlap in the cell (1, 2)");
}

TEST(ChangesSinceTheLastSaveFollowEachEdit) {
    editor *Editor = StartEditor(RoomLevel());
    assert_contains(Do("key ctrl+k\ndump-ui"), "Changes/No changes");
    Do(MOVE_BLOCK "\nclick Palette/Guru\nclick-cell 2 2\nkey escape\nkey escape\nhover-cell 4 2");
    assert_contains(Screen(), "Changes/Block 2: moved from (1, 1) to (1, 2)");
    assert_contains(Screen(), ": added at (2, 2)");
    u32 Marked = CountPixels(Editor->Gui.UI.Theme->Good);
    Do("key ctrl+k");
    assert_true(CountPixels(Editor->Gui.UI.Theme->Good) + 100 < Marked);
    Do("key ctrl+k");
    assert_lacks(Do("key ctrl+z\ndump-ui"), "added at");
    assert_contains(Do("key ctrl+s\ndump-ui"), "Changes/No changes");
    assert_contains(Do("key ctrl+z\ndump-ui"), "Changes/Block 2: moved from (1, 2) to (1, 1)");
}

TEST(ALevelIsComparedWithAnotherFile) {
    StartEditor(RoomLevel());
    PutFile("levels/b.bin", Encode(OpenCleanly(Replace(RoomLevel(), PLAYER, THEIR_PLAYER)), BinaryFormat()));
    PutFile("levels/bad.omm", Literal(CHUNKS "x\n"));
    assert_contains(Do("key ctrl+k\nclick File…\nclick \"Compare With/bad.omm\"\ndump-ui"),
                    "Could Not Compare");
    Do("key enter\nclick File…\nclick \"Compare With/b.bin\"");
    assert_contains(Screen(), "Changes/Player 1: moved from (2, 0) to (0, 0)");
    assert_string_equal(TheApp()->Output.Title, "a.omm - Tabula");
    assert_contains(Do("click Last Save\ndump-ui"), "Changes/No changes");
    Do("key ctrl+o\nclick \"Open Level/b.bin\"");
    assert_string_equal(TheApp()->Output.Title, "b.bin - Tabula");
}

static void EditAndUndoAtRandom(level_writer *Writer, u64 *Random, u32 Round) {
    if (Round % 5 == 4) {
        Undo(Writer->History, Writer->Level);
        return;
    }
    EditAtRandom(Writer, Random);
    // Removing a row alone leaves the references to it dangling.
    row_walk Walk = BeginWalk(&Writer->Level->Tables[Table_Entities].Rows);
    b32 Erases = Round % 7 == 3 && NextRow(&Walk);
    EndWalk(&Walk);
    if (Erases)
        assert_true(EraseRow(Writer, Table_Entities, Walk.Key));
    CloseStep(Writer->History, Literal(""));
}

static void AssertSameRows(const level_diff *Followed) {
    level_diff Fresh = DiffLevels(Followed->Old, Followed->New);
    assert_int_equal(Followed->Rows.Count, Fresh.Rows.Count);
    for (u32 Index = 0; Index < Fresh.Rows.Count; Index++)
        assert_memory_equal(&Followed->Rows.Items[Index], &Fresh.Rows.Items[Index], sizeof(row_change));
    FreeDiff(&Fresh);
}

TEST(FollowingChangesGivesWhatAFreshLookGives) {
    u32 FaultsSeen = 0;
    for (u64 Seed = 1; Seed <= 20; Seed++) {
        history History = {0};
        level_writer Writer = {.Level = OpenCleanly(RoomLevel()), .History = &History, .Random = Seed};
        BuildEntityIndex(Writer.Level);
        level_diff Diff = DiffLevels(OpenCleanly(RoomLevel()), Writer.Level);
        check_tracker Tracker = {0};
        TrackAllRows(&Tracker, Writer.Level);
        u64 Random = Seed;
        for (u32 Round = 0; Round < 60; Round++) {
            u64 Before = Writer.Level->Revision;
            EditAndUndoAtRandom(&Writer, &Random, Round);
            change_walk Changes;
            assert_true(BeginChanges(Writer.Level, Before, &Changes));
            change_walk Again = Changes;
            UpdateDiff(&Diff, &Changes);
            TrackChangedRows(&Tracker, Writer.Level, &Again);
            AssertSameRows(&Diff);
            findings Fresh = CheckLevel(Writer.Level);
            assert_int_equal(Tracker.Count, Fresh.Count);
            FaultsSeen += Fresh.Count;
            FreeFindings(&Fresh);
        }
        FreeTracker(&Tracker);
        FreeDiff(&Diff);
        FreeWriter(&Writer);
        FreeHistory(&History);
    }
    assert_true(FaultsSeen > 100);
}
