// Streams of bytes in memory, as SDL_RWops, for the DLL and for SDL's own loaders.
#pragma once

#include "platform/platform.h"

#include <SDL.h>

internal stream_api HostStreams(void);
internal stream *OpenBytesStream(text Bytes);
internal stream *OpenScratchStream(void);
internal text GetScratchBytes(stream *Stream);
