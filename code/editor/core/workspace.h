// What the editor remembers between runs by itself: the panels, a few toggles, and the recent levels.
#pragma once

#include "editor/editor.h"

internal void LoadWorkspace(editor *Editor);
internal void SaveWorkspace(editor *Editor); // Writes only what has changed.
internal void ResetLayout(editor *Editor);
internal void NoteRecentLevel(editor *Editor, text Path);
