// The solver beside a plain search that knows only Sokoban. PUZZLES names a collection.
#include "bench/bench.h"
#include "editor/core/game_calls.h"
#include "editor/core/gui.h"
#include "support/boards.h"
#include "support/plain_sokoban.h"

#include <malloc.h>
#include <stdlib.h>

#define FEW_STATES 10000 // Below this, the first page and the batch weigh more than the states.
#define SLICE_SECONDS 0.002

static s64 HeapBytes, PeakHeapBytes;

static void *ReallocateAndWeigh(void *Block, size_t Size) {
    HeapBytes -= (s64)malloc_usable_size(Block);
    if (!Size) {
        free(Block);
        return NULL;
    }
    Block = realloc(Block, Size);
    HeapBytes += (s64)malloc_usable_size(Block);
    PeakHeapBytes = Maximum(PeakHeapBytes, HeapBytes);
    return Block;
}

typedef struct {
    r64 States, Milliseconds, Bytes, WorstBytes, LongestSlice;
    r64 PlainStates, PlainMilliseconds;
    u32 Solved, Puzzles, Sizeable;
} search_totals;

// For a state of one puzzle. Most puzzles take milliseconds, so each side's best round counts.
typedef struct {
    r64 Ours, Theirs;
} state_times;

static array_of(state_times) BestTimes;

static void NoteTimes(u32 Puzzle, state_times Times) {
    if (Puzzle == BestTimes.Count)
        PushItem(&BestTimes, Times);
    state_times *Best = &BestTimes.Items[Puzzle];
    *Best = (state_times){Minimum(Best->Ours, Times.Ours), Minimum(Best->Theirs, Times.Theirs)};
}

static state_times WorstOfBestTimes(void) {
    state_times Worst = {0, 1};
    for (u32 Index = 0; Index < BestTimes.Count; Index++)
        if (BestTimes.Items[Index].Ours * Worst.Theirs > Worst.Ours * BestTimes.Items[Index].Theirs)
            Worst = BestTimes.Items[Index];
    return Worst;
}

static b32 TimeSlice(solver *Solver, search_totals *Totals) {
    r64 Start = CpuMilliseconds(0);
    b32 GoesOn = Solver->Status == Solver_Searching || TrimSolver(Solver);
    RunSolver(Solver, SLICE_SECONDS);
    r64 Took = CpuMilliseconds(0) - Start;
    Totals->Milliseconds += Took;
    Totals->LongestSlice = Maximum(Totals->LongestSlice, Took);
    return GoesOn;
}

// The plain search has no hint, and would go on for longer. It stops at as many states as the solver kept, so
// that it does not lose by a larger table.
static void SearchBothWays(level *Level, search_totals *Totals) {
    puzzle Puzzle = {0};
    solver Solver = {0};
    PreparePuzzle(&Puzzle, Level);
    assert_null(Puzzle.Start.Fault);
    HeapBytes = PeakHeapBytes = 0;
    r64 Before = Totals->Milliseconds;
    StartSolver(&Solver, &Puzzle, (solver_task){Seek_Fewest, .Limits = DEFAULT_SOLVER_LIMITS});
    while (TimeSlice(&Solver, Totals))
        continue;
    Totals->Puzzles++;
    Totals->States += Solver.States;
    Totals->Bytes += (r64)PeakHeapBytes;
    if (Solver.States >= FEW_STATES)
        Totals->WorstBytes = Maximum(Totals->WorstBytes, (r64)PeakHeapBytes / Solver.States);
    Totals->Solved += ReplayMoves(&Puzzle, BufferText(&Solver.Solution)).Outcome == Play_Won;

    r64 Start = CpuMilliseconds(0);
    r64 PlainStates = SearchPlainly(Level, Solver.States).States, PlainTook = CpuMilliseconds(0) - Start;
    r64 Ours = (Totals->Milliseconds - Before) * 1e6 / Solver.States, Theirs = PlainTook * 1e6 / PlainStates;
    Totals->PlainStates += PlainStates;
    Totals->PlainMilliseconds += PlainTook;
    if (Solver.States >= FEW_STATES)
        NoteTimes(Totals->Sizeable++, (state_times){Ours, Theirs});
    FreeSolver(&Solver);
    FreePuzzle(&Puzzle);
}

TEST(SolverSpeed) {
    const char *Path =
        getenv("PUZZLES") ? getenv("PUZZLES") : InProject("../shared/levels/microban-sample.txt");
    if (Platform()->Files.Stamp(Path).Kind != File_Regular)
        SkipBecause("there is no Sokoban collection; name one with PUZZLES=");
    game Game = DescribeGame();
    CountGameCalls(&Game); // As in the editor.
    UseMemorySource(ReallocateAndWeigh);
    samples Ours = {0}, Theirs = {0}, Times = {0}, Slices = {0};
    search_totals Totals = {0};
    for (u32 Round = 0; Round < CountRounds(3); Round++) {
        Totals = (search_totals){0};
        for (level_walk Walk = {.Schema = SchemaOf(Game), .Path = Path}; NextLevel(&Walk);)
            if (Walk.Loaded.Level && FitsPlainSearch(Walk.Loaded.Level))
                SearchBothWays(Walk.Loaded.Level, &Totals);
        assert_true(Totals.Solved > 0);
        AddSample(&Ours, Totals.Milliseconds * 1e6 / Totals.States);
        AddSample(&Theirs, Totals.PlainMilliseconds * 1e6 / Totals.PlainStates);
        AddSample(&Times, Totals.Milliseconds);
        AddSample(&Slices, Totals.LongestSlice);
    }
    ReportRow((bench_row){
        Format("solving %u of %u puzzles, in %.0f states", Totals.Solved, Totals.Puzzles, Totals.States),
        "one puzzle's limit", "ms", Median(&Times), .Theirs = DEFAULT_SOLVER_LIMITS.Seconds * 1000});
    ReportRow((bench_row){"the solver's time for a state", "a plain Sokoban search", "ns", Median(&Ours),
                          Median(&Theirs), .TimesAtMost = 2});
    ReportRow((bench_row){"the same, in the worst puzzle of over 10,000 states", "a plain Sokoban search",
                          "ns", WorstOfBestTimes().Ours, WorstOfBestTimes().Theirs, .TimesAtMost = 2});
    ReportRow((bench_row){"the solver's peak memory for a state, over all puzzles", "the target", "bytes",
                          Totals.Bytes / Totals.States, 48, .TimesAtMost = 1});
    ReportRow((bench_row){"the same, in the worst puzzle of over 10,000 states", "the target", "bytes",
                          Totals.WorstBytes, 48, .TimesAtMost = 1});
    ReportRow((bench_row){"the solver's longest slice, freeing included", "a frame at 60 Hz", "ms",
                          Median(&Slices), 1000.0 / 60, .TimesAtMost = 1});
}
