// The puzzle game's data. A member added to one of these lists is in the inspector and in the files at once.
#pragma once

#include "tabula.h"

// Each piece's help is its rule, which the editor shows as a tooltip. Keep it true to rules.c.
// clang-format off
#define COLORED_BLOCK_HELP(Color) "Is pushed like a Block. It covers a Goal that wants " Color " or Any."

#define CHUNK_TYPES(E) \
    E(Chunk, Null, 0, "A pit. No block slides onto it, and nobody walks on it unless told to.") \
    E(Chunk, Light, 1, "Ground that the Player and Philosophers both walk on, by default.") \
    E(Chunk, Dark, 2, "Ground that Philosophers keep off by default, so the Player is safe on it.")

// 7, 9 and 11 are reserved.
#define ENTITY_TYPES(E) \
    E(Entity, Null, 0, "Has no rule. Everything passes through it.") \
    E(Entity, Player, 4, \
      "Steps one cell a turn, and pushes one block at a time. A level needs exactly one.") \
    E(Entity, Philosopher, 3, \
      "Chases the Player whenever there is a way, and otherwise patrols its checkpoints. The level is " \
      "lost when the two share a cell.") \
    E(Entity, CheckPoint, 10, \
      "A stop on a Philosopher's patrol. Select the Philosopher, and add stops with the Route tool.") \
    E(Entity, Home, 8, \
      "Is for Philosophers: one that steps onto it stays, and is then in the way like a wall. To win, " \
      "every Home must hold one.") \
    E(Entity, Block, 1, \
      "The Player pushes it, one at a time, onto any ground but Null. It covers a Goal that wants Any, " \
      "presses a Plate, and is in a Philosopher's way.") \
    E(Entity, Goal, 12, "Wants a block on it, of any colour or of one. To win, every Goal must be covered.") \
    E(Entity, Plate, 13, \
      "Is pressed while the Player, a block or a Philosopher is on it. It opens the Doors that list it.") \
    E(Entity, Door, 14, \
      "Is open while all of its Plates are pressed. When shut, it blocks every cell that it covers.") \
    E(Entity, Guru, 2, "Is as solid as a wall. In play, the one nearest to the Player says its line.") \
    E(Entity, ChunkChanger, 5, "Changes the ground under it to the next type in its Cycle after each turn.") \
    E(Entity, Camera, 6, "Centres the view when play starts. If it has a size, that much is shown.") \
    E(Entity, BlueBlock, 15, COLORED_BLOCK_HELP("Blue")) \
    E(Entity, GreenBlock, 16, COLORED_BLOCK_HELP("Green")) \
    E(Entity, CyanBlock, 17, COLORED_BLOCK_HELP("Cyan")) \
    E(Entity, OrangeBlock, 18, COLORED_BLOCK_HELP("Orange")) \
    E(Entity, RedBlock, 19, COLORED_BLOCK_HELP("Red")) \
    E(Entity, YellowBlock, 20, COLORED_BLOCK_HELP("Yellow"))

#define GOAL_COLORS(E) \
    E(Goal, Any, 0, "Any block covers it.") \
    E(Goal, Blue, 1, "Only a BlueBlock covers it.") \
    E(Goal, Green, 2, "Only a GreenBlock covers it.") \
    E(Goal, Cyan, 3, "Only a CyanBlock covers it.") \
    E(Goal, Orange, 4, "Only an OrangeBlock covers it.") \
    E(Goal, Red, 5, "Only a RedBlock covers it.") \
    E(Goal, Yellow, 6, "Only a YellowBlock covers it.")

#define CHUNK_MEMBERS(M) \
    M(chunk_type, Type, .Help = "The ground as it is now. A cell with no chunk is a wall.") \
    M(chunk_type, MainType, \
      .Help = "The ground as designed, which a ChunkChanger leaves as it is. The rules do not read it.")

#define ENTITY_MEMBERS(M) \
    M(u32, ID, .Help = "What links and routes know it by. Philosophers move in the order of their IDs.") \
    M(entity_type, Type, .Help = "Which piece it is.") \
    M(string, Name, .Help = "A name to find it by in the editor's lists. The rules do not read it.") \
    M(v2, Pos, .Help = "Its centre, in cells. The rules count it as the nearest cell.") \
    M(v2, Dim, .Default = "1 1", \
      .Help = "Its size, in cells. It matters only for a Door and for the Camera.") \
    M(list_of(chunk_type), ChunkTypes, .Table = "CHUNKTYPES_CAN_WALK_ON", .AppliesTo = "Player Philosopher", \
      .Label = "Walks on", .Flags = Member_IsSet | Member_TrailsRow, \
      .Help = "The types of ground that it can step onto.") \
    M(list_of(entity_ref), CheckpointIds, .Table = "CHECKPOINTS", .AppliesTo = "Philosopher", \
      .Label = "Checkpoints", .Creates = "CheckPoint", .Flags = Member_IsLoop | Member_HasGuides, \
      .Help = "The stops that it visits in a loop while it cannot reach the Player. It skips those that " \
              "it has no way to.") \
    M(goal_color, Wants, .AppliesTo = "Goal", .Help = "The colour of block that covers it.") \
    M(list_of(entity_ref), Plates, .AppliesTo = "Door", .RefersTo = "Plate", \
      .Help = "It is open while all of these are pressed. With none, it stays shut.") \
    M(list_of(chunk_type), Cycle, .AppliesTo = "ChunkChanger", \
      .Help = "The types that its ground goes through, one a turn, over and over.") \
    M(string, Says, .AppliesTo = "Guru", \
      .Help = "The line that shows in play while this is the nearest Guru that has one.") \
    M(s16, SomeNumber, .Default = "32", .AppliesTo = "GreenBlock", \
      .Help = "A number that classic levels store. The rules do not read it.") \
    M(list_of(s32), SomeArray, .Default = "1 2 3", .AppliesTo = "GreenBlock", \
      .Help = "Numbers that classic levels store. The rules do not read them.") \
    M(v2, Moved, .AppliesTo = "Player Philosopher", .Flags = Member_InPlay, \
      .Help = "How far it is from where it started, in cells.") \
    M(u32, NextStop, .AppliesTo = "Philosopher", .Label = "Next stop", .Flags = Member_InPlay, \
      .Help = "The checkpoint that it heads for, counted from 0.") \
    M(u32, Phase, .AppliesTo = "ChunkChanger", .Flags = Member_InPlay, \
      .Help = "The place of the present ground in its Cycle, counted from 0.") \
    M(b32, IsActive, .AppliesTo = "Philosopher Door Plate Goal Home", .Label = "Active", \
      .Flags = Member_InPlay, \
      .Help = "A Philosopher is chasing, a Door is open, a Plate is pressed, a Goal is covered, or a Home " \
              "holds a Philosopher.")

#define SETTINGS_MEMBERS(M) \
    M(string, Title, .Help = "The level's name, which is also its title in a Sokoban file.") \
    M(color, WallColor, .Default = "#565c73", .Help = "The colour of the walls around the ground.") \
    M(string, Solution, \
      .Help = "Moves that win: u, d, l and r, and a dot to wait. The solver can store them, and the " \
              "editor warns when they no longer win.") \
    M(entity_ref, Speaker, .Flags = Member_InPlay, .Help = "The Guru whose line is shown.")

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
