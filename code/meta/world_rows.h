// The rows of the tables that every game has for worlds and for play. They follow those for art.
//
// A world in memory is a `level` that uses the first two, so it has the same edits, undo, text, diff and
// merge. Only a level that is being played uses the last two, so the timeline rewinds them with the rest.
#pragma once

#include "meta/art_rows.h"

typedef enum {
    World_Header,    // One world_header.
    World_Levels,    // world_level. A row's ID is the level's identity.
    World_PlayState, // One play_state.
    World_Progress,  // One of the game's Progress.
    World_TableCount,
} world_table;

#define WORLD_VERSION 1
#define MAX_WORLD_LEVELS 65536
#define MAX_MAP_CELLS 16000000
#define WORLD_ORDER_STEP 10 // Between the Orders of new levels, which leaves room to put others by hand.

// The ID that a level starts with. Name is its file's, without the extension. Stored links depend on this.
static inline tabula_level_ref FirstIDOfName(text Name) {
    u32 ID = Crc32(Name) & INT32_MAX;
    return ID ? ID : 1;
}

// clang-format off
#define WORLD_HEADER_MEMBERS(M) \
    M(u32, Version) \
    M(tabula_level_ref, Start, .Help = "The level that the game starts with. None is the first in the order.") \
    M(v2, Grid, .Max = MAX_MAP_CELLS, .Help = "What places on the map snap to, in cells. 0 is one cell.")
TABULA_DESCRIBED_STRUCT(world_header, WORLD_HEADER_MEMBERS)

#define WORLD_LEVEL_MEMBERS(M) \
    M(string, File) \
    M(r64, Order, .Min = -1e9, .Max = 1e9) \
    M(string, Title) \
    M(bool, IsSide, .Label = "Side level", .Help = "The order of play skips it, so only links lead here.") \
    M(bool, IsOpenedByCode, .Label = "Opened by code", \
      .Help = "The game's code goes here by itself, so the level counts as reachable.") \
    M(bool, IsPlaced) \
    M(v2, Origin, .Min = -MAX_MAP_CELLS, .Max = MAX_MAP_CELLS, .Help = "Where its cell (0, 0) is on the map.") \
    M(v2, Corner, .Min = -MAX_MAP_CELLS, .Max = MAX_MAP_CELLS, .Help = "Its own top left cell.") \
    M(v2, Size, .Max = 2 * MAX_MAP_CELLS + 1, .Help = "In cells.") \
    M(s32, Depth, .Help = "Levels are neighbours only at one depth, such as a floor of a house.")
TABULA_DESCRIBED_STRUCT(world_level, WORLD_LEVEL_MEMBERS)

// play/entrance.h explains the members up to Checkpoint. Those that start with Music go from level to level.
#define PLAY_STATE_MEMBERS(M) \
    M(u32, CameFrom) \
    M(u32, ArrivedAt) \
    M(bool, IsStillThere) \
    M(bool, HasArrivalPlace) \
    M(v2, ArrivalPlace) \
    M(string, Checkpoint) \
    M(bool, HasCamera) \
    M(v2, CameraCenter) \
    M(v2, CameraSize) \
    M(string, Music) \
    M(r32, MusicVolume) \
    M(r32, MusicFade) \
    M(bool, MusicPlaysOnce)
TABULA_DESCRIBED_STRUCT(play_state, PLAY_STATE_MEMBERS)
// clang-format on

// An Origin that was typed into the file is enough.
static inline b32 IsRowPlaced(const world_level *Row) {
    return Row->IsPlaced || Row->Origin.X != 0 || Row->Origin.Y != 0;
}
