#include "host/io/io.h"
#include "host/reload/loader.h"

#define MAX_SOURCE_DEPTH 8

static struct {
    os_process *Process;
    buffer Output, LastOutput, Path;
    u32 Count;
    b32 HasFailed, IsWanted, IsWatching;
    u64 SourceHash;
} Builder;

// Hashes the names and stamps of the .c and .h files below the folder in Builder.Path.
static u64 HashSource(u32 Depth) {
    buffer Names = {0};
    size_t FolderSize = Builder.Path.Size;
    u64 Sum = 0;
    OsListFolder(BufferString(&Builder.Path), &Names);
    for (text Rest = BufferText(&Names); Rest.Size; Builder.Path.Size = FolderSize) {
        text Name = TakeUntil(&Rest, 0);
        if (Name.Data[0] == '.')
            continue;
        AppendFormat(&Builder.Path, "/%s", Name.Data);
        file_stamp Stamp = OsStamp(BufferString(&Builder.Path));
        if (Stamp.Kind == File_Folder && Depth < MAX_SOURCE_DEPTH)
            Sum += HashSource(Depth + 1);
        else if (EndsWithAnyCase(Name, Literal(".c")) || EndsWithAnyCase(Name, Literal(".h")))
            Sum += HashText(MixBits(Stamp.Time) ^ MixBits(Stamp.Size + 1) ^ Stamp.Identity, Name);
    }
    FreeBuffer(&Names);
    return Sum;
}

// Leaves the path in Builder.Path.
static file_kind KindInProject(const char *Name) {
    SetBuffer(&Builder.Path, ProjectFolder());
    AppendText(&Builder.Path, TextOf(Name));
    return OsStamp(BufferString(&Builder.Path)).Kind;
}

// Looks only in code/game if that exists, as the rest of code/ may be the editor's many files.
static b32 HasSourceChanged(void) {
    if (KindInProject("code/game") != File_Folder)
        KindInProject("code");
    u64 Before = Builder.SourceHash;
    Builder.SourceHash = HashSource(0);
    return Builder.SourceHash != Before;
}

// The folder above an installed or a copied program is not its project, and must not be built.
static b32 HasGameSource(void) {
    return !IsInstalled() && KindInProject(BUILD_FILE) == File_Regular;
}

static void EndBuild(b32 Succeeded) {
    SetBuffer(&Builder.LastOutput, BufferText(&Builder.Output));
    Builder.Output.Size = 0;
    Builder.Process = NULL;
    Builder.HasFailed = !Succeeded;
    Builder.Count++;
}

// A request during a build starts another one afterwards, as the first may have missed the latest changes.
void PollBuilder(void) {
    b32 Succeeded = false;
    if (Builder.Process && OsPollProcess(Builder.Process, &Builder.Output, &Succeeded))
        EndBuild(Succeeded);
    Builder.IsWanted |= Builder.IsWatching && HasSourceChanged();
    if (Builder.Process || !Builder.IsWanted)
        return;
    problem Problem = {
        "this editor has no game source to build. To start a game of your own, run: tabula new DIR"};
    Builder.IsWanted = false;
    if (HasGameSource()) {
        SetBuffer(&Builder.Path, ProjectFolder());
        Builder.Process = OsStartBuild(BufferString(&Builder.Path), &Problem);
    }
    if (!Builder.Process) {
        AppendFormat(&Builder.Output, "error: %s\n", Problem.Text);
        EndBuild(false);
    }
}

static void RequestBuild(void) {
    Builder.IsWanted = true;
    PollBuilder();
}

static void SetWatching(b32 IsOn) {
    IsOn = IsOn && (Builder.IsWatching || HasGameSource());
    if (IsOn && !Builder.IsWatching)
        HasSourceChanged();
    Builder.IsWatching = IsOn;
}

static build_status GetBuildStatus(void) {
    return (build_status){Builder.Process != NULL, Builder.HasFailed, Builder.Count,
                          BufferText(&Builder.LastOutput)};
}

build_api HostBuilder(void) {
    return (build_api){RequestBuild, SetWatching, GetBuildStatus};
}

b32 IsBuilderBusy(void) {
    return Builder.Process || Builder.IsWatching;
}

void FreeBuilder(void) {
    FreeBuffers(&Builder.Output, &Builder.LastOutput, &Builder.Path);
}
