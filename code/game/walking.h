// Where an entity can walk, and its shortest path from one cell to another.
#pragma once

#include "game/cells.h"

#define MAX_ROUTE_CELLS 16384 // The most that one search may visit.

typedef enum {
    Path_Found,
    Path_Blocked,
    Path_TooFar, // The search gave up, so a path may exist.
} path_result;

typedef struct {
    path_result Result;
    const play_cell *Cells; // From the start to the end, both included. They are valid until the next search.
    u32 Count;
} path;

// Subtracts the cells that it visits from CellsLeft. The path from a cell to itself is empty.
path FindPath(const level *Level, const entity *Walker, play_cell From, play_cell To, u32 *CellsLeft);
void ForgetGround(void); // Clears the searches' cache of the level. Call it when the level may have changed.

// The GroundBit of each type that a cell's ground has at some turn. 0 for a wall, or under a Guru.
u64 GroundsEverIn(const level *Level, play_cell Cell);
// Whether there will never be a way, however blocks are pushed, Doors open and the ground changes. It is
// false if that cannot be shown within CellsLeft, from which it subtracts the cells that it visits.
b32 IsWalledOff(const level *Level, const entity *Walker, play_cell From, play_cell To, u32 *CellsLeft);
