// Replaces the host's sound functions, to record what play asks of them.
#pragma once

#include "platform/platform.h"

void ListenToSounds(void);   // Call this after the editor or the player has started.
const char *SoundsNow(void); // "2 playing" or "2 paused". No sound ends by itself.

play_outcome TickWithSound(const play_context *Play); // Plays a sound for each press of Action.
