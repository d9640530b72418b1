// Works out the texels of one tile of the overview. A texel stands for a square of cells, and has their mean
// colour, which comes from the game's own drawing.
#pragma once

#include "level/transfer.h"
#include "scene/scene.h"

#define PROGRESS_DRAWING "Drawing the level"
#define TINT_WEIGHT 0.55F
#define LARGEST_TILED_ENTITY 8 // Cells a side. Larger ones are drawn as usual, over the tiles.

typedef struct {
    cell Index;       // Counting tiles from the one that starts at cell (0, 0).
    u32 Shift;        // A texel is 1 << Shift cells a side.
    color *Texels;    // Row by row.
    cell_range Stale; // The texels to work out again, if IsStale.
    b32 IsStale;
    b32 IsBeingMade;
    b32 IsKept;  // From before a reload. It is stale, but may be shown until its turn comes.
    u64 ShownAt; // A count of frames. 0 marks a free tile.
    u32 Image;
} overview_tile;

typedef struct {
    u32 Red, Green, Blue, Count;
} texel_sum;

typedef struct {
    u64 Hash;
    color Color;
} chunk_color;

// What an entity puts on the tiles.
typedef struct {
    cell_range Cells;
    color Color;
} entity_stamp;

// Set the first four before each use.
typedef struct {
    scene *Scene;
    const level *Level;
    const row_set *Tinted; // Or null.
    color Tint;

    key_map LargeEntities;        // Those that it has come across.
    chunk_color ChunkColors[256]; // Chunks that hold the same are taken to look the same.
    texel_sum *Sums;
    array_of(entity_stamp) Stamps;
    keyed_array StampOrder; // To an index into those, from the bottom up.
    u64_array RowMask;
} tile_maker;

internal cell_range CellsOfTexels(const overview_tile *Tile, cell_range Texels);
internal cell_range TexelsOfCells(const overview_tile *Tile,
                                  cell_range Cells); // Min > Max if there are none.

// A tile's stale texels are made by the first, and then by the last for each of the stamps.
internal void RefreshGround(tile_maker *Maker, overview_tile *Tile);
// For much of a level, walking all entities in the order of their rows is several times as fast as a search.
internal void CollectStamps(tile_maker *Maker, cell_range Cells, b32 WalksAll);
internal void StampTile(overview_tile *Tile, const entity_stamp *Stamp);

internal void ForgetLooks(tile_maker *Maker);
internal void FreeTileMaker(tile_maker *Maker);

// Rounds down, for negative numbers too.
static inline s32 ShiftDown(s32 Number, u32 Shift) {
    return Number < 0 ? ~(~Number >> Shift) : Number >> Shift;
}
