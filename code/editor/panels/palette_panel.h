// The Palette panel: a button for each chunk and entity type, with an icon that the game draws.
#pragma once

#include "editor/tools/toolbox.h"

internal void PaintPaletteIcon(toolbox *Tools, const ui_element *Button);
// A dragged button's icon follows the mouse. Over the board, it shows where it would be dropped.
internal void PreviewPaletteDrop(toolbox *Tools, board_view View);
internal void PaintDraggedIcon(toolbox *Tools);
