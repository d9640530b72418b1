// Where an entity can walk, and its shortest way from one cell to another.
#pragma once

#include "game/cells.h"

#define MAX_ROUTE_CELLS 16384 // That one search may visit.

typedef enum {
    Path_Found,
    Path_Blocked,
    Path_TooFar, // The search gave up, so there may be one.
} path_result;

typedef struct {
    path_result Result;
    const play_cell *Cells; // From the start to the end, both included. They hold until the next search.
    u32 Count;
} path;

// It counts the cells that it visits off CellsLeft. The way from a cell to itself is empty.
path FindPath(const level *Level, const entity *Walker, play_cell From, play_cell To, u32 *CellsLeft);
void ForgetGround(void); // Searches remember what they have read of the level until this.
