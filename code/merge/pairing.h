// Some formats store no IDs, so removing one entity changes the IDs of those after it. Before such a level is
// compared or merged, its entities are paired with those of another version, the "model", and get their IDs.
#pragma once

#include "format/io/loading.h"

// Gives each entity the ID of its likeliest counterpart in Model, or else an ID that Model does not use. If
// the format stores no origin either, the level is first moved to where it best covers Model. A level in a
// format that stores both is not changed.
//
// Peer, which may be null, is the other side of a merge. An added entity gets the ID of an equal one that
// Peer added, and otherwise an ID that Peer does not use.
internal void PairWithModel(loaded_level *Loaded, const level *Model, const level *Peer);

// Gives the old level's tilesets the new one's numbers, so that no tile differs only in those. Appends a line
// for each tileset of both that had another.
internal void FollowTilesets(loaded_level *Old, const level *New, buffer *Out);
