// Game controllers. All that are plugged in act as one.
#pragma once

#include "host/sdl/window.h"

// Queues what has changed since the last call, and says whether anything has. While they are not wanted,
// nothing is read and everything counts as let go.
internal b32 PollControllers(event_queue *Queue, b32 AreWanted);
internal b32 AreControllersInUse(void); // Then they should be polled often.
internal void CloseControllers(void);
