// Warns of entities that share a cell although the game's CanShareCell forbids it.
#pragma once

#include "merge/remarks.h"

// Arrivals holds the IDs of the entities that a merge added to our level, moved or gave another type. Only
// the overlaps that the merge caused are reported. If Arrivals and Theirs are null, every overlap is.
internal void RemarkOnOverlaps(const level *Merged, const key_map *Arrivals, const level *Theirs,
                               remarks *Remarks);
