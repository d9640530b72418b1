// The route tool sets a reference member on the board. Each entity that the member refers to is a stop.
#pragma once

#include "editor/editor.h"

typedef struct {
    const member *Member; // Null if the selection has no reference to set.
    table_id Table;
    u64 Key;
    value_items Stops; // Valid until the next edit.
} route;

internal route CurrentRoute(editor *Editor);
internal void PickOnBoard(editor *Editor, text MemberName);

// The middle of the leg that leads to a stop, where a press inserts another. False if there is none.
internal b32 FindLegHandle(const editor *Editor, const route *Route, u32 Stop, point *At);

internal gesture_kind PressOnRoute(editor *Editor);
internal b32 DragStop(editor *Editor);
internal void DropStop(editor *Editor);

internal b32 HasReferences(const editor *Editor); // A game without any has no use for this tool.
