#include "editor/playtest/solving.h"

#include "document/steps.h"
#include "editor/core/dialog.h"
#include "editor/playtest/timeline.h"
#include "meta/tokens.h"

// Preparing a level reads all of it, and an edit must not, so a larger one waits to be asked.
#define MAX_ROWS_SOLVED_UNASKED 10000
#define UNASKED_SOLVER_LIMITS ((solver_limits){5000000, 10, 256 << 20})
#define SOLVER_SLICE_SECONDS 0.002
#define SOLVER_NEWS_SECONDS 0.2

b32 CanSolve(const editor *Editor) {
    return IsPuzzleGame(Editor->Schema);
}

static void DropSearch(solving *Solving) {
    Solving->Puzzle.IsChecking = false;
    Solving->Stage = Solving_NotAsked;
    Solving->StoredFault.Text[0] = 0;
    Solving->IsFull = false;
}

void FreeSolving(solving *Solving) {
    DropSearch(Solving);
    FreeSolver(&Solving->Solver);
    FreePuzzle(&Solving->Puzzle);
}

// The first slice is run at once. It settles most levels, which then never show "Solving".
static void StartSearch(editor *Editor, b32 IsFull) {
    solving *Solving = &Editor->Solving;
    level *Level = DesignOf(Editor)->Level;
    DropSearch(Solving);
    PreparePuzzle(&Solving->Puzzle, Level);
    BeginSolutionCheck(&Solving->Puzzle, Level, &Solving->StoredFault);
    if (Solving->Puzzle.IsChecking)
        RunSolutionCheck(&Solving->Puzzle, Level, SOLVER_SLICE_SECONDS, &Solving->StoredFault);
    Solving->Stage = Solving_Unplayable;
    if (Solving->Puzzle.Start.Fault || Solving->Puzzle.Start.HasNoObjective)
        return;
    Solving->Stage = IsFull || !Solving->WaitsToBeAsked ? Solving_Started : Solving_NotAsked;
    Solving->IsFull = IsFull;
    if (Solving->Stage == Solving_Started) {
        StartSolver(&Solving->Solver, &Solving->Puzzle,
                    IsFull ? DEFAULT_SOLVER_LIMITS : UNASKED_SOLVER_LIMITS);
        RunSolver(&Solving->Solver, SOLVER_SLICE_SECONDS);
    }
}

b32 IsDesignMidEdit(const editor *Editor) {
    return DesignOf(Editor)->History.Open.Size > 0;
}

void RefreshSolver(editor *Editor) {
    const level *Level = DesignOf(Editor)->Level;
    solving *Solving = &Editor->Solving;
    if (!CanSolve(Editor) || IsDesignMidEdit(Editor) ||
        !IsDesignStale(Editor, &Solving->At, (u64)Solving->WaitsToBeAsked))
        return;
    if (CountRows(Level, Table_Chunks) + CountRows(Level, Table_Entities) <= MAX_ROWS_SOLVED_UNASKED)
        StartSearch(Editor, false);
    else
        DropSearch(Solving);
    Solving->HasNews = Editor->NeedsPass = true;
}

static b32 IsSearching(const solving *Solving) {
    return Solving->Stage == Solving_Started && Solving->Solver.Status == Solver_Searching;
}

b32 WorkOnSolver(editor *Editor) {
    solving *Solving = &Editor->Solving;
    RefreshSolver(Editor);
    if (IsDesignMidEdit(Editor))
        return false;
    if (Solving->Puzzle.IsChecking) {
        RunSolutionCheck(&Solving->Puzzle, DesignOf(Editor)->Level, SOLVER_SLICE_SECONDS,
                         &Solving->StoredFault);
        Solving->HasNews |= !Solving->Puzzle.IsChecking;
        return true;
    }
    if (!IsSearching(Solving))
        return TrimSolver(&Solving->Solver);
    b32 GoesOn = RunSolver(&Solving->Solver, SOLVER_SLICE_SECONDS);
    Solving->HasNews |= !GoesOn || Solving->Solver.Seconds > Solving->ShownAt + SOLVER_NEWS_SECONDS;
    return true;
}

b32 HasSolverNews(editor *Editor) {
    b32 HasNews = Editor->Solving.HasNews;
    Editor->Solving.HasNews = false;
    return HasNews;
}

b32 IsSolvingFully(const editor *Editor) {
    return IsSearching(&Editor->Solving) && Editor->Solving.IsFull;
}

void SolveFully(editor *Editor) {
    solving *Solving = &Editor->Solving;
    if (IsSolvingFully(Editor))
        Solving->Stage = Solving_NotAsked;
    else
        StartSearch(Editor, true);
}

b32 HasFoundSolution(const solving *Solving) {
    return Solving->Stage == Solving_Started && Solving->Solver.Status == Solver_Solved;
}

static text BestSolution(const editor *Editor) {
    return HasFoundSolution(&Editor->Solving) ? BufferText(&Editor->Solving.Solver.Solution)
                                              : StoredSolution(DesignOf(Editor)->Level);
}

b32 CanReplay(const editor *Editor) {
    return CanSolve(Editor) && BestSolution(Editor).Size;
}

void ReplayBestSolution(editor *Editor) {
    ReplaySolution(Editor, PushText(&Editor->Scratch, BestSolution(Editor)));
}

void ReplayStoredSolution(editor *Editor) {
    ReplaySolution(Editor, PushText(&Editor->Scratch, StoredSolution(DesignOf(Editor)->Level)));
}

const char *StoredSolutionFault(const editor *Editor) {
    return Editor->Solving.StoredFault.Text[0] ? Editor->Solving.StoredFault.Text : NULL;
}

static b32 WouldImproveStored(const editor *Editor, size_t MoveCount) {
    text Stored = StoredSolution(DesignOf(Editor)->Level);
    return SolutionMemberOf(Editor->Schema) && MoveCount &&
           (!Stored.Size || StoredSolutionFault(Editor) || MoveCount < Stored.Size);
}

b32 CanStoreSolution(const editor *Editor) {
    return HasFoundSolution(&Editor->Solving) && WouldImproveStored(Editor, BestSolution(Editor).Size);
}

static void StoreMoves(editor *Editor, text Moves) {
    level_writer *Writer = BeginStep(Editor, "Store the solution");
    Editor->Text.Size = 0;
    AppendQuoted(&Editor->Text, Moves);
    if (KeepStepIf(Editor, SetValue(Writer, Table_Settings, 0, SolutionMemberOf(Editor->Schema),
                                    BufferText(&Editor->Text))))
        ShowNotice(Editor, "Stored in the level. Once it is saved, `tabula check` replays it.");
    FinishStep(Editor);
}

// The search is still good, so it is not started over.
void StoreFoundSolution(editor *Editor) {
    StoreMoves(Editor, BestSolution(Editor));
    IsDesignStale(Editor, &Editor->Solving.At, (u64)Editor->Solving.WaitsToBeAsked);
    Editor->Solving.StoredFault.Text[0] = 0;
    Editor->Solving.Puzzle.IsChecking = false;
}

b32 CanStorePlayedSolution(const editor *Editor) {
    const playtest *Playtest = &Editor->Play.Playtest;
    return IsPlaying(Editor) && CanSolve(Editor) && PresentOutcome(Playtest) == Play_Won &&
           !Editor->Play.Pace.StartsElsewhere && WouldImproveStored(Editor, PresentMoment(Playtest));
}

void StorePlayedSolution(editor *Editor) {
    const playtest *Playtest = &Editor->Play.Playtest;
    char *Letters = PushArray(&Editor->Scratch, char, PresentMoment(Playtest));
    for (u32 Index = 0; Index < PresentMoment(Playtest); Index++)
        Letters[Index] = Playtest->Inputs.Items[Index].Letter;
    text Moves = {Letters, PresentMoment(Playtest)};
    puzzle Design = {0};
    PreparePuzzle(&Design, Editor->Document->Level);
    if (!Design.Start.Fault && CheckMoveLetters(Design.Rules, Moves, &(problem){""}) &&
        ReplayMoves(&Design, Moves).Outcome == Play_Won)
        StoreMoves(Editor, Moves);
    else
        ShowError(Editor, "These moves won only with what was changed during play, so they were not stored.");
    FreePuzzle(&Design);
}
