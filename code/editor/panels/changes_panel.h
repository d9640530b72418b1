// The Changes panel and its overlay on the board: how the level differs from its last save, or from a file.
#pragma once

#include "editor/editor.h"

internal void CompareWithLevel(editor *Editor, text Path);
internal void CompareWithLastSave(editor *Editor);

internal void DeclareChanges(editor *Editor, u32 MostShown);
internal void PaintChanges(editor *Editor, board_view View);
internal void DropComparison(comparison *Comparison); // Frees all that can be worked out again.
