// Which entity of one level is which of another, where the IDs alone would mislead. The maps here go from an
// ID to the one that it is to have, and leave out those that stay.
#pragma once

#include "format/level_file.h"

// New IDs for their additions whose IDs we gave to something else. Each follows from the old one, so that
// FindRenumbered can retrace it.
internal key_map FindCollisions(const level *Base, const level *Ours, const level *Theirs);

// The entities of the base that an earlier merge renumbered on one side, and the other side has not heard of.
// A rebase meets these from its second commit on.
internal key_map FindRenumbered(const level *Base, const level *Side, const level *Other);

// In the others, removing one entity shifts the IDs of those after it.
static inline b32 StoresIDs(level_format Format) {
    return Format != Format_Classic && Format != Format_Sokoban;
}

// For a level from a format that stores no IDs: a copy in which each entity has the ID of its likeliest
// counterpart in Model, or one that Model does not use. Peer, which may be null, is the other side of a
// merge: an addition shares its ID with an equal addition there, and with no other.
internal level *NumberLike(const level *Level, const level *Model, const level *Peer);
