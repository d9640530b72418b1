// A level as the loader hands it to a game: read-only, with each table's rows in one array of the game's
// structs. The level's row stores point into those arrays, so the public queries find the same rows.
#pragma once

#include "level/level.h"
#include "loader/region.h"

typedef struct tabula_loaded_level {
    region Region; // All the memory that it lies in.
    const level *Level;
    tabula_rows *Tables; // Only a table that is keyed by ID has IDs.
    cell_range Bounds;   // Of the chunks.
} loaded_arrays;

internal loaded_arrays *PackLevel(level *Level);
internal void PublishLevel(tabula_loader *Loader, const loaded_arrays *Loaded); // Sets the public members.
