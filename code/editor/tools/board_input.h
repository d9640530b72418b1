// The mouse on the board: starts, follows and ends a gesture of the current tool.
#pragma once

#include "editor/editor.h"

internal void HandleBoardMouse(editor *Editor, const input_event *Event);
internal void ClickAtPointer(editor *Editor);
internal void CancelGesture(editor *Editor);

internal const char *NameOfTool(tool Tool);
internal void ChooseTool(editor *Editor, text Name);
internal void BackOut(editor *Editor); // To the select tool or, from there, to an empty selection.
