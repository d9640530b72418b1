// Implements the public header's Play calls. See level/access/stage.h for how the writes become edits.
#pragma once

#include "level/access/stage.h"

// Set Writer.Level, and Writer.History if the game may write. Zero the rest.
typedef struct play_stage {
    level_writer Writer;
    b32 IsAudible;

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
