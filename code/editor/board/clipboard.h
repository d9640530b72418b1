// Cut, copy and paste. The clipboard holds relational text, followed by comments that say which level the
// rows came from and, for a cut, what referred to them. All that a paste needs is in that text, so it works
// in another process and after a reload.
#pragma once

#include "editor/board/board.h"

internal void CopyToClipboard(board *Board);
internal void CutToClipboard(board *Board);
internal b32 PasteFromClipboard(board *Board); // False, having said why, if the clipboard holds no rows.
