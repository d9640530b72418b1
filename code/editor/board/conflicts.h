// The open document's merge conflicts: finding them, marking them on the board, and settling them.
#pragma once

#include "editor/board/board.h"
#include "merge/resolve.h"

internal const conflicts *OpenConflicts(board *Board);
internal void PaintConflicts(board *Board, board_view View);

internal const char *NameResolution(resolution Keep); // "ours", "theirs" or "present".
// The argument is such a name, and then a conflict's index in OpenConflicts, or nothing for all of them.
internal void SettleConflicts(board *Board, text Argument);
