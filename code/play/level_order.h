// The order in which a game's levels are played: by name, within a folder.
#pragma once

#include "meta/schema.h"

// The paths of the game's first level and of those that follow it. There is always at least one.
internal void ListGameLevels(const schema *Schema, arena *Arena, text_array *Paths);

// The index of the level to play after the one at Path, or Paths->Count if there is none. Binary copies of
// other levels are skipped. Paths must be in natural order.
internal u32 FindNextLevel(const text_array *Paths, text Path);
