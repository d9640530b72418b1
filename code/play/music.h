// Music is part of the state of play: the rules say what should play, and the host follows that. So the
// timeline rewinds it, and it goes on through a door.
#pragma once

#include "level/level.h"

internal void FollowMusic(const level *Played); // Call it in each frame. Null is silence.
