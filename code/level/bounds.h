// The smallest range of cells that holds all of a level.
#pragma once

#include "level/level.h"

// Both are false for an empty level. The first walks the level. The second remembers the answer, which then
// follows the edits, and walks a table again only after the last of its rows has left an edge.
internal b32 MeasureLevel(const level *Level, cell_range *Bounds);
internal b32 TrackBounds(level *Level, cell_range *Bounds);

// ApplyEdit calls these: the first before an entity is added, moved, resized or removed.
internal void HoldOutOfBounds(level *Level, u32 ID);
internal void AddChunksToBounds(level *Level, key_strip Keys);
internal void RemoveChunksFromBounds(level *Level, key_strip Keys);

internal cell_range CellsOfStrip(key_strip Chunks); // It must not be empty.
internal cell_range CellsUnder(const level *Level, const u8 *Entity);
