// Auto-tiling: the tiles that a rule layer derives from its source. docs/rules.md says how rules run.
//
// Nothing is worked out until it is asked for. The results are kept on the level in blocks of cells, up to a
// fixed amount of memory. They follow every edit of the level, of its tilesets and of their files.
#pragma once

#include "tiles/patterns.h"

#define MAX_AUTO_TILES (1 << 23)       // From one call.
#define MAX_AUTO_TILE_BLOCKS (1 << 16) // That one call looks into. A block is 32 x 32 cells.

typedef struct {
    tabula_tile Tile; // With its flips, and the level's number for its tileset.
    cell Cell;        // The layer's cell that it is nearest to.
    pixels Shift;     // From that cell, in pixels. It is half a cell at most.
    r32 Opacity;      // The rule's. The layer's is not in it.
    u32 Rule;         // Its ID in the tileset.
    cell Origin;      // The cell in which the rule fired.
} auto_tile;

typedef array_of(auto_tile) auto_tile_list;

// Replaces Out with the tiles whose Cell is in the range, from the back to the front. A cell may have
// several. To draw a view, ask for one cell more on each side, and for what large tiles need. False, with no
// tiles, past one of the limits above. Empty space counts only if some rule fires in it.
internal b32 ListAutoTiles(const level *Level, const layer *Layer, cell_range Cells, auto_tile_list *Out);

// Replaces Out with the cells that one rule's pattern fits, also flipped if the rule flips, whether or not it
// fires there. Nothing is kept, so give it a range of a view's size.
internal void ListPatternMatches(const level *Level, const layer *Layer, u32 Rule, cell_range Cells,
                                 cell_list *Out);

// The cells outside of which the layer has no tiles. If the level has no rectangle, rules that fire in empty
// space do so without end, and this gives the cells around its source. False if there are none.
internal b32 FindAutoTileBounds(const level *Level, const layer *Layer, cell_range *Cells);

// These two let a picture of the layer follow edits. If the version changes, any tile may have. Otherwise
// only those have that FindAutoTileChange gives for the rows of the level's change feed.
internal u64 VersionOfAutoTiles(const level *Level, const layer *Layer);
internal b32 FindAutoTileChange(const level *Level, const layer *Layer, touched_row Change,
                                cell_range *Cells);

// Call this after cells have changed without ApplyEdit. It covers all rule layers, and Cells are the
// changed layer's own.
internal void ForgetAutoTiles(const level *Level, cell_range Cells);

typedef struct {
    u32 Rule; // Its ID in the tileset, or 0 for a fault of the layer.
    const char *Message;
} rule_fault;

// The faults of the layer and of the rules of its set that are not switched off: a bad pattern, an unknown
// name, a missing tile. Returns their number. They are valid until the level or the tileset is next edited.
internal u32 ListRuleFaults(const level *Level, const layer *Layer, const rule_fault **Faults);
