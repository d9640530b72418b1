// The unity root of a shipped game: all of its executable but the game itself. The compiler drops what of
// these folders only the editor calls.
#define TABULA_UNITY
#define TABULA_PLAYER

// The host's headers declare the loader, of which nothing is here.
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif

// clang-format off
#include "base/sources.inc"
#include "platform/sources.inc"
#include "meta/sources.inc"
#include "level/sources.inc"
#include "format/sources.inc"
#include "tiles/sources.inc"
#include "world/sources.inc"
#include "play/sources.inc"
#include "draw/sources.inc"
#include "menu/sources.inc"
#include "scene/sources.inc"
#include "player/sources.inc"
#include "ship/sources.inc"
#include "host/shared.inc"
