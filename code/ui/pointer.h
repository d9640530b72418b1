// The mouse: what is under it, and what pressing, dragging and releasing do.
#pragma once

#include "ui/ui.h"

// The topmost control, or else list or panel, at a position. Null over the board.
internal const ui_element *ElementAt(ui *UI, v2 At, ui_part *Part);
// The dialog or popup that takes all input, or null.
internal const ui_element *ModalPanel(const ui *UI);

internal void UpdateHover(ui *UI);
internal b32 HandleUIMouse(ui *UI, const input_event *Event); // True if the board must not see it.
internal void CancelUIPress(ui *UI);

// The command that releasing a button here would send, while it is dragged over the board. Otherwise null.
internal const char *PendingDrop(ui *UI);
internal cursor_shape UICursor(const ui *UI);
