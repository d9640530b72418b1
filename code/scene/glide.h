// Smooth movement for a game of turns: entities are drawn on their way from where they were last seen.
#pragma once

#include "level/level.h"

#define GLIDE_SECONDS 0.12

// A zeroed one moves nothing.
typedef struct {
    key_map IndexByID; // Into Starts, plus one.
    array_of(v2) Starts;
    r64 StartedAt;
    r32 Left; // Of the way, from 1 to 0.
} glide;

// Call it just before the level changes, with the entities that were last drawn.
internal void BeginGlide(glide *Glide, const level *Level, const keyed_array *Drawn, r64 Now);
internal b32 UpdateGlide(glide *Glide, r64 Now); // True while it lasts.
internal v2 GlidingPos(const glide *Glide, u32 ID, v2 Pos);
internal void FreeGlide(glide *Glide);
