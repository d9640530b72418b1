// What a tileset says of its tiles besides their pictures: classes, properties and collision shapes.
#pragma once

#include "import/tiled/shapes.h"

// A tile passes its class and its properties on to the objects that show it.
typedef struct {
    u32 Number;
    const char *Class; // Never null.
    import_values Properties;
    const node *Node;
    const node *Collision; // Its group of shapes, or null.
} tile_defaults;

typedef struct tile_properties {
    point Alignment; // For BoxOfTiledObject.
    array_of(tile_defaults) Tiles;
    key_map TileByNumber; // To an index, plus one.
} tile_properties;

// Reads them when they are first needed.
internal const tile_properties *PropertiesOfTiles(tiled_types *Types, const tiled_tileset *Tileset);
internal tile_defaults DefaultsOfTile(const tile_properties *Tiles, u32 Number);
// Fills the Tiles of the import's tileset.
internal void ReadTileData(tiled_reader *Reader, const tiled_tileset *Tileset);
internal void FreeTileProperties(tiled_types *Types);
