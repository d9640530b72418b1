// The part of the Tiled reader that depends on a game's types: objects, properties, classes and enums.
#pragma once

#include "import/tiled/tile_data.h"

// An import calls these first and last.
internal void BeginTiledTypes(tiled_reader *Reader, const node *Root);
internal void FreeTiledTypes(tiled_reader *Reader);

// A map calls these in this order.
internal void ReadMapFields(tiled_map *Map); // Its class and its properties.
internal void ReadLayerFields(tiled_map *Map, const node *Layer, u32 ID, layer_row *Row);
// The layer has its row already. It may get a second one, for hidden pictures, with the ID after LastLayerID.
internal void ReadTiledObjects(tiled_map *Map, node *Layer, u32 LayerID, u32 *LastLayerID);
internal void FinishTiledObjects(tiled_map *Map); // Settles IDs and references.
