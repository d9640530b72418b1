// An export names the level that a link leads to. Only its world knows that name, and worlds are built on the
// formats, so the editor hands in a function.
#pragma once

#include "level/level.h"

typedef const char *level_namer(const level *From, tabula_level_ref ID); // Null for an unknown ID.

internal void UseLevelNamerForTmx(level_namer *Namer);
