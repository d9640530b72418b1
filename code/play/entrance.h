// How play enters a level: where the avatar arrives, and what comes along from the level before.
//
// A door, an edge, the next level, a restart and a loaded save all make an entrance, and apply it to a fresh
// copy of a level. Values travel as lines of "NAME VALUE", so they do not depend on either level's pool.
#pragma once

#include "play/stage.h"

// A zeroed entrance leaves a level as it was designed.
typedef struct {
    tabula_level_ref From; // The level whose rules led here.
    entity_ref Entity;     // The avatar arrives at this entity, or else
    b32 HasPlace;          // at this place, in cells.
    v2 Place;
    buffer Progress, Music, Avatar;
} entrance;

typedef enum {
    Progress_AsItStands,
    Progress_AsAtCheckpoint, // As it was when the level was entered, or when it was last saved there.
} carried_progress;

// These replace what the entrance held. The first leads to the start of any level.
internal void CarryAlong(entrance *Entrance, const level *Level, carried_progress Progress);
internal void PlanRestart(entrance *Entrance, const level *Level); // It arrives as it did before.
// Adds the members that the avatar has only in play, such as its speed.
internal void CarryAvatar(entrance *Entrance, play_stage *Stage);
internal void FreeEntrance(entrance *Entrance);

// The level needs its entity index. False if the avatar could not be put in its place. All else has then
// been applied, so the level can be played from its own start.
internal b32 ApplyEntrance(level *Level, const entrance *Entrance, problem *Problem);

// Makes the progress as it stands what a restart goes back to.
internal void SetCheckpoint(level_writer *Writer);
// Call it after the rules' writes, in the same step. It notes a save, and that the avatar has walked away.
internal void FollowArrival(play_stage *Stage);

static inline const u8 *ProgressOf(const level *Level) {
    return FindRow(Level, WorldTable(Level->Schema, World_Progress), SINGLE_KEY);
}

static inline b32 HasProgress(const schema *Schema) {
    return Schema->Game.Progress.MemberCount > 0;
}
