// The unity root of a shipped game: all of its executable but the game itself. The compiler drops what of
// these layers only the editor calls.
#define TABULA_UNITY
#define TABULA_PLAYER

// The host's headers declare the loader, of which nothing is here.
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif

// clang-format off
#include "base/layer.inc"
#include "platform/layer.inc"
#include "meta/layer.inc"
#include "level/layer.inc"
#include "format/layer.inc"
#include "play/layer.inc"
#include "draw/layer.inc"
#include "scene/layer.inc"
#include "player/layer.inc"
#include "ship/layer.inc"
#include "host/shared.inc"
