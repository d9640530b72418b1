// What the commands for a game of turns have in common.
#pragma once

#include "cli/command.h"
#include "solver/solver.h"

#define PROGRESS_SECONDS 0.25 // Between two lines of progress on a terminal.

// The playable level that a command was given, and the command's limits.
typedef struct {
    const invocation *Call;
    const char *Path;
    level *Level;
    puzzle Puzzle;
    solver_limits Limits;
    r64 Deadline; // When the seconds are up, counted from before the level was loaded.
} given_puzzle;

// Calls Run if the flags and the level are fine, and otherwise prints why not. Returns the exit status.
internal int RunOnPuzzle(const invocation *Call, int (*Run)(given_puzzle *Given));
// The limits, with a share of the time that is left.
internal solver_limits ShareOfLimits(const given_puzzle *Given, r64 Share);

// Applies --max-states, --seconds and --max-memory. Returns Exit_Fine, or prints the mistake.
internal int ReadSolverLimits(const invocation *Call, solver_limits *Limits);
internal void SolveWithProgress(solver *Solver); // Runs a search to its end.
