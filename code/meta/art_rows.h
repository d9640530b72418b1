// The rows of the tables that every game has for tile art. A level uses the first three, and a tileset the
// rest: a tileset in memory is a `level` too, so it has the same edits, undo, text, diff and merge.
//
// Lengths here are in art pixels. The pixel (0, 0) is the top left corner of the board's cell (0, 0).
#pragma once

#include "base/base.h"

#include <stdbool.h>

typedef enum {
    Art_Frame,    // One art_frame.
    Art_Layers,   // layer_row
    Art_Tilesets, // tileset_link. A row's ID is the tileset's number in the level's tiles.

    Art_Sheet,       // One tileset_sheet.
    Art_Tiles,       // tile_row. A row's ID is the tile's number. Most tiles need no row.
    Art_Terrains,    // terrain_set
    Art_RuleGroups,  // rule_group
    Art_Rules,       // rule_row
    Art_ValueGroups, // value_group
    Art_TileData,    // The game's TileData, by the tile's number.
    Art_TableCount,
} art_table;

typedef struct {
    s32 X, Y;
} pixels;

typedef struct {
    s32 X, Y, W, H;
} pixel_rect;

// These let a member's C type also be its type string.
#define ref_to(table) u32
#define v2_of(type) pixels
#define v4_of(type) pixel_rect

//
// A level's tables.
//

#define TILE_ORDERS(E) E(Order, RightDown, 0) E(Order, RightUp, 1) E(Order, LeftDown, 2) E(Order, LeftUp, 3)
TABULA_DESCRIBED_ENUM(tile_order, TILE_ORDERS)

#define IMAGE_FILE_TYPES "png jpg jpeg gif bmp"
#define MAX_CELL_PIXELS 4096
#define MAX_ART_PIXELS 1000000000 // The furthest offset, and the largest level.

// clang-format off
#define ART_FRAME_MEMBERS(M) \
    M(u32, CellPixels, .Label = "Pixels per cell", .Default = "16", .Min = 1, .Max = MAX_CELL_PIXELS, \
      .Help = "How many pixels of art a cell of the board is wide.") \
    M(v2_of(s32), Corner, .Min = -MAX_ART_PIXELS, .Max = MAX_ART_PIXELS, \
      .Help = "The top left of the level's rectangle, in pixels.") \
    M(v2_of(s32), Size, .Label = "Size in pixels", .Max = MAX_ART_PIXELS, \
      .Help = "The level's rectangle, in pixels. 0 is without edges.") \
    M(color, Background, .Default = "#00000000") \
    M(v2, ParallaxOrigin, .Help = "With the view centred here, no layer is shifted.") \
    M(tile_order, TileOrder, .Help = "The order in which tiles that overlap are drawn.")
TABULA_DESCRIBED_STRUCT(art_frame, ART_FRAME_MEMBERS)

#define LAYER_KINDS(E) \
    E(Layer, Tiles, 0, "Tiles that are painted.") \
    E(Layer, Rules, 1, "Tiles that rules derive from the chunks or a grid.") \
    E(Layer, Image, 2, "One picture.") \
    E(Layer, Grid, 3, "A number, or one of the game's structs, in each cell.") \
    E(Layer, Group, 4, "A folder of layers.") \
    E(Layer, Entities, 5) \
    E(Layer, Chunks, 6)
TABULA_DESCRIBED_ENUM(layer_kind, LAYER_KINDS)

#define GRID_VALUE_MEMBERS(M) M(u16, Number) M(string, Name) M(color, Color)
TABULA_DESCRIBED_STRUCT(grid_value, GRID_VALUE_MEMBERS)

#define LAYER_MEMBERS(M) \
    M(u16, ID) \
    M(layer_kind, Kind) \
    M(string, Name) \
    M(r64, Order, .Help = "Within a group, higher layers are drawn later.") \
    M(ref_to(layers), Group) \
    M(bool, IsHidden) \
    M(bool, IsLocked) \
    M(bool, IsEditorOnly, .Label = "Editor only", .Help = "It is not drawn in the game.") \
    M(r32, Opacity, .Default = "1", .Max = 1) \
    M(color, Tint, .Default = "#ffffff") \
    M(v2, Offset, .Min = -MAX_ART_PIXELS, .Max = MAX_ART_PIXELS, .Help = "In pixels.") \
    M(v2, Parallax, .Default = "1 1", .Help = "How fast it follows the view. 0 stands still.") \
    M(bool, ScalesWithParallax, .Label = "Scales too", .Help = "A slow layer is also drawn smaller.") \
    M(v2_of(s32), CellSize, .Max = MAX_CELL_PIXELS, .AppliesTo = "Tiles Grid", \
      .Help = "In pixels. 0 is the board's.") \
    M(v2, TilePivot, .Default = "0 1", .Max = 1, .AppliesTo = "Tiles Rules", \
      .Help = "The point at which a tile of another size meets its cell. 0 1 is the bottom left.") \
    M(string, Image, .AppliesTo = "Image", .FileTypes = IMAGE_FILE_TYPES) \
    M(v4_of(s32), ImagePart, .Label = "Part", .AppliesTo = "Image", \
      .Help = "X, Y, width and height. 0 is the whole image.") \
    M(v2, ImageScale, .Label = "Scale", .Default = "1 1", .AppliesTo = "Image") \
    M(color, ColorKey, .Default = "#00000000", .AppliesTo = "Image", .Help = "This colour is transparent.") \
    M(bool, RepeatsX, .Label = "Repeat across", .AppliesTo = "Image") \
    M(bool, RepeatsY, .Label = "Repeat down", .AppliesTo = "Image") \
    M(string, Grid, .AppliesTo = "Grid", .Help = "One of the game's Grids. Without one, cells hold numbers.") \
    M(list_of(grid_value), Values, .AppliesTo = "Grid", .Help = "Names and colours for the numbers.") \
    M(ref_to(layers), Source, .AppliesTo = "Rules", .Help = "The layer that the rules read. None is the chunks.") \
    M(ref_to(tilesets), Tileset, .AppliesTo = "Rules", .Help = "The tileset that holds the rules.") \
    M(string, RuleSet, .AppliesTo = "Rules", .Help = "It runs the groups of rules that have this set.") \
    M(ref_to(tilesets), Skin, .AppliesTo = "Rules", .Help = "Another tileset to draw the same tiles from.") \
    M(v2, StampShift, .Min = -1, .Max = 1, .AppliesTo = "Rules", .Help = "Moves every stamp, in cells.") \
    M(s32, Seed, .AppliesTo = "Rules") \
    M(list_of(u32), GroupsOn, .AppliesTo = "Rules", .Help = "The optional groups of rules that run.") \
    M(string, BiomeSetting, .AppliesTo = "Rules", .Help = "The level's setting that groups test for biomes.") \
    M(ref_to(layers), YieldsTo, .AppliesTo = "Rules", .Help = "No rule fires where that layer has a tile.")
TABULA_DESCRIBED_STRUCT(layer_row, LAYER_MEMBERS)

#define TILESET_LINK_MEMBERS(M) M(string, File)
TABULA_DESCRIBED_STRUCT(tileset_link, TILESET_LINK_MEMBERS)

//
// A tileset's tables. Its tabula_tiles are its own, whatever tileset they name.
//

#define TILESET_SHEET_MEMBERS(M) \
    M(string, Image, .FileTypes = IMAGE_FILE_TYPES, \
      .Help = "The sheet. A collection has none, as each tile has its own.") \
    M(v2_of(s32), TileSize, .Max = MAX_CELL_PIXELS) \
    M(u32, Margin, .Max = MAX_CELL_PIXELS, .Help = "Pixels around the sheet.") \
    M(u32, Spacing, .Max = MAX_CELL_PIXELS, .Help = "Pixels between tiles.") \
    M(u32, Columns, .Max = TABULA_MAX_TILE_NUMBER, .Help = "Tiles keep their numbers if the image grows.") \
    M(u32, Count, .Max = TABULA_MAX_TILE_NUMBER) \
    M(color, ColorKey, .Default = "#00000000", .Help = "This colour is transparent.") \
    M(v2_of(s32), Offset, .Min = -MAX_CELL_PIXELS, .Max = MAX_CELL_PIXELS, .Help = "Shifts every tile.") \
    M(bool, CanFlipX, .Help = "The terrain brush may flip tiles.") \
    M(bool, CanFlipY) \
    M(bool, CanTurn) \
    M(list_of(v2_of(s32)), Opaque, .Help = "The first and last of each run of tiles that hide all below.")
TABULA_DESCRIBED_STRUCT(tileset_sheet, TILESET_SHEET_MEMBERS)

#define TILE_FRAME_MEMBERS(M) M(u32, Tile) M(u32, Milliseconds, .Default = "100")
TABULA_DESCRIBED_STRUCT(tile_frame, TILE_FRAME_MEMBERS)

// Marks has the terrain, from 1, at the top, the top right, and so on clockwise. 0 is none.
#define TILE_TERRAIN_MEMBERS(M) M(ref_to(terrains), Set) M(list_of(u8), Marks)
TABULA_DESCRIBED_STRUCT(tile_terrain, TILE_TERRAIN_MEMBERS)

#define TILE_MEMBERS(M) \
    M(string, Name) \
    M(string, Image, .FileTypes = IMAGE_FILE_TYPES, .Help = "The tile's own picture.") \
    M(v4_of(s32), Part, .Help = "X, Y, width and height in that picture. 0 is all of it.") \
    M(r32, Weight, .Default = "1", .Max = 1000, .Help = "How often a random choice takes it.") \
    M(list_of(tile_frame), Frames) \
    M(list_of(tile_terrain), Terrains)
TABULA_DESCRIBED_STRUCT(tile_row, TILE_MEMBERS)

#define TERRAIN_KINDS(E) E(Terrain, Corners, 0) E(Terrain, Edges, 1) E(Terrain, Mixed, 2)
TABULA_DESCRIBED_ENUM(terrain_kind, TERRAIN_KINDS)

#define TERRAIN_MEMBERS(M) M(string, Name) M(color, Color) M(r32, Weight, .Default = "1", .Max = 1000)
TABULA_DESCRIBED_STRUCT(terrain, TERRAIN_MEMBERS)

#define TERRAIN_SET_MEMBERS(M) M(string, Name) M(terrain_kind, Kind) M(list_of(terrain), Terrains)
TABULA_DESCRIBED_STRUCT(terrain_set, TERRAIN_SET_MEMBERS)

#define RULE_GROUP_MEMBERS(M) \
    M(string, Name) \
    M(string, RuleSet, .Help = "Layers with this rule set run it.") \
    M(r64, Order) \
    M(bool, IsOff) \
    M(bool, IsOptional, .Help = "It runs only in layers that switch it on.") \
    M(string, Biomes, .Help = "It runs only if the level's biome is one of these.") \
    M(bool, NeedsAllBiomes, .Label = "Needs all", .Help = "The level must have all of those biomes.")
TABULA_DESCRIBED_STRUCT(rule_group, RULE_GROUP_MEMBERS)

#define CHECKER_MODES(E) E(Checker, None, 0) E(Checker, Horizontal, 1) E(Checker, Vertical, 2)
TABULA_DESCRIBED_ENUM(checker_mode, CHECKER_MODES)

// One tile, or a stamp of them, row by row. A stamp may have gaps.
#define RULE_CHOICE_MEMBERS(M) M(u32, Width, .Default = "1") M(list_of(tabula_tile), Tiles)
TABULA_DESCRIBED_STRUCT(rule_choice, RULE_CHOICE_MEMBERS)

// tiles/patterns.h describes a Pattern and an Outside.
#define RULE_MEMBERS(M) \
    M(ref_to(rule_groups), Group) \
    M(r64, Order) \
    M(bool, IsOff) \
    M(string, Pattern) \
    M(string, Outside, .Help = "What a cell outside the level counts as. Without it, the rule fails there.") \
    M(list_of(rule_choice), Choices) \
    M(v2, Pivot, .Max = 1, .Help = "The point of a stamp that lies on the cell.") \
    M(r32, Chance, .Default = "1", .Max = 1) \
    M(bool, Stops, .Default = "1", .Help = "No later rule fires in a cell where this one has.") \
    M(bool, FlipsX) \
    M(bool, FlipsY) \
    M(v2_of(s32), Modulo, .Default = "1 1", .Min = 1, .Max = 4096, .Help = "It fires in every so many cells.") \
    M(v2_of(s32), Phase, .Help = "The cell from which the modulo counts.") \
    M(checker_mode, Checker) \
    M(v2_of(s32), Offset, .Min = -MAX_CELL_PIXELS, .Max = MAX_CELL_PIXELS, .Help = "In pixels.") \
    M(v2_of(s32), JitterMin, .Min = -MAX_CELL_PIXELS, .Max = MAX_CELL_PIXELS) \
    M(v2_of(s32), JitterMax, .Min = -MAX_CELL_PIXELS, .Max = MAX_CELL_PIXELS) \
    M(r32, Opacity, .Default = "1", .Max = 1) \
    M(r32, NoiseScale, .Max = 1, .Help = "It fires only in patches, which are larger for a small scale.") \
    M(u32, NoiseOctaves, .Default = "2", .Min = 1, .Max = 8) \
    M(s32, NoiseSeed)
TABULA_DESCRIBED_STRUCT(rule_row, RULE_MEMBERS)

#define VALUE_GROUP_MEMBERS(M) \
    M(string, Name) \
    M(string, Values, .Help = "The names or numbers that a pattern means by this group.")
TABULA_DESCRIBED_STRUCT(value_group, VALUE_GROUP_MEMBERS)
// clang-format on
