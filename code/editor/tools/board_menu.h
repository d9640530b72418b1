// The menu that a right click on the board opens.
#pragma once

#include "editor/tools/toolbox.h"

internal void OpenBoardMenu(toolbox *Tools); // Selects what is under the mouse, and offers what suits that.
