// Tabula's public header: all that a game sees of the editor. It is C99, C11 and C++17.
//
// A game describes its structs as offset tables, fills in a tabula_game, and returns it from
// TabulaDescribeGame. The editor derives the inspector, undo, the file formats and hot reload from those
// tables. The files below are the manual: read game.h first, and then tables.h.
//
// In every struct here, zero means "the default". Use designated initialisers: members may be added.
// Everything here keeps working in later releases, in the editor and in a shipped game.
//
// Every name starts with tabula_, Tabula or TABULA_. The common ones can also be written without that, as v2,
// game or DrawBox. If those collide with your own or a library's, define TABULA_NO_SHORT_NAMES first.
#ifndef TABULA_H
#define TABULA_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "tabula/drawing.h"
#include "tabula/game.h"
#include "tabula/layers.h"
#include "tabula/loader.h"
#include "tabula/menus.h"
#include "tabula/play.h"
#include "tabula/queries.h"
#include "tabula/screen.h"
#include "tabula/tables.h"
#include "tabula/tiles.h"
#include "tabula/tools.h"
#include "tabula/types.h"
#include "tabula/ui.h"
#include "tabula/worlds.h"

#ifdef __cplusplus
}
#endif

#ifndef TABULA_NO_SHORT_NAMES
#include "tabula/short_names.h"
#endif

#endif
