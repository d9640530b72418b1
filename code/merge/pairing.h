// Makes a level from a format that stores no IDs comparable with another version of it.
#pragma once

#include "format/level_file.h"

// In the others, removing one entity shifts the IDs of those after it.
static inline b32 StoresIDs(level_format Format) {
    return Format != Format_Classic && Format != Format_Sokoban;
}

// Gives each entity the ID of its likeliest counterpart in Model, or one that Model does not use. Sokoban
// text has no origin either, and is first moved to where it best covers Model. Other formats are left as they
// are.
//
// Peer, which may be null, is the other side of a merge: an addition shares its ID with an equal addition
// there, and with no other.
internal void PairWithModel(loaded_level *Loaded, const level *Model, const level *Peer);
