// Streams of bytes, as SDL_RWops, for the DLL and for SDL's own loaders.
#pragma once

#include "platform/platform.h"

#include <SDL.h>

internal stream_api HostStreams(void);

internal SDL_RWops *OpenFileReader(const char *Path, problem *Problem);
// Opens a stream that appends to Out, which must outlive it.
internal SDL_RWops *OpenBufferWriter(buffer *Out);
internal b32 SaveFileSafely(const char *Path, text Bytes, problem *Problem);
