// The terrain brush, which chooses tiles whose corners and edges match their neighbours'.
//
// A tile of a terrain set has eight marks: the terrain at its top, its top right, and so on clockwise. 0 is
// no terrain, and an empty cell has that all round. A mark lies on a point that neighbouring cells share.
// Painting gives some points a terrain. Each cell at such a point takes the tile that changes its other marks
// least, and the neighbours at any mark that does change then follow.
#pragma once

#include "tiles/tile_stamp.h"

#define MARKS_OF_A_TILE 8
#define MAX_TERRAINS 255
#define NO_TRANSITION 255

typedef struct {
    u8 At[MARKS_OF_A_TILE];
} terrain_marks;

// The tiles that have the same marks.
typedef struct {
    terrain_marks Marks;
    u32 First, Count; // In the index's Tiles.
    r64 Weight;       // Of its tiles and its terrains. With 0 it is never chosen.
} terrain_pattern;

// What the brush knows of one terrain set. A zeroed one is ready for IndexTerrainSet.
typedef struct {
    terrain_kind Kind;
    u32 Count;                          // Of terrains, with "none".
    array_of(terrain_pattern) Patterns; // The first is an empty cell.
    key_map PatternByMarks;             // To an index plus one.
    weighted_tiles Tiles;               // Their tileset is 1.
    key_map PatternByTile;              // From a tile's number, to the index of its marks without flips.
    array_of(u8) Steps;                 // For each pair of terrains, how many transitions lie between.
    u64 Source;                         // A hash of what it was made from.
} terrain_index;

// Costs nothing if the set has not changed since the last call. False if the tileset has no such set.
internal b32 IndexTerrainSet(terrain_index *Index, const tileset *Tileset, u32 Set);
internal void FreeTerrainIndex(terrain_index *Index);

// Only the number and the flips of a tile count here. One that is not in the set has no terrain.
internal terrain_marks MarksOfTile(const terrain_index *Index, tabula_tile Tile);
internal tabula_tile SampleOfTerrain(const terrain_index *Index,
                                     u32 Terrain); // The tile with most of it, or 0.
// Replaces Out with the tiles, under the tileset's number in a level, that have these marks.
internal void ListTilesWithMarks(const terrain_index *Index, terrain_marks Marks, u32 Tileset, key_set *Out);

static inline u64 KeyOfMarks(terrain_marks Marks) {
    return LoadBits(Marks.At, MARKS_OF_A_TILE);
}

static inline b32 UsesMark(terrain_kind Kind, u32 Mark) {
    return Kind == Terrain_Corners ? Mark % 2 == 1 : Kind != Terrain_Edges || Mark % 2 == 0;
}

static inline u32 StepsBetween(const terrain_index *Index, u32 From, u32 To) {
    return Index->Steps.Items[From * Index->Count + To];
}

// terrain_plan.c: works out what painting would leave, and changes nothing.

// What an area stands for.
typedef enum {
    Spread_Corners, // The top left corners of its cells, and the edges between those.
    Spread_Edges,   // The edges between its cells, and the corners between those.
    Spread_Cells,   // All the marks of its cells.
} terrain_spread;

typedef struct {
    const terrain_index *Index;
    const level *Level;
    const layer *Layer;
    u32 Tileset; // Its number in the level, or 0 if it has none yet.
    u32 Terrain; // From 1, or 0 to erase.
    terrain_spread Spread;
    const key_set *Area;
    u32 LoneEdge; // The mark that Spread_Edges paints in an area of one cell.
    u64 Seed;
} terrain_job;

// A zeroed plan is ready for use, and may be used again.
typedef struct {
    key_set Cells;         // Those that get a tile or lose one.
    key_map PatternByCell; // To an index plus one. Most cells of a large area are not in it.
    u32 InnerPattern;      // That of the rest.

    key_map Points; // Those that have changed.
    keyed_array Queue;
} terrain_plan;

internal void PlanTerrain(terrain_plan *Plan, const terrain_job *Job);
// The tile for one of the plan's Cells, as of tileset 1. It is 0 for a cell that is emptied.
internal tabula_tile TileOfTerrainPlan(const terrain_plan *Plan, const terrain_job *Job, cell Cell);
internal void FreeTerrainPlan(terrain_plan *Plan);
