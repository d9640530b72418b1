// Replacing a file, so that it is wholly old or wholly new.
#include "host/os/windows.h"

#include <windows.h>

struct os_replacement {
    HANDLE File;
    buffer Target, Temporary;
};

static void FollowLinks(const char *Path, buffer *Target) {
    wide_path Final;
    HANDLE File = OpenHandle(Path, 0, SHARE_ALL, OPEN_EXISTING);
    DWORD Size = File == INVALID_HANDLE_VALUE
                     ? 0
                     : GetFinalPathNameByHandleW(File, Final.Text, ArrayCount(Final.Text), 0);
    if (Size && Size < ArrayCount(Final.Text))
        AppendNarrowed(Target, Final.Text);
    else
        AppendText(Target, TextOf(Path));
    if (File != INVALID_HANDLE_VALUE)
        CloseHandle(File);
}

// A save that was killed leaves its temporary file, which is named after a process that is gone.
static b32 IsProcessGone(text Digits) {
    s32 ID = 0;
    if (!ParseIntegerBetween(Digits, 1, INT32_MAX, &ID))
        return false;
    HANDLE Process = OpenProcess(SYNCHRONIZE, FALSE, (DWORD)ID);
    if (!Process)
        return GetLastError() == ERROR_INVALID_PARAMETER;
    b32 HasEnded = WaitForSingleObject(Process, 0) == WAIT_OBJECT_0;
    CloseHandle(Process);
    return HasEnded;
}

static b32 MayReplace(const char *Path, problem *Problem) {
    wide_path Wide = Widen(Path);
    DWORD Attributes = GetFileAttributesW(Wide.Text);
    if (Attributes == INVALID_FILE_ATTRIBUTES)
        return true;
    if (Attributes & FILE_ATTRIBUTE_DIRECTORY)
        return Fail(Problem, "cannot write it: it is a folder");
    return !(Attributes & FILE_ATTRIBUTE_READONLY) || Fail(Problem, "cannot write it: it is read-only");
}

os_replacement *OsBeginReplacing(const char *Path, problem *Problem) {
    if (!MayReplace(Path, Problem))
        return NULL;
    os_replacement *Replacement = Allocate(os_replacement, 1);
    FollowLinks(Path, &Replacement->Target);
    text Folder = FolderOf(BufferText(&Replacement->Target));
    SetBuffer(&Replacement->Temporary, Folder.Size ? Folder : Literal("./"));
    RemoveAbandonedSaves(BufferString(&Replacement->Temporary), IsProcessGone);
    AppendFormat(&Replacement->Temporary, TEMPORARY_PREFIX "%lu", GetCurrentProcessId());
    Replacement->File = OpenHandle(BufferString(&Replacement->Temporary), GENERIC_WRITE, 0, CREATE_ALWAYS);
    if (Replacement->File != INVALID_HANDLE_VALUE)
        return Replacement;
    FailWithLastError(Problem, "write in its folder");
    OsEndReplacing(Replacement, false, Problem);
    return NULL;
}

b32 OsWriteReplacement(os_replacement *Replacement, text Bytes, problem *Problem) {
    return WriteFully(Replacement->File, Bytes, Problem);
}

b32 OsEndReplacing(os_replacement *Replacement, b32 Commit, problem *Problem) {
    b32 Ok = Commit && (FlushFileBuffers(Replacement->File) || FailWithLastError(Problem, "flush it"));
    if (Replacement->File != INVALID_HANDLE_VALUE)
        CloseHandle(Replacement->File);
    Ok = Ok && OsRename(Replacement->Temporary.Data, BufferString(&Replacement->Target), Problem);
    if (!Ok)
        OsRemove(Replacement->Temporary.Data);
    FreeBuffers(&Replacement->Target, &Replacement->Temporary);
    Release(Replacement);
    return Ok;
}
