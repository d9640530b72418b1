// Tiled's objects, templates, properties and classes.
#pragma once

#include "import/tiled/reader.h"

internal void BeginTiledTypes(tiled_reader *Reader, const node *Root);
internal void ReadMapFields(tiled_map *Map);
internal void ReadTiledObjects(tiled_map *Map, node *Layer, u32 LayerID);
internal void FinishTiledObjects(tiled_map *Map);
internal void ReadTileData(tiled_reader *Reader, const tiled_tileset *Tileset);
internal void FinishTiledTypes(tiled_reader *Reader);
internal void FreeTiledTypes(tiled_reader *Reader);
