// Stands between the editor and the game's entry points.
#pragma once

#include "base/base.h"

// Routes them through functions that tell the host when the game's code is running.
internal void CountGameCalls(game *Game);
internal void SilenceGame(game *Game); // Removes them all. The editor then draws placeholders.
