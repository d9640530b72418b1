// The host's unity root: the executable.
#define TABULA_UNITY

// clang-format off
#include "host/sdl/on_demand.h"
#include "base/sources.inc"
#include "platform/sources.inc"
#include "host/reload/builder.c"
#include "host/reload/game_code.c"
#include "host/reload/loader.c"
#include "host/reload/worker_mode.c"
#include "host/reload/workers.c"
#include "host/main.c"
#include "host/shared.inc"
#include "host/io/compression.c"
#include "host/io/json.c"
#include "host/io/patterns.c"
#include "host/io/xml.c"

#ifdef _WIN32
#include "host/os/windows_guard.c"
#include "host/os/windows_libraries.c"
#include "host/os/windows_workers.c"
#else
#include "host/os/posix_guard.c"
#include "host/os/posix_libraries.c"
#include "host/os/posix_workers.c"
#endif
