// What an entity's size means, which the game's Resizable decides:
//
//     its type                       can be resized    is in
//     is listed                      yes               every cell whose centre it covers
//     is not listed                  no                its nearest cell
//     any, if there is no Resizable  yes               its nearest cell
//
// A type that the game does not declare is like the last. Each layout here must have a Pos.
#pragma once

#include "meta/layout.h"

internal b32 HasFixedSize(const struct_layout *Layout, const u8 *Row); // Also true without a Dim.
internal b32 IsListedAsResizable(const struct_layout *Layout, const u8 *Row);

// In cells, and without signs. A fixed size is that of a new entity of the type, whatever the row stores.
internal v2 SizeInEffect(const struct_layout *Layout, const u8 *Row);

// The cells that the row is in. Its nearest cell is always among them.
internal cell_range CellsFilledBy(const struct_layout *Layout, const u8 *Row);

// How far from the centre of a cell a row's own must be, for its sides to lie on the grid: 0.5 on an axis
// along which it is an even number of cells long. It is 0 if the game's Pos cannot be there. In a game
// that StandsOnCells, Y puts the bottom side on the grid.
internal point OffsetOnGrid(const struct_layout *Layout, const u8 *Row);
// The part of that which a newly placed entity gets.
internal point OffsetOfNew(const struct_layout *Layout, const u8 *Row);

static inline b32 IsOneCell(cell_range Range) {
    return CellsMatch(Range.Min, Range.Max);
}
