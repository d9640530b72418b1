// Tells apart the editors that run at the same time. Each has a random number, its instance, and holds a lock
// file with that number in its name. Files whose instance has no lock were left by a crash.
#pragma once

#include "platform/platform.h"

internal u64 MakeRandomSeed(void);

// Picks a number and takes its lock, then removes the files of editors that have ended.
internal b32 ClaimInstance(problem *Problem);
internal void ReleaseInstance(void);
internal u64 GetThisInstance(void); // 0 unless one is claimed.
internal b32 IsInstanceLocked(u64 Instance);
// Appends a path for this editor's own use. The file is removed when the editor has ended.
internal void AppendInstancePath(buffer *Out, const char *Suffix);
