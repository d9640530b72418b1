// Levels of the bundled game, drawn as text.
#pragma once

#include "solver/solver.h"
#include "support/levels.h"

// Two characters a cell. The first is its ground: . Light, : Dark, or a space for none. The second is what
// stands there: P Player, F Philosopher, B Block, b BlueBlock, r RedBlock, o Goal, u a Goal for blue, H Home,
// T Plate, D Door, C ChunkChanger, G Guru, or a digit for a CheckPoint. Rows end with |.
//
// Every Philosopher visits the CheckPoints in the order of their digits, and every Door needs every Plate.
// IDs count from 1 in reading order.
const char *BoardText(const char *Picture);
const char *RandomBoard(u64 *Random, const char *Pieces); // 5 by 4, with each piece once.
// A 6 by 5 room that is sure to be solvable: its blocks start on their goals and are then pulled away.
const char *PulledPuzzle(u64 *Random, const char *Blocks, const char *Goals);

// These share one solver, which is freed when the test ends.
solver *StartSolving(level *Level, solver_task Task);
const solver *SolveFor(solver_aim Aim, level *Level, solver_limits Limits); // Runs the search until it ends.
const solver *Solve(level *Level, solver_limits Limits);                    // For the fewest moves.
