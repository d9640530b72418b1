// Translates SDL's keyboard for the DLL: the layout, keys, typed text and input methods.
#pragma once

#include "host/sdl/event_queue.h"
#include "platform/key_layout.h"

#include <SDL.h>

internal const key_layout *CurrentKeyLayout(void); // Stays valid. Without a window it is the US layout.

internal void StartKeyboard(b32 HasFields); // Call this once the window exists.
internal void StopKeyboard(void);
internal void QueueKeyboardEvent(event_queue *Queue, const SDL_Event *Event); // Ignores other kinds of event.

// Call this after each frame. Caret is in the window's points, or null unless a field is being typed in.
internal void UpdateTextInput(const SDL_Rect *Caret);
