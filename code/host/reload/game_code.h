// One loaded copy of the DLL with its memory, and guarded calls into it.
#pragma once

#include "host/os/os.h"
#include "host/reload/heap.h"
#include "host/reload/module_call.h"

typedef struct {
    const module_api *Module;
    os_library *Library; // Null if the module is linked in directly, and then so is Heap.
    heap *Heap;
} game_code;

internal b32 ReadLibrary(const char *Path, buffer *Bytes, problem *Problem); // Fails if it is truncated.
internal b32 LoadGameCode(game_code *Code, const char *Path, problem *Problem);
internal void UnloadGameCode(game_code *Code);

internal b32 CallGameCode(const game_code *Code, module_call *Call); // False if the call crashed.
