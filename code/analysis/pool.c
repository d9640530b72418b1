#include "analysis/pool.h"

#include "format/io/loading.h"
#include "format/io/saving.h"

#define QUICK_SEARCH_SECONDS 0.0002

b32 HasRoomInPool(const search_pool *Pool) {
    return !Pool->Unfinished;
}

static void StartPoolSearch(search_pool *Pool, level *Level, solver_task Task) {
    PreparePuzzle(&Pool->Puzzle, Level);
    if (!Pool->Puzzle.Start.Fault)
        StartSolver(&Pool->Solver, &Pool->Puzzle, Task);
}

void AddSearch(search_pool *Pool, level *Level, solver_task Task, u64 Tag) {
    Pool->Unfinished = 1;
    Pool->Tag = Tag;
    // A tiny search ends before the level could be copied.
    StartPoolSearch(Pool, Level, Task);
    if (Pool->Puzzle.Start.Fault || !RunSolver(&Pool->Solver, QUICK_SEARCH_SECONDS))
        return;
    diagnostics Diagnostics = {0};
    Pool->Bytes.Size = 0;
    EncodeSnapshot(Level, &Pool->Bytes);
    FreeLevel(Pool->Level);
    Pool->Level = DecodeLevel(Level->Schema, BufferText(&Pool->Bytes), &Diagnostics).Level;
    FreeDiagnostics(&Diagnostics);
    if (Pool->Level)
        StartPoolSearch(Pool, Pool->Level, Task);
    else
        Pool->Puzzle.Start.Fault = "the level could not be copied";
}

static b32 IsPoolSearching(const search_pool *Pool) {
    return Pool->Unfinished && !Pool->Puzzle.Start.Fault && Pool->Solver.Status == Solver_Searching;
}

void RunSearchPool(search_pool *Pool, r64 Seconds) {
    if (IsPoolSearching(Pool))
        RunSolver(&Pool->Solver, Seconds);
}

b32 TakeSearchResult(search_pool *Pool, search_result *Result) {
    const solver *Solver = &Pool->Solver;
    if (!Pool->Unfinished || IsPoolSearching(Pool))
        return false;
    Pool->Unfinished = 0;
    *Result = (search_result){.Tag = Pool->Tag};
    if (!Pool->Puzzle.Start.Fault)
        *Result =
            (search_result){Pool->Tag,        true,          Solver->Status, Solver->HasSolution,
                            Solver->IsFewest, Solver->Depth, Solver->States, BufferText(&Solver->Solution)};
    return true;
}

void CancelSearchPool(search_pool *Pool) {
    Pool->Unfinished = 0;
}

b32 TrimSearchPool(search_pool *Pool) {
    return TrimSolver(&Pool->Solver);
}

void FreeSearchPool(search_pool *Pool) {
    FreeSolver(&Pool->Solver);
    FreePuzzle(&Pool->Puzzle);
    FreeLevel(Pool->Level);
    FreeBuffer(&Pool->Bytes);
    *Pool = (search_pool){0};
}
