// The solver in the editor. It starts over after each edit of the open document, and searches between frames.
#pragma once

#include "editor/board/board.h"
#include "solver/solver.h"

// Only WaitsToBeAsked outlives a reload, as the rules may have changed.
typedef struct {
    const board *Board;
    b32 WaitsToBeAsked;
    revision At;
    enum { Solving_NotAsked, Solving_Unplayable, Solving_Started } State;
    b32 IsFull; // The user asked for this search, so it has the higher limits.
    puzzle Puzzle;
    solver Solver;
    problem StoredFault; // Why the level's stored solution does not win. Empty if it does.
    r64 ShownAt;         // The solver's own seconds when the status bar last showed its progress.
    b32 HasNews;         // The status bar is out of date.
} solving;

internal void InitSolving(solving *Solving, const board *Board);
internal void FreeSolving(solving *Solving);

internal void RefreshSolver(solving *Solving);
internal b32 WorkOnSolver(solving *Solving); // Searches for about 2 ms. True if more remains.
internal void SolveFully(solving *Solving);  // Or gives up, if it is doing that already.
// Call it after storing the solver's solution. The search is kept, and the stored solution counts as good.
internal void KeepSearch(solving *Solving);

internal b32 IsMidEdit(const solving *Solving); // What the solver has said may then no longer hold.
internal b32 IsSolvingFully(const solving *Solving);
internal b32 HasFoundSolution(const solving *Solving);

// solver_line.c: what the solver has to say, in the status bar.
internal void DeclareSolverLine(gui *Gui, solving *Solving);
