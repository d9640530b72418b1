// The commands that choose a tool, or work one from the keyboard or the palette.
#pragma once

#include "editor/tools/toolbox.h"

internal void DeclareToolCommands(commands *Commands, toolbox *Tools);
