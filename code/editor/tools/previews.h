// What tools paint at the mouse, to show what a click would do.
#pragma once

#include "editor/board/marks.h"
#include "editor/tools/toolbox.h"

internal void PreviewBox(toolbox *Tools, board_view View, color Color);          // From the gesture's start.
internal b32 PreviewEntityAtMouse(toolbox *Tools, board_view View, color Color); // False if there is none.
internal void PreviewNewRow(toolbox *Tools, board_view View, table_id Table, text Type);
// Outlines the cells, and shows the chosen chunk type in them unless they would be erased.
internal void PreviewCells(toolbox *Tools, board_view View, const cell_list *Cells, b32 Erases);
