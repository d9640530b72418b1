// Implements the public header's Play calls. See level/access/stage.h for how the writes become edits.
#pragma once

#include "level/access/stage.h"

// What the game's latest entry point has asked of the session.
typedef struct {
    b32 Saves, Quits;
    b32 Travels;
    tabula_level_link To;
    b32 WalksOver; // The avatar goes to Place in that level, in cells.
    v2 Place;
} play_requests;

// Set Writer.Level, and Writer.History if the game may write. Zero the rest.
typedef struct play_stage {
    level_writer Writer;
    b32 IsAudible;
    b32 IsPastStart; // A moment has been played in this level, or a move is being shown.
    b32 IsRepeating; // Show is called for a state that it has shown before, so it cannot change the progress.
    play_requests Requests;

    key_list Entities, Chunks; // The lists in play_context.
    stage Writes;
    u32 LastSpawned;
    b32 IsOutOfIDs;
    arena Memory; // For PlayAllocate. CommitStagedWrites resets it.
} play_stage;

internal play_context BeginStaging(play_stage *Stage); // Returns what to pass to the game.
// Adds the game's writes to the history's open step. If a value is one that no level can hold, it sets
// Writer.Problem, reverts the whole step and returns false.
internal b32 CommitStagedWrites(play_stage *Stage);
internal void FreePlayStage(play_stage *Stage);

internal u32 FindFirstOfType(play_stage *Stage, const char *TypeName); // The type's lowest ID, or 0.
