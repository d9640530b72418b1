// Keeps a level's tilesets and images, or a tileset's images, within reach when it is written to another
// folder.
#pragma once

#include "level/editing/operations.h"

// Whether a member holds the path of a tileset or an image.
internal b32 IsArtPathMember(const level *Level, table_id Table, const member *Member);

// Sets the level's Folder to that of the file or folder level at Path. A path in the level that would then
// lead elsewhere is rewritten, in the writer's open step. One whose file is missing stays as it is.
internal b32 MoveArtPaths(level_writer *Writer, text Path);
