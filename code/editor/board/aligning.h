// Lining up the selected entities, and spreading them evenly. Selected chunks stay where they are.
#pragma once

#include "editor/board/board.h"

internal void DeclareAlignCommands(commands *Commands, board *Board);
internal void DeclareAlignButtons(board *Board); // A row, if several entities are selected.
