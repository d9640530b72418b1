#include "host/reload/loader.h"

#include "host/io/io.h"

#include <stdio.h>

static void RemoveCopy(buffer *Path) {
    if (Path->Size)
        OsRemove(BufferString(Path));
    FreeBuffer(Path);
}

static b32 WriteOrRemove(buffer *Path, text Bytes, problem *Problem) {
    if (OsAppend(BufferString(Path), Bytes, false, Problem))
        return true;
    SetProblem(Problem, "its copy cannot be written to %.*s: %s", Spread(FolderOf(BufferText(Path))),
               Problem->Text);
    RemoveCopy(Path);
    return false;
}

// Writes the copy in the state folder or, if that is full, in the temporary one. Failure leaves Copy empty.
static b32 WriteCopy(loader *Loader, text Bytes, buffer *Copy, problem *Problem) {
    char Suffix[32], Name[64];
    snprintf(Suffix, sizeof(Suffix), "-%u" LIBRARY_EXTENSION, ++Loader->CopyCount);
    AppendInstancePath(Copy, Suffix);
    snprintf(Name, sizeof(Name), "%.*s", Spread(FileNameOf(BufferText(Copy))));
    if (WriteOrRemove(Copy, Bytes, Problem))
        return true;
    OsTemporaryFolder(Copy);
    AppendText(Copy, TextOf(Name));
    return WriteOrRemove(Copy, Bytes, &(problem){""});
}

// Loads a copy of the bytes that were checked, as the original may change meanwhile. If there is no room for
// a copy it loads the original, but only while no library is loaded, as that one may have the same name.
static b32 LoadCopyOf(loader *Loader, const char *Original, game_code *Code, buffer *Copy, problem *Problem) {
    buffer Bytes = {0};
    b32 Ok = ReadLibrary(Original, &Bytes, Problem) &&
             (WriteCopy(Loader, BufferText(&Bytes), Copy, Problem) || !Loader->Code.Library) &&
             LoadGameCode(Code, Copy->Size ? Copy->Data : Original, Problem);
    FreeBuffer(&Bytes);
    if (!Ok)
        RemoveCopy(Copy);
    return Ok;
}

b32 LoadFirstBuild(loader *Loader, const char *Source, problem *Problem) {
    SetBuffer(&Loader->Source, TextOf(Source));
    Loader->Seen = OsStamp(Source);
    return LoadCopyOf(Loader, Source, &Loader->Code, &Loader->Copy, Problem) ||
           Fail(Problem, "%s: %s", Source, Problem->Text);
}

void FreeLoader(loader *Loader) {
    UnloadGameCode(&Loader->Code);
    RemoveCopy(&Loader->Copy);
    RemoveCopy(&Loader->GoodCopy);
    FreeBuffer(&Loader->Source);
}

static b32 HandOver(const game_code *Old, const game_code *New, const frame_input *Input, problem *Problem) {
    module_call Call = {.Kind = Call_Snapshot};
    if (!CallGameCode(Old, &Call))
        return Fail(Problem, "the running code crashed while saving its state: %s", Call.Problem.Text);
    Call.Kind = Call_Restore;
    if (!CallGameCode(New, &Call))
        return Fail(Problem, "it crashed while restoring the state: %s", Call.Problem.Text);
    if (!Call.Result)
        return Fail(Problem, "%s", Call.Problem.Text);
    frame_output Output;
    Call = (module_call){.Kind = Call_Frame, .Input = Input, .Output = &Output};
    return CallGameCode(New, &Call) || Fail(Problem, "it crashed in its first frame: %s", Call.Problem.Text);
}

static void AdoptBuild(loader *Loader, game_code *Code, buffer *Copy, b32 WasGood) {
    UnloadGameCode(&Loader->Code);
    if (WasGood) {
        RemoveCopy(&Loader->GoodCopy);
        Loader->GoodCopy = Loader->Copy;
    } else {
        RemoveCopy(&Loader->Copy);
    }
    Loader->Code = *Code;
    Loader->Copy = *Copy;
}

b32 ReloadIfRebuilt(loader *Loader, const frame_input *Input) {
    file_stamp Stamp = Loader->Source.Size ? OsStamp(BufferString(&Loader->Source)) : (file_stamp){0};
    if (Stamp.Kind == File_Missing || StampsMatch(Stamp, Loader->Seen))
        return false;
    Loader->Seen = Stamp;
    game_code New = {0};
    buffer Copy = {0}, Refusal = {0};
    problem Problem;
    module_call Notice = {
        .Kind = Call_Notify, .Notice = Notice_Reloaded, .Text = "Game code reloaded, level kept"};
    if (LoadCopyOf(Loader, Loader->Source.Data, &New, &Copy, &Problem) &&
        HandOver(&Loader->Code, &New, Input, &Problem)) {
        AdoptBuild(Loader, &New, &Copy, !Loader->IsWithoutGame);
        Loader->IsWithoutGame = false;
    } else {
        UnloadGameCode(&New);
        RemoveCopy(&Copy);
        problem Source;
        SetProblem(&Source, "%.*s was not reloaded, and the old code keeps running",
                   Spread(FileNameOf(BufferText(&Loader->Source))));
        AppendRefusal(&Refusal, Source.Text, &Problem);
        Refusal.Size--; // The last line end.
        Notice.Notice = Notice_NotReloaded;
        Notice.Text = BufferString(&Refusal);
    }
    CallGameCode(&Loader->Code, &Notice);
    FreeBuffer(&Refusal);
    return true;
}

static b32 RecoverInto(loader *Loader, const char *Original, const crash *Crash) {
    game_code New = {0};
    buffer Copy = {0};
    module_call Call = {.Kind = Call_Recover, .Crash = Crash};
    if (LoadCopyOf(Loader, Original, &New, &Copy, &Call.Problem) && CallGameCode(&New, &Call) &&
        Call.Result) {
        AdoptBuild(Loader, &New, &Copy, false);
        RemoveCopy(&Loader->GoodCopy);
        Loader->IsWithoutGame = Crash->WithoutGame;
        return true;
    }
    UnloadGameCode(&New);
    RemoveCopy(&Copy);
    return false;
}

// Each recovery uses up a fallback that only a new build brings back, so crashes cannot repeat for ever.
b32 RecoverFromFault(loader *Loader, const char *Fault, const char *LevelPath) {
    if (Loader->IsWithoutGame)
        return false;
    module_call Call = {.Kind = Call_SnapshotAfterCrash};
    text Snapshots[] = {CallGameCode(&Loader->Code, &Call) ? Call.Snapshot : Literal(""), Literal("")};
    Loader->Code.Heap = NULL; // Its links may have been overwritten, so freeing it is not worth the risk.
    UnloadGameCode(&Loader->Code);
    buffer *Crashed = Loader->Copy.Size ? &Loader->Copy : &Loader->Source;
    for (b32 WithoutGame = !Loader->GoodCopy.Size; WithoutGame <= 1; WithoutGame++)
        for (u32 Index = 0; Index < ArrayCount(Snapshots); Index++)
            if (RecoverInto(Loader, BufferString(WithoutGame ? Crashed : &Loader->GoodCopy),
                            &(crash){Fault, Snapshots[Index], LevelPath, WithoutGame}))
                return true;
    return false;
}
