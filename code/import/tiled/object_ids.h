// Gives a map's objects their IDs in the level.
//
// An object keeps Tiled's ID where it can. It gets a new one if it has none, if another object has taken it,
// or if its picture must cover one with a higher ID: a layer's entities are drawn in the order of their IDs.
#pragma once

#include "import/tiled/shapes.h"

// Pictures has the indices of the objects with pictures, layer by layer, in the order that Tiled draws them.
// The result maps Tiled's IDs to the level's, and the caller frees it.
internal key_map NumberTiledObjects(tiled_map *Map, const u32_array *Pictures);
