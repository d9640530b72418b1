// Paints the laid-out tree. The caller paints each of UI->Panels in turn, so it can add a panel's icons.
#pragma once

#include "ui/ui.h"

#define TOOLTIP_DELAY 0.6 // Seconds.

internal void PaintUIPanel(ui *UI, const ui_element *Panel);
internal void PaintUIOverlays(ui *UI); // The tooltip, and why typed text was refused.

// paint_controls.c: the look of each control, in each of its states.
internal void PaintControl(ui *UI, const ui_element *Control);
internal void PaintSymbol(ui *UI, v2 Center, ui_symbol Symbol, color Color);
internal void PaintWrapped(ui *UI, rect Rect, text Text, color Color);

internal rect IconAreaOf(const ui *UI, const ui_element *Button); // For a button that has room for a picture.
internal rect CaretOf(ui *UI);                                    // Empty unless text is being typed.
