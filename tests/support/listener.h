// Replaces the host's sound functions, to record what play asks of them.
#pragma once

#include "platform/platform.h"

void ListenToSounds(void);   // Call this after the editor or the player has started.
const char *SoundsNow(void); // "2 playing" or "2 paused". No sound ends by itself.
const char *MusicNow(void);  // "tune.ogg at 0.5" or "silence at 0".

// Plays a sound for each press of Action. Second starts music, with values that are out of range.
play_outcome TickWithSound(const play_context *Play);
