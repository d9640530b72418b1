// `tabula play` and `solve`.
#include "cli/puzzle_command.h"

static int PlayGivenMoves(given_puzzle *Given) {
    static const char *const Words[] = {[Play_Going] = "playing", [Play_Won] = "won", [Play_Lost] = "lost"};
    text Moves = TextOf(FlagValue(Given->Call, "--moves"));
    PrintLine("%s", Words[Minimum(ReplayMoves(&Given->Puzzle, Moves).Outcome, Play_Lost)]);
    return Exit_Fine;
}

int RunPlay(const invocation *Call) {
    text Moves = TextOf(FlagValue(Call, "--moves"));
    problem Problem;
    if (!Moves.Data)
        return ReportUsage("play needs --moves");
    if (!CheckMoveLetters(&Call->Schema->Game.Puzzle, Moves, &Problem))
        return ReportFailure("--moves", &Problem);
    return RunOnPuzzle(Call, PlayGivenMoves);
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

static int SolveGivenPuzzle(given_puzzle *Given) {
    solver Solver = {0};
    solver_aim Aim = FlagValue(Given->Call, "--any") ? Seek_Any : Seek_Fewest;
    if (Given->Puzzle.Start.HasNoObjective)
        ReportAbout(Given->Path, "the level has no objective");
    StartSolver(&Solver, &Given->Puzzle, (solver_task){Aim, .Limits = Given->Limits});
    SolveWithProgress(&Solver);
    PrintVerdict(&Solver);
    int Status = Solver.Status == Solver_Solved ? Exit_Fine : Exit_Failed;
    FreeSolver(&Solver);
    return Status;
}

int RunSolve(const invocation *Call) {
    return RunOnPuzzle(Call, SolveGivenPuzzle);
}
