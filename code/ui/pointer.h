// The mouse: what is under it, and what pressing, dragging and releasing do.
#pragma once

#include "ui/ui.h"

// The topmost control at a position or, failing that, the list or panel there. Null outside all panels.
internal const ui_element *ElementAt(ui *UI, v2 At, ui_part *Part);
// The dialog or popup that takes all input, or null.
internal const ui_element *ModalPanel(const ui *UI);

internal void UpdateHover(ui *UI);
internal b32 HandleUIMouse(ui *UI, const input_event *Event); // True if the UI used the event.
internal void CancelUIPress(ui *UI);

// While a button is dragged outside all panels, the command that releasing it would send. Otherwise null.
internal const char *PendingDrop(ui *UI);
internal cursor_shape UICursor(const ui *UI);
