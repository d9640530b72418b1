// The editor's main function. The DLL reads the command line and runs any command itself. The host only
// learns whether to open an editor.
#include "host/io/io.h"
#include "host/services.h"

// A command is over in a moment, so it needs no copy of the DLL and leaves nothing in the user's folders.
static launch RunCommandLineInLibrary(const char *Library, int Count, const char *const *Arguments) {
    game_code Code = {0};
    buffer Bytes = {0};
    problem Problem;
    text Mapped = OsMapFile(Library);
    b32 IsWhole = Mapped.Size ? OsCheckLibrary(Mapped, &Problem) : ReadLibrary(Library, &Bytes, &Problem);
    OsUnmapFile(Mapped);
    FreeBuffer(&Bytes);
    if (!IsWhole || !LoadGameCode(&Code, Library, &Problem)) {
        PrintRefusal(Library, &Problem);
        return (launch){.ExitStatus = Exit_Failed};
    }
    OsAllowPipes(Arguments, (u32)Count);
    AllowMappedFiles(true);
    module_call Call = {.Kind = Call_CommandLine, .ArgumentCount = Count, .Arguments = Arguments};
    if (!CallGameCode(&Code, &Call)) {
        b32 WasInGame = *Platform()->GameCalls % 2 != 0;
        PrintErrorLine("tabula: %s: %s", WasInGame ? "the game's code crashed" : "the command failed",
                       Call.Problem.Text);
        if (WasInGame && Platform()->GameSubject->Text[0])
            PrintErrorLine("tabula: it was working on %s", Platform()->GameSubject->Text);
        Call.Launch = (launch){.ExitStatus = Exit_Failed};
        Code.Heap = NULL; // Its links may have been overwritten.
    }
    OsAllowPipes(NULL, 0); // The editor watches its level and saves over it, so that must be a real file.
    AllowMappedFiles(false);
    UnloadGameCode(&Code);
    return Call.Launch;
}

static int RunEditor(const char *Library, const launch *Launch) {
    static app App;
    problem Problem;
    if (!ClaimInstance(&Problem) || !LoadFirstBuild(&App.Loader, Library, &Problem)) {
        PrintRefusal("tabula", &Problem);
        App.HasFailed = true;
    } else {
        RunApp(&App, Launch);
    }
    return StopApp(&App);
}

int main(int Count, char *Arguments[]) {
    StartServices();
    if (Count == 2 + WORKER_ARGUMENT_COUNT && DoStringsMatch(Arguments[1], WORKER_OPTION))
        return RunAsWorker((const char *const *)Arguments + 2);
    AllowWorkers(ExecutablePath(), OsCountCores() - 1);
    buffer Library = {0};
    AppendFormat(&Library, "%.*sgame" LIBRARY_EXTENSION, Spread(ProgramFolder()));
    launch Launch =
        RunCommandLineInLibrary(BufferString(&Library), Count - 1, (const char *const *)Arguments + 1);
    int Status = Launch.OpensEditor ? RunEditor(Library.Data, &Launch) : Launch.ExitStatus;
    if (fflush(stdout) != 0 || ferror(stdout)) {
        PrintErrorLine("tabula: cannot write to standard output");
        Status = Maximum(Status, Exit_Failed);
    }
    FreeBuffer(&Library);
    StopServices();
    if (Launch.OpensEditor)
        SDL_Quit();
    return Status;
}
