// The solver's hint: situations in which the Goals can no longer all be covered.
//
// It may miss some, but must never be wrong, or the solver will call a solvable level unsolvable. So it looks
// only at walls and blocks, and takes every Door for open and all ground for walkable.
#pragma once

#include "game/board.h"

void FindDeadEnds(board *Board, const u8 *FirstState);
b32 IsBeyondHope(board *Board, const u8 *State);
