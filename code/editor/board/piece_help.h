// The board's tooltip: the game's Help for the types of the entities that the mouse rests on.
#pragma once

#include "editor/board/board.h"

// A zeroed one shows nothing, as after a reload.
typedef struct {
    b32 IsResting; // The latest event was a move of the mouse. Any other puts the tooltip away.
    b32 HasMoved;  // Since the latest frame.
    u32 ID;        // Of the top entity that the mouse moved onto, or 0.
    r64 ShowsAt;
} piece_help;

internal void NoteEventForHelp(piece_help *Help, const input_event *Event);
// IsWanted says whether the current tool, in its present state, leaves the mouse free to rest.
internal void PaintPieceHelp(piece_help *Help, board *Board, b32 IsWanted);
