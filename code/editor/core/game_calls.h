// Wrappers around the game's entry points, so that the host can tell a crash or a hang in the game's code
// from one in the editor's.
#pragma once

#include "base/base.h"

// Replaces each entry point with one that counts the call before and after. The count is odd while the game
// runs.
internal void CountGameCalls(game *Game);
internal void SilenceGame(game *Game); // Removes all entry points. The editor then draws placeholders.
