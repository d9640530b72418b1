// The root of the scenario, which needs the host's OS files but neither SDL nor cmocka.
#define TABULA_EXPOSE_INTERNALS
#define TABULA_UNITY

// clang-format off
#include "base/sources.inc"
#include "windows/scenario.c"
#include "windows/helpers.c"

#include "host/os.inc"
