// The three-way merge of rows. An ID must already mean the same row in all three levels; see identity.h.
#pragma once

#include "level/conflict.h"

// Appends the edits that turn our rows into the merged ones, conflicts included. Each Edit_RemoveRow stands
// for a call of EraseRow. LevelConflicts belong to no row, and are stored with the settings.
internal void PlanRowMerge(const level *Base, const level *Ours, const level *Theirs, text LevelConflicts,
                           buffer *Edits);
