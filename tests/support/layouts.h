// Keyboard layouts for a run without a window.
#pragma once

#include "host/app/app.h"

#define US_PLACES "1234567890-=qwertyuiop[]asdfghjkl;'`\\zxcvbnm,./"

void UseKeyLayout(const char *Name);          // As setxkbmap names it. It lasts until the test ends.
void TapPlaces(app *App, const char *Places); // Presses and releases each key.
