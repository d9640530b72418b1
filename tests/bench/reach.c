// How many published Sokoban puzzles `solve --any` solves in ten seconds each. They come from Debian's
// package cavepacker-data, a file for each.
#include "bench/bench.h"
#include "platform/platform.h"
#include "support/boards.h"

#include <stdlib.h>

#define PUZZLE_FOLDER "/usr/share/games/cavepacker/maps/"

static void MeasureReach(const char *Title, const char *Prefix, u32 Count, u32 Wanted) {
    u32 Solved = 0;
    for (u32 Number = 1; Number <= Count; Number++) {
        const char *Path = Format(PUZZLE_FOLDER "%s%04u.sok", Prefix, Number);
        const char *Answer = Shell(Format("$T solve --any --seconds 10 %s", Path)).Out;
        if (!StartsWith(TextOf(Answer), Literal("found: "))) {
            assert_contains(Answer, "gave up: ");
            continue;
        }
        assert_string_equal(ShellOk(Format("$T play %s --moves%s", Path, strrchr(Answer, ' '))), "won\n");
        Solved++;
    }
    ReportRow((bench_row){Format("solving %s's %u puzzles", Title, Count), "the target", "solved", Solved,
                          Wanted, .TimesAtLeast = 1});
}

static void SkipWithoutPuzzles(void) {
    if (Platform()->Files.Stamp(PUZZLE_FOLDER).Kind != File_Folder)
        SkipBecause("the package cavepacker-data is not installed");
}

// Both searches in turns, as the editor runs them after an edit, on puzzles that are solved or reach a limit.
TEST(SolverSlices) {
    static const u32 Numbers[] = {1, 2, 10, 29};
    SkipWithoutPuzzles();
    r64 Longest = 0;
    for (u32 Index = 0; Index < ArrayCount(Numbers); Index++) {
        level *Level = OpenCleanly(GetFile(Format(PUZZLE_FOLDER "xsokoban%04u.sok", Numbers[Index])).Data);
        solver *Solver =
            StartSolving(Level, (solver_task){Seek_FewestOrAny, .Limits = {5000000, 10, 256 << 20}});
        for (b32 GoesOn = true; GoesOn;) {
            r64 Start = CpuMilliseconds(0);
            GoesOn = RunSolver(Solver, 0.002) || TrimSolver(Solver);
            r64 Took = CpuMilliseconds(0) - Start;
            Longest = Maximum(Longest, Took);
        }
        assert_int_not_equal(Solver->Status, Solver_Searching);
    }
    ReportRow((bench_row){"the longest slice of both searches, freeing included", "a frame at 60 Hz", "ms",
                          Longest, 1000.0 / 60, .TimesAtMost = 1});
}

// It takes a quarter of an hour, so it runs only when ONLY names it.
TEST(SolverReach) {
    if (!getenv("ONLY"))
        SkipBecause("it takes long; run it with ONLY=SolverReach");
    SkipWithoutPuzzles();
    MeasureReach("Microban", "microban01_", 155, 155);
    MeasureReach("Sasquatch", "sasquatch01_", 50, 20);
    MeasureReach("XSokoban", "xsokoban", 90, 10);
}
