// Files, folders and locks.
#include "host/os/windows.h"

#include <fcntl.h>
#include <io.h>
#include <wchar.h>
#include <windows.h>

#define MAX_SHARING_PAUSE 512 // In milliseconds.

// Converts a path to UTF-16 with backslashes, as not every call takes forward slashes. After \\?\ the system
// takes "..", "." and doubled separators for names, so those are resolved first, under the prefix \\.\ that
// allows it.
wide_path Widen(const char *Path) {
    wide_path Wide;
    if (!MultiByteToWideChar(CP_UTF8, 0, Path, -1, Wide.Text, ArrayCount(Wide.Text)))
        Wide.Text[0] = 0;
    for (WCHAR *At = Wide.Text; *At; At++)
        *At = *At == L'/' ? L'\\' : *At;
    if (wcsncmp(Wide.Text, L"\\\\?\\", 4) == 0) {
        wide_path Device = Wide;
        Device.Text[2] = L'.';
        GetFullPathNameW(Device.Text, ArrayCount(Wide.Text), Wide.Text, NULL);
        Wide.Text[2] = L'?';
    }
    return Wide;
}

void AppendNarrowed(buffer *Out, const WCHAR *Text) {
    int Size = WideCharToMultiByte(CP_UTF8, 0, Text, -1, NULL, 0, NULL, NULL);
    if (Size > 0 &&
        WideCharToMultiByte(CP_UTF8, 0, Text, -1, ReserveBytes(Out, (size_t)Size), Size, NULL, NULL))
        Out->Size += (size_t)Size - 1;
}

void AppendNarrowedPath(buffer *Out, const WCHAR *Path) {
    size_t Start = Out->Size;
    AppendNarrowed(Out, Path);
    for (; Start < Out->Size; Start++)
        if (Out->Data[Start] == '\\')
            Out->Data[Start] = '/';
}

b32 FailWithLastError(problem *Problem, const char *Doing) {
    wide_path Message = {{0}};
    FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK,
                   NULL, GetLastError(), 0, Message.Text, ArrayCount(Message.Text), NULL);
    char Reason[3 * ArrayCount(Message.Text)] = "";
    WideCharToMultiByte(CP_UTF8, 0, Message.Text, -1, Reason, sizeof(Reason), NULL, NULL);
    size_t Size = strlen(Reason);
    while (Size && strchr(". \r\n", Reason[Size - 1]))
        Size--;
    return Fail(Problem, "cannot %s: %.*s", Doing, (int)Size, Reason);
}

HANDLE OpenHandle(const char *Path, DWORD Access, DWORD Sharing, DWORD Creation) {
    wide_path Wide = Widen(Path);
    return CreateFileW(Wide.Text, Access, Sharing, NULL, Creation, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

file_stamp OsStamp(const char *Path) {
    HANDLE File = OpenHandle(Path, 0, SHARE_ALL, OPEN_EXISTING);
    BY_HANDLE_FILE_INFORMATION Info;
    file_stamp Stamp = {File == INVALID_HANDLE_VALUE ? File_Missing : File_Other, 0, 0, 0};
    if (File == INVALID_HANDLE_VALUE)
        return Stamp;
    if (GetFileInformationByHandle(File, &Info))
        Stamp =
            (file_stamp){Info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? File_Folder : File_Regular,
                         (u64)Info.nFileSizeHigh << 32 | Info.nFileSizeLow,
                         (u64)Info.ftLastWriteTime.dwHighDateTime << 32 | Info.ftLastWriteTime.dwLowDateTime,
                         (u64)Info.nFileIndexHigh << 32 | Info.nFileIndexLow};
    CloseHandle(File);
    return Stamp;
}

// Windows needs no list: its pipes are not in folders, and exist only while a program holds the other end.
void OsAllowPipes(const char *const *Paths, u32 Count) {
    (void)Paths, (void)Count;
}

// Files are always read, as a mapped one could not be replaced by another program meanwhile.
text OsMapFile(const char *Path) {
    (void)Path;
    return (text){0};
}

void OsUnmapFile(text Bytes) {
    (void)Bytes;
}

void OsPreparePages(u8 *Block, size_t Size) {
    (void)Block, (void)Size;
}

// A program that writes or renames a file may keep it locked for a moment after its stamp changes, so this
// retries.
open_file *OsOpenUnbuffered(const char *Path, problem *Problem) {
    HANDLE Handle = OpenHandle(Path, GENERIC_READ, SHARE_ALL, OPEN_EXISTING);
    for (DWORD Pause = 1; Handle == INVALID_HANDLE_VALUE; Pause *= 2) {
        if (Pause > MAX_SHARING_PAUSE || GetLastError() != ERROR_SHARING_VIOLATION) {
            FailWithLastError(Problem, "open it");
            return NULL;
        }
        Sleep(Pause);
        Handle = OpenHandle(Path, GENERIC_READ, SHARE_ALL, OPEN_EXISTING);
    }
    // Names such as CON and COM1.omm are devices in every folder.
    if (GetFileType(Handle) == FILE_TYPE_CHAR &&
        !TextsMatchAnyCase(FileNameOf(TextOf(Path)), Literal("nul"))) {
        CloseHandle(Handle);
        SetProblem(Problem, "it is a device, not a file");
        return NULL;
    }
    return Handle;
}

b32 OsReadUnbuffered(open_file *File, char *To, size_t Capacity, size_t *Size, problem *Problem) {
    DWORD Count = 0;
    b32 Ok = ReadFile(File, To, (DWORD)Minimum(Capacity, 1U << 24), &Count, NULL);
    *Size = Count;
    return Ok || GetLastError() == ERROR_BROKEN_PIPE || FailWithLastError(Problem, "read it");
}

void OsCloseUnbuffered(open_file *File) {
    CloseHandle(File);
}

FILE *OsOpenToRead(const char *Path, problem *Problem) {
    HANDLE Handle = OsOpenUnbuffered(Path, Problem);
    if (!Handle)
        return NULL;
    int Number = _open_osfhandle((intptr_t)Handle, _O_RDONLY);
    FILE *File = Number < 0 ? NULL : _fdopen(Number, "rb");
    if (File)
        return File;
    if (Number < 0)
        CloseHandle(Handle);
    else
        _close(Number);
    SetProblem(Problem, "cannot open it: too many files are open");
    return NULL;
}

b32 WriteFully(HANDLE File, text Bytes, problem *Problem) {
    for (DWORD Written = 0; Bytes.Size; Bytes = TextFrom(Bytes, Written))
        if (!WriteFile(File, Bytes.Data, (DWORD)Minimum(Bytes.Size, 1U << 24), &Written, NULL))
            return FailWithLastError(Problem, "write it");
    return true;
}

static b32 WriteAtEnd(const char *Path, DWORD Creation, text Bytes, b32 Flush, problem *Problem) {
    HANDLE File = OpenHandle(Path, GENERIC_WRITE, SHARE_ALL, Creation);
    if (File == INVALID_HANDLE_VALUE)
        return FailWithLastError(Problem, "open it");
    SetFilePointerEx(File, (LARGE_INTEGER){.QuadPart = 0}, NULL, FILE_END);
    b32 Ok = WriteFully(File, Bytes, Problem) &&
             (!Flush || FlushFileBuffers(File) || FailWithLastError(Problem, "flush it"));
    CloseHandle(File);
    return Ok;
}

b32 OsAppend(const char *Path, text Bytes, b32 Flush, problem *Problem) {
    return WriteAtEnd(Path, OPEN_ALWAYS, Bytes, Flush, Problem);
}

b32 OsWrite(const char *Path, text Bytes, problem *Problem) {
    return WriteAtEnd(Path, CREATE_ALWAYS, Bytes, false, Problem);
}

// Flushes the files one by one, as only an administrator may flush a whole volume.
b32 OsFlushFiles(text Paths, problem *Problem) {
    b32 Ok = true;
    while (Ok && Paths.Size) {
        HANDLE File = OpenHandle(TakeUntil(&Paths, 0).Data, GENERIC_WRITE, SHARE_ALL, OPEN_EXISTING);
        Ok = (File != INVALID_HANDLE_VALUE && FlushFileBuffers(File)) ||
             FailWithLastError(Problem, "flush it");
        if (File != INVALID_HANDLE_VALUE)
            CloseHandle(File);
    }
    return Ok;
}

// Renames are written through, and not every file system can flush a folder, so this is a best effort.
b32 OsFlushFolder(const char *Path, problem *Problem) {
    (void)Problem;
    HANDLE Folder = OpenHandle(Path, GENERIC_WRITE, SHARE_ALL, OPEN_EXISTING);
    if (Folder != INVALID_HANDLE_VALUE) {
        FlushFileBuffers(Folder);
        CloseHandle(Folder);
    }
    return true;
}

b32 OsIsLink(const char *Path) {
    wide_path Wide = Widen(Path);
    DWORD Attributes = GetFileAttributesW(Wide.Text);
    return Attributes != INVALID_FILE_ATTRIBUTES && (Attributes & FILE_ATTRIBUTE_REPARSE_POINT);
}

b32 OsRemoveFolder(const char *Path) {
    wide_path Wide = Widen(Path);
    return RemoveDirectoryW(Wide.Text);
}

b32 OsCopy(const char *From, const char *To, b32 KeepsPermissions, problem *Problem) {
    (void)KeepsPermissions; // The copy always has the attributes of From, and the permissions of its folder.
    wide_path WideFrom = Widen(From), WideTo = Widen(To);
    return CopyFileW(WideFrom.Text, WideTo.Text, TRUE) || FailWithLastError(Problem, "copy it");
}

// A virus scanner, an indexer or a reader can hold either file open for a moment, and that forbids the
// rename.
b32 OsRename(const char *From, const char *To, problem *Problem) {
    wide_path Old = Widen(From), New = Widen(To);
    for (DWORD Pause = 1;
         !MoveFileExW(Old.Text, New.Text, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH); Pause *= 2) {
        if (Pause > MAX_SHARING_PAUSE ||
            (GetLastError() != ERROR_ACCESS_DENIED && GetLastError() != ERROR_SHARING_VIOLATION))
            return FailWithLastError(Problem, "replace it");
        Sleep(Pause);
    }
    return true;
}

void OsRemove(const char *Path) {
    wide_path Wide = Widen(Path);
    DeleteFileW(Wide.Text);
}

b32 OsMakeFolder(const char *Path, b32 IsPrivate, problem *Problem) {
    (void)IsPrivate; // A folder inherits its permissions from the user's profile.
    wide_path Wide = Widen(Path);
    return OsStamp(Path).Kind == File_Folder || CreateDirectoryW(Wide.Text, NULL) ||
           FailWithLastError(Problem, "create the folder");
}

static per_thread HANDLE ListedFolder;

void OsListFolder(const char *Path, buffer *Names) {
    buffer Pattern = {0};
    AppendFormat(&Pattern, "%s%s*", Path, FileNameOf(TextOf(Path)).Size ? "/" : "");
    wide_path Wide = Widen(BufferString(&Pattern));
    FreeBuffer(&Pattern);
    WIN32_FIND_DATAW Entry;
    HANDLE Search = FindFirstFileW(Wide.Text, &Entry);
    ListedFolder = Search == INVALID_HANDLE_VALUE ? NULL : Search;
    // The root of a drive lists no ".", and so may list nothing.
    if (Search != INVALID_HANDLE_VALUE || GetLastError() == ERROR_FILE_NOT_FOUND)
        AppendText(Names, Literal(".\0"));
    if (Search == INVALID_HANDLE_VALUE)
        return;
    do {
        if (lstrcmpW(Entry.cFileName, L".") == 0)
            continue;
        AppendNarrowed(Names, Entry.cFileName);
        AppendByte(Names, 0);
    } while (FindNextFileW(Search, &Entry));
    OsEndListing();
}

void OsEndListing(void) {
    if (ListedFolder)
        FindClose(ListedFolder);
    ListedFolder = NULL;
}

void OsRealFolder(const char *Path, buffer *Out) {
    wide_path Wide = Widen(Path), Full;
    DWORD Size = GetFullPathNameW(Wide.Text, ArrayCount(Full.Text), Full.Text, NULL);
    AppendNarrowedPath(Out, Size && Size < ArrayCount(Full.Text) ? Full.Text : Wide.Text);
}

b32 AppendVariable(buffer *Out, const WCHAR *Name) {
    wide_path Value;
    DWORD Size = GetEnvironmentVariableW(Name, Value.Text, ArrayCount(Value.Text));
    if (Size && Size < ArrayCount(Value.Text))
        AppendNarrowedPath(Out, Value.Text);
    return Size && Size < ArrayCount(Value.Text);
}

void OsUserFolder(known_folder Folder, buffer *Out) {
    if (AppendVariable(Out, Folder == Folder_State ? L"LOCALAPPDATA" : L"APPDATA"))
        AppendText(Out, Literal("/tabula/"));
    else
        OsTemporaryFolder(Out);
}

void OsTemporaryFolder(buffer *Out) {
    wide_path Path = {{0}};
    GetTempPathW(ArrayCount(Path.Text), Path.Text);
    AppendNarrowedPath(Out, Path.Text);
    AppendText(Out, Literal("tabula/"));
}

// A lock is a file that is open without sharing.
static HANDLE HeldLock;

b32 OsHoldLock(const char *Path) {
    HeldLock = OpenHandle(Path, GENERIC_WRITE, 0, OPEN_ALWAYS);
    return HeldLock != INVALID_HANDLE_VALUE;
}

void OsDropLock(void) {
    if (HeldLock && HeldLock != INVALID_HANDLE_VALUE)
        CloseHandle(HeldLock);
    HeldLock = NULL;
}

b32 OsIsLocked(const char *Path) {
    HANDLE File = OpenHandle(Path, GENERIC_READ, SHARE_ALL, OPEN_EXISTING);
    if (File == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(File);
    return false;
}

static per_thread HANDLE FolderMutex;

// The mutex is named after the folder's identity, which is the same by whatever path it is reached.
void OsLockFolder(const char *Path) {
    OsUnlockFolder();
    file_stamp Stamp = OsStamp(Path);
    if (Stamp.Kind != File_Folder)
        return;
    buffer Name = {0};
    AppendFormat(&Name, "tabula-folder-%llx", (unsigned long long)Stamp.Identity);
    FolderMutex = CreateMutexA(NULL, FALSE, BufferString(&Name));
    FreeBuffer(&Name);
    if (FolderMutex)
        WaitForSingleObject(FolderMutex, INFINITE);
}

void OsUnlockFolder(void) {
    if (!FolderMutex)
        return;
    ReleaseMutex(FolderMutex);
    CloseHandle(FolderMutex);
    FolderMutex = NULL;
}
