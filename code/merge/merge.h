// The three-way merge of two levels with their common base. docs/team.md says what it does in each case.
#pragma once

#include "level/editing/operations.h"
#include "merge/remarks.h"
#include "merge/worlds.h"

// Start with a zeroed report. Conflicts are not in it but in the level, and ListConflicts gives them.
typedef struct {
    remarks Warnings; // About new IDs, entities that now overlap, and comments that both sides changed.
    // Notes change without edits, so undo does not restore them, and the caller must restart its journal.
    b32 HasChangedNotes;
    link_guard *Links; // Optional: set it so that links from other levels can follow new IDs.
} merge_report;

// Applies what changed from Base to Theirs to the writer's level, which is "ours", by edits in the open step.
// Fails if a side is a folder level with newly damaged files, or if the result would pass a level's limits.
// The caller then undoes the partial merge with RevertOpenStep.
internal b32 MergeLevels(level_writer *Writer, const level *Base, const level *Theirs, merge_report *Report);

// Warns of entities that share a cell although the game's CanShareCell forbids it. Arrivals holds the IDs of
// the entities that a merge added to our level, moved or gave another type. Only the overlaps that the merge
// caused are reported. If Arrivals and Theirs are null, every overlap is.
internal void RemarkOnOverlaps(const level *Merged, const key_map *Arrivals, const level *Theirs,
                               remarks *Remarks);
