// What the game's rules work on: a level, and the public header's calls that change it.
//
// The game writes straight into rows. When it returns, its writes are taken back and made again as edits, so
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
    arena *PuzzleMemory;
    b32 IsAudible;

    u32_array Entities;
    array_of(play_cell) Chunks;
    keyed_array Strips;
    u64 ListedAt; // The level's revision, plus one.

    array_of(staged_row) Rows;
    key_map Staged[Table_Count];
    u32_array Despawned;
    u32 LastSpawned;
    arena Copies;
    buffer Value;
} play_stage;

internal play_context OpenStage(play_stage *Stage);
// Adds the game's writes to the history's open step. On a value that no level can hold it fails, with
// Writer.Problem set, and takes the whole step back.
internal b32 CloseStage(play_stage *Stage);
internal void FreeStage(play_stage *Stage);

internal u32 FindOnStage(play_stage *Stage, const char *TypeName); // The first entity of that type, or 0.
