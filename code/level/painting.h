// The cells that the board tools cover. Each function adds to Out, and may repeat a cell.
#pragma once

#include "level/level.h"

typedef array_of(cell) cell_list;

#define MAX_TOOL_CELLS (1 << 22)

// A square of Size cells, swept along a line whose cells touch by their sides, so that it can be walked.
internal void CoverLine(cell From, cell To, u32 Size, cell_list *Out);
internal b32 CoverRange(cell_range Range, cell_list *Out); // False past MAX_TOOL_CELLS.

// The cells that are like Start and connected to it. Empty board has no end, so there it stops at Fence.
// False if there are more than Limit.
internal b32 CoverRegion(const level *Level, cell Start, cell_range Fence, u32 Limit, cell_list *Out);
