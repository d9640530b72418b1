#include "host/io/files.h"

#include "base/hash.h"
#include "base/number.h"
#include "base/path.h"
#include "host/io/places.h"
#include "host/io/streams.h"
#include "host/os/os.h"

#include <time.h>

#define INSTANCE_PREFIX "game-"
#define INSTANCE_DIGITS 16
#define LOCK_SUFFIX ".lock"
#define MAX_COPY_DEPTH 8

static struct {
    buffer Instances, Result;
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

static b32 IsInKnownFolder(const char *Path, known_folder Folder) {
    text Known = TextOf(GetKnownFolder(Folder));
    return StartsWith(TextOf(Path), TextBefore(Known, Known.Size - 1));
}

static b32 MakeFolderTree(const char *Path, problem *Problem) {
    buffer Part = {0};
    b32 Ok = true, IsPrivate = IsInKnownFolder(Path, Folder_Config) || IsInKnownFolder(Path, Folder_State);
    for (size_t End = RootOf(TextOf(Path)).Size + 1; Ok && End <= strlen(Path); End++) {
        if (Path[End] && !IsPathSeparator(Path[End]))
            continue;
        SetBuffer(&Part, (text){Path, End});
        Ok = OsMakeFolder(BufferString(&Part), IsPrivate, Problem);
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

static b32 CopyMissing(buffer *From, buffer *To, u32 Depth) {
    problem Problem;
    buffer Bytes = {0};
    b32 Ok = true;
    if (OsStamp(BufferString(From)).Kind == File_Folder) {
        size_t FromSize = From->Size, ToSize = To->Size;
        Ok = Depth < MAX_COPY_DEPTH && MakeFolderTree(BufferString(To), &Problem);
        OsListFolder(From->Data, &Bytes);
        for (text Names = BufferText(&Bytes); Ok && Names.Size; From->Size = FromSize, To->Size = ToSize) {
            const char *Name = TakeUntil(&Names, 0).Data;
            AppendFormat(From, "/%s", Name);
            AppendFormat(To, "/%s", Name);
            Ok = Name[0] == '.' || CopyMissing(From, To, Depth + 1);
        }
    } else if (OsStamp(BufferString(To)).Kind == File_Missing) {
        Ok = ReadWholeFile(From->Data, &Bytes, &Problem) &&
             SaveFileSafely(To->Data, BufferText(&Bytes), &Problem);
    }
    FreeBuffer(&Bytes);
    return Ok;
}

// If no copy can be made, the installed level can still be looked at, and saved under another name.
static text FindEditablePath(const char *File) {
    buffer From = {0}, To = {0};
    b32 IsCopied = IsInstalled();
    if (IsCopied) {
        AppendFormat(&From, "%s%.*s", GetKnownFolder(Folder_Data), Spread(FolderOf(TextOf(File))));
        AppendFormat(&To, "%s%.*s", GetKnownFolder(Folder_Copies), Spread(FolderOf(TextOf(File))));
        IsCopied = CopyMissing(&From, &To, 0);
    }
    FreeBuffer(&From);
    FreeBuffer(&To);
    Folders.Result.Size = 0;
    AppendFormat(&Folders.Result, "%s%s", GetKnownFolder(IsCopied ? Folder_Copies : Folder_Data), File);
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
    FreeBuffer(&Folders.Instances);
    FreeBuffer(&Folders.Result);
    ForgetPlaces();
}

file_api HostFiles(void) {
    return (file_api){
        .Stamp = OsStamp,
        .Save = SaveFileSafely,
        .BeginSave = OsBeginReplacing,
        .SavePiece = OsWriteReplacement,
        .EndSave = OsEndReplacing,
        .Append = OsAppend,
        .Write = OsWrite,
        .FlushFiles = OsFlushFiles,
        .FlushFolder = OsFlushFolder,
        .Copy = OsCopy,
        .Rename = OsRename,
        .Remove = OsRemove,
        .RemoveFolder = OsRemoveFolder,
        .MakeFolders = MakeFolderTree,
        .LockFolder = OsLockFolder,
        .UnlockFolder = OsUnlockFolder,
        .ListFolder = ListFolderNames,
        .AbsolutePath = MakeAbsolutePath,
        .KnownFolder = GetKnownFolder,
        .EditablePath = FindEditablePath,
        .ThisInstance = GetThisInstance,
        .IsInstanceRunning = IsInstanceLocked,
    };
}
