// Connects a shipped game to the host, through the interface that the editor's DLL has, without reloading.
#pragma once

#include "platform/module.h"

// Returns null for a game that cannot be played. Title must stay valid until DisconnectPlayer.
internal const module_api *ConnectPlayer(const game *Game, const char *Title, problem *Problem);
internal void DisconnectPlayer(void);
