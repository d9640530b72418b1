// Draws the board: the grid, the game's picture of the level, and the editor's marks on top.
#pragma once

#include "editor/editor.h"

internal void PaintBoard(editor *Editor);
