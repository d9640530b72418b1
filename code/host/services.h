// Gathers the host's services into the table that the DLL is given.
#pragma once

#include "platform/platform.h"

internal const platform_api *StartServices(void); // Also makes them the host's own Platform().
internal void StopServices(void);
