// Where an entity can walk, and its shortest way from one cell to another.
#pragma once

#include "game/cells.h"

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

path FindPath(const level *Level, const entity *Walker, play_cell From, play_cell To);
