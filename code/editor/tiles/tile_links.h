// Linking a tileset when a level first uses it.
#pragma once

#include "editor/tiles/tileset_editing.h"

internal u32 RequireTilesetLink(level_writer *Writer, const tileset *Tileset); // Its number, or 0.
// The active layer if tiles can be painted on it, or else the top one on which they can. 0 if there is none.
internal u32 FindLayerForTiles(const board *Board);
// Adds to the open step: links the tileset, and makes the level ready to paint with it. The level's first art
// sets the size of its cells, and a level without a tile layer gets one.
internal b32 LinkAndPrepare(board *Board, const tileset *Tileset);
