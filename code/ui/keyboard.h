// The keyboard: typing, moving the focus, and operating the focused control.
#pragma once

#include "ui/ui.h"

// Whether the event takes the user away from the text being typed. If so, call CommitTyping and run a pass
// before handling it. The text then reaches the value that it was typed for, whatever the event selects.
internal b32 EndsTyping(ui *UI, const input_event *Event);

internal b32 HandleUIKeyboard(ui *UI, const input_event *Event); // True if the UI used the event.
