// Implements the public header's Play calls. The stage holds a game's writes until they become edits.
//
// The game writes straight into rows. When it returns, its writes are reverted and made again as edits, so
// that the spatial index follows them and the history can rewind them.
#pragma once

#include "level/operations.h"

typedef struct {
    table_id Table;
    u64 Key;
    u8 *Copy; // The row as it was or, for a new entity, as it will be.
    b32 IsNew;
} staged_row;

// Set Writer.Level, and Writer.History if the game may write. Zero the rest.
typedef struct play_stage {
    level_writer Writer;
    b32 IsAudible;

    // The lists in play_context.
    u32_array Entities;
    array_of(play_cell) Chunks;
    row_walk Walk; // Kept for its memory.
    u64 ListedAt;  // The level's revision when the lists were made, plus one.

    array_of(staged_row) Rows;
    array_of(key_map) Staged; // For each table, from a key to an index into Rows plus one.
    u32_array Despawned;
    u32 LastSpawned;
    arena Memory; // For copies of rows and for PlayAllocate. CommitStagedWrites resets it.
    buffer Value; // Scratch space for a value's text.
} play_stage;

internal play_context BeginStaging(play_stage *Stage); // Returns what to pass to the game.
// Adds the game's writes to the history's open step. If a value is one that no level can hold, it sets
// Writer.Problem, reverts the whole step and returns false.
internal b32 CommitStagedWrites(play_stage *Stage);
internal void FreeStage(play_stage *Stage);

internal u32 FindFirstOfType(play_stage *Stage, const char *TypeName); // The type's lowest ID, or 0.
