// The mouse on the board: the wheel, panning, and the gestures that it hands to the current tool.
#pragma once

#include "editor/tools/toolbox.h"

internal void HandleBoardMouse(toolbox *Tools, const input_event *Event);
internal void PreviewTool(toolbox *Tools, board_view View);
