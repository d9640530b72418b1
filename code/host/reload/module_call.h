// Describes a call into the module as a struct, so that one function can make any call under the crash guard.
#pragma once

#include "platform/module.h"

typedef enum {
    Call_CommandLine,
    Call_Start,
    Call_Restore,
    Call_Recover,
    Call_Snapshot,
    Call_SnapshotAfterCrash,
    Call_Stop,
    Call_Frame,
    Call_Poll,
    Call_Work,
    Call_Notify,
    Call_AnswerRequest,
} call_kind;

// The arguments and results of any call. Each kind uses a few.
typedef struct {
    call_kind Kind;
    const char *Text; // Start's path, or Notify's message.
    notice_kind Notice;
    text Snapshot; // Restore's argument, or Snapshot's result.
    text Message;  // AnswerRequest's argument, and then its result.
    const crash *Crash;
    const frame_input *Input;
    frame_output *Output;
    r64 Now;
    int ArgumentCount;
    const char *const *Arguments;

    launch Launch;
    b32 Result;
    problem Problem; // Why Result is false, or what the fault was.
} module_call;

internal void MakeModuleCall(const module_api *Module, module_call *Call);
