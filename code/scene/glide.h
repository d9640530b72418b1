// Smooth movement for a turn-based game: each entity is drawn sliding from where it was before the turn.
#pragma once

#include "level/level.h"

#define GLIDE_SECONDS 0.12

// A zeroed glide moves nothing.
typedef struct {
    key_map IndexByID; // From an entity's ID to its index in Starts, plus one.
    array_of(v2) Starts;
    r64 StartedAt;
    r32 Left; // The fraction of the distance still to go.
} glide;

// Call it just before the level changes, with the entities that were last drawn.
internal void BeginGlide(glide *Glide, const level *Level, const keyed_array *Drawn, r64 Now);
internal b32 UpdateGlide(glide *Glide, r64 Now); // True while entities are still moving.
internal v2 GlidingPos(const glide *Glide, u32 ID, v2 Pos);
