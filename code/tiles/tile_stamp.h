// A stamp is a block of tiles to paint with. It names its tilesets by their files, so it suits any level.
#pragma once

#include "level/editing/transfer.h"
#include "tiles/tileset.h"

#define MAX_STAMP_CELLS (1 << 16)

// A zeroed stamp is empty.
typedef struct {
    cell Size;
    u32_array Tiles; // Row by row. A 0 is a gap, which leaves its cell as it is.
    buffer Paths;    // Those of the tilesets, each ended by 0. A tile's tileset counts these from 1.
} tile_stamp;

// Makes it a block of gaps. False, and it stays as it was, past MAX_STAMP_CELLS.
internal b32 ResetTileStamp(tile_stamp *Stamp, cell_range Cells, problem *Problem);
// Only the number and the flips of Tile count.
internal void PutInTileStamp(tile_stamp *Stamp, cell At, const tileset *Tileset, tabula_tile Tile);
// Replaces it with the tiles in those cells. False, with a reason, if there are none or too many.
internal b32 TakeTileStamp(tile_stamp *Stamp, const level *Level, const layer *Layer, cell_range Cells,
                           problem *Problem);
internal void TurnTileStamp(tile_stamp *Stamp, placement Turn); // Each tile turns too.
internal void CopyTileStamp(tile_stamp *To, const tile_stamp *From);
internal b32 TileStampsMatch(const tile_stamp *A, const tile_stamp *B);
internal void SyncTileStamp(snapshot *Snapshot, const char *Name, tile_stamp *Stamp);
internal void FreeTileStamp(tile_stamp *Stamp);

internal tabula_tile FirstTileOfStamp(const tile_stamp *Stamp); // 0 if it has none.
internal const tileset *TilesetInStamp(const tile_stamp *Stamp, const schema *Schema, tabula_tile Tile);

static inline tabula_tile WithTileset(tabula_tile Tile, u32 Tileset) {
    return TABULA_TILE(Tileset, TABULA_TILE_NUMBER(Tile)) | (Tile & TABULA_TILE_FLIPS);
}

// From 0 up to 1. It is the same for the same seed and cell, so a preview shows what painting will leave.
static inline r64 ChanceAtCell(u64 Seed, cell Cell) {
    return (r64)(MixBits(MixBits(Seed + 1) ^ KeyOfCell(Cell)) >> 11) / 9007199254740992.0;
}

static inline r64 UsableWeight(r32 Weight) {
    return Weight > 0 ? Minimum(Weight, 1000) : 0;
}

// One of several tiles to choose from.
typedef struct {
    tabula_tile Tile;
    r64 WeightSoFar; // With the weights of those before it.
} weighted_tile;

typedef array_of(weighted_tile) weighted_tiles;

internal void WeighTileStamp(const tile_stamp *Stamp, const schema *Schema, weighted_tiles *Out);
// Count is at least 1. If no tile has any weight, all are equally likely.
internal tabula_tile ChooseByWeight(const weighted_tile *Tiles, u32 Count, r64 Chance);
