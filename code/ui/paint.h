// Draws the laid-out tree. The caller goes through UI->Panels, so that it can draw the tiles' icons in
// between.
#pragma once

#include "ui/ui.h"

#define TOOLTIP_DELAY 0.6

internal void PaintUIPanel(ui *UI, const ui_element *Panel);
internal void PaintUIOverlays(ui *UI); // The tooltip, and why typed text was refused.

internal rect IconAreaOf(const ui *UI, const ui_element *Tile);
internal rect CaretOf(ui *UI); // Empty unless text is being typed.
