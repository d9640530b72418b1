// Keeps the rows of layers with different cells aligned while they are moved, turned or pasted together.
//
// A grid is a `layer` of which only the cell size and the offset count. Rows move in the cells of their
// common grid, each of which is a whole number of cells in each of their layers.
#pragma once

#include "level/editing/layer_edits.h"
#include "level/editing/transfer.h"

internal layer GridOfTable(const level *Level, table_id Table); // The board's, unless it is a layer's table.

// In these four, a null Set stands for all rows of the level.
internal u32 CountCellsInSet(const level *Level, const row_set *Set); // The chunks count too.
internal layer FindCommonGrid(const level *Level, const row_set *Set);
// The grid's cells that hold the rows. False if no row has a cell or a position.
internal b32 MeasureInGrid(const level *Level, const row_set *Set, const layer *Grid, cell_range *Bounds);
// False if some have cells that are not square, and others have cells of another shape.
internal b32 CanTurnTogether(const level *Level, const row_set *Set);

// The grid's cells that a pasted level is placed by. Without layers of cells, they hold its entities whole.
internal b32 MeasureToPlace(const level *Level, const layer *Grid, cell_range *Bounds);

// These convert a placement between a grid's cells and the board. The second takes cells of one grid to the
// nearest cells of another that has the same cell size.
internal placement PlacementOnBoard(const layer *Grid, placement InCells);
internal placement PlacementInCells(const layer *From, const layer *To, placement OnBoard);
