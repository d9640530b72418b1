// The select tool: clicking, boxing and dragging.
#pragma once

#include "editor/editor.h"

internal gesture_kind PressToSelect(editor *Editor);
internal b32 DragSelection(editor *Editor);
internal void DropSelection(editor *Editor);
internal void FinishBox(editor *Editor);

// Snapped to its cell, unless snapping is off or Alt is held.
internal point SnapPoint(const editor *Editor, point At);
