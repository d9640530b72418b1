#include "host/files.h"

#include "base/hash.h"
#include "base/number.h"
#include "base/path.h"
#include "host/os.h"
#include "host/streams.h"

#include <time.h>

#define INSTANCE_PREFIX "game-"
#define INSTANCE_DIGITS 16
#define LOCK_SUFFIX ".lock"

static struct {
    buffer Executable, Program, Project, Known[Folder_Count], Instances;
    buffer Result;
    u64 Instance;
} Folders;

u64 MakeRandomSeed(void) {
    // Address-space randomisation tells apart two processes that start in the same instant.
    return MixBits(SDL_GetPerformanceCounter()) ^ MixBits((u64)time(NULL) + 1) ^
           MixBits((uintptr_t)&Folders + 2);
}

static void AppendAbsolute(buffer *Out, text Path) {
    buffer Folder = {0};
    text Name = FileNameOf(Path);
    if (TextsMatch(Name, Literal("..")) || TextsMatch(Name, Literal(".")))
        Name.Size = 0;
    SetBuffer(&Folder, Name.Size ? FolderOf(Path) : Path);
    OsRealFolder(Folder.Size ? BufferString(&Folder) : ".", Out);
    if (FileNameOf(BufferText(Out)).Size)
        AppendByte(Out, '/');
    AppendText(Out, Name);
    FreeBuffer(&Folder);
}

const char *ProgramFolder(void) {
    if (!Folders.Program.Size) {
        char *Base = SDL_GetBasePath();
        SetBuffer(&Folders.Program, TextOf(Base ? Base : "./"));
        SDL_free(Base);
    }
    return BufferString(&Folders.Program);
}

const char *ExecutablePath(void) {
    if (!Folders.Executable.Size)
        OsProgramPath(&Folders.Executable);
    if (!Folders.Executable.Size)
        AppendFormat(&Folders.Executable, "%stabula", ProgramFolder());
    return BufferString(&Folders.Executable);
}

const char *ProjectFolder(void) {
    if (!Folders.Project.Size) {
        text Program = TextOf(ProgramFolder());
        SetBuffer(&Folders.Project,
                  Program.Size > 1 ? FolderOf(TextBefore(Program, Program.Size - 1)) : Program);
    }
    return BufferString(&Folders.Project);
}

// The data is beside the program if there is any, and otherwise beside the build folder.
static void FindDataFolder(buffer *Out) {
    AppendFormat(Out, "%sdata/", ProgramFolder());
    if (OsStamp(BufferString(Out)).Kind != File_Folder) {
        Out->Size = 0;
        AppendFormat(Out, "%sdata/", ProjectFolder());
    }
}

static const char *GetKnownFolder(known_folder Folder) {
    buffer *Path = &Folders.Known[Folder];
    if (!Path->Size && Folder == Folder_Data)
        FindDataFolder(Path);
    else if (!Path->Size)
        OsUserFolder(Folder, Path);
    return BufferString(Path);
}

static b32 IsInKnownFolder(const char *Path, known_folder Folder) {
    text Known = TextOf(GetKnownFolder(Folder));
    return StartsWith(TextOf(Path), TextBefore(Known, Known.Size - 1));
}

static b32 MakeFolderTree(const char *Path, problem *Problem) {
    buffer Part = {0};
    b32 Ok = true, IsPrivate = IsInKnownFolder(Path, Folder_Config) || IsInKnownFolder(Path, Folder_State);
    for (size_t End = 1; Ok && End <= strlen(Path); End++) {
        if (Path[End] && !IsPathSeparator(Path[End]))
            continue;
        SetBuffer(&Part, (text){Path, End});
        Ok = Path[End - 1] == ':' || OsMakeFolder(BufferString(&Part), IsPrivate, Problem);
    }
    FreeBuffer(&Part);
    return Ok;
}

static text ListFolderNames(const char *Path) {
    Folders.Result.Size = 0;
    OsListFolder(Path, &Folders.Result);
    return BufferText(&Folders.Result);
}

static text MakeAbsolutePath(const char *Path) {
    Folders.Result.Size = 0;
    AppendAbsolute(&Folders.Result, TextOf(Path));
    return BufferText(&Folders.Result);
}

static void AppendPathOfInstance(buffer *Out, u64 Instance, const char *Suffix) {
    AppendFormat(Out, "%s" INSTANCE_PREFIX "%016llx%s", BufferString(&Folders.Instances),
                 (unsigned long long)Instance, Suffix);
}

void AppendInstancePath(buffer *Out, const char *Suffix) {
    AppendPathOfInstance(Out, Folders.Instance, Suffix);
}

static u64 GetThisInstance(void) {
    return Folders.Instance;
}

static b32 IsInstanceLocked(u64 Instance) {
    buffer Path = {0};
    AppendPathOfInstance(&Path, Instance, LOCK_SUFFIX);
    b32 IsLocked = OsIsLocked(BufferString(&Path));
    FreeBuffer(&Path);
    return IsLocked;
}

static void RemoveFilesOfDeadInstances(void) {
    buffer Names = {0}, Path = {0};
    OsListFolder(BufferString(&Folders.Instances), &Names);
    for (text Rest = BufferText(&Names); Rest.Size;) {
        text Name = TakeUntil(&Rest, 0);
        u64 Instance = 0;
        if (StartsWith(Name, Literal(INSTANCE_PREFIX)) &&
            ParseHex(TextBefore(TextFrom(Name, strlen(INSTANCE_PREFIX)), INSTANCE_DIGITS), &Instance) &&
            !IsInstanceLocked(Instance)) {
            Path.Size = 0;
            AppendFormat(&Path, "%s%s", Folders.Instances.Data, Name.Data);
            OsRemove(BufferString(&Path));
        }
    }
    FreeBuffer(&Names);
    FreeBuffer(&Path);
}

static b32 ClaimInstanceHere(problem *Problem) {
    AppendText(&Folders.Instances, Literal("running/"));
    if (!MakeFolderTree(BufferString(&Folders.Instances), Problem))
        return Fail(Problem, "%s: %s", Folders.Instances.Data, Problem->Text);
    buffer Lock = {0};
    b32 IsHeld = false;
    for (u32 Try = 0; !IsHeld && Try < 3; Try++) {
        Folders.Instance = MakeRandomSeed() | 1;
        Lock.Size = 0;
        AppendInstancePath(&Lock, LOCK_SUFFIX);
        IsHeld = OsHoldLock(BufferString(&Lock));
    }
    FreeBuffer(&Lock);
    if (IsHeld)
        RemoveFilesOfDeadInstances();
    return IsHeld || Fail(Problem, "cannot write in %s", Folders.Instances.Data);
}

b32 ClaimInstance(problem *Problem) {
    SetBuffer(&Folders.Instances, TextOf(GetKnownFolder(Folder_State)));
    if (ClaimInstanceHere(Problem))
        return true;
    Folders.Instances.Size = 0;
    OsTemporaryFolder(&Folders.Instances);
    return ClaimInstanceHere(Problem);
}

void ReleaseInstance(void) {
    OsDropLock();
    if (Folders.Instance)
        RemoveFilesOfDeadInstances();
    Folders.Instance = 0;
}

void ForgetFolders(void) {
    buffer *Buffers[] = {&Folders.Executable, &Folders.Program, &Folders.Project, &Folders.Instances,
                         &Folders.Result};
    for (u32 Index = 0; Index < ArrayCount(Buffers); Index++)
        FreeBuffer(Buffers[Index]);
    for (u32 Index = 0; Index < Folder_Count; Index++)
        FreeBuffer(&Folders.Known[Index]);
}

file_api HostFiles(void) {
    return (file_api){
        .Stamp = OsStamp,
        .Save = SaveFileSafely,
        .Append = OsAppend,
        .Write = OsWrite,
        .FlushFiles = OsFlushFiles,
        .FlushFolder = OsFlushFolder,
        .Rename = OsRename,
        .Remove = OsRemove,
        .RemoveFolder = OsRemoveFolder,
        .MakeFolders = MakeFolderTree,
        .ListFolder = ListFolderNames,
        .AbsolutePath = MakeAbsolutePath,
        .KnownFolder = GetKnownFolder,
        .ThisInstance = GetThisInstance,
        .IsInstanceRunning = IsInstanceLocked,
    };
}
