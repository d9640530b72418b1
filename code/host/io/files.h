// The DLL's files and folders, and this editor's identity among others that run at the same time.
#pragma once

#include "platform/platform.h"

internal file_api HostFiles(void);
internal u64 MakeRandomSeed(void);

// Takes a number and holds its lock, then clears away what dead editors left. Without it ThisInstance is 0.
internal b32 ClaimInstance(problem *Problem);
internal void ReleaseInstance(void);
// A path that is this editor's alone, and is cleared away after it.
internal void AppendInstancePath(buffer *Out, const char *Suffix);

internal void ForgetFolders(void);
