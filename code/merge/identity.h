// Works out which row is which in a table keyed by ID, where the IDs alone would mislead a merge. Both
// functions return a map from a row's ID to its new ID, which leaves out the rows that keep theirs.
#pragma once

#include "level/level.h"

// Finds the rows that they added under an ID that we gave to a different row. Each new ID is derived from the
// old one, so that FindRenumbered can work it out again.
internal key_map FindCollisions(const level *Base, const level *Ours, const level *Theirs, table_id Table);

// Finds the rows of Base that an earlier merge renumbered in Side, while Other still has them under their old
// IDs. This happens in a rebase, from its second commit on.
internal key_map FindRenumbered(const level *Base, const level *Side, const level *Other, table_id Table);
