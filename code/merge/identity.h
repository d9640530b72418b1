// Which entity of one level is which of another, where the IDs alone would mislead. The maps here go from an
// ID to the one that it is to have, and leave out those that stay.
#pragma once

#include "level/level.h"

// New IDs for their additions whose IDs we gave to something else. Each follows from the old one, so that
// FindRenumbered can retrace it.
internal key_map FindCollisions(const level *Base, const level *Ours, const level *Theirs);

// The entities of the base that an earlier merge renumbered on one side, and the other side has not heard of.
// A rebase meets these from its second commit on.
internal key_map FindRenumbered(const level *Base, const level *Side, const level *Other);
