// A folder level opens without its damaged files, and gets a comment that names each. Every format keeps
// comments, so a copy of such a level still shows that it is incomplete.
#pragma once

#include "level/level.h"

#define INCOMPLETE_COPY \
    "it was copied from a folder without that one's damaged files; the comments at its end name them"

internal void NoteLeftOutFile(level *Level, const char *Name);
internal text LeftOutFileOf(const note *Note); // The file's name. Empty for any other note.
internal u32 CountLeftOutFiles(const level *Level);
