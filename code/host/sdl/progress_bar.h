// Shows the progress of long work, which blocks the frame that it runs in. After a moment, the window gets a
// bar over its last picture, and its events are queued so that the desktop does not take it for hung. Without
// a window, a terminal gets a line.
#pragma once

#include "host/sdl/window.h"

internal void ShowProgress(const char *Doing, r64 Fraction);
// Call it when the DLL has returned. True if a bar was shown, which the next frame must replace.
internal b32 EndProgress(void);

internal void ShowProgressIn(window *Window); // Pass null when the window closes.
// Copies the picture to draw behind the bar, as the DLL's own is not valid during its next call.
internal void KeepBackdrop(const picture *Picture);
