// The smallest range of cells that holds all of a level.
#pragma once

#include "level/level.h"

// Both are false for an empty level. The first walks the level. The second remembers the answer, which then
// follows the edits, and walks a table again only after the last of its rows has left an edge.
internal b32 MeasureLevel(const level *Level, cell_range *Bounds);
internal b32 TrackBounds(level *Level, cell_range *Bounds);

// ApplyEdit calls these around each change to a row that exists.
internal void RemoveFromBounds(level *Level, table_id Table, u64 Key, const u8 *Row);
internal void AddToBounds(level *Level, table_id Table, u64 Key, const u8 *Row);

internal cell_range CellsUnder(const level *Level, const u8 *Entity);
