#include "cli/puzzle_command.h"

#include "base/progress.h"

int RunOnPuzzle(const invocation *Call, int (*Run)(given_puzzle *Given)) {
    given_puzzle Given = {Call, Call->Words.Items[0].Data, .Limits = DEFAULT_SOLVER_LIMITS};
    if (ReadSolverLimits(Call, &Given.Limits) != Exit_Fine)
        return Exit_Usage;
    Given.Deadline = Platform()->Seconds() + Given.Limits.Seconds;
    loaded_level Loaded;
    int Status = LoadPicked(Call, Given.Path, &Loaded);
    Given.Level = Loaded.Level;
    if (Status == Exit_Fine) {
        // The command shows its own progress from here on, which copying the level must not replace.
        UseProgressSink(NULL);
        PreparePuzzle(&Given.Puzzle, Given.Level);
        if (Given.Puzzle.Start.Fault)
            ReportAbout(Given.Path, "the level cannot be played: %s", Given.Puzzle.Start.Fault);
        Status = Given.Puzzle.Start.Fault ? Exit_Failed : Run(&Given);
    }
    FreePuzzle(&Given.Puzzle);
    FreeLevel(Given.Level);
    return Status;
}

solver_limits ShareOfLimits(const given_puzzle *Given, r64 Share) {
    solver_limits Limits = Given->Limits;
    r64 Left = Given->Deadline - Platform()->Seconds();
    Limits.Seconds = Maximum(Left, 0) * Share;
    return Limits;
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
