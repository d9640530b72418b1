// The three-way merge. docs/team.md says what it does with each case.
#pragma once

#include "level/operations.h"
#include "merge/remarks.h"

// A zeroed one is ready for use. ListConflicts gives the conflicts.
typedef struct {
    remarks Warnings; // New IDs, solid entities in one cell, and comments that both sides changed.
    // Comments and unknown tables are changed directly: undo leaves them, and a journal must be begun anew.
    b32 HasChangedNotes;
} merge_report;

// Brings what changed from Base to Theirs into the writer's level, which is ours, as edits in the open step.
// It fails for a folder level with newly damaged files, and past a level's limits. RevertOpenStep then takes
// it back.
internal b32 MergeLevels(level_writer *Writer, const level *Base, const level *Theirs, merge_report *Report);
