// Moving, turning, duplicating and deleting the selection.
#pragma once

#include "editor/board/board.h"

// Adds the move to the open step. Landing may be null.
internal b32 MoveSelection(board *Board, const char *Verb, placement Placement, landing *Landing);
// Deletes, in the open step, the entities that these were dropped on. False if one is locked or hidden.
internal b32 ReplaceDisplaced(board *Board, const key_set *Entities);

// For key presses, which are too casual a way to destroy something: if an entity is in the way, nothing
// moves.
internal void PlaceSelection(board *Board, const char *Verb, placement Placement);
internal cell_range SelectionBounds(const board *Board);

internal b32 DeleteSelectedRows(board *Board); // Leaves the selection to the caller. False after an error.
internal void DuplicateSelection(board *Board);
