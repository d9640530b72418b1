// `tabula suggest`. Standard output gets only the edits.
#include "analysis/trials.h"
#include "cli/puzzle_command.h"

static void RunTrialsWithProgress(trials *Trials) {
    buffer Line = {0};
    while (RunTrials(Trials, PROGRESS_SECONDS)) {
        Line.Size = 0;
        AppendFormat(&Line, "trying edits: %u of %u, %u harder, %.0f s", Trials->Done, Trials->Total,
                     Trials->Results.Count, Trials->Seconds);
        Platform()->ShowStatusLine(BufferText(&Line));
    }
    FreeBuffer(&Line);
}

static int PrintSuggestions(const char *Path, const level *Level, const trials *Trials, u32 Fewest) {
    buffer Words = {0};
    ForEach(const trial_result, Result, &Trials->Results) {
        u32 Moves = (u32)Result->Solution.Size;
        Words.Size = 0;
        AppendTweak(&Words, Level, Result->Tweak);
        PrintLine("%u move%s (+%u): %s", Moves, Plural(Moves), Moves - Fewest, BufferString(&Words));
    }
    FreeBuffer(&Words);
    if (Trials->Undecided)
        ReportAbout(Path, "a limit left %u edit%s undecided; raise --seconds, --max-states or --max-memory",
                    Trials->Undecided, Plural(Trials->Undecided));
    else if (!Trials->Results.Count)
        ReportAbout(Path, "no single edit makes the level take more than its %u move%s", Fewest,
                    Plural(Fewest));
    return Trials->Undecided && !Trials->Results.Count ? Exit_Failed : Exit_Fine;
}

static int ExplainNoFewest(const char *Path, const solver *Solver) {
    buffer Limit = {0};
    if (HasGivenUp(Solver)) {
        AppendGivingUp(&Limit, Solver);
        ReportAbout(Path, "gave up %s, before the fewest moves were proved", BufferString(&Limit));
    } else {
        ReportAbout(Path, "the level %s, so there is no solution to make longer",
                    Solver->Puzzle->Start.HasNoObjective ? "has no objective" : "is unsolvable");
    }
    FreeBuffer(&Limit);
    return Exit_Failed;
}

static int SuggestForPuzzle(given_puzzle *Given) {
    solver Solver = {0};
    trials Trials = {0};
    int Status;
    StartSolver(&Solver, &Given->Puzzle, (solver_task){Seek_Fewest, .Limits = Given->Limits});
    SolveWithProgress(&Solver);
    if (Solver.Status == Solver_Solved) {
        u32 Fewest = (u32)Solver.Solution.Size;
        StartTrials(&Trials, Given->Level,
                    (trials_task){Find_Harder, BufferText(&Solver.Solution), ShareOfLimits(Given, 1)});
        FreeSolver(&Solver); // The trials may use all of the memory.
        RunTrialsWithProgress(&Trials);
        Status = PrintSuggestions(Given->Path, Given->Level, &Trials, Fewest);
    } else {
        Status = ExplainNoFewest(Given->Path, &Solver);
        FreeSolver(&Solver);
    }
    FreeTrials(&Trials);
    return Status;
}

int RunSuggest(const invocation *Call) {
    return RunOnPuzzle(Call, SuggestForPuzzle);
}
