// A loaded level's tile art, and the game's changes to its cells.
#pragma once

#include "base/diagnostics.h"
#include "loader/loaded_level.h"
#include "loader/watch.h"

// Loads the level's tilesets, adds them and its images to the watch, and reports what is wrong with them.
internal void LoadArtOfLevel(level *Level, folder_watch *Watch, diagnostics *Diagnostics);
// Works out all that the queries of tabula/layers.h would on their first call. It comes after PackLevel.
internal void PrepareArtQueries(loaded_arrays *Loaded, b32 HasArtMembers);
