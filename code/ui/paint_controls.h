// The look of each control, in each of its states.
#pragma once

#include "ui/ui.h"

internal void PaintControl(ui *UI, const ui_element *Control);
internal void PaintSymbol(ui *UI, v2 Center, ui_symbol Symbol, color Color);
internal void PaintWrapped(ui *UI, rect Rect, text Text, color Color);

internal rect IconAreaOf(const ui *UI, const ui_element *Button); // For a button that has room for a picture.
internal rect CaretOf(ui *UI);                                    // Empty unless text is being typed.
