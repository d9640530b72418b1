// What the painting tools put on a tile layer: a stamp, tiles from it at random, or a terrain.
#pragma once

#include "editor/tiles/tile_links.h"
#include "editor/tools/painting.h"
#include "tiles/terrain.h"

#define RECENT_STAMPS 5

typedef struct {
    u32 Set;    // The ID of the terrain set, or 0 while the stamp is painted.
    u32 Number; // From 1.
    terrain_spread Spread;
} terrain_choice;

// A zeroed brush has nothing to paint.
struct tile_brush {
    tile_stamp Stamp;
    tile_stamp Recent[RECENT_STAMPS]; // Those that were last painted with, newest first.
    b32 IsRandom;
    terrain_choice Terrain;
    buffer TerrainPath; // Of the terrain's tileset.
    buffer OtherPath;   // Of the tileset that the Tiles panel shows, if the level has no link to that.
    u32 LastLayer;      // The tile layer that was last active.
    u32 StampCount;     // Rises with each stamp that does not come from the mouse on the sheet.

    // Scratch memory.
    terrain_index Index;
    terrain_plan Plan;
    weighted_tiles Weights;
    u32_array Numbers; // For each of the brush's tilesets, its number in the level or 0.
    key_map Preview;
    key_set Alike;
};

internal void SyncTileBrush(snapshot *Snapshot, tile_brush *Brush);
internal void FreeTileBrush(tile_brush *Brush);

internal const tileset *ShownTileset(const toolbox *Tools); // The one in the Tiles panel, or null.
internal void ShowTileset(toolbox *Tools, const tileset *Tileset);

// Call it after setting the stamp. It chooses a tile layer, which it may add, and a tool that paints.
internal void UseTileStamp(toolbox *Tools);
internal void AdoptTileStamp(toolbox *Tools); // Likewise, and the Tiles panel goes to the stamp's tiles.
internal void RememberTileStamp(tile_brush *Brush);
internal const char *DescribeTile(gui *Gui, const tileset *Tileset, tabula_tile Tile); // "12h Water".
internal const char *DescribeTileStamp(toolbox *Tools);

internal void UseTerrain(toolbox *Tools, const tileset *Tileset, u32 Set, u32 Number);
// The tileset of the chosen terrain, with the brush's Index up to date. Null if none is chosen, or it is
// gone.
internal const tileset *FindTerrainTileset(const toolbox *Tools);
internal text NameOfTerrain(gui *Gui, const tileset *Tileset, u32 Set, u32 Number);

// tile_commands.c
internal b32 HasTileArt(const level *Level); // It has a tileset or a tile layer.
internal void DeclareTileCommands(commands *Commands, toolbox *Tools);

// pictures.c: an entity may have a tile as its picture.
// The stamp's first tile as a level names it, after linking its tileset. 0 with a reason if that fails. In a
// tileset's own rows, it must be of that tileset.
internal tabula_tile LinkChosenTile(toolbox *Tools, const document *Document, level_writer *Writer);
internal void SetSelectedPictures(toolbox *Tools, b32 Clears);

// tile_swatches.c: a small picture of a tile, for any panel. The editor's frame paints it.
internal void AddTileSwatch(gui *Gui, ui_settings Settings, const tileset *Tileset, tabula_tile Tile);
internal b32 PaintTileSwatch(board *Board, const ui_element *Canvas); // False if it is another canvas.
internal void PaintTileStamp(board *Board, const tile_stamp *Stamp, rect Area);
