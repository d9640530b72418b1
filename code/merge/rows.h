// The three-way merge of rows, once an ID means one entity in all three levels.
#pragma once

#include "level/conflict.h"

// Appends the edits that turn our rows into the merged ones, conflicts included. LevelConflicts are further
// ones, for the row of settings.
internal void PlanRowMerge(const level *Base, const level *Ours, const level *Theirs, text LevelConflicts,
                           buffer *Edits);
