#include "analysis/lane.h"

#include "format/io/loading.h"
#include "format/io/saving.h"

// A request is a solver_task and a snapshot of the level. A reply is a search_result and its solution.

void WriteSearchRequest(buffer *Request, const level *Level) {
    static const solver_task NoTask;
    SetBuffer(Request, (text){(const char *)&NoTask, sizeof(NoTask)});
    EncodeSnapshot(Level, Request);
}

void SetRequestTask(buffer *Request, solver_task Task) {
    memcpy(Request->Data, &Task, sizeof(Task));
}

search_result ReadSearchReply(text Reply) {
    search_result Result;
    memcpy(&Result, Reply.Data, sizeof(Result));
    Result.Solution = TextFrom(Reply, sizeof(Result));
    return Result;
}

void StartLane(search_lane *Lane, level *Level, solver_task Task) {
    PreparePuzzle(&Lane->Puzzle, Level);
    if (!Lane->Puzzle.Start.Fault)
        StartSolver(&Lane->Solver, &Lane->Puzzle, Task);
}

void StartLaneOnRequest(search_lane *Lane, const schema *Schema, text Request) {
    solver_task Task;
    diagnostics Diagnostics = {0};
    memcpy(&Task, Request.Data, sizeof(Task));
    FreeLevel(Lane->Level);
    Lane->Level = DecodeLevel(Schema, TextFrom(Request, sizeof(Task)), &Diagnostics).Level;
    FreeDiagnostics(&Diagnostics);
    if (Lane->Level)
        StartLane(Lane, Lane->Level, Task);
    else
        Lane->Puzzle.Start.Fault = "the level could not be copied";
}

// Memory is named first, as more of it might have let the search end before it met another limit.
static solver_status LimitThatEnded(const solver *Solver) {
    b32 IsUnproved = Solver->Task.Aim == Seek_FewestOrAny && Solver->Status == Solver_Solved &&
                     !Solver->IsFewest && Solver->Ending != Solver_TooLong;
    if (Solver->Status == Solver_FailedReplay || (!HasGivenUp(Solver) && !IsUnproved))
        return 0;
    return Solver->LackedMemory                             ? Solver_OutOfMemory
           : Solver->Seconds >= Solver->Task.Limits.Seconds ? Solver_OutOfTime
                                                            : Solver_OutOfStates;
}

b32 RunLane(search_lane *Lane, r64 Seconds) {
    const solver *Solver = &Lane->Solver;
    search_result Result = {.IsPlayable = !Lane->Puzzle.Start.Fault};
    if (Result.IsPlayable && RunSolver(&Lane->Solver, Seconds))
        return true;
    if (Result.IsPlayable)
        Result = (search_result){.IsPlayable = true,
                                 .Limit = LimitThatEnded(Solver),
                                 .Status = Solver->Status,
                                 .HasSolution = Solver->HasSolution,
                                 .IsFewest = Solver->IsFewest,
                                 .Depth = Solver->Depth,
                                 .States = Solver->States,
                                 .Solution = BufferText(&Solver->Solution)};
    SetBuffer(&Lane->Reply, (text){(const char *)&Result, sizeof(Result)});
    AppendText(&Lane->Reply, Result.Solution);
    return false;
}

void FreeLane(search_lane *Lane) {
    FreeSolver(&Lane->Solver);
    FreePuzzle(&Lane->Puzzle);
    FreeLevel(Lane->Level);
    FreeBuffer(&Lane->Reply);
    *Lane = (search_lane){0};
}

text AnswerSearchRequest(search_lane *Lane, const schema *Schema, text Request) {
    StartLaneOnRequest(Lane, Schema, Request);
    while (RunLane(Lane, 1))
        continue;
    return BufferText(&Lane->Reply);
}
