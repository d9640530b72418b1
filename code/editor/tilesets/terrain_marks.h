// The marks that say which terrain of the chosen set lies at each corner and edge of a tile.
#pragma once

#include "editor/tilesets/tileset_panel.h"

internal const terrain_set *ChosenTerrainSet(const tileset_panel *Editor); // Or null.
internal void MarkTerrainsWithMouse(tileset_panel *Editor, sheet_input Input);
// Adds to the open step. The later terrains move down by one. With 0, it removes all the set's marks.
internal b32 RemoveTerrainMarks(tileset_panel *Editor, u32 Terrain);
internal void PaintTerrainMarks(tileset_panel *Editor);
