// What a shipped game draws: the level, a line above it, the caption below, and a card when play has stopped.
#pragma once

#include "player/player.h"

// Sets IsMoving if the next picture will differ even without input.
internal picture PaintPlayer(player *Player, v2 Size, r32 Scale, b32 *IsMoving);
