// `tabula analyze`. Its searches run one after another, so each may use all the memory. Each gets a share of
// the time that is left, so that one that cannot finish leaves some for the others.
#include "analysis/census.h"
#include "analysis/trials.h"
#include "cli/puzzle_command.h"

typedef struct {
    given_puzzle *Given;

    b32 HasSolution, IsFewest; // Of Moves.
    b32 IsUnsolvable;
    b32 IsHintWrong; // The game's IsHopeless has ruled out a solution.
    buffer Moves;    // The best solution that was found, or else the attempt that came nearest.
    census Census;
    buffer Line;
} level_analysis;

static void ShowAnalysisProgress(level_analysis *Analysis, const char *Doing, u32 Count, const char *Unit) {
    buffer *Line = &Analysis->Line;
    SetBuffer(Line, TextOf(Doing));
    AppendText(Line, Literal(": "));
    AppendGrouped(Line, Count);
    AppendFormat(Line, " %s, at most %.0f s to go", Unit, ShareOfLimits(Analysis->Given, 1).Seconds);
    Platform()->ShowStatusLine(BufferText(Line));
}

static void SearchForAnalysis(level_analysis *Analysis, solver_aim Aim, r64 Share) {
    solver Solver = {0};
    StartSolver(&Solver, &Analysis->Given->Puzzle,
                (solver_task){Aim, .Limits = ShareOfLimits(Analysis->Given, Share)});
    while (RunSolver(&Solver, PROGRESS_SECONDS))
        ShowAnalysisProgress(Analysis, "searching", Solver.States, "states");
    SetBuffer(&Analysis->Moves, BufferText(&Solver.Solution));
    Analysis->HasSolution = Solver.HasSolution;
    Analysis->IsFewest = Solver.HasSolution && Solver.IsFewest;
    Analysis->IsUnsolvable |= Solver.Status == Solver_Unsolvable;
    if (Solver.Status == Solver_FailedReplay)
        ReportAbout(Analysis->Given->Path,
                    "a search gave up, as the game's rules gave two results for the same moves");
    FreeSolver(&Solver);
}

// The count of shortest solutions may take all the time. The other figures leave some for the trials.
static void CountForAnalysis(level_analysis *Analysis) {
    census *Census = &Analysis->Census;
    r64 Seconds = ShareOfLimits(Analysis->Given, Analysis->IsFewest ? 0.6 : 1).Seconds;
    StartCensus(Census, &Analysis->Given->Puzzle, ShareOfLimits(Analysis->Given, 1));
    while (RunCensus(Census, Minimum(PROGRESS_SECONDS, Seconds / 16 + 0.001))) {
        ShowAnalysisProgress(Analysis, "counting", Census->States, "states");
        if (Census->KnowsSolutions)
            Census->Limits.Seconds = Seconds;
    }
    while (TrimCensus(Census))
        continue;
    // At the edge of a limit, the census may prove what the solver did not.
    Analysis->IsUnsolvable |= Census->KnowsWinnable && !Census->WinnableStates;
    Analysis->IsFewest |=
        Analysis->HasSolution && Census->KnowsSolutions && Census->FewestMoves == Analysis->Moves.Size;
}

static void PrintFigure(const char *Name, b32 IsKnown, u32 Figure) {
    if (IsKnown)
        PrintLine("%s: %u", Name, Figure);
    else
        PrintLine("%s: unknown", Name);
}

static void PrintMovesFound(const level_analysis *Analysis) {
    const census *Census = &Analysis->Census;
    u32 Length = (u32)Analysis->Moves.Size;
    if (Analysis->IsUnsolvable)
        PrintLine("moves: none");
    else
        PrintFigure("moves", Analysis->IsFewest || Census->KnowsSolutions,
                    Analysis->IsFewest ? Length : Census->FewestMoves);
    if (Analysis->HasSolution && !Analysis->IsFewest)
        PrintLine("at-most: %u", Length);
    if (Length)
        PrintLine("%s: %.*s", Analysis->HasSolution ? "solution" : "nearest", Spread(Analysis->Moves));
}

static void PrintShortcut(const level_analysis *Analysis) {
    text Stored = StoredSolution(Analysis->Given->Level);
    problem Problem;
    if (!Stored.Size)
        return;
    if (!CheckStoredSolution(&Analysis->Given->Puzzle, Analysis->Given->Level, &Problem)) {
        PrintLine("stored-length: broken");
        return;
    }
    u32 Length = ReplayMoves(&Analysis->Given->Puzzle, Stored).MoveCount;
    b32 IsShorter = Analysis->HasSolution && Analysis->Moves.Size < Length;
    PrintLine("stored-length: %u", Length);
    PrintLine("shortcut: %s", IsShorter ? "yes" : Analysis->IsFewest ? "no" : "unknown");
}

// Ends a list that may have been cut short.
static void PrintListLine(buffer *Line, const char *Name, b32 IsComplete) {
    PrintLine("%s:%s%s", Name, BufferString(Line), !IsComplete ? " unknown" : Line->Size ? "" : " none");
}

static void PrintByDepth(buffer *Line, const char *Name, const u32_array *Counts, b32 IsComplete) {
    Line->Size = 0;
    ForEach(const u32, Count, Counts)
        AppendFormat(Line, " %u", *Count);
    PrintListLine(Line, Name, IsComplete);
}

// It has enough decimals that only none reads as 0, and only all as 100.
static void PrintWinnableShare(const census *Census) {
    r64 Percent = 100.0 * Census->WinnableStates / Maximum(Census->States, 1);
    r64 Margin = Minimum(Percent, 100 - Percent);
    int Decimals = 2;
    for (; Margin > 0 && Margin < 0.01; Decimals++)
        Margin *= 10;
    PrintLine("winnable-share: %.*f%%", Decimals, Percent);
}

static void PrintCensus(level_analysis *Analysis) {
    const census *Census = &Analysis->Census;
    const u32_array NoCounts = {0};
    b32 KnowsWinnable = Census->KnowsWinnable || Analysis->IsUnsolvable;
    text Solutions = Census->KnowsSolutions ? BufferText(&Census->ShortestSolutions)
                                            : TextOf(Analysis->IsUnsolvable ? "0" : "unknown");
    PrintLine("shortest-solutions: %.*s", Spread(Solutions));
    PrintFigure("states", Census->KnowsStates, Census->States);
    PrintFigure("winnable-states", KnowsWinnable, Census->WinnableStates);
    if (KnowsWinnable && (Census->KnowsStates || !Census->WinnableStates))
        PrintWinnableShare(Census);
    else
        PrintLine("winnable-share: unknown");
    PrintByDepth(&Analysis->Line, "reached-by-depth", &Census->StatesByDepth, Census->KnowsStates);
    PrintByDepth(&Analysis->Line, "winnable-by-depth",
                 Census->KnowsWinnable ? &Census->WinnableByDepth : &NoCounts, KnowsWinnable);
    if (!Census->KnowsStates || !KnowsWinnable)
        PrintLine("counting-stopped-at: %s", Census->Limit == Solver_OutOfStates   ? "--max-states"
                                             : Census->Limit == Solver_OutOfMemory ? "--max-memory"
                                                                                   : "--seconds");
}

// Returns false if a limit has left any trial undecided, or if there are no fewest moves to compare with.
static b32 TryRemovals(level_analysis *Analysis, trials *Trials, trials_purpose Purpose) {
    if (Analysis->IsHintWrong) // The trials would rely on it.
        return false;
    if (!Analysis->IsFewest)
        return Analysis->IsUnsolvable;
    StartTrials(Trials, Analysis->Given->Level,
                (trials_task){Purpose, BufferText(&Analysis->Moves), ShareOfLimits(Analysis->Given, 1)});
    while (RunTrials(Trials, PROGRESS_SECONDS))
        ShowAnalysisProgress(Analysis, "trying removals", Trials->Total - Trials->Done, "left");
    return !Trials->Undecided;
}

// The entities are tried alone first, so that the many chunks cannot take their time.
static void PrintWhatCanGo(level_analysis *Analysis) {
    trials Trials = {0};
    b32 IsComplete = TryRemovals(Analysis, &Trials, Find_UnusedEntities);
    ForEach(const trial_result, Result, &Trials.Results)
        PrintLine("unused: %s at (%d, %d)",
                  NameRow(Analysis->Given->Level, Table_Entities, Result->Tweak.ID).Text,
                  Result->Tweak.Cell.X, Result->Tweak.Cell.Y);
    if (!IsComplete)
        PrintLine("unused: unknown");
    IsComplete = TryRemovals(Analysis, &Trials, Find_Unused);
    Analysis->Line.Size = 0;
    ForEach(const trial_result, Result, &Trials.Results)
        if (Result->Tweak.Kind == Tweak_RemoveChunk)
            AppendFormat(&Analysis->Line, " (%d, %d)", Result->Tweak.Cell.X, Result->Tweak.Cell.Y);
    PrintListLine(&Analysis->Line, "spare-chunks", IsComplete);
    FreeTrials(&Trials);
}

static void SearchAndCount(level_analysis *Analysis) {
    SearchForAnalysis(Analysis, Seek_Fewest, 0.75);
    if (!Analysis->HasSolution && !Analysis->IsUnsolvable)
        SearchForAnalysis(Analysis, Seek_Any, 0.75);
    if (Analysis->IsUnsolvable && !Analysis->Given->Puzzle.Start.HasNoObjective)
        SearchForAnalysis(Analysis, Seek_Nearest, 0.25);
    CountForAnalysis(Analysis);
}

// The census first counts without the game's IsHopeless, so it can find a win that the solver ruled out.
static b32 HasCensusRefutedHint(const level_analysis *Analysis) {
    const census *Census = &Analysis->Census;
    b32 HasFoundWin = Census->KnowsSolutions && Census->FewestMoves;
    return HasFoundWin && Analysis->Given->Puzzle.Rules->IsHopeless &&
           (Analysis->IsUnsolvable || (Analysis->IsFewest && Census->FewestMoves < Analysis->Moves.Size));
}

static int AnalyzePuzzle(given_puzzle *Given) {
    level_analysis Analysis = {.Given = Given};
    if (Given->Puzzle.Start.HasNoObjective)
        ReportAbout(Given->Path, "the level has no objective");
    SearchAndCount(&Analysis);
    puzzle_rules WithoutHint = *Given->Puzzle.Rules;
    WithoutHint.IsHopeless = NULL;
    if (HasCensusRefutedHint(&Analysis)) {
        ReportAbout(Given->Path, "the game's IsHopeless is wrong: it rules out a solution of %u move%s",
                    Analysis.Census.FewestMoves, Plural(Analysis.Census.FewestMoves));
        Given->Puzzle.Rules = &WithoutHint;
        Analysis.IsHintWrong = true;
        Analysis.IsUnsolvable = false;
        SearchAndCount(&Analysis);
    }
    PrintMovesFound(&Analysis);
    PrintShortcut(&Analysis);
    PrintCensus(&Analysis);
    PrintWhatCanGo(&Analysis);
    FreeCensus(&Analysis.Census);
    FreeBuffers(&Analysis.Moves, &Analysis.Line);
    return Exit_Fine;
}

int RunAnalyze(const invocation *Call) {
    return RunOnPuzzle(Call, AnalyzePuzzle);
}
