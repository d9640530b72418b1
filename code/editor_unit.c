// The editor's unity root: one half of the DLL. It is compiled without the game's headers and without SDL's.
#define TABULA_UNITY

// clang-format off
#include "base/layer.inc"
#include "platform/layer.inc"
#include "meta/layer.inc"
#include "level/layer.inc"
#include "format/layer.inc"
#include "merge/layer.inc"
#include "play/layer.inc"
#include "solver/layer.inc"
#include "draw/layer.inc"
#include "ui/layer.inc"
#include "scene/layer.inc"
#include "document/layer.inc"
#include "cli/layer.inc"
#include "editor/layer.inc"
