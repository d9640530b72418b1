// Plays the game's WAV files, mixed so that they can overlap. The device and its thread exist only from the
// first sound until some time after the last.
#pragma once

#include "platform/platform.h"

#define SOUND_RATE 48000
#define MAX_VOICES 32
#define SOUND_LINGER_SECONDS 10

internal void PlaySoundFile(const char *File, r32 Volume);
internal void PauseSounds(b32 IsPaused);
internal void StopSounds(void);
internal void PollSounds(r64 Now);
internal b32 TakeSoundProblem(problem *Problem); // Returns each problem only once.
internal void FreeSounds(void);
