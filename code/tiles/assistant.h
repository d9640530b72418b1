// The assistant: makes a group of rules from tiles that lie on a sheet in one of the usual layouts.
#pragma once

#include "tiles/patterns.h"

// A tile's shape says on which of its sides and corners the ground goes on.
enum {
    Joins_Top = 1,
    Joins_TopRight = 2,
    Joins_Right = 4,
    Joins_BottomRight = 8,
    Joins_Bottom = 16,
    Joins_BottomLeft = 32,
    Joins_Left = 64,
    Joins_TopLeft = 128,
};

#define NO_SHAPE (-1) // A place in a layout that holds no tile.

typedef enum {
    Matching_OpenSides, // Only the sides on which the ground ends count, so a few tiles serve for any shape.
    Matching_Sides,
    Matching_Blob, // The sides, and each corner between two sides that go on.
    // A tile lies where four cells meet, and its corners are those cells. Its middle is not ground of itself.
    Matching_Corners,
} shape_matching;

typedef struct {
    const char *Name, *Help;
    shape_matching Matching;
    u32 Width, Height;
    s16 Shapes[7 * 7]; // Row by row.
} tile_layout;

internal const tile_layout *ListSheetLayouts(u32 *Count);

typedef struct {
    const tile_layout *Layout;
    u32 FirstTile; // The number of the tile at the layout's top left.
    text Value;    // The word that patterns have for the ground: "Wall", "@Solid" or "*".
    text Name, RuleSet;
    // The tile in each place, or null. A sheet that was widened needs it, as its numbers are not in rows.
    const u32 *Tiles;
} assistant_request;

// The writer's level is a tileset. Adds the group after all others, and returns its ID, or 0.
internal u32 AddRulesForLayout(level_writer *Writer, const assistant_request *Request);
