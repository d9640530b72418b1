// The tools that paint and erase. With the right button, a painting tool erases.
#pragma once

#include "editor/editor.h"

#define MAX_BRUSH_SIZE 15

static inline b32 IsPaintingTool(tool Tool) {
    return Tool >= Tool_Brush && Tool <= Tool_Fill;
}

static inline b32 UsesBrushSize(tool Tool) {
    return Tool == Tool_Brush || Tool == Tool_Line || Tool == Tool_Erase;
}

internal gesture_kind PressToPaint(editor *Editor);
// A stroke of the eraser takes entities if it starts on one, and chunks otherwise.
internal b32 WouldEraseEntities(editor *Editor);
internal gesture_kind PressToErase(editor *Editor, b32 Entities);
internal b32 ContinueStroke(editor *Editor);
internal void FinishShape(editor *Editor);

// The cells on screen that the tool would change if the button were pressed or released now.
internal const cell_list *PreviewCells(editor *Editor);

internal void ResizeBrush(editor *Editor, text Direction); // Larger or Smaller.
