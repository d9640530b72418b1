// The files in a game's data folder: listing them at any depth, their types, and names for new ones.
#pragma once

#include "editor/core/gui.h"

// Root ends in a separator. Types are extensions, as in a member's FileTypes. The paths start inside Root,
// and are in natural order. False if the folder was too large to list in full.
internal b32 ListDataFiles(const char *Root, const char *Types, arena *Arena, text_array *Paths);
// Types has extensions without their dots, such as "png jpg", or "*" for all.
internal b32 HasFileType(text Path, const char *Types);
// A file's name without the characters that some system does not allow in one. It is never empty.
internal const char *MakePortableName(gui *Gui, text Name);
