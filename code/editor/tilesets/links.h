// A level's links to its tilesets.
#pragma once

#include "editor/panels/panel.h"
#include "editor/tiles/tile_links.h"

// These are whole steps, and say why if they fail.
internal void UseTilesetFile(board *Board, const char *Path);
internal void RelinkTileset(board *Board, const char *Path); // The current one. Its tiles keep their numbers.
internal void UnlinkTileset(board *Board);                   // The current one, unless the level uses it.
internal void UnlinkUnusedTilesets(board *Board);
