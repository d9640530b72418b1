// Lists the files in a game's data folder, at any depth.
#pragma once

#include "platform/platform.h"

// Root ends in a separator. Types are extensions, as in a member's FileTypes. The paths start inside Root,
// and are in natural order. False if the folder was too large to list in full.
internal b32 ListDataFiles(const char *Root, const char *Types, arena *Arena, text_array *Paths);
