// Keeps what a tileset says of its images true, and its file small. These add to the open step.
//
// A tile never changes its number unless the user changes the grid, as levels that are not open use it too.
// So the tiles that a wider image gains are rows with a Part, numbered after all the others.
#pragma once

#include "editor/tiles/tileset_editing.h"
#include "editor/tilesets/sheet_grid.h"

static inline b32 IsCollection(const level *Data) {
    return !((const tileset_sheet *)FindArtRow(Data, Art_Sheet, SINGLE_KEY))->Image.Count;
}

internal u32 FindHighestTile(const level *Data); // Its number.

// The writer is for the tileset's rows. If an image cannot be loaded, its tiles stay as they are.
internal b32 FitToImages(level_writer *Writer);
internal b32 DoesFitImages(const level *Data); // Whether FitToImages would change nothing.
internal u32 AddImageTile(level_writer *Writer, const char *Path); // To a collection. Its number, or 0.

// Completes a tileset's open step: it follows a change of the grid or of an image, and removes the rows of
// tiles that are back at their defaults.
internal void CompleteTilesetStep(board *Board, document *Document);
