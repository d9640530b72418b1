#include "editor/playtest/solving.h"

// Preparing a level reads all of it, which would slow each edit. So large levels are solved only on request.
#define MAX_ROWS_SOLVED_UNASKED 10000
#define UNASKED_SOLVER_LIMITS ((solver_limits){5000000, 10, 256 << 20})
#define SOLVER_SLICE_SECONDS 0.002
#define SOLVER_NEWS_SECONDS 0.2

void InitSolving(solving *Solving, const board *Board) {
    Solving->Board = Board;
    RememberFlag(&Board->Gui->Workspace, Literal("solve-on-request"), &Solving->WaitsToBeAsked);
}

static void DropSearch(solving *Solving) {
    Solving->Puzzle.IsChecking = false;
    Solving->State = Solving_NotAsked;
    Solving->StoredFault.Text[0] = 0;
    Solving->IsFull = false;
}

void FreeSolving(solving *Solving) {
    FreeSolver(&Solving->Solver);
    FreePuzzle(&Solving->Puzzle);
}

// The first slice is run at once. It settles most levels, which then never show "Solving".
static void StartSearch(solving *Solving, b32 IsFull) {
    level *Level = OpenDocument(Solving->Board)->Level;
    DropSearch(Solving);
    PreparePuzzle(&Solving->Puzzle, Level);
    BeginSolutionCheck(&Solving->Puzzle, Level, &Solving->StoredFault);
    if (Solving->Puzzle.IsChecking)
        RunSolutionCheck(&Solving->Puzzle, Level, SOLVER_SLICE_SECONDS, &Solving->StoredFault);
    Solving->State = Solving_Unplayable;
    if (Solving->Puzzle.Start.Fault || Solving->Puzzle.Start.HasNoObjective)
        return;
    Solving->State = IsFull || !Solving->WaitsToBeAsked ? Solving_Started : Solving_NotAsked;
    Solving->IsFull = IsFull;
    if (Solving->State == Solving_Started) {
        StartSolver(
            &Solving->Solver, &Solving->Puzzle,
            (solver_task){Seek_Fewest, .Limits = IsFull ? DEFAULT_SOLVER_LIMITS : UNASKED_SOLVER_LIMITS});
        RunSolver(&Solving->Solver, SOLVER_SLICE_SECONDS);
    }
}

b32 IsMidEdit(const solving *Solving) {
    return OpenDocument(Solving->Board)->History.Open.Size > 0;
}

void RefreshSolver(solving *Solving) {
    const level *Level = OpenDocument(Solving->Board)->Level;
    if (!IsPuzzleGame(Solving->Board->Schema) || IsMidEdit(Solving) ||
        !IsStale(OpenDocument(Solving->Board), &Solving->At, (u64)Solving->WaitsToBeAsked))
        return;
    if (CountRows(Level, Table_Chunks) + CountRows(Level, Table_Entities) <= MAX_ROWS_SOLVED_UNASKED)
        StartSearch(Solving, false);
    else
        DropSearch(Solving);
    Solving->HasNews = Solving->Board->Gui->NeedsPass = true;
}

static b32 IsSearching(const solving *Solving) {
    return Solving->State == Solving_Started && Solving->Solver.Status == Solver_Searching;
}

b32 WorkOnSolver(solving *Solving) {
    RefreshSolver(Solving);
    if (IsMidEdit(Solving))
        return false;
    if (Solving->Puzzle.IsChecking) {
        RunSolutionCheck(&Solving->Puzzle, OpenDocument(Solving->Board)->Level, SOLVER_SLICE_SECONDS,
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

b32 IsSolvingFully(const solving *Solving) {
    return IsSearching(Solving) && Solving->IsFull;
}

void SolveFully(solving *Solving) {
    if (IsSolvingFully(Solving))
        Solving->State = Solving_NotAsked;
    else
        StartSearch(Solving, true);
}

b32 HasFoundSolution(const solving *Solving) {
    return Solving->State == Solving_Started && Solving->Solver.Status == Solver_Solved;
}

void KeepSearch(solving *Solving) {
    IsStale(OpenDocument(Solving->Board), &Solving->At, (u64)Solving->WaitsToBeAsked);
    Solving->StoredFault.Text[0] = 0;
    Solving->Puzzle.IsChecking = false;
}
