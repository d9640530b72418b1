// The part of the Tiles panel that offers a tileset's terrains.
#pragma once

#include "editor/painting/tile_brush.h"

typedef struct {
    u32 Set, Number;
    tabula_tile Sample;
} listed_terrain;

// A zeroed list is ready for use.
typedef struct {
    array_of(listed_terrain) Terrains;
    u64 Source;          // A hash of the tileset that they are from.
    terrain_index Index; // Scratch memory.
} terrain_list;

internal void DeclareTerrainList(terrain_list *List, toolbox *Tools, const tileset *Tileset);
internal void DeclareTerrainSpreads(toolbox *Tools); // Buttons for a row, while a terrain is chosen.
internal void FreeTerrainList(terrain_list *List);
