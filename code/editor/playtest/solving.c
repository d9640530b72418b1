#include "editor/playtest/solving.h"

#include "tiles/tileset.h"

void InitSolving(solving *Solving, const board *Board) {
    Solving->Board = Board;
    Solving->Limits = UNASKED_SOLVER_LIMITS;
    RememberFlag(&Board->Gui->Workspace, Literal("solve-on-request"), &Solving->WaitsToBeAsked);
    RememberFlag(&Board->Gui->Workspace, Literal("ignore-shortcuts"), &Solving->IgnoresShortcuts);
}

static void DropSearch(solving *Solving) {
    Solving->Round++;
    Solving->Puzzle.IsChecking = false;
    Solving->State = Solving_NotAsked;
    Solving->StoredFault.Text[0] = 0;
    Solving->IsFull = Solving->StoredWins = false;
}

void FreeSolving(solving *Solving) {
    FreeSolver(&Solving->Solver);
    FreePuzzle(&Solving->Puzzle);
    FreeBuffers(&Solving->Found, &Solving->Line);
}

solver_limits PresentLimits(const solving *Solving) {
    return Solving->IsFull ? DEFAULT_SOLVER_LIMITS : Solving->Limits;
}

static void CheckStoredForSlice(solving *Solving) {
    puzzle *Puzzle = &Solving->Puzzle;
    RunSolutionCheck(Puzzle, OpenDocument(Solving->Board)->Level, SOLVER_SLICE_SECONDS,
                     &Solving->StoredFault);
    Solving->StoredWins = !Puzzle->IsChecking && !Solving->StoredFault.Text[0];
    Solving->StoredMoves = Puzzle->Check.MoveCount;
    Solving->HasNews |= !Puzzle->IsChecking;
}

static void SearchForSlice(solving *Solving) {
    const solver *Solver = &Solving->Solver;
    b32 GoesOn = RunSolver(&Solving->Solver, SOLVER_SLICE_SECONDS);
    if (Solver->HasSolution && (!Solving->HasFound || Solver->Solution.Size < Solving->Found.Size)) {
        SetBuffer(&Solving->Found, BufferText(&Solver->Solution));
        Solving->HasFound = Solving->HasNews = true;
    }
    Solving->IsFewest |= Solver->HasSolution && Solver->IsFewest;
    Solving->HasNews |= !GoesOn || Solver->Seconds > Solving->ShownAt + SOLVER_NEWS_SECONDS;
}

// True once after each change that can matter. Layers and tilesets matter only to a puzzle that reads them.
static b32 HasPuzzleChanged(solving *Solving) {
    const document *Open = OpenDocument(Solving->Board);
    const level *Level = Open->Level;
    revision Before = Solving->At;
    u64 Art = Solving->Puzzle.ReadsArt ? VersionOfArt(Level) : 0;
    if (!IsStale(Open, &Solving->At, Art << 1 | (Solving->WaitsToBeAsked != 0)))
        return false;
    b32 Matters =
        Solving->Puzzle.ReadsArt || Before.Serial != Open->Serial || Before.Other != Solving->At.Other;
    for (table_id Table = 0; Table < Level->Schema->FirstArtTable; Table++)
        Matters |= Level->Tables[Table].ChangedAt > Before.Level;
    return Matters;
}

// The first slice is run at once. It settles most levels, which then never show "Solving".
static void StartSearch(solving *Solving, b32 IsFull) {
    level *Level = OpenDocument(Solving->Board)->Level;
    DropSearch(Solving);
    PreparePuzzle(&Solving->Puzzle, Level);
    HasPuzzleChanged(Solving); // Only now is it known whether the art counts.
    BeginSolutionCheck(&Solving->Puzzle, Level, &Solving->StoredFault);
    if (Solving->Puzzle.IsChecking)
        CheckStoredForSlice(Solving);
    Solving->State = Solving_Unplayable;
    if (Solving->Puzzle.Start.Fault || Solving->Puzzle.Start.HasNoObjective)
        return;
    Solving->State = IsFull || !Solving->WaitsToBeAsked ? Solving_Started : Solving_NotAsked;
    Solving->IsFull = IsFull;
    if (Solving->State != Solving_Started)
        return;
    StartSolver(&Solving->Solver, &Solving->Puzzle,
                (solver_task){Seek_FewestOrAny, .Limits = PresentLimits(Solving)});
    // The search replays what it finds, which must wait until the stored solution's replay is over.
    if (!Solving->Puzzle.IsChecking || Solving->Solver.Status != Solver_Searching)
        SearchForSlice(Solving);
}

b32 IsMidEdit(const solving *Solving) {
    return OpenDocument(Solving->Board)->History.Open.Size > 0;
}

void RefreshSolver(solving *Solving) {
    const level *Level = OpenDocument(Solving->Board)->Level;
    if (!IsPuzzleGame(Solving->Board->Schema) || IsMidEdit(Solving) || !HasPuzzleChanged(Solving))
        return;
    Solving->HasFound = Solving->IsFewest = false;
    if (CountBoardRows(Level) <= MAX_ROWS_READ_UNASKED)
        StartSearch(Solving, false);
    else
        DropSearch(Solving);
    Solving->HasNews = Solving->Board->Gui->NeedsPass = true;
}

const char *FaultOfDesign(const solving *Solving) {
    const puzzle_start *Start = &Solving->Puzzle.Start;
    return Solving->State == Solving_Unplayable && !Start->HasNoObjective ? Start->Fault : NULL;
}

b32 IsSearching(const solving *Solving) {
    return Solving->State == Solving_Started && Solving->Solver.Status == Solver_Searching;
}

b32 WorkOnSolver(solving *Solving) {
    RefreshSolver(Solving);
    if (IsMidEdit(Solving))
        return false;
    if (Solving->Puzzle.IsChecking)
        CheckStoredForSlice(Solving);
    else if (IsSearching(Solving))
        SearchForSlice(Solving);
    else
        return TrimSolver(&Solving->Solver);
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

b32 IsKnownSolvable(const solving *Solving) {
    return Solving->HasFound || Solving->StoredWins;
}

// A stored solution that wins outweighs the search, which a wrong hint may have misled.
b32 IsKnownUnsolvable(const solving *Solving) {
    return Solving->State == Solving_Started && Solving->Solver.Status == Solver_Unsolvable &&
           !IsKnownSolvable(Solving);
}

b32 HasFoundBest(const solving *Solving) {
    return Solving->HasFound && (!Solving->StoredWins || Solving->Found.Size <= Solving->StoredMoves);
}

u32 CountBestMoves(const solving *Solving) {
    return HasFoundBest(Solving) ? (u32)Solving->Found.Size : Solving->StoredMoves;
}

text BestSolution(const solving *Solving) {
    return HasFoundBest(Solving) ? BufferText(&Solving->Found)
                                 : StoredSolution(OpenDocument(Solving->Board)->Level);
}

b32 IsBestFewest(const solving *Solving) {
    return HasFoundBest(Solving) && Solving->IsFewest;
}

b32 HasShortcut(const solving *Solving) {
    return Solving->HasFound && Solving->StoredWins && Solving->Found.Size < Solving->StoredMoves;
}

void KeepSearch(solving *Solving) {
    HasPuzzleChanged(Solving);
    Solving->StoredFault.Text[0] = 0;
    Solving->Puzzle.IsChecking = false;
    Solving->StoredWins = true;
    Solving->StoredMoves = (u32)Solving->Found.Size;
}
