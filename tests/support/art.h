// Small images and tilesets for tests. Paths are relative to the test's folder.
#pragma once

#include "support/levels.h"

// A sheet of 4 by 4 tiles of 8 pixels.
#define TEST_TILE_SIZE 8
#define TEST_COLUMNS 4
#define TEST_TILE_COUNT 16

// A tile has one colour, but for the second pixel of its top row, which shows how it is flipped.
color ColorOfTestTile(u32 Number);
#define TEST_TILE_MARK ((color){255, 255, 255, 255})

// These return the full path. An image is a PNG, or a BMP if its name says so.
const char *PutImage(const char *Name, u32 Width, u32 Height, const color *Pixels);
const char *PutTestSheet(const char *Name);
// Writes "art/a.tileset" with its sheet "art/a.png". More is further tables, as text.
const char *PutTestTileset(const char *Name, const char *More);

// Writes "seams.omm" with its art: a floor of Side by Side cells, of one colour but for a lighter corner in
// each tile, in all eight flips. In the sheet, red lies all around that tile.
#define SEAM_FLOOR ((color){0, 90, 200, 255})
#define SEAM_CORNER ((color){0, 200, 255, 255})
const char *PutSeamLevel(u32 Side);
