// Panning and zooming.
#pragma once

#include "editor/editor.h"

#define USUAL_ZOOM 52.0F // Unscaled pixels to a cell at 100%.

internal board_view BoardView(const editor *Editor);
internal point BoardAtMouse(const editor *Editor);
internal b32 IsOverBoard(editor *Editor, v2 Pixel);

internal void PanBy(editor *Editor, v2 Pixels);
internal void ZoomAt(editor *Editor, v2 Pixel, r32 Notches);
internal void ZoomIn(editor *Editor);
internal void ZoomOut(editor *Editor);
internal void FitLevel(editor *Editor);
internal b32 FitCameraIfNew(editor *Editor); // Needs a laid-out UI. True if it did.
internal void CenterOn(editor *Editor, point At);
internal void FrameView(editor *Editor, point Center, v2 Size); // A zero Size leaves the zoom as it is.
internal b32 EaseIntoView(editor *Editor, point At); // Pans a part of the way. False once it is there.

// Moves the editor's idea of the mouse by whole cells, so that the tools also work from the keyboard.
internal void StepPointer(editor *Editor, cell Step);

// Pans, and zooms out if it must, until no panel covers either cell.
internal b32 RevealCells(editor *Editor, const cell Cells[2], v2 Centers[2]);
