// Panning and zooming the board. Each document keeps its own camera.
#pragma once

#include "editor/board/board.h"

#define USUAL_ZOOM 52.0F // Unscaled pixels to a cell at 100%.

internal board_view BoardView(const board *Board);
internal point BoardAtMouse(const board *Board);
internal cell CellAtMouse(const board *Board);
internal b32 IsMouseOnBoard(const board *Board);
// The mouse if it is on the board, and otherwise the middle of the area that the panels leave free.
internal v2 MouseOrCenter(const board *Board);
// Snaps to the nearest cell, unless snapping is off or Alt is held. With both, it snaps.
internal point SnapPoint(const board *Board, point At);

internal void PanBy(board *Board, v2 Pixels);
internal void ZoomAt(board *Board, v2 Pixel, r32 Notches);
internal void CenterOn(board *Board, point At);
internal void FrameView(board *Board, point Center, v2 Size); // A zero Size leaves the zoom as it is.
internal void FitLevel(board *Board);
internal b32 FitCameraIfNew(board *Board); // The UI must be laid out. True if the level was fitted.

// Pans, and zooms out if it must, until no panel covers either cell. Gives their centres on the screen.
internal b32 RevealCells(board *Board, const cell Cells[2], v2 Centers[2]);
// Moves the editor's idea of the mouse by whole cells, so that the tools also work from the keyboard.
internal void StepPointer(board *Board, cell Step);
