// SDL's keyboard in the DLL's terms: the layout, keys, typed text and input methods.
#pragma once

#include "host/sdl/event_queue.h"
#include "platform/key_layout.h"

#include <SDL.h>

internal const key_layout *CurrentKeyLayout(void); // It holds for good. Without a window it is the US one.

internal void StartKeyboard(b32 HasFields); // Once there is a window.
internal void StopKeyboard(void);
internal void QueueKeyboardEvent(event_queue *Queue, const SDL_Event *Event); // Passes over any other event.

// After each frame. Caret is in the window's points, or null unless a field is being typed in.
internal void UpdateTextInput(const SDL_Rect *Caret);
