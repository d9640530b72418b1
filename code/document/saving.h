// Writing the open level. Nothing here replaces someone else's work unasked.
#pragma once

#include "editor/editor.h"

internal void SaveLevel(editor *Editor);
internal void SaveText(editor *Editor);
internal void SaveBinary(editor *Editor);
internal void SaveThen(editor *Editor, text Command);
internal void SaveAllAndQuit(editor *Editor);

// The answers to a save's questions.
internal void ConfirmSave(editor *Editor);
internal void SaveAsVersion2(editor *Editor);

// BecomesFile makes the path the document's own. Then is the command that follows success.
internal void StartSave(editor *Editor, const char *Path, level_format Format, b32 BecomesFile, text Then);
