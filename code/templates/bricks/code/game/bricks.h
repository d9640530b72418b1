// The game's data. A member added to one of these lists is in the inspector and in the files at once.
#pragma once

#include "tabula.h"

#include <math.h>

#define BRICK_HELP "A brick that breaks at one hit. Break all bricks to win."

// The numbers end up in files, so never reuse one. The texts are tooltips.
// clang-format off
#define GROUND_TYPES(E) \
    E(Ground, Court, 1, "The ball flies over it. The court reaches around all chunks.") \
    E(Ground, Steel, 2, "The ball bounces off it, and never breaks it.")

#define ENTITY_TYPES(E) \
    E(Entity, Paddle, 1, "The player slides it left and right. A level without one gets one.") \
    E(Entity, Ball, 2, "Breaks bricks. A life is lost when the last ball falls out of the court.") \
    E(Entity, Capsule, 3, "Falls, and gives its prize if the paddle catches it.") \
    E(Entity, Ruby, 11, BRICK_HELP) \
    E(Entity, Amber, 12, BRICK_HELP) \
    E(Entity, Citrine, 13, BRICK_HELP) \
    E(Entity, Jade, 14, "A brick that takes one more hit for each of its Shells.") \
    E(Entity, Opal, 15, BRICK_HELP) \
    E(Entity, Sapphire, 16, BRICK_HELP)

#define PRIZES(E) \
    E(Prize, Nothing, 0, "No prize.") \
    E(Prize, Wide, 1, "Makes the paddle one cell wider.") \
    E(Prize, Split, 2, "Adds two balls.") \
    E(Prize, Life, 3, "Adds a life.")

#define BRICKS "Ruby Amber Citrine Jade Opal Sapphire"

#define CHUNK_MEMBERS(M) \
    M(ground_type, Type, .Help = "The ground as it is now.") \
    M(ground_type, MainType, .Help = "The ground as designed.")

#define ENTITY_MEMBERS(M) \
    M(u32, ID, .Help = "The number that others refer to it by.") \
    M(entity_type, Type, .Help = "Which piece it is.") \
    M(v2, Pos, .Help = "Its centre, in cells.") \
    M(v2, Dim, .Default = "1 1", .Help = "Its size, in cells.") \
    M(v2, Heading, .AppliesTo = "Ball", .Help = "The way that it flies. If zero, it waits on the paddle.") \
    M(r32, Serve, .Default = "292", .Min = 195, .Max = 345, .AppliesTo = "Paddle", .Flags = Member_IsDegrees, \
      .Help = "The way that it serves. Moving left mirrors that.") \
    M(s16, Points, .Default = "32", .AppliesTo = BRICKS, .Help = "The score for breaking it.") \
    M(list_of(s32), Shells, .Default = "1 2 3", .AppliesTo = "Jade", \
      .Help = "Extra hits, and the score for each.") \
    M(prize, Holds, .AppliesTo = BRICKS " Capsule", .Help = "The prize in its capsule.") \
    M(u32, Hits, .AppliesTo = BRICKS, .Flags = Member_InPlay, .Help = "Shells broken so far.") \
    M(r32, Burst, .AppliesTo = BRICKS, .Flags = Member_InPlay, .Help = "Goes from 0 to 1 as it bursts.")

#define SETTINGS_MEMBERS(M) \
    M(s32, Lives, .Default = "3", .Min = 1, .Max = 9, .Help = "The game is lost when none is left.") \
    M(s32, Score, .Flags = Member_InPlay, .Help = "The points so far.") \
    M(u32, Paddle, .Flags = Member_InPlay, .Help = "The ID of the paddle in play.") \
    M(v2, CourtMin, .Flags = Member_InPlay, .Help = "The court's top left corner.") \
    M(v2, CourtMax, .Flags = Member_InPlay, .Help = "The court's bottom right corner.")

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

static inline v2 ServeHeading(const entity *Paddle) {
    r32 Radians = Paddle->Serve * 3.14159265F / 180;
    return (v2){cosf(Radians), sinf(Radians)};
}

play_outcome Tick(const play_context *Play);

void DrawGround(const game_context *Context, const chunk *Chunk, s32 X, s32 Y);
void DrawCourt(const game_context *Context, const entity *Entity, b32 IsSelected);
void DrawEntity(const game_context *Context, const entity *Entity);
