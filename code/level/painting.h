// Finds the cells that the painting tools cover. A list is appended to, and may get a cell twice.
#pragma once

#include "level/operations.h"

typedef array_of(cell) cell_list;

#define MAX_TOOL_CELLS (1 << 22)

// Sweeps a square brush, Size cells wide, along a line. It takes no diagonal step, so it can be walked.
internal void CoverLine(cell From, cell To, u32 Size, cell_list *Out);
internal b32 CoverRange(cell_range Range, cell_list *Out); // False past MAX_TOOL_CELLS.

// A flood fill. Sets the writer's Cells to those within the fence that are connected to Start and have its
// type of chunk, or are empty like it. False if there are more than Limit.
internal b32 CoverRegion(level_writer *Writer, cell Start, cell_range Fence, u32 Limit);
