// Takes the layers and tilesets that some rows need along with them, in the clipboard or a prefab, and finds
// or makes their counterparts in the level that the rows are pasted into.
#pragma once

#include "level/editing/transfer.h"

// Gives Copy those of Level's layers and links to tilesets that Rows needs, which is a level with some or all
// of Level's rows. The rule layers that draw its chunks and grids come too, for a prefab's picture.
internal void CarryArt(level *Copy, const level *Rows, const level *Level);
// Makes the level's links lead to the same files from another folder, which becomes its Folder.
internal void MoveLinksToFolder(level *Level, text Folder);

// Returns a copy of Source, for PasteRows, whose layers and tilesets have their numbers in the writer's
// level. A layer's counterpart has its name, its kind and its size of cell. What that level lacks is added to
// it in the open step. Cells go into the layer with the ID Into, if that is not 0 and can hold them. Null on
// failure.
internal level *FitArtToLevel(level_writer *Writer, const level *Source, u32 Into);
