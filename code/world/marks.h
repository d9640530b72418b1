// Writes a level's ID into the level, so that the world still knows its file under another name.
#pragma once

#include "world/save_batch.h"
#include "world/world.h"

// Changes the level's notes, which is no edit and cannot be undone. An ID of 0 removes the note. Returns
// whether anything changed.
internal b32 SetCarriedID(level *Level, tabula_level_ref ID);

// Call this before saving a level at Path. It then carries the ID that the world there has or will have for
// that file, and none if there is no world file. So Save As does not pass an ID on to the copy.
internal b32 CarryIDForPath(level *Level, text Path);

// Makes a level's file carry its ID, unless it does or its format cannot. Of a text level, only that line
// changes, and the file may wait in Batch. HasChanged is set if the file was written, or waits.
internal b32 MarkLevelFile(const world *World, const world_entry *Entry, save_batch *Batch, b32 *HasChanged,
                           problem *Problem);
