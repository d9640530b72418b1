// The files that the user brings to the editor: images and tilesets. Paths are absolute, and the ones that
// are returned last until the next pass.
#pragma once

#include "editor/files/data_files.h"
#include "editor/tiles/tileset_editing.h"

internal b32 IsImageName(text Name);
internal b32 IsTilesetName(text Name);
internal void ListImagesIn(const char *Folder, arena *Arena, text_array *Paths); // Appends, in natural order.
internal b32 IsArtToDrop(const char *Path); // An image, a tileset, or a folder of images that is not a level.

// Copies an image into that folder of the data, unless it is in the data already. It overwrites nothing, and
// reuses an equal copy. Returns where the image then is, or null.
internal const char *BringImageIn(board *Board, const char *Path, const char *Folder, problem *Problem);
// A tileset of the level or in the data folder whose sheet is that image or a copy of it. Or null.
internal const char *FindTilesetForImage(board *Board, const char *Path);
