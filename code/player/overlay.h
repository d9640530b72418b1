// What a shipped game shows over its level: a line above it, the caption below, and a card when play has
// stopped. Size is the window's, in pixels.
#pragma once

#include "player/player.h"

internal rect AreaInsideOverlay(const player *Player, v2 Size, r32 Scale); // What the overlay leaves free.
internal void PaintOverlay(player *Player, v2 Size, r32 Scale);
