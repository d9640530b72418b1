// Brings a world's rows, and the links in its levels, up to date with its files.
#pragma once

#include "world/check.h"
#include "world/edits.h"

// ListAllLevels, and then the rectangles of the levels that have been scanned.
internal b32 RefreshWorldRows(level_writer *Writer, const world *World, const link_scan *Scan);

// Hears of each level that FollowMerges writes or fails on. Log has a line for each link that it changed.
// The listener frees Diagnostics.
typedef struct mend_listener mend_listener;
struct mend_listener {
    void (*Hear)(mend_listener *Listener, const world_entry *Entry, text Log, diagnostics *Diagnostics);
};

// Changes, in the levels' files, the links that merges have left behind. See renumbering.h. The levels' notes
// go only once every level has been read and mended. Returns whether they have: the world's may then go too.
internal b32 FollowMerges(const world *World, const link_scan *Scan, mend_listener *Listener);
