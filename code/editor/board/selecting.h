// Ways to select rows on the board. All of them leave out hidden and locked layers.
#pragma once

#include "editor/board/board.h"

#define SMALLEST_PICK_SIZE 0.8F // In cells. An entity without a size can still be clicked.

// Fills Board->Picked with the entities at a point, from the bottom up, and returns the top one or 0.
internal u32 PickEntities(board *Board, point At);

// These add to the selection.
internal void SelectInRange(board *Board, cell_range Range, b32 WithChunks);
internal void SelectAll(board *Board);
internal void SelectSameType(board *Board);

// These replace the selection, unless Shift is held.
internal b32 SelectLayer(board *Board, text Name); // False, having said why, if it is hidden or locked.
internal void GoToRow(board *Board, text Address); // "TABLE KEY", as numbers. Also centres the view on it.

internal void DeselectUneditable(board *Board);
