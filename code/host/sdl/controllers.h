// Turns game controllers into input events. All that are plugged in act as one.
#pragma once

#include "host/sdl/window.h"

// Queues what has changed since the last call, and says whether anything has. While they are not wanted,
// nothing is read and every button counts as released.
internal b32 PollControllers(event_queue *Queue, b32 AreWanted);
internal b32 AreControllersInUse(void); // If so, they should be polled often.
internal void CloseControllers(void);
