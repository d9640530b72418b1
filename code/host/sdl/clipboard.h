// The system's clipboard or, without a window, one of this process's own.
//
// X11 ends a program that hands it 16 MiB in one request, which is how SDL hands over a copy. So a copy of
// that size goes into a file of the state folder, and the clipboard gets a note that names the file.
// Whichever editor finds the note there reads the copy instead, and a later copy in any program replaces the
// note.
#pragma once

#include "platform/platform.h"

internal text ReadClipboard(void);
internal void WriteClipboard(const char *Text);
internal b32 TakeClipboardProblem(problem *Problem); // Returns each problem only once.
internal void FreeClipboard(void);
