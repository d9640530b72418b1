// A level as the loader hands it to a game, with the rows of each of the game's tables in one array of its
// structs. The level's row stores point into those arrays, so the public queries find the same rows.
#pragma once

#include "loader/region.h"
#include "world/world.h"

typedef struct tabula_loaded_level {
    region Region;       // The memory that its load used.
    region_heap Heap;    // For changes and rules. It does not reach into the room for the next level.
    b32 HasLackedMemory; // Its rules have, since TabulaHasLevelChanged last said so.
    level *Level;
    tabula_rows *Tables; // Only a table that is keyed by ID has IDs.
    cell_range Bounds;   // Of the chunks.
    u32 ChunkCapacity;   // How many the array has room for, once it has grown.
    const world *World;  // Null until the game asks, unless there is a world file.
} loaded_arrays;

internal loaded_arrays *PackLevel(level *Level);
internal void PublishLevel(tabula_loader *Loader, const loaded_arrays *Loaded); // Sets the public members.
