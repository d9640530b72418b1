// How many published Sokoban puzzles `solve --any` solves in ten seconds each. They come from Debian's
// package cavepacker-data, a file for each.
#include "bench/bench.h"
#include "platform/platform.h"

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

// It takes a quarter of an hour, so it runs only when ONLY names it.
TEST(SolverReach) {
    if (!getenv("ONLY"))
        SkipBecause("it takes long; run it with ONLY=SolverReach");
    if (Platform()->Files.Stamp(PUZZLE_FOLDER).Kind != File_Folder)
        SkipBecause("the package cavepacker-data is not installed");
    MeasureReach("Microban", "microban01_", 155, 155);
    MeasureReach("Sasquatch", "sasquatch01_", 50, 20);
    MeasureReach("XSokoban", "xsokoban", 90, 10);
}
