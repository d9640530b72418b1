// What part of the level a shipped game shows: all of it if that is readable, and otherwise what is around
// the avatar. A level's camera entity can ask for a size.
#pragma once

#include "player/player.h"

internal void BeginFraming(player *Player);
internal b32 UpdateFraming(player *Player, rect Area, r32 Scale); // Sets Camera.View. True while it moves.
