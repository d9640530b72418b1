// Lets the host tell a crash or a hang in the game's code from one in the editor's.
#pragma once

#include "platform/platform.h"

// Makes each entry point raise a count before and after its call. The count is odd while the game runs.
internal void CountGameCalls(game *Game);
internal void SilenceGame(game *Game); // Removes all entry points. The editor then draws placeholders.
