// The solver's hint: situations in which the Goals can no longer all be covered.
//
// It may miss some, but must never be wrong, or the solver will call a solvable level unsolvable. So it looks
// only at walls and blocks, and assumes that every Door is open and all ground is walkable.
#pragma once

#include "game/board.h"

void FindDeadEnds(board *Board, const u8 *FirstState);
b32 IsHopeless(board *Board, const u8 *State);
