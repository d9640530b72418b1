// Tile art. A level has layers of tiles, which come from tilesets. docs/tiles.md describes both.
#ifndef TABULA_TILES_H
#define TABULA_TILES_H

#include "tables.h"

// A tile of one of a level's tilesets, and how it is flipped. 0 is no tile. Its type string is "tabula_tile".
typedef uint32_t tabula_tile;

// Tilesets and their tiles both count from 1. A sheet's tiles go from left to right, and then down.
#define TABULA_MAX_TILESETS 512U
#define TABULA_MAX_TILE_NUMBER 0xFFFFFU
#define TABULA_TILE(Tileset, Number) ((tabula_tile)((Tileset)-1) << 20 | (tabula_tile)(Number))
#define TABULA_TILE_NUMBER(Tile) ((Tile)&TABULA_MAX_TILE_NUMBER)
#define TABULA_TILESET_OF(Tile) (((Tile) >> 20 & (TABULA_MAX_TILESETS - 1)) + 1)

// The diagonal flip swaps X and Y, and is made first. With TABULA_TILE_FLIP_X it is a quarter turn clockwise.
#define TABULA_TILE_FLIP_X 0x80000000U
#define TABULA_TILE_FLIP_Y 0x40000000U
#define TABULA_TILE_FLIP_DIAGONAL 0x20000000U
#define TABULA_TILE_FLIPS 0xE0000000U

// A kind of layer that holds one of the game's structs in each cell, as the chunks do.
typedef struct {
    const char *Name; // A C name that does not end in a digit: "collision".
    tabula_struct_definition Struct;
    const char *Type; // The enum or small integer that is painted, if it is not called Type.
    const char *Help;
} tabula_grid_definition;

#endif
