#include "host/reload/module_call.h"

void MakeModuleCall(const module_api *Module, module_call *Call) {
    switch (Call->Kind) {
    case Call_CommandLine: Call->Launch = Module->RunCommandLine(Call->ArgumentCount, Call->Arguments); break;
    case Call_Start: Call->Result = Module->Start(Call->Text); break;
    case Call_Restore: Call->Result = Module->Restore(Call->Snapshot, &Call->Problem); break;
    case Call_Recover: Call->Result = Module->Recover(Call->Crash, &Call->Problem); break;
    case Call_Snapshot: Call->Snapshot = Module->Snapshot(); break;
    case Call_SnapshotAfterCrash: Call->Snapshot = Module->SnapshotAfterCrash(); break;
    case Call_Stop:
        if (Module->Stop)
            Module->Stop();
        break;
    case Call_Frame: Module->RunFrame(Call->Input, Call->Output); break;
    case Call_Poll: Call->Result = Module->Poll && Module->Poll(Call->Now); break;
    case Call_Work: Call->Result = Module->Work && Module->Work(); break;
    case Call_Notify: Module->Notify(Call->Notice, Call->Text); break;
    case Call_AnswerRequest: Call->Message = Module->AnswerRequest(Call->Message); break;
    }
}
