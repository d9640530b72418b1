// A game of turns that shares nothing with the bundled one. A Puck slides over Ice and stops on Sand, or
// before a Rock or a cell without ground. It wins once it has passed every Gem. The moves are n s w e.
//
// Its entities have no IDs, their positions and sizes are in pixels, and every member has a name of its own.
// It has no Avatar and no hints, and keeps scratch memory in a static. Its Validate wants no Rock on Sand.
#pragma once

#include "tabula.h"

#define RINK_CELL 16 // In pixels. An entity's position is its top left corner.
#define RINK_SIZE 16 // A level lies in the cells from 0 up to this.

tabula_game DescribeRink(void);
