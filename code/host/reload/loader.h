// Keeps the newest working build of the game running.
//
// A build is loaded from a copy with a name of its own. The linker can then replace the original at any time,
// and the system's loader cannot return the old code that it has cached under that name.
#pragma once

#include "host/reload/game_code.h"

typedef struct {
    game_code Code;
    buffer Source;   // The build's path. Empty for an editor that is linked in directly.
    file_stamp Seen; // The last version of Source that was tried.
    buffer Copy;     // The path of the running build's copy.
    buffer GoodCopy; // That of the build before it, to go back to after a crash.
    u32 CopyCount;
    b32 IsWithoutGame; // The game has crashed, and its code is not called until the next build.
} loader;

internal b32 LoadFirstBuild(loader *Loader, const char *Source, problem *Problem);
internal void FreeLoader(loader *Loader);

// The new code must restore the old one's snapshot and draw a frame of Input. Only then are code and memory
// swapped; otherwise the old code keeps running and shows the reason. True if the build had changed.
internal b32 ReloadIfRebuilt(loader *Loader, const frame_input *Input);

// Goes back to the last build, or else runs this one without the game's entry points. False if neither works.
internal b32 RecoverFromFault(loader *Loader, const char *Fault, const char *LevelPath);

// builder.c: runs the project's build of the game in the background, on request or when its source changes.
internal build_api HostBuilder(void);
internal void PollBuilder(void);
internal b32 IsBuilderBusy(void); // True while building or watching, when it should be polled often.
internal void FreeBuilder(void);
