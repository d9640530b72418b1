// The parts of the Layers panel.
#pragma once

#include "editor/board/active_layer.h"
#include "editor/panels/panel.h"

// adding.c: the commands that add each kind of layer.
internal void DeclareAddLayerCommands(commands *Commands, panel *Panel);
