// A small game about digging, with TileData and a grid of its own. It has no entry points: each test gives it
// its own.
#pragma once

#include "tabula.h"

// clang-format off
#define MINE_KINDS(E) E(Mine, Miner, 1) E(Mine, Gem, 2)
#define MINE_ROCKS(E) E(Rock, Dirt, 1) E(Rock, Granite, 2)
#define MINE_FLUIDS(E) E(Fluid, Water, 1) E(Fluid, Lava, 2)
#define MINE_THING(M) M(u32, ID) M(mine_kind, Type) M(v2, Pos) M(u32, Score)
#define MINE_CHUNK(M) M(mine_rock, Type) M(u8, Cracks)
#define MINE_TILE(M) \
    M(bool, IsSolid) M(s32, Damage, .Default = "1", .Max = 99) M(string, Sound) M(list_of(s32), Loot)
#define MINE_POOL(M) M(mine_fluid, Type) M(u8, Depth, .Default = "3", .Max = 9) M(string, Note)

DESCRIBED_ENUM(mine_kind, MINE_KINDS)
DESCRIBED_ENUM(mine_rock, MINE_ROCKS)
DESCRIBED_ENUM(mine_fluid, MINE_FLUIDS)
DESCRIBED_STRUCT(mine_thing, MINE_THING)
DESCRIBED_STRUCT(mine_chunk, MINE_CHUNK)
DESCRIBED_STRUCT(mine_tile, MINE_TILE)
DESCRIBED_STRUCT(mine_pool, MINE_POOL)
// clang-format on

game DescribeMine(void); // Its TileData is a mine_tile, and its one grid, "pools", holds a mine_pool.
