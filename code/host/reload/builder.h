// Runs the project's build of the game in the background, on request or when its source changes.
#pragma once

#include "platform/platform.h"

internal build_api HostBuilder(void);
internal void PollBuilder(void);
internal b32 IsBuilderBusy(void); // True while building or watching, when it should be polled often.
internal void FreeBuilder(void);
