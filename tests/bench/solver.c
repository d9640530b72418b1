// The solver beside a plain search that knows only Sokoban. PUZZLES names a collection.
#include "bench/bench.h"
#include "support/boards.h"
#include "support/plain_sokoban.h"

#include <stdlib.h>

#define MAX_PLAIN_STATES 20000000
#define FEW_STATES 10000 // Below this, the first page and table weigh more than the states.

typedef struct {
    r64 States, Milliseconds;
} search_total;

TEST(SolverSpeed) {
    const char *Path =
        getenv("PUZZLES") ? getenv("PUZZLES") : InProject("../shared/levels/microban-sample.txt");
    if (Platform()->Files.Stamp(Path).Kind != File_Regular)
        SkipBecause("there is no Sokoban collection; name one with PUZZLES=");
    samples Ours = {0}, Theirs = {0};
    r64 Bytes = 0, States = 0, Worst = 0;
    for (u32 Round = 0; Round < CountRounds(3); Round++) {
        search_total Solver = {0}, Plain = {0};
        for (level_walk Walk = {.Schema = PuzzleSchema(), .Path = Path}; NextLevel(&Walk);) {
            assert_non_null(Walk.Loaded.Level);
            r64 Start = CpuMilliseconds(0);
            const solver *Result = Solve(Walk.Loaded.Level, DEFAULT_SOLVER_LIMITS);
            r64 Middle = CpuMilliseconds(0);
            plain_result Other = SearchPlainly(Walk.Loaded.Level, MAX_PLAIN_STATES);
            Plain =
                (search_total){Plain.States + Other.States, Plain.Milliseconds + CpuMilliseconds(0) - Middle};
            Solver = (search_total){Solver.States + Result->States, Solver.Milliseconds + Middle - Start};
            if (Other.IsSolved)
                assert_int_equal(Result->Solution.Size, Other.Moves);
            Bytes += (r64)Result->Bytes;
            States += Result->States;
            Worst = Result->States < FEW_STATES ? Worst : Maximum(Worst, (r64)Result->Bytes / Result->States);
        }
        AddSample(&Ours, Solver.Milliseconds * 1e6 / Solver.States);
        AddSample(&Theirs, Plain.Milliseconds * 1e6 / Plain.States);
        if (Round + 1 == CountRounds(3))
            ReportRow((bench_row){"solving the whole collection", "a plain Sokoban search", "ms",
                                  Solver.Milliseconds, .Theirs = Plain.Milliseconds});
    }
    ReportRow((bench_row){"the solver's time for a state", "a plain Sokoban search", "ns", Median(&Ours),
                          Median(&Theirs), .TimesAtMost = 2});
    ReportRow((bench_row){"the solver's memory for a state, over all puzzles", "the target", "bytes",
                          Bytes / States, 48, .TimesAtMost = 1});
    ReportRow((bench_row){"the same, in the worst puzzle of over 10,000 states", "the target", "bytes", Worst,
                          48, .TimesAtMost = 1});
}
