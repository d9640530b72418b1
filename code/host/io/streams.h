// The DLL's streams, which are SDL_RWops.
#pragma once

#include "platform/platform.h"

#include <SDL.h>

internal stream_api HostStreams(void);

internal SDL_RWops *OpenFileReader(const char *Path, problem *Problem);
// A stream that is written into a buffer, which must outlive it.
internal SDL_RWops *OpenBufferWriter(buffer *Out);
internal b32 SaveFileSafely(const char *Path, text Bytes, problem *Problem);
