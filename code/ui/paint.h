// Paints the laid-out tree. The caller paints each of UI->Panels in turn, so it can add a panel's icons.
#pragma once

#include "ui/paint_controls.h"

#define TOOLTIP_DELAY 0.6 // Seconds.

internal void PaintUIPanel(ui *UI, const ui_element *Panel);
internal void PaintUIOverlays(ui *UI); // The tooltip, and why typed text was refused.
