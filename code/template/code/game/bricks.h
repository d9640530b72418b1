// The game's data. A member added to one of these lists is in the inspector and in the files at once.
#pragma once

#include "tabula.h"

// The numbers end up in files, so never reuse one.
// clang-format off
#define GROUND_TYPES(E) \
    E(Ground, Court, 1) \
    E(Ground, Steel, 2)

#define ENTITY_TYPES(E) \
    E(Entity, Paddle, 1) \
    E(Entity, Ball, 2) \
    E(Entity, Capsule, 3) \
    E(Entity, Ruby, 11) \
    E(Entity, Amber, 12) \
    E(Entity, Citrine, 13) \
    E(Entity, Jade, 14) \
    E(Entity, Opal, 15) \
    E(Entity, Sapphire, 16)

#define PRIZES(E) \
    E(Prize, Nothing, 0) \
    E(Prize, Wide, 1) \
    E(Prize, Split, 2) \
    E(Prize, Life, 3)

#define BRICKS "Ruby Amber Citrine Jade Opal Sapphire"

#define CHUNK_MEMBERS(M) \
    M(ground_type, Type) \
    M(ground_type, MainType)

#define ENTITY_MEMBERS(M) \
    M(u32, ID) \
    M(entity_type, Type) \
    M(v2, Pos) \
    M(v2, Dim, .Default = "1 1") \
    M(v2, Heading, .AppliesTo = "Ball") /* If zero, the ball waits on the paddle. */ \
    M(s16, Points, .Default = "32", .AppliesTo = BRICKS) \
    M(list_of(s32), Shells, .Default = "1 2 3", .AppliesTo = "Jade") /* Extra hits, and their points. */ \
    M(prize, Holds, .AppliesTo = BRICKS " Capsule") \
    M(u32, Hits, .AppliesTo = BRICKS, .Flags = Member_InPlay) \
    M(r32, Burst, .AppliesTo = BRICKS, .Flags = Member_InPlay) /* Goes from 0 to 1 as it bursts. */

#define SETTINGS_MEMBERS(M) \
    M(s32, Lives, .Default = "3", .Min = 1, .Max = 9) \
    M(s32, Score, .Flags = Member_InPlay) \
    M(u32, Paddle, .Flags = Member_InPlay) \
    M(v2, CourtMin, .Flags = Member_InPlay) \
    M(v2, CourtMax, .Flags = Member_InPlay)

#define STATE_MEMBERS(M) \
    M(r32, BallSpeed, .Default = "9") \
    M(b32, Autopilot)

DESCRIBED_ENUM(ground_type, GROUND_TYPES)
DESCRIBED_ENUM(entity_type, ENTITY_TYPES)
DESCRIBED_ENUM(prize, PRIZES)

DESCRIBED_STRUCT(chunk, CHUNK_MEMBERS)
DESCRIBED_STRUCT(entity, ENTITY_MEMBERS)
DESCRIBED_STRUCT(level_settings, SETTINGS_MEMBERS)
DESCRIBED_STRUCT(game_state, STATE_MEMBERS)
// clang-format on

static inline b32 IsBrick(const entity *Entity) {
    return Entity->Type >= Entity_Ruby && Entity->Type <= Entity_Sapphire;
}

static inline u32 ShellsLeft(const entity *Brick) {
    return Brick->Type == Entity_Jade && Brick->Hits < Brick->Shells.Count ? Brick->Shells.Count - Brick->Hits
                                                                           : 0;
}

play_outcome Tick(const play_context *Play);

void DrawGround(const game_context *Context, const chunk *Chunk, s32 X, s32 Y);
void DrawCourt(const game_context *Context, const entity *Entity, b32 IsSelected);
void DrawEntity(const game_context *Context, const entity *Entity);
