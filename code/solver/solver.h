// A breadth-first search over the game's own step function, so the first win has the fewest moves.
//
// It runs in slices, on the caller's thread. Nothing is left running when the code is reloaded or the level
// changes, and a crash in the rules is caught like any other.
#pragma once

#include "play/puzzle.h"
#include "solver/state_set.h"

typedef struct {
    u32 States;
    r64 Seconds; // Spent in RunSolver.
    u64 Bytes;
} solver_limits;

#define DEFAULT_SOLVER_LIMITS ((solver_limits){100000000, 120, (u64)2 << 30})

typedef enum {
    Seek_Fewest,      // A solution with the fewest moves.
    Seek_Any,         // Any solution. This reaches far larger puzzles.
    Seek_FewestOrAny, // Both, in turns. HasSolution may be set long before the search ends.
    Seek_Nearest,     // For an unsolvable level: Solution is the attempt that came nearest to a win.
} solver_aim;

typedef struct {
    solver_aim Aim;
    solver_limits Limits;
    u32 MaxMoves; // With Seek_Fewest: longer solutions are not wanted. 0 for no such bound.
} solver_task;

typedef enum {
    Solver_Searching,
    Solver_Solved,
    Solver_TooLong,    // No solution has MaxMoves moves or fewer.
    Solver_Unsolvable, // Every state that can be reached has been tried, or called hopeless by the game.
    Solver_OutOfStates,
    Solver_OutOfTime,
    Solver_OutOfMemory,
} solver_status;

typedef struct {
    u64 Hash;
    u32 Parent;
    u32 At; // Where its state is in Children.
} solver_child;

typedef struct {
    const puzzle *Puzzle;
    solver_task Task;

    solver_status Status;
    b32 HasSolution; // Solution has been replayed, and wins.
    b32 IsFewest;    // No solution is shorter.
    buffer Solution;
    u32 States;
    u32 Depth; // No solution has this many moves or fewer, unless it is the one found.
    r64 Seconds;
    u64 Bytes;

    state_set Seen;
    u32 Next;                          // The index of the next state to expand.
    u32 DepthEnd;                      // The index of the first state that is deeper than Depth.
    u32 BatchSize;                     // How many states are expanded at once.
    u32_array Children;                // The states that one batch leads to.
    array_of(solver_child) Candidates; // The children that may be new.
} solver;

// The puzzle must have no Fault, and must outlive the search. A zeroed solver may be started, trimmed and
// freed. One that is started again reuses its memory.
internal void StartSolver(solver *Solver, const puzzle *Puzzle, solver_task Task);
internal b32 RunSolver(solver *Solver, r64 Seconds); // True while it is still searching.
// Frees a little of the memory of a finished or abandoned search. Call it again while it returns true.
internal b32 TrimSolver(solver *Solver);
internal void FreeSolver(solver *Solver);

static inline b32 HasGivenUp(const solver *Solver) {
    return Solver->Status >= Solver_OutOfStates;
}

internal void AppendSolverLimit(buffer *Out, const solver *Solver); // The limit reached: "1,000 states".
internal void AppendGrouped(buffer *Out, u64 Number);               // 1,234,567
