// Places measured panels in the window, and never outside it.
#pragma once

#include "ui/ui.h"

internal void DockPanels(ui *UI); // Skips popups. UI->Panels must be in the order of declaration.
internal void PlacePopup(ui *UI, ui_element *Popup);

// The area of the window between the bars and the columns of docked panels.
internal rect FreeArea(ui *UI);
