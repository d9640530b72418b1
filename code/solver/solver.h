// The solver: it runs one of two searches over the game's own step function, or both in turns, within limits.
//
// It runs in slices, on the caller's thread. Nothing is left running when the code is reloaded or the level
// changes, and a crash in the rules is caught like any other.
#pragma once

#include "solver/any_search.h"

#define DEFAULT_SOLVER_LIMITS ((solver_limits){100000000, 120, (u64)2 << 30})

typedef enum {
    Seek_Fewest,      // A solution with the fewest moves.
    Seek_Any,         // Any solution. This reaches far larger puzzles.
    Seek_FewestOrAny, // Both, in turns. HasSolution may be set long before the search ends.
    Seek_Nearest,     // For an unsolvable level: Solution is the attempt that came nearest to a win.
} solver_aim;

typedef struct {
    solver_aim Aim;
    solver_limits Limits; // Of two searches, each may hold the states. They share the time and the memory.
    u32 MaxMoves;         // The search for the fewest moves looks no deeper. 0 for no such bound.
    b32 TakesFirst;       // The first solution ends the search, and is not shortened.
} solver_task;

typedef struct {
    const puzzle *Puzzle;
    solver_task Task;

    solver_status Status; // A search that reaches a limit with a solution in hand ends as Solver_Solved.
    b32 HasSolution;      // Solution has been replayed, and wins.
    b32 IsFewest;         // No solution is shorter.
    b32 LackedMemory;     // One of its searches ran out of memory, though the other may have gone on.
    u32 States;
    u32 Depth; // No solution has this many moves or fewer, unless it is the one found.
    r64 Seconds;
    u64 Bytes;

    b32 SeeksFewest, SeeksAny; // Which searches are still running.
    b32 HoldsTooMuch;          // The search before left more memory than this one may have.
    r64 AnySeconds;
    solver_status Ending; // How the last of them ended.
    u32 Batch;
    size_t Replayed; // How many of the moves in Found have been replayed.

    // These keep their memory when the solver is started again.
    buffer Solution;
    buffer Found; // Moves from a search, while they are replayed.
    u32_array ReplayedState;
    breadth_first Fewest;
    any_search Any;
} solver;

// The puzzle must have no Fault, and must outlive the search. A zeroed solver may be started, trimmed and
// freed. It must not be moved while it searches.
internal void StartSolver(solver *Solver, const puzzle *Puzzle, solver_task Task);
internal b32 RunSolver(solver *Solver, r64 Seconds); // True while it is still searching.
// Frees a little of the memory of a finished or abandoned search. Call it again while it returns true.
internal b32 TrimSolver(solver *Solver);
internal void FreeSolver(solver *Solver);

static inline b32 HasGivenUp(const solver *Solver) {
    return Solver->Status >= Solver_OutOfStates;
}

internal void AppendSolverLimit(buffer *Out, const solver *Solver); // The limit reached: "1,000 states".
internal void AppendGivingUp(buffer *Out, const solver *Solver);    // "at the limit of 1,000 states".
internal void AppendGrouped(buffer *Out, u64 Number);               // 1,234,567
