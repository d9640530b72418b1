// A whole level once more, under other IDs if need be.
#pragma once

#include "level/level.h"

// NewIDs maps an ID to the one that it is to have, and may be empty. References, conflicts and comments
// follow.
internal level *CopyLevel(const level *Level, const key_map *NewIDs);
// Moves the chunks and entities. It is for a level with no comments or unknown values on its chunks.
internal level *CopyShifted(const level *Level, cell Shift);
