// Draws the game's picture of the level and the grid. The editor's marks go on top of those.
#pragma once

#include "editor/board/board.h"

internal void PaintBoard(board *Board, board_view View);
