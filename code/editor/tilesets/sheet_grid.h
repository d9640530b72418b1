// How an image is cut into tiles, and a guess at that from its pixels.
#pragma once

#include "meta/art_rows.h"
#include "platform/graphics.h"

typedef struct {
    pixels TileSize;
    s32 Margin, Spacing;
} sheet_grid;

internal sheet_grid GridOfSheet(const tileset_sheet *Sheet);               // With each value in its range.
internal pixels CountTilesAcross(sheet_grid Grid, const art_image *Image); // The whole columns and rows.
internal b32 CheckGridFits(sheet_grid Grid, const art_image *Image,
                           problem *Problem); // No tile, or too many.
internal pixel_rect PartAtPlace(sheet_grid Grid, cell Place);
// The colour at a point of the screen, where that part of a loaded image is shown in Rect.
internal color ColorShownAt(const art_image *Image, pixel_rect Part, rect Rect, v2 At);

// A size in the file's name, such as "cave_16x16.png", is believed. Tiles of the Usual size are preferred.
internal sheet_grid GuessGrid(const art_image *Image, text FileName, s32 Usual);
internal color GuessColorKey(const art_image *Image); // Clear if it seems to need none.
