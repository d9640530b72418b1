// Answers the progress reports of long work, which holds up the frame that it runs in. After a moment, the
// window gets a bar over its last picture, and its events are queued so that the desktop sees it alive.
// Without a window, a terminal gets a line.
#pragma once

#include "host/sdl/window.h"

internal void ShowProgress(const char *Doing, r64 Fraction);
// Call it when the DLL has returned. True if a bar was shown, which the next frame must replace.
internal b32 EndProgress(void);

internal void ShowProgressIn(window *Window); // Null when it closes.
// The DLL's own picture does not hold through its next call.
internal void KeepBackdrop(const picture *Picture);
