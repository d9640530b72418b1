// One loaded copy of the DLL with its memory, and guarded calls into it.
#pragma once

#include "host/heap.h"
#include "host/os.h"
#include "platform/module.h"

typedef struct {
    const module_api *Module;
    os_library *Library; // Null, like Heap, for an editor that is linked in directly.
    heap *Heap;
} game_code;

internal b32 ReadLibrary(const char *Path, buffer *Bytes, problem *Problem); // And checks that it is whole.
internal b32 LoadGameCode(game_code *Code, const char *Path, problem *Problem);
internal void UnloadGameCode(game_code *Code);

typedef enum {
    Call_Start,
    Call_Restore,
    Call_Recover,
    Call_Snapshot,
    Call_Stop,
    Call_Frame,
    Call_Poll,
    Call_Work,
    Call_Notify,
} call_kind;

// The arguments and results of any call. Each kind uses a few.
typedef struct {
    call_kind Kind;
    const char *Text; // Start's path, or Notify's message.
    notice_kind Notice;
    text Snapshot; // In for Restore, out for Snapshot.
    const crash *Crash;
    const frame_input *Input;
    frame_output *Output;
    r64 Now;

    b32 Result;
    problem Problem; // Why Result is false, or what the fault was.
} module_call;

internal b32 CallGameCode(const game_code *Code, module_call *Call); // False if it faulted.
