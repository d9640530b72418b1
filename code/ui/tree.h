// The parts of declaring that only the UI's own files use.
#pragma once

#include "ui/ui.h"

internal void AddComplaint(ui *UI, const char *Complaint);
#define Complain(UI, ...) AddComplaint(UI, PushFormat(&(UI)->Strings, __VA_ARGS__))

// AddValueElement, without copying the settings. Look may be null.
internal const ui_change *AddWithValue(ui *UI, ui_element_type Type, const ui_settings *Settings,
                                       const ui_look *Look, text Value);
