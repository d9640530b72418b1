// One loaded copy of the DLL with its memory, and guarded calls into it.
#pragma once

#include "host/os/os.h"
#include "host/reload/module_call.h"
#include "host/reload/workers.h"

// heap.c: the memory of one loaded copy of the DLL. The host keeps a list of its blocks, and frees them all
// when that copy is unloaded, so nothing that the old code allocated outlives it.
typedef struct heap_block {
    _Alignas(16) struct heap_block *Previous;
    struct heap_block *Next;
} heap;

internal heap *NewHeap(void);
internal void FreeHeap(heap *Heap);

internal void UseHeap(heap *Heap); // Later allocations go into this heap.
// Handler is called before an allocation fails, and need not return. It may be null.
internal void SetHeapFullHandler(void (*Handler)(void));
internal void *ReallocateInHeap(void *Block, size_t Size);

// game_code.c: loads the library, and calls it.
typedef struct {
    const module_api *Module;
    os_library *Library; // Null if the module is linked in directly, and then so is Heap.
    heap *Heap;
    library_file File;
} game_code;

internal b32 ReadLibrary(const char *Path, buffer *Bytes, problem *Problem); // Fails if it is truncated.
internal b32 LoadGameCode(game_code *Code, const char *Path, problem *Problem);
internal void UnloadGameCode(game_code *Code);

internal b32 CallGameCode(const game_code *Code, module_call *Call); // False if the call crashed.

// worker_mode.c: the life of a worker process. Arguments are those after WORKER_OPTION. Returns the exit
// status.
internal int RunAsWorker(const char *const Arguments[WORKER_ARGUMENT_COUNT]);
