// Open merge conflicts: listing them, marking them on the board, and settling them.
#pragma once

#include "editor/editor.h"

internal const conflicts *OpenConflicts(editor *Editor);
// If there are any, it says so and shows the Problems panel.
internal b32 AnnounceConflicts(editor *Editor);

internal void DeclareConflicts(editor *Editor, u32 MostShown);
internal void DeclareRowConflicts(editor *Editor, table_id Table, u64 Key);
internal void PaintConflicts(editor *Editor, board_view View);

// "ours", "theirs" or "present", and then a conflict's place in OpenConflicts, or nothing for all of them.
internal void SettleConflicts(editor *Editor, text Argument);
