// The editor's unity root: one half of the DLL. It is compiled without the game's headers and without SDL's.
#define TABULA_UNITY

// clang-format off
#include "base/sources.inc"
#include "platform/sources.inc"
#include "meta/sources.inc"
#include "level/sources.inc"
#include "format/sources.inc"
#include "tiles/sources.inc"
#include "world/sources.inc"
#include "import/sources.inc"
#include "merge/sources.inc"
#include "play/sources.inc"
#include "solver/sources.inc"
#include "analysis/sources.inc"
#include "draw/sources.inc"
#include "menu/sources.inc"
#include "ui/sources.inc"
#include "scene/sources.inc"
#include "document/sources.inc"
#include "cli/sources.inc"
#include "editor/sources.inc"
