// `tabula play` and `solve`.
#include "base/progress.h"
#include "cli/command.h"

int LoadAsPuzzle(const invocation *Call, loaded_level *Loaded, puzzle *Puzzle) {
    const char *Path = Call->Words.Items[0].Data;
    int Status = LoadPicked(Call, Path, Loaded);
    if (Status != Exit_Fine)
        return Status;
    // The command shows its own progress from here on, which copying the level must not replace.
    UseProgressSink(NULL);
    PreparePuzzle(Puzzle, Loaded->Level);
    if (!Puzzle->Start.Fault)
        return Exit_Fine;
    ReportAbout(Path, "the level cannot be played: %s", Puzzle->Start.Fault);
    return Exit_Failed;
}

int RunPlay(const invocation *Call) {
    static const char *const Words[] = {[Play_Going] = "playing", [Play_Won] = "won", [Play_Lost] = "lost"};
    text Moves = TextOf(FlagValue(Call, "--moves"));
    problem Problem;
    if (!Moves.Data)
        return ReportUsage("play needs --moves");
    if (!CheckMoveLetters(&Call->Schema->Game.Puzzle, Moves, &Problem))
        return ReportFailure("--moves", &Problem);
    loaded_level Loaded = {0};
    puzzle Puzzle = {0};
    int Status = LoadAsPuzzle(Call, &Loaded, &Puzzle);
    if (Status == Exit_Fine)
        PrintLine("%s", Words[Minimum(ReplayMoves(&Puzzle, Moves).Outcome, Play_Lost)]);
    FreePuzzle(&Puzzle);
    FreeLevel(Loaded.Level);
    return Status;
}

int ReadSolverLimits(const invocation *Call, solver_limits *Limits) {
    const char *States = FlagValue(Call, "--max-states"), *Seconds = FlagValue(Call, "--seconds"),
               *Memory = FlagValue(Call, "--max-memory");
    s32 Count = (s32)Limits->States, Mebibytes = (s32)(Limits->Bytes >> 20);
    r32 Time = (r32)Limits->Seconds;
    if (States && !ParseIntegerBetween(TextOf(States), 1, MAX_SET_STATES, &Count))
        return ReportUsage("--max-states takes a whole number from 1 to %d, not '%s'", MAX_SET_STATES,
                           States);
    if (Seconds && (ParseReal(TextOf(Seconds), &Time, NULL) != Number_Ok || Time < 0))
        return ReportUsage("--seconds takes a number that is not negative, not '%s'", Seconds);
    if (Memory && !ParseIntegerBetween(TextOf(Memory), 1, INT32_MAX, &Mebibytes))
        return ReportUsage("--max-memory takes a whole number of MiB, from 1, not '%s'", Memory);
    *Limits = (solver_limits){(u32)Count, Time, (u64)Mebibytes << 20};
    return Exit_Fine;
}

void SolveWithProgress(solver *Solver) {
    buffer Line = {0};
    while (RunSolver(Solver, PROGRESS_SECONDS)) {
        SetBuffer(&Line, Literal("searching: "));
        AppendGrouped(&Line, Solver->States);
        AppendText(&Line, Literal(" states"));
        if (Solver->Depth)
            AppendFormat(&Line, ", %u moves deep", Solver->Depth);
        if (Solver->HasSolution)
            AppendFormat(&Line, ", at most %u moves", (u32)Solver->Solution.Size);
        AppendFormat(&Line, ", %llu MiB, %.0f s", (unsigned long long)(Solver->Bytes >> 20), Solver->Seconds);
        Platform()->ShowStatusLine(BufferText(&Line));
    }
    FreeBuffer(&Line);
}

static void PrintVerdict(const solver *Solver) {
    buffer Limit = {0};
    b32 IsAny = Solver->Task.Aim == Seek_Any;
    if (Solver->Status == Solver_Solved) {
        PrintLine("%s: %u moves: %.*s", IsAny ? "found" : "solved", (u32)Solver->Solution.Size,
                  Spread(Solver->Solution));
    } else if (HasGivenUp(Solver)) {
        AppendGivingUp(&Limit, Solver);
        if (!IsAny)
            AppendFormat(&Limit, "; a solution would take more than %u move%s", Solver->Depth,
                         Plural(Solver->Depth));
        PrintLine("gave up: %s", BufferString(&Limit));
    } else {
        PrintLine("unsolvable");
    }
    FreeBuffer(&Limit);
}

int RunSolve(const invocation *Call) {
    solver_limits Limits = DEFAULT_SOLVER_LIMITS;
    loaded_level Loaded = {0};
    puzzle Puzzle = {0};
    solver Solver = {0};
    int Status = ReadSolverLimits(Call, &Limits);
    if (Status == Exit_Fine)
        Status = LoadAsPuzzle(Call, &Loaded, &Puzzle);
    if (Status == Exit_Fine) {
        if (Puzzle.Start.HasNoObjective)
            ReportAbout(Call->Words.Items[0].Data, "the level has no objective");
        StartSolver(&Solver, &Puzzle,
                    (solver_task){FlagValue(Call, "--any") ? Seek_Any : Seek_Fewest, .Limits = Limits});
        SolveWithProgress(&Solver);
        PrintVerdict(&Solver);
        Status = Solver.Status == Solver_Solved ? Exit_Fine : Exit_Failed;
    }
    FreeSolver(&Solver);
    FreePuzzle(&Puzzle);
    FreeLevel(Loaded.Level);
    return Status;
}
