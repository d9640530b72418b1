// The puzzle game's data. A member added to one of these lists is in the inspector and in the files at once.
#pragma once

#include "tabula.h"

#define CHUNK_TYPES(E) \
    E(Chunk, Null, 0) \
    E(Chunk, Light, 1) \
    E(Chunk, Dark, 2)

// 7, 9 and 11 are reserved.
#define ENTITY_TYPES(E) \
    E(Entity, Null, 0) \
    E(Entity, Player, 4) \
    E(Entity, Philosopher, 3) \
    E(Entity, CheckPoint, 10) \
    E(Entity, Home, 8) \
    E(Entity, Block, 1) \
    E(Entity, Goal, 12) \
    E(Entity, Plate, 13) \
    E(Entity, Door, 14) \
    E(Entity, Guru, 2) \
    E(Entity, ChunkChanger, 5) \
    E(Entity, Camera, 6) \
    E(Entity, BlueBlock, 15) \
    E(Entity, GreenBlock, 16) \
    E(Entity, CyanBlock, 17) \
    E(Entity, OrangeBlock, 18) \
    E(Entity, RedBlock, 19) \
    E(Entity, YellowBlock, 20)

#define GOAL_COLORS(E) \
    E(Goal, Any, 0) \
    E(Goal, Blue, 1) \
    E(Goal, Green, 2) \
    E(Goal, Cyan, 3) \
    E(Goal, Orange, 4) \
    E(Goal, Red, 5) \
    E(Goal, Yellow, 6)

// clang-format off
#define CHUNK_MEMBERS(M) \
    M(chunk_type, Type) \
    M(chunk_type, MainType)

#define ENTITY_MEMBERS(M) \
    M(u32, ID) \
    M(entity_type, Type) \
    M(string, Name) \
    M(v2, Pos) \
    M(v2, Dim, .Default = "1 1") \
    M(list_of(chunk_type), ChunkTypes, .Table = "CHUNKTYPES_CAN_WALK_ON", .AppliesTo = "Player Philosopher", \
      .Label = "Walks on", .Flags = Member_IsSet | Member_TrailsRow) \
    M(list_of(entity_ref), CheckpointIds, .Table = "CHECKPOINTS", .AppliesTo = "Philosopher", \
      .Label = "Checkpoints", .Creates = "CheckPoint") \
    M(goal_color, Wants, .AppliesTo = "Goal") \
    M(list_of(entity_ref), Plates, .AppliesTo = "Door", .RefersTo = "Plate") \
    M(list_of(chunk_type), Cycle, .AppliesTo = "ChunkChanger") \
    M(string, Says, .AppliesTo = "Guru") \
    M(s16, SomeNumber, .Default = "32", .AppliesTo = "GreenBlock") \
    M(list_of(s32), SomeArray, .Default = "1 2 3", .AppliesTo = "GreenBlock") \
    M(v2, Moved, .AppliesTo = "Player Philosopher", .Flags = Member_InPlay) \
    M(u32, NextStop, .AppliesTo = "Philosopher", .Label = "Next stop", .Flags = Member_InPlay) \
    M(u32, Phase, .AppliesTo = "ChunkChanger", .Flags = Member_InPlay) \
    M(b32, IsActive, .AppliesTo = "Philosopher Door Plate Goal Home", .Label = "Active", \
      .Flags = Member_InPlay)

#define SETTINGS_MEMBERS(M) \
    M(string, Title) \
    M(color, WallColor, .Default = "#565c73") \
    M(string, Solution) \
    M(entity_ref, Speaker, .Flags = Member_InPlay)

#define STATE_MEMBERS(M) \
    M(b32, RenderMainChunkType) \
    M(b32, RenderRoutes, .Default = "1")

DESCRIBED_ENUM(chunk_type, CHUNK_TYPES)
DESCRIBED_ENUM(entity_type, ENTITY_TYPES)
DESCRIBED_ENUM(goal_color, GOAL_COLORS)

DESCRIBED_STRUCT(chunk, CHUNK_MEMBERS)
DESCRIBED_STRUCT(entity, ENTITY_MEMBERS)
DESCRIBED_STRUCT(level_settings, SETTINGS_MEMBERS)
DESCRIBED_STRUCT(game_state, STATE_MEMBERS)
// clang-format on

static inline b32 IsBlock(entity_type Type) {
    return Type == Entity_Block || (Type >= Entity_BlueBlock && Type <= Entity_YellowBlock);
}

static inline goal_color ColorOfBlock(entity_type Type) {
    return Type == Entity_Block ? Goal_Any : (goal_color)(Goal_Blue + (Type - Entity_BlueBlock));
}
