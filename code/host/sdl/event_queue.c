#include "host/sdl/event_queue.h"

void QueueEvent(event_queue *Queue, input_event Event) {
    Event.Mouse = Queue->Mouse;
    Event.Modifiers = Queue->Modifiers;
    Event.Place = Event.Place ? Event.Place : Event.Key;
    Event.Text = Event.Text.Size ? PushText(&Queue->Texts, Event.Text) : Literal("");
    PushItem(&Queue->Events, Event);
}
