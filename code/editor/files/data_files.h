// Lists the files in the game's data folder, at any depth.
#pragma once

#include "platform/platform.h"

// Types are extensions, as in a member's FileTypes. The paths start inside the data folder, and are in
// natural order. False if the folder was too large to list in full.
internal b32 ListDataFiles(const char *Types, arena *Arena, text_array *Paths);
