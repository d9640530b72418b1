// The world of a level that the loader has loaded, for the queries of tabula/worlds.h.
#pragma once

#include "loader/loaded_level.h"

// Call it before the level is packed. Reads the world if its folder has a world file, and returns it, or else
// null. A level without one costs nothing until the game first asks about its world.
internal const world *LoadWorldOfLevel(const level *Level, diagnostics *Diagnostics);
internal void PrepareWorldQueries(loaded_arrays *Loaded, const world *World);
