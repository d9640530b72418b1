// Places measured panels in the window, and never outside it.
#pragma once

#include "ui/ui.h"

internal void DockPanels(ui *UI); // All but popups. UI->Panels is still in the order of declaration.
internal void PlacePopup(ui *UI, ui_element *Popup);

// The part of the window between the bars and the columns of docked panels.
internal rect FreeArea(ui *UI);
