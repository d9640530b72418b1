// How tools and panels change the level on the board:
//
//     KeepStepIf(Board, MoveEntity(BeginStep(Board, "Move %s", Name), ID, Pos));
//
// The edits gather in one undo step, which the editor finishes once no gesture is adding to it.
#pragma once

#include "document/steps.h"
#include "editor/board/board.h"

// Names the open step, and returns the writer that adds to it.
internal level_writer *BeginStep(board *Board, const char *Format, ...) PRINTF_LIKE(2, 3);
// Pass what the writer's operations returned. After a failure, or if the step has changed a hidden or locked
// layer, this takes the step back and shows why.
internal b32 KeepStepIf(board *Board, b32 Succeeded);
internal b32 FinishStep(board *Board); // True if there was an open step, and it was kept.
