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
#include "host/controllers.c"
#include "host/files.c"
#include "host/fonts.c"
#include "host/game_code.c"
#include "host/heap.c"
#include "host/images.c"
#include "host/loader.c"
#include "host/main.c"
#include "host/places.c"
#include "host/renderer.c"
#include "host/script.c"
#include "host/script_keys.c"
#include "host/script_line.c"
#include "host/script_mouse.c"
#include "host/services.c"
#include "host/sounds.c"
#include "host/streams.c"
#include "host/window.c"

// Last, so that the system's macros reach no other file.
#ifdef _WIN32
#include "host/os_windows_files.c"
#include "host/os_windows_guard.c"
#include "host/os_windows_libraries.c"
#include "host/os_windows_processes.c"
#include "host/os_windows_saving.c"
#else
#include "host/os_posix_files.c"
#include "host/os_posix_guard.c"
#include "host/os_posix_libraries.c"
#include "host/os_posix_processes.c"
#include "host/os_posix_saving.c"
#endif
