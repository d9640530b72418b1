// The look of each control, in each of its states.
#pragma once

#include "ui/ui.h"

internal void PaintControl(ui *UI, const ui_element *Control);
internal void PaintSymbol(ui *UI, v2 Center, ui_symbol Symbol, color Color);
internal void PaintWrapped(ui *UI, rect Rect, text Text, color Color);
