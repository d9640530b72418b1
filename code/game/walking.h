// Where an entity can walk, and its shortest way from one cell to another.
#pragma once

#include "game/world.h"

typedef struct {
    s32 X, Y;
} tile;

typedef enum {
    Path_Found,
    Path_Blocked,
    Path_TooFar, // The search gave up, so there may be one.
} path_result;

typedef struct {
    path_result Result;
    const tile *Tiles; // From the start to the end, both included. They hold until the next search.
    u32 Count;
} path;

tile TileOf(const entity *Entity);
path FindPath(const level *Level, const entity *Walker, tile From, tile To);
