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

// clang-format off
#define WORLD_HEADER_MEMBERS(M) M(u32, Version)
TABULA_DESCRIBED_STRUCT(world_header, WORLD_HEADER_MEMBERS)

#define WORLD_LEVEL_MEMBERS(M) M(string, File) M(r64, Order) M(string, Title)
TABULA_DESCRIBED_STRUCT(world_level, WORLD_LEVEL_MEMBERS)

#define PLAY_STATE_MEMBERS(M) \
    M(bool, HasCamera) \
    M(v2, CameraCenter) \
    M(v2, CameraSize) \
    M(string, Music) \
    M(r32, MusicVolume) \
    M(r32, MusicFade) \
    M(bool, MusicPlaysOnce)
TABULA_DESCRIBED_STRUCT(play_state, PLAY_STATE_MEMBERS)
// clang-format on
