// Frames, bulk edits and hot reloads in the built editor.
#include "bench/big_level.h"
#include "bench/gestures.h"
#include "level/editing/operations.h"
#include "support/projects.h"

#define SMALL_SIDE 102 // This corner of the big level has about 1,000 entities.

static const bench_gesture Gestures[] = {
    {"panning", AT_NORMAL_ZOOM "press middle", "release middle", NULL},
    {"painting", AT_NORMAL_ZOOM "click Palette/Dark\nkey b\nhover-cell 50 50\npress", "release", "Paint"},
    {"dragging", AT_NORMAL_ZOOM "click Palette/Camera\nclick-cell 50 50\nkey v\npress", "release", "Move"},
};

TEST(Frames) {
    level_size Corner = LevelSize(Size_Big);
    Corner.CroppedToSide = SMALL_SIDE;
    PutBenchLevel("big.omm", LevelSize(Size_Big));
    PutBenchLevel("small.omm", Corner);
    process *Big = OpenEditor("\"$T\"", "big.omm"), *Small = OpenEditor("\"$T\"", "small.omm");
    for (const bench_gesture *Gesture = Gestures; Gesture < Gestures + ArrayCount(Gestures); Gesture++)
        CompareGesture(Big, Small, Gesture, "1,000 entities");
    CompareOverview(Big, "a frame with the whole level in view");
    CloseEditor(Big);
    CloseEditor(Small);
}

typedef struct {
    const char *Name, *Script, *Step;
} bulk_edit;

#define MAX_BULK_EDITS 8

// Returns the editor's peak memory.
static r64 SampleBulkEdits(const char *Level, const bulk_edit *Edits, u32 Count, samples *Times) {
    process *Editor = OpenEditor("\"$T\"", Level);
    Tell(Editor, AT_NORMAL_ZOOM "click Palette/Dark\nkey f");
    for (u32 Index = 0; Index < Count; Index++) {
        AddSample(&Times[Index], TimeScript(Editor, Edits[Index].Script));
        if (Edits[Index].Step)
            ExpectStep(Editor, Edits[Index].Step);
    }
    r64 Mebibytes = PeakMebibytes(Editor->ID);
    CloseEditor(Editor);
    return Mebibytes;
}

static void MeasureBulkEdits(const char *Name, const bulk_edit *Edits, u32 Count, b32 IsUniform) {
    const char *Files[Size_Count] = {0};
    for (u32 Size = 0; Size < Size_Count; Size++) {
        level_size Level = LevelSize(Size);
        Level.IsUniform = IsUniform;
        if (IsSizeWanted(Size) && !(IsUniform && Level.Side * Level.Side > MAX_TOOL_CELLS))
            PutBenchLevel(Files[Size] = Format("level%u.omm", Size), Level);
    }
    samples Times[Size_Count][MAX_BULK_EDITS] = {0};
    r64 Mebibytes[Size_Count] = {0};
    for (u32 Round = 0; Round < CountRounds(7); Round++)
        for (u32 Size = 0; Size < Size_Count; Size++)
            if (Files[Size])
                Mebibytes[Size] = SampleBulkEdits(Files[Size], Edits, Count, Times[Size]);
    for (u32 Index = 0; Index < Count; Index++) {
        r64 Milliseconds[Size_Count] = {0};
        for (u32 Size = 0; Size < Size_Count; Size++)
            Milliseconds[Size] = Files[Size] ? Median(&Times[Size][Index]) : 0;
        ReportGrowth(Edits[Index].Name, "ms", Milliseconds);
    }
    ReportGrowth(Format("%s, peak memory", Name), "MiB", Mebibytes);
}

TEST(BulkEdits) {
    static const bulk_edit Edits[] = {{"select all", "key ctrl+a", NULL},
                                      {"move all", "key right", "Nudge"},
                                      {"delete all", "key delete", "Delete"},
                                      {"undo the deletion", "key ctrl+z", NULL},
                                      {"undo the move", "key ctrl+z", NULL}};
    MeasureBulkEdits("those five edits", Edits, ArrayCount(Edits), false);
}

TEST(Fill) {
    static const bulk_edit Edits[] = {{"fill the board", "click-cell 50 50", "Paint"},
                                      {"undo the fill", "key ctrl+z", NULL}};
    MeasureBulkEdits("the fill and its undo", Edits, ArrayCount(Edits), true);
}

// Wall time, as for the conversion that it is compared with.
static r64 MeasureReload(process *Editor, const char *Work, u32 Size) {
    samples Reload = {0};
    process_costs Convert = {0};
    for (u32 Round = 0; Round < CountRounds(Size == Size_Tenfold ? 3 : 9); Round++) {
        MeasureProgram(&Convert, "\"$T\" convert level.bin out.bin");
        Tell(Editor, "frames 600"); // The last notice fades.
        assert_lacks(Tell(Editor, "dump-ui"), "Game code reloaded");
        TouchBuild("same.so", "run/game.so");
        r64 Start = WallMilliseconds();
        assert_contains(Tell(Editor, "dump-ui"), "Game code reloaded");
        AddSample(&Reload, WallMilliseconds() - Start);
    }
    if (Size == Size_Big)
        ReportRow((bench_row){Work, "loading and saving binary", "ms", Median(&Reload),
                              Median(&Convert.Milliseconds), .TimesAtMost = 1.5});
    return Median(&Reload);
}

// It ends with a move of everything, so the history holds 2,000 small steps and an edit of every row.
static void MakeLongHistory(process *Editor) {
    Tell(Editor, "key v\nclick-cell 50 50");
    for (u32 Step = 0; Step < 1000; Step++)
        Tell(Editor, "key right\nkey left");
    Tell(Editor, "key ctrl+a\nkey right\nkey escape");
    assert_contains(Tell(Editor, "key ctrl+h\ndump-ui\nkey ctrl+h"), "chunks");
}

TEST(HotReload) {
    r64 Milliseconds[Size_Count] = {0};
    ShellOk(Format("cp '%s' same.so", InBuild("game.so")));
    Install("same");
    for (u32 Size = 0; Size < Size_Count; Size++) {
        if (!IsSizeWanted(Size))
            continue;
        PutBenchLevel("level.omm", LevelSize(Size));
        ShellOk("\"$T\" convert level.omm level.bin && sync");
        process *Editor = OpenEditor("run/tabula", "level.omm");
        if (Size == Size_Big)
            MeasureReload(Editor, "a hot reload with the whole level in view", Size);
        Tell(Editor, AT_NORMAL_ZOOM "click Palette/Camera\nclick-cell 50 50");
        Milliseconds[Size] = MeasureReload(Editor, "a hot reload at normal zoom", Size);
        if (Size == Size_Big) {
            MakeLongHistory(Editor);
            MeasureReload(Editor, "the same with a long history", Size);
        }
        CloseEditor(Editor);
    }
    ReportGrowth("a hot reload", "ms", Milliseconds);
}
