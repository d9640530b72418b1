// The cells that the board tools cover. Those with a list add to it, and may repeat a cell.
#pragma once

#include "level/operations.h"

typedef array_of(cell) cell_list;

#define MAX_TOOL_CELLS (1 << 22)

// A square of Size cells, swept along a line whose cells touch by their sides, so that it can be walked.
internal void CoverLine(cell From, cell To, u32 Size, cell_list *Out);
internal b32 CoverRange(cell_range Range, cell_list *Out); // False past MAX_TOOL_CELLS.

// Sets the writer's Cells to those within the fence that are like Start and connected to it. False if there
// are more than Limit.
internal b32 CoverRegion(level_writer *Writer, cell Start, cell_range Fence, u32 Limit);
