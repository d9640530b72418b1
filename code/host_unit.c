// The host's unity root: the executable.
#define TABULA_UNITY

#include "base/diagnostics.c"
#include "base/hash.c"
#include "base/key_map.c"
#include "base/memory.c"
#include "base/number.c"
#include "base/settings.c"
#include "base/text.c"
#include "base/unicode.c"

#include "platform/input.c"
#include "platform/platform.c"

#include "host/app.c"
#include "host/atlas.c"
#include "host/builder.c"
#include "host/files.c"
#include "host/fonts.c"
#include "host/game_code.c"
#include "host/heap.c"
#include "host/images.c"
#include "host/loader.c"
#include "host/main.c"
#include "host/renderer.c"
#include "host/script.c"
#include "host/services.c"
#include "host/streams.c"
#include "host/window.c"

// Last, so that the system's macros reach no other file.
#ifdef _WIN32
#include "host/os_windows.c"
#else
#include "host/os_posix.c"
#endif
