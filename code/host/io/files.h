// The platform's functions for files and folders.
#pragma once

#include "platform/platform.h"

internal file_api HostFiles(void); // Without the two functions that instances.h provides.
internal b32 SaveFileSafely(const char *Path, text Bytes, problem *Problem);
internal b32 MakeFolderTree(const char *Path, problem *Problem);
internal void FreeFiles(void);
