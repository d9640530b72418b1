// One loaded copy of the DLL with its memory, and guarded calls into it.
#pragma once

#include "host/os/os.h"
#include "host/reload/heap.h"
#include "host/reload/module_call.h"

typedef struct {
    const module_api *Module;
    os_library *Library; // Null, like Heap, for an editor that is linked in directly.
    heap *Heap;
} game_code;

internal b32 ReadLibrary(const char *Path, buffer *Bytes, problem *Problem); // And checks that it is whole.
internal b32 LoadGameCode(game_code *Code, const char *Path, problem *Problem);
internal void UnloadGameCode(game_code *Code);

internal b32 CallGameCode(const game_code *Code, module_call *Call); // False if it faulted.
