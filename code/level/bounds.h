// The smallest range of cells that holds all of a level's rows that have a cell or a position.
#pragma once

#include "level/level.h"

// Both are false for an empty level. MeasureLevel walks the level. TrackBounds remembers its answer, which
// then follows the edits. It walks a table again only after the last of its rows has left an edge.
internal b32 MeasureLevel(const level *Level, cell_range *Bounds);
internal b32 TrackBounds(level *Level, cell_range *Bounds);

// ApplyEdit calls this before it adds rows, and before it removes, moves or resizes them.
internal void UpdateBounds(level *Level, table_id Table, key_batch Keys, b32 AreNew);

internal cell_range CellsOfBatch(key_batch Cells); // The batch must not be empty.
internal cell_range CellsUnder(const level *Level, const u8 *Entity);
