// The player as the host sees it: the same contract that the editor's DLL fulfils, less reloading.
#pragma once

#include "platform/module.h"

// Null for a game that cannot be played. Title must hold until DisconnectPlayer.
internal const module_api *ConnectPlayer(const game *Game, const char *Title, problem *Problem);
internal void DisconnectPlayer(void);
