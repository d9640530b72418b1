// Rebuilds the game from inside the editor. The host runs the build, and this follows its status.
#pragma once

#include "platform/platform.h"

typedef struct {
    b32 WatchesSource; // Saving a source file starts a build.
    b32 IsRunning;
    b32 ShowsErrors; // The last build failed, and the user has not closed its panel.
    u32 SeenCount;   // How many builds had ended at the last look.
} rebuild;

internal void StartRebuild(rebuild *Rebuild);
internal b32 FollowBuild(rebuild *Rebuild); // True if a build has started or ended.
