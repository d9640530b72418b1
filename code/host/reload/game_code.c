#include "host/reload/game_code.h"

#include <stdlib.h>

// The arguments for the function that OsRunGuarded calls, which cannot take any.
static struct {
    game_code *Loading;
    const char *Path;
    const module_api *Module;
    module_call *Call;
    problem *Problem;
    b32 RanOutOfMemory;
} Pending;

b32 ReadLibrary(const char *Path, buffer *Bytes, problem *Problem) {
    return ReadWholeFile(Path, Bytes, Problem) && (Bytes->Size || Fail(Problem, "it is empty")) &&
           OsCheckLibrary(BufferText(Bytes), Problem);
}

// A size that the game overwrote may ask for too much memory. Aborting lets the guard treat that as a crash.
static void AbortForLackOfMemory(void) {
    Pending.RanOutOfMemory = true;
    abort();
}

static b32 RunGuarded(os_function *Function, problem *Fault) {
    *Platform()->GameCalls = 0;
    Pending.RanOutOfMemory = false;
    SetHeapFullHandler(AbortForLackOfMemory);
    b32 Returned = true;
    if (getenv("TABULA_NO_GUARD"))
        Function();
    else
        Returned = OsRunGuarded(Function, Platform()->GameCalls, Fault);
    SetHeapFullHandler(NULL);
    return Pending.RanOutOfMemory ? Fail(Fault, "a request for more memory than there is") : Returned;
}

static void ConnectPending(void) {
    game_code *Code = Pending.Loading;
    Code->Library = OsLoadLibrary(Pending.Path, Pending.Problem);
    if (!Code->Library)
        return;
    module_export *Connect = (module_export *)OsFindExport(Code->Library, MODULE_EXPORT_NAME);
    if (Connect)
        Code->Module = Connect(MODULE_VERSION, Platform(), Pending.Problem);
    else
        SetProblem(Pending.Problem, "it does not export " MODULE_EXPORT_NAME ", so it is not a Tabula game");
}

b32 LoadGameCode(game_code *Code, const char *Path, problem *Problem) {
    *Code = (game_code){.Heap = NewHeap(), .File.Version = VersionOfFile(Path)};
    Code->File.Path = memcpy(Allocate(char, strlen(Path) + 1), Path, strlen(Path) + 1);
    UseHeap(Code->Heap);
    Pending.Loading = Code;
    Pending.Path = Path;
    Pending.Problem = Problem;
    problem Fault;
    if (!RunGuarded(ConnectPending, &Fault))
        SetProblem(Problem, "it crashed while loading: %s", Fault.Text);
    Pending.Loading = NULL;
    Pending.Problem = NULL;
    if (!Code->Module)
        UnloadGameCode(Code);
    return Code->Module != NULL;
}

void UnloadGameCode(game_code *Code) {
    EndWorkersOf(&Code->File);
    Release(Code->File.Path);
    if (Code->Library)
        OsUnloadLibrary(Code->Library);
    if (Code->Heap)
        FreeHeap(Code->Heap);
    *Code = (game_code){0};
}

static void MakePendingCall(void) {
    MakeModuleCall(Pending.Module, Pending.Call);
}

b32 CallGameCode(const game_code *Code, module_call *Call) {
    Pending.Module = Code->Module;
    Pending.Call = Call;
    UseHeap(Code->Heap);
    UseLibraryForWorkers(&Code->File);
    b32 Returned = true;
    if (Code->Library)
        Returned = RunGuarded(MakePendingCall, &Call->Problem);
    else
        MakePendingCall();
    Pending.Call = NULL;
    return Returned;
}
