// Routes and play on the big level, with a crowd of Philosophers in view.
#include "bench/big_level.h"
#include "support/levels.h"

#define CROWD 200
#define ROUND_SIDE 6 // Each walks around a square of this size.
#define IN_VIEW \
    "hover-cell 30 15\nwheel 20\nwheel 20\nwheel 20\nwheel -14\nhover-cell 0 0\nhover-cell 30 15\n"

// The Player is in the far corner, on dark ground or on light.
static void PutCrowdedLevel(const char *Name, const char *PlayersGround) {
    level_size Size = LevelSize(Size_Big);
    Size.IsUniform = true;
    PutBenchLevel(Name, Size);
    FILE *File = fopen(Name, "ab");
    assert_non_null(File);
    fprintf(File,
            CHUNKS "1024 1000 %s %s\n" ENTITIES "1024 1000 1 1 Player 4000000000\n" WALKS
                   "4000000000 Light Dark\n",
            PlayersGround, PlayersGround);
    for (u32 Index = 0; Index < CROWD; Index++) {
        u32 ID = 3000000000U + Index * 4, X = Index % 20 * 3, Y = Index / 20 * 3;
        fputs(ENTITIES, File);
        for (u32 Corner = 0; Corner < 4; Corner++)
            fprintf(File, "%u %u 1 1 %s %u\n", X + (Corner == 1 || Corner == 2) * ROUND_SIDE,
                    Y + Corner / 2 * ROUND_SIDE, Corner ? "CheckPoint" : "Philosopher", ID + Corner);
        fprintf(File, WALKS "%u Light\n" CHECKPOINTS "%u %u %u %u %u\n", ID, ID, ID + 1, ID + 2, ID + 3, ID);
    }
    assert_int_equal(fclose(File), 0);
}

static r64 TimeLines(process *Editor, const char *Script) {
    r64 Start = CpuMilliseconds(Editor->ID);
    Tell(Editor, Script);
    return CpuMilliseconds(Editor->ID) - Start;
}

static r64 TimeRepeated(process *Editor, const char *Script) {
    samples Times = {0};
    for (u32 Round = 0; Round < CountRounds(15); Round++)
        AddSample(&Times, TimeLines(Editor, Script));
    return Median(&Times);
}

static void MeasurePlay(const char *PlayersGround, const char *Crowd) {
    PutCrowdedLevel("crowd.omm", PlayersGround);
    process *Editor = Launch("exec \"$T\" crowd.omm --script - --headless");
    Tell(Editor, "frames 1");
    r64 Opening = CpuMilliseconds(Editor->ID);
    Tell(Editor, IN_VIEW);
    if (DoStringsMatch(PlayersGround, "Dark")) {
        r64 WithRoutes = TimeRepeated(Editor, "frames 1");
        Tell(Editor, "click Render Routes");
        ReportRow((bench_row){Format("a frame with the routes of %d Philosophers", CROWD), "one without",
                              "ms", WithRoutes, .Theirs = TimeRepeated(Editor, "frames 1")});
        ReportRow((bench_row){"starting to play the big level", "opening it", "ms",
                              TimeLines(Editor, "key g"), .Theirs = Opening});
    } else {
        Tell(Editor, "key g");
    }
    r64 Turn = TimeRepeated(Editor, "key space");
    assert_contains(Tell(Editor, "dump-ui"), Format("Move %u of", CountRounds(15)));
    ReportRow((bench_row){Format("a turn with them %s", Crowd), "taking it back", "ms", Turn,
                          .Theirs = TimeRepeated(Editor, "key z")});
    assert_int_equal(Finish(Editor), 0);
}

TEST(PlayOnTheBigLevel) {
    MeasurePlay("Dark", "on their rounds");
    MeasurePlay("Light", "chasing across the whole board");
}
