// Finds the entities that only a merge brought into one cell, and that the game does not allow together.
#pragma once

#include "merge/remarks.h"

// Arrivals holds the IDs of the entities that the merge added to our level, moved or gave another type.
internal void RemarkOnOverlaps(const level *Merged, const key_map *Arrivals, const level *Theirs,
                               remarks *Remarks);
