// The game's data. A member added to one of these lists is in the inspector and in the files at once.
//
// Lengths are in pixels of art, and Y grows down. Times are in ticks, of which a second has 60.
#pragma once

#define TABULA_PROGRESS struct progress
#include "tabula.h"

#include <math.h>

#define CELL 16
#define SCREEN_WIDTH 320
#define SCREEN_HEIGHT 180
#define TICKS_PER_SECOND 60
#define FADE_TICKS 20
#define PUFF_TICKS 16
#define MAX_VOLUME 10

// The numbers end up in files, so never reuse one. The texts are tooltips.
// clang-format off
#define GROUND_TYPES(E) \
    E(Ground, Rock, 1, "Solid from all sides.") \
    E(Ground, Plank, 2, "The fox jumps through it from below, and lands on it.") \
    E(Ground, Spikes, 3, "They send the fox back to the last lantern.") \
    E(Ground, Pool, 4, "Water or lava. It sends the fox back to the last lantern.")

#define ENTITY_TYPES(E) \
    E(Entity, Fox, 1, "The player. A playtest starts here, and a door brings it to where it leads.") \
    E(Entity, Coin, 2, "To collect.") \
    E(Entity, Beetle, 3, "Patrols its route. It hurts, unless the fox lands on it.") \
    E(Entity, Bat, 4, "A beetle with wings.") \
    E(Entity, Lift, 5, "A platform that follows its route.") \
    E(Entity, Stop, 6, "A point on a route.") \
    E(Entity, Mushroom, 7, "Throws the fox seven cells high.") \
    E(Entity, Lantern, 8, "Once it is lit, the fox comes back here after a mishap.") \
    E(Entity, Trigger, 9, "An area that shows a text or opens gates when the fox enters it.") \
    E(Entity, Gate, 10, "Solid until a trigger opens it.") \
    E(Entity, Door, 11, "Leads to another level, and saves the game.") \
    E(Entity, Beacon, 12, "Lighting it ends the game.") \
    E(Entity, Puff, 13, "A moment of dust, which the rules make.") \
    E(Entity, Sparkle, 14, "A moment of glitter, which the rules make.")

#define MENUS(E) \
    E(Menu, None, 0, "The level is played.") \
    E(Menu, Title, 1, "The level is the backdrop of the title menu.") \
    E(Menu, Pause, 2) \
    E(Menu, Ending, 3)

#define CHUNK_MEMBERS(M) M(ground_type, Type)

#define MOVERS "Beetle Bat Lift"

// The rules set the members that are Member_InPlay. No level file has them.
#define ENTITY_MEMBERS(M) \
    M(u32, ID, .Help = "The number that others refer to it by.") \
    M(entity_type, Type) \
    M(v2, Pos, .Help = "The middle of its bottom edge.") \
    M(v2, Dim, .Default = "16 16", .Help = "The size of the box that touches things.") \
    M(list_of(entity_ref), Route, .AppliesTo = MOVERS, .RefersTo = "Stop", .Creates = "Stop", \
      .Flags = Member_IsLoop, .Help = "The stops that it visits, again and again.") \
    M(r32, Speed, .Default = "30", .Max = 120, .AppliesTo = MOVERS, .Help = "In pixels a second.") \
    M(string, Says, .AppliesTo = "Trigger", .Help = "Shown while the fox is inside.") \
    M(list_of(entity_ref), Opens, .AppliesTo = "Trigger", .RefersTo = "Gate", \
      .Help = "With any gates, the trigger looks like a switch.") \
    M(s32, Seconds, .Max = 60, .AppliesTo = "Trigger", .Help = "How long they stay open. 0 is for good.") \
    M(tabula_level_link, To, .AppliesTo = "Door", .RefersTo = "Door", \
      .Help = "Where it leads. An entrance may lead back, or nowhere.") \
    M(b32, FacesLeft, .AppliesTo = "Fox " MOVERS, .Flags = Member_InPlay) \
    M(v2, Velocity, .AppliesTo = "Fox " MOVERS, .Flags = Member_InPlay, .Help = "In pixels a tick.") \
    M(u32, NextStop, .AppliesTo = MOVERS, .Flags = Member_InPlay) \
    M(b32, IsOn, .AppliesTo = "Lantern Trigger Gate Door Beacon", .Flags = Member_InPlay, \
      .Help = "It is lit, pressed or open.") \
    M(r32, Raised, .AppliesTo = "Gate", .Flags = Member_InPlay, .Help = "Goes from 0 to 1 as it opens.") \
    M(s32, Timer, .Flags = Member_InPlay, .Help = "Ticks until what it is doing ends.") \
    M(s32, AirTicks, .AppliesTo = "Fox", .Flags = Member_InPlay, .Help = "Since it last stood.") \
    M(s32, JumpWish, .AppliesTo = "Fox", .Flags = Member_InPlay, .Help = "Ticks that a press still counts.") \
    M(b32, CanCutJump, .AppliesTo = "Fox", .Flags = Member_InPlay, .Help = "Letting go ends its rise.") \
    M(entity_ref, Riding, .AppliesTo = "Fox", .Flags = Member_InPlay, .Help = "The lift under its feet.")

// One for each level.
#define SETTINGS_MEMBERS(M) \
    M(string, Music, .FileTypes = "ogg wav") \
    M(menu, Menu, .Help = "The menu that is open.") \
    M(b32, ShowsOptions, .Flags = Member_InPlay, .Help = "The options are open over that menu.") \
    M(s32, Ticks, .Flags = Member_InPlay, .Help = "Since the level began.") \
    M(s32, Coins, .Flags = Member_InPlay, .Help = "Collected in this level.") \
    M(entity_ref, Fox, .Flags = Member_InPlay) \
    M(entity_ref, Exit, .Flags = Member_InPlay, .Help = "The door or the beacon that the fox has reached.") \
    M(v2, Restart, .Flags = Member_InPlay, .Help = "Where the fox comes back after a mishap.") \
    M(s32, Brightness, .Flags = Member_InPlay, .Help = "Rises from 0 as the screen fades in.") \
    M(r32, CameraLead, .Flags = Member_InPlay, .Help = "How far the camera looks ahead of the fox.") \
    M(r32, CameraY, .Flags = Member_InPlay)

// What goes along from level to level, and into the player's save.
#define PROGRESS_MEMBERS(M) \
    M(tabula_level_link, Resume, .Help = "Where Continue leads.") \
    M(s32, CoinsFound, .Help = "In the finished levels.") \
    M(s32, CoinsMissed) \
    M(s32, Mishaps) \
    M(s32, TicksSpent, .Help = "In the finished levels.") \
    M(s32, MusicVolume, .Default = "6", .Max = MAX_VOLUME) \
    M(s32, SoundVolume, .Default = "8", .Max = MAX_VOLUME)

// The Tuning panel changes these while you play. A shipped game has the defaults.
#define STATE_MEMBERS(M) \
    M(r32, RunSpeed, .Default = "1.75") \
    M(r32, JumpSpeed, .Default = "5.25") \
    M(r32, Gravity, .Default = "0.25")

DESCRIBED_ENUM(ground_type, GROUND_TYPES)
DESCRIBED_ENUM(entity_type, ENTITY_TYPES)
DESCRIBED_ENUM(menu, MENUS)

DESCRIBED_STRUCT(chunk, CHUNK_MEMBERS)
DESCRIBED_STRUCT(entity, ENTITY_MEMBERS)
DESCRIBED_STRUCT(level_settings, SETTINGS_MEMBERS)
DESCRIBED_STRUCT(progress, PROGRESS_MEMBERS)
DESCRIBED_STRUCT(game_state, STATE_MEMBERS)
// clang-format on

// In the order of Actions in game.c.
enum { Action_Left = 1 << 0, Action_Right = 1 << 1, Action_Jump = 1 << 2, Action_Pause = 1 << 3 };

static inline r32 Limit(r32 Value, r32 Min, r32 Max) {
    return fmaxf(Min, fminf(Value, Max));
}

static inline r32 Approach(r32 Value, r32 Target, r32 Step) {
    return Limit(Target, Value - Step, Value + Step);
}

static inline r32 TopOf(const entity *Entity) {
    return Entity->Pos.Y - Entity->Dim.Y;
}

static inline b32 Touch(const entity *A, const entity *B) {
    return 2 * fabsf(A->Pos.X - B->Pos.X) < A->Dim.X + B->Dim.X && TopOf(A) < B->Pos.Y && TopOf(B) < A->Pos.Y;
}

static inline void EmitSound(const play_context *Play, const char *File) {
    PlayEmitSound(Play, File, (r32)TabulaGetProgress(Play->Level)->SoundVolume / MAX_VOLUME);
}

static inline void SpawnEffect(const play_context *Play, entity_type Type, v2 Pos) {
    entity *Effect = PlaySpawn(Play);
    Effect->Type = Type;
    Effect->Pos = Pos;
    Effect->Timer = PUFF_TICKS;
}

// rules.c
play_outcome Tick(const play_context *Play);

// moving.c
b32 IsGroundAt(const level *Level, r32 X, r32 Y, ground_type Type);
b32 MoveAcross(const play_context *Play, entity *Body, r32 Distance);
b32 MoveUp(const play_context *Play, entity *Body, r32 Distance);
b32 MoveDown(const play_context *Play, entity *Body, r32 Distance);
void FollowRoute(const level *Level, entity *Mover);

// fox.c
void UpdateFox(const play_context *Play, level_settings *Game, entity *Fox);
void LaunchFox(entity *Fox, r32 Speed, b32 CanCut);
void HurtFox(const play_context *Play, entity *Fox);

// things.c
void UpdateThing(const play_context *Play, const entity *Thing, const entity *Fox);
void MeetThing(const play_context *Play, level_settings *Game, const entity *Thing, entity *Fox);

// menus.c
void DeclareMenu(const game_context *Context);
void HandleMenuCommand(const play_context *Play, const char *Type);

// art.c and hud.c
void DrawGround(const game_context *Context, const chunk *Chunk, s32 X, s32 Y);
void DrawEntity(const game_context *Context, const entity *Entity);
void DrawGuides(const game_context *Context, const entity *Entity, b32 IsSelected);
s32 GetDepth(const entity *Entity);
void DrawHud(const game_context *Context);
