// The three-way merge of two levels with their common base. docs/team.md says what it does in each case.
#pragma once

#include "level/operations.h"
#include "merge/remarks.h"

// Start with a zeroed report. Conflicts are not in it: they are stored in the level, and ListConflicts gives
// them.
typedef struct {
    remarks Warnings; // About new IDs, entities that now overlap, and comments that both sides changed.
    // Notes are changed without edits, so undo does not restore them, and the caller must restart its
    // journal.
    b32 HasChangedNotes;
} merge_report;

// Applies what changed from Base to Theirs to the writer's level, which is "ours", by edits in the open step.
// Fails if a side is a folder level with newly damaged files, or if the result would pass a level's limits.
// The caller then undoes the partial merge with RevertOpenStep.
internal b32 MergeLevels(level_writer *Writer, const level *Base, const level *Theirs, merge_report *Report);
