// The place tool, which puts down entities.
#pragma once

#include "editor/tools/toolbox.h"

internal void PlaceEntityAtMouse(board *Board, text Type); // Also for a drop from the palette.
