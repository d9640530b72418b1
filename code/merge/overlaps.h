// Finds the entities that are in one cell, and that the game does not allow together.
#pragma once

#include "merge/remarks.h"

// Arrivals holds the IDs of the entities that a merge added to our level, moved or gave another type. Only
// the overlaps that it caused then count. With null for Arrivals and Theirs, all do.
internal void RemarkOnOverlaps(const level *Merged, const key_map *Arrivals, const level *Theirs,
                               remarks *Remarks);
