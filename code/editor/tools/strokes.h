// What the tools that paint and erase share. With the right button, a painting tool erases.
#pragma once

#include "editor/tools/previews.h"

#define PAINT_HINT "Drag to paint · Right-drag erases · Esc cancels"

typedef enum { Stroke_Paints, Stroke_ErasesChunks, Stroke_ErasesEntities } stroke_kind;

internal b32 IsRightDrag(const toolbox *Tools);

// A stroke follows the mouse with the brush. These three are a tool's Press, Drag and Preview.
internal press_result BeginStroke(toolbox *Tools, stroke_kind Kind);
internal b32 ContinueStroke(toolbox *Tools);
internal void PreviewStroke(toolbox *Tools, board_view View, b32 Erases);

// Puts a list of cells into the Cells of the board's writer, which PaintGathered then paints or erases.
internal void GatherCells(board *Board, const cell_list *Cells);
internal b32 PaintGathered(toolbox *Tools, b32 Erases);
