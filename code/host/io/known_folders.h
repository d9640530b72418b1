// Finds the program's folders and the user's. The program runs from a project's build folder, from an
// installation's lib/tabula, or with its data beside it. docs/install.md has the layouts. Folders end with a
// separator.
#pragma once

#include "platform/platform.h"

internal const char *ExecutablePath(void);
internal text ProgramName(void);
internal text ProgramFolder(void);
internal text ProjectFolder(void); // The parent of ProgramFolder, where a project's Makefile is.
internal b32 IsInstalled(void);
internal const char *GetKnownFolder(known_folder Folder);
internal void FreeKnownFolders(void);
