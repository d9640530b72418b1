// The root of the scenario, which needs the host's OS files but neither SDL nor cmocka.
#define TABULA_EXPOSE_INTERNALS
#define TABULA_UNITY

// clang-format off
#include "base/layer.inc"
#include "windows/scenario.c"
#include "windows/stage.c"

#ifdef _WIN32
#include "host/os/windows_files.c"
#include "host/os/windows_processes.c"
#include "host/os/windows_saving.c"
#else
#include "host/os/posix_files.c"
#include "host/os/posix_pipes.c"
#include "host/os/posix_processes.c"
#include "host/os/posix_saving.c"
#endif
