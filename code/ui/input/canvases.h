// A canvas that takes the mouse. Its panel paints it, as any element of Style_Canvas.
#pragma once

#include "ui/ui.h"

// Returns what the mouse has done to the canvas since the last pass. The mouse is at UI->Mouse, which during
// a drag may be outside the canvas. Enter, while it has the focus, sends the settings' Type.
internal canvas_input AddMouseCanvas(ui *UI, ui_settings Settings, ui_look Look);

// For the code that handles events. False if the element is null, or is no such canvas.
internal b32 SendToCanvas(ui *UI, const ui_element *Element, canvas_input_kind Kind, v2 Amount);
