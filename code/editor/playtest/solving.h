// The solver in the editor. It starts over after each edit of the open document, and searches between frames.
#pragma once

#include "editor/board/board.h"
#include "solver/solver.h"

#define UNASKED_SOLVER_LIMITS ((solver_limits){5000000, 10, 256 << 20})
#define SOLVER_SLICE_SECONDS 0.002
#define SOLVER_NEWS_SECONDS 0.2 // How often progress is shown.

// Only the two switches outlive a reload, as the rules may have changed.
typedef struct {
    const board *Board;
    b32 WaitsToBeAsked, IgnoresShortcuts;
    solver_limits Limits; // Of the work that the user has not asked for.
    revision At;
    u32 Round; // Rises whenever the search starts over. What was worked out from an earlier one is stale.
    enum { Solving_NotAsked, Solving_Unplayable, Solving_Started } State;
    b32 IsFull; // The user asked for this search, so it has the higher limits.
    puzzle Puzzle;
    solver Solver;
    b32 HasFound; // Found is the shortest solution that any search of this level has found.
    b32 IsFewest; // None is shorter.
    buffer Found;
    b32 StoredWins; // The level's stored solution has been replayed, and wins in StoredMoves moves.
    u32 StoredMoves;
    problem StoredFault; // Why the level's stored solution does not win. Empty if it does.
    r64 ShownAt;         // The solver's own seconds when the status bar last showed its progress.
    b32 HasNews;         // The status bar is out of date.
    u64 LineKey;         // The status bar's button, and its label.
    buffer Line;
} solving;

internal void InitSolving(solving *Solving, const board *Board);
internal void FreeSolving(solving *Solving);

internal void RefreshSolver(solving *Solving);
internal b32 WorkOnSolver(solving *Solving); // Searches for about 2 ms. True if more remains.
internal void SolveFully(solving *Solving);  // Or gives up, if it is doing that already.
// Call it after storing the solver's solution. The search is kept, and the stored solution counts as good.
internal void KeepSearch(solving *Solving);

internal b32 IsMidEdit(const solving *Solving); // What the solver has said may then no longer hold.
internal const char *FaultOfDesign(const solving *Solving); // Why it has an objective and cannot be played.
internal b32 IsSolvingFully(const solving *Solving);
internal b32 IsSearching(const solving *Solving);
internal solver_limits PresentLimits(const solving *Solving); // The high ones if the user asked.

// What is known of the level, from the search and from the stored solution together.
internal b32 IsKnownSolvable(const solving *Solving);
internal b32 IsKnownUnsolvable(const solving *Solving);
internal b32 HasFoundBest(const solving *Solving); // The solver has a solution, and no shorter one is stored.
internal u32 CountBestMoves(const solving *Solving); // Of the shortest known solution.
internal text BestSolution(const solving *Solving); // The solver's if it is the best, or else the stored one.
internal b32 HasShortcut(const solving *Solving);   // The stored solution wins, and the solver's is shorter.
internal b32 IsBestFewest(const solving *Solving);  // The shortest known solution is proved the shortest.

static inline b32 WarnsOfShortcut(const solving *Solving) {
    return HasShortcut(Solving) && !Solving->IgnoresShortcuts;
}

// solver_line.c: what the solver has to say, in the status bar.
internal void DeclareSolverLine(gui *Gui, solving *Solving);
internal void AddReplayButton(gui *Gui, const solving *Solving); // If there is anything to replay.
