// Brings a world's rows, and the links in its levels, up to date with its files.
#pragma once

#include "world/check.h"
#include "world/edits.h"

// ListAllLevels, and then the rectangles of the levels that have been scanned.
internal b32 RefreshWorldRows(level_writer *Writer, const world *World, const link_scan *Scan);

// Changes the links of one level that a merge has left behind. See renumbering.h. Writer's level is the one
// that Summary describes. Log gets a line for each.
internal b32 MendLinks(level_writer *Writer, const level_summary *Summary, const link_scan *Scan,
                       const renumberings *OfWorld, buffer *Log);
