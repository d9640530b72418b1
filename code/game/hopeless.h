// The solver's hint: situations in which the Goals can no longer all be covered.
//
// It may miss some, but must never be wrong, or the solver will call a solvable level unsolvable. So it looks
// only at walls and blocks, and assumes that every Door is open and all ground is walkable.
#pragma once

#include "game/board.h"

#define MAX_JAM 16 // The most blocks that one test for a jam looks at.

// Blocks that hold each other in place.
typedef struct {
    const board *Board;
    const u8 *State;
    spot Held[MAX_JAM]; // Blocks that are stuck, or assumed to be while their neighbours are tested.
    u32 Count, Tried;
} jam;

// Lists in Held the blocks that are stuck together with the one at Spot. There are none if it can still move.
void FindJam(jam *Jam, const board *Board, const u8 *State, spot Spot);
void FindDeadEnds(board *Board, const u8 *FirstState);
b32 IsHopeless(board *Board, const u8 *State);
