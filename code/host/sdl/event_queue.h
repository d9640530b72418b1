// The input that waits for the next frame, from the window, a controller or a script.
#pragma once

#include "platform/input.h"

// A zeroed queue is empty.
typedef struct {
    array_of(input_event) Events;
    arena Texts;
    v2 Mouse;
    u32 Modifiers;
} event_queue;

// Copies the text, and fills in the mouse and the modifiers from the queue. Place defaults to the Key.
static inline void QueueEvent(event_queue *Queue, input_event Event) {
    Event.Mouse = Queue->Mouse;
    Event.Modifiers = Queue->Modifiers;
    Event.Place = Event.Place ? Event.Place : Event.Key;
    Event.Text = Event.Text.Size ? PushText(&Queue->Texts, Event.Text) : Literal("");
    PushItem(&Queue->Events, Event);
}
