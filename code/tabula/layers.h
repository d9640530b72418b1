// Reading a level's layers: their tiles, and the cells of grids. play.h, tools.h and loader.h change them.
//
//     uint32_t Ground = TabulaFindLayer(Level, "Ground");
//     const tile_data *Data = TabulaGetTileData(Level, TabulaGetTile(Level, Ground, X, Y));
//     if (Data && Data->IsSoft)
//         TabulaPlaySetTile(Play, Ground, X, Y, TabulaFindTile(Level, "Rubble"));
//
// A layer is named by its ID. X and Y count that layer's own cells, which are the board's unless it has
// another cell size or an offset. Pixels are those of the art, and the pixel (0, 0) is the top left corner of
// the board's cell (0, 0). A returned pointer is valid until the game's entry point returns.
//
// A layer that does not exist, such as 0, is empty. So a level may lack any layer that the game reads.
#ifndef TABULA_LAYERS_H
#define TABULA_LAYERS_H

#include "tiles.h"

// Every level has these two layers. The chunks are a grid whose cells are the game's Chunk.
#define TABULA_CHUNK_LAYER 1U
#define TABULA_ENTITY_LAYER 2U

typedef struct {
    int32_t X, Y, Width, Height;
} tabula_rect;

//
// The level and its layers.
//

typedef struct {
    int32_t CellPixels; // How many pixels a cell of the board is wide.
    tabula_rect Rect;   // The level's rectangle, in pixels. Its size is 0 if the level has no edges.
    tabula_color Background;
    tabula_v2 ParallaxOrigin; // With the view centred on this pixel, no layer is shifted.
} tabula_level_frame;

tabula_level_frame TabulaGetLevelFrame(const tabula_game_level *Level);

typedef struct {
    const char *Path;      // Of the file, ready to open. "" if there is no picture.
    tabula_rect Part;      // In pixels. A width of 0 stands for the whole file.
    tabula_color ColorKey; // This colour is transparent, unless its A is 0.
} tabula_image_part;

typedef enum {
    TabulaLayer_Tiles,
    TabulaLayer_Rules, // Its tiles follow from the chunks or a grid.
    TabulaLayer_Image,
    TabulaLayer_Grid,
    TabulaLayer_Group,
    TabulaLayer_Entities,
    TabulaLayer_Chunks
} tabula_layer_kind;

typedef struct {
    uint32_t ID; // 0 if there is no such layer.
    tabula_layer_kind Kind;
    const char *Name;
    uint32_t Group; // The layer that it is in, or 0.

    // These include what the layer inherits from its groups.
    tabula_b32 IsHidden, IsLocked, IsEditorOnly;
    tabula_color Tint; // Its A includes the opacity.
    tabula_v2 Offset;  // In pixels.
    tabula_v2 Parallax;

    int32_t CellWidth, CellHeight; // In pixels.
    const char *Grid;              // Of a grid: its Name among the game's Grids, or "" if it holds numbers.

    // Of an image layer.
    tabula_image_part Image;
    tabula_v2 ImageScale;
    tabula_b32 RepeatsX, RepeatsY;
} tabula_layer_info;

uint32_t TabulaCountLayers(const tabula_game_level *Level);
uint32_t TabulaLayerAt(const tabula_game_level *Level, uint32_t Index); // From 0, in the order of drawing.
uint32_t TabulaFindLayer(const tabula_game_level *Level, const char *Name); // The lowest of that name, or 0.
tabula_layer_info TabulaGetLayer(const tabula_game_level *Level, uint32_t Layer);

// The smallest rectangle that holds all of a layer's cells. A rule layer has those of its source.
tabula_rect TabulaMeasureLayer(const tabula_game_level *Level, uint32_t Layer);

//
// Tiles and cells.
//

// The tile in a cell of a tile layer, or the top one in a cell of a rule layer. 0 if there is none.
tabula_tile TabulaGetTile(const tabula_game_level *Level, uint32_t Layer, int32_t X, int32_t Y);

typedef struct {
    tabula_tile Tile;
    int32_t X, Y;     // Its cell.
    tabula_v2 Corner; // The pixel at its top left, with every offset but without parallax.
    float Opacity;    // What its rule gives it, or 1. The layer's Tint comes on top of that.
} tabula_placed_tile;

// Finds all tiles in some cells of a tile or rule layer, in the order of drawing. Stores up to Capacity of
// them and returns how many there are, which may be more. Rules can put several in one cell.
uint32_t TabulaGetTiles(const tabula_game_level *Level, uint32_t Layer, tabula_rect Cells,
                        tabula_placed_tile *Tiles, uint32_t Capacity);

// A cell of a grid: the game's struct, or a uint16_t if the grid holds numbers. Null if it is empty. Grid is
// the Name of that struct among the game's Grids, "" for numbers, or "chunks". A layer of any other grid
// gives null, so a designer's choice cannot make the game read the wrong struct.
const void *TabulaFindCell(const tabula_game_level *Level, uint32_t Layer, const char *Grid, int32_t X,
                           int32_t Y);

tabula_tile TabulaGetEntityPicture(const tabula_game_level *Level, tabula_entity_ref ID); // 0 for none.
uint32_t TabulaGetEntityLayer(const tabula_game_level *Level, tabula_entity_ref ID);

//
// What a tileset says of a tile. Flips make no difference to these.
//

// The game's TileData, with its defaults unless the tileset sets others. Null for the tile 0, and in a game
// without TileData. Read its strings and lists from the Tileset below, not from the level.
const void *TabulaGetTileData(const tabula_game_level *Level, tabula_tile Tile);

typedef struct {
    const char *Name;        // "" if it has none.
    tabula_image_part Image; // Its Path is "" if the tileset is missing or lacks the tile.
    tabula_b32 IsAnimated;
    const tabula_game_level *Tileset; // For TabulaGetString and TabulaGetListItems.
} tabula_tile_info;

tabula_tile_info TabulaGetTileInfo(const tabula_game_level *Level, tabula_tile Tile);
// The first tile of that name in the level's tilesets, or 0.
tabula_tile TabulaFindTile(const tabula_game_level *Level, const char *Name);
// The frame that shows after so many seconds, with the same flips. A tile without frames is its own.
tabula_tile TabulaAnimateTile(const tabula_game_level *Level, tabula_tile Tile, double Seconds);

#endif
