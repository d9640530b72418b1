// Windows. Paths are UTF-8 everywhere else, and become UTF-16 here.
#include "host/os.h"

#include "base/path.h"

#define WIN32_LEAN_AND_MEAN
#define NOGDI
#define NOUSER
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <windows.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

typedef struct {
    WCHAR Text[2048];
} wide_path;

static wide_path Widen(const char *Path) {
    wide_path Wide;
    if (!MultiByteToWideChar(CP_UTF8, 0, Path, -1, Wide.Text, ArrayCount(Wide.Text)))
        Wide.Text[0] = 0;
    return Wide;
}

static void AppendNarrowed(buffer *Out, const WCHAR *Text) {
    int Size = WideCharToMultiByte(CP_UTF8, 0, Text, -1, NULL, 0, NULL, NULL);
    if (Size > 0 &&
        WideCharToMultiByte(CP_UTF8, 0, Text, -1, ReserveBytes(Out, (size_t)Size), Size, NULL, NULL))
        Out->Size += (size_t)Size - 1;
}

static b32 FailWithLastError(problem *Problem, const char *Doing) {
    wide_path Message = {{0}};
    FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK,
                   NULL, GetLastError(), 0, Message.Text, ArrayCount(Message.Text), NULL);
    buffer Reason = {0};
    AppendNarrowed(&Reason, Message.Text);
    SetProblem(Problem, "cannot %s: %s", Doing, BufferString(&Reason));
    FreeBuffer(&Reason);
    return false;
}

static HANDLE OpenHandle(const char *Path, DWORD Access, DWORD Sharing, DWORD Creation) {
    wide_path Wide = Widen(Path);
    return CreateFileW(Wide.Text, Access, Sharing, NULL, Creation, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

// Output is the same bytes as on any other system.
void OsStart(void) {
    SetConsoleOutputCP(CP_UTF8);
    _setmode(_fileno(stdout), _O_BINARY);
}

//
// Files
//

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

b32 OsCanRead(const char *Path, problem *Problem) {
    HANDLE File = OpenHandle(Path, GENERIC_READ, SHARE_ALL, OPEN_EXISTING);
    return File == INVALID_HANDLE_VALUE ? FailWithLastError(Problem, "open it") : CloseHandle(File);
}

static b32 WriteFully(HANDLE File, text Bytes, problem *Problem) {
    for (DWORD Written = 0; Bytes.Size; Bytes = TextFrom(Bytes, Written))
        if (!WriteFile(File, Bytes.Data, (DWORD)Minimum(Bytes.Size, 1U << 24), &Written, NULL))
            return FailWithLastError(Problem, "write it");
    return true;
}

b32 OsAppend(const char *Path, text Bytes, b32 Flush, problem *Problem) {
    HANDLE File = OpenHandle(Path, GENERIC_WRITE, SHARE_ALL, OPEN_ALWAYS);
    if (File == INVALID_HANDLE_VALUE)
        return FailWithLastError(Problem, "open it");
    SetFilePointerEx(File, (LARGE_INTEGER){.QuadPart = 0}, NULL, FILE_END);
    b32 Ok = WriteFully(File, Bytes, Problem) &&
             (!Flush || FlushFileBuffers(File) || FailWithLastError(Problem, "flush it"));
    CloseHandle(File);
    return Ok;
}

b32 OsWrite(const char *Path, text Bytes, problem *Problem) {
    HANDLE File = OpenHandle(Path, GENERIC_WRITE, SHARE_ALL, CREATE_ALWAYS);
    if (File == INVALID_HANDLE_VALUE)
        return FailWithLastError(Problem, "open it");
    b32 Ok = WriteFully(File, Bytes, Problem);
    CloseHandle(File);
    return Ok;
}

// Flushing a whole volume takes an administrator.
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

b32 OsRemoveFolder(const char *Path) {
    wide_path Wide = Widen(Path);
    return RemoveDirectoryW(Wide.Text);
}

b32 OsRename(const char *From, const char *To, problem *Problem) {
    wide_path Old = Widen(From), New = Widen(To);
    return MoveFileExW(Old.Text, New.Text, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) ||
           FailWithLastError(Problem, "replace it");
}

void OsRemove(const char *Path) {
    wide_path Wide = Widen(Path);
    DeleteFileW(Wide.Text);
}

b32 OsMakeFolder(const char *Path, b32 IsPrivate, problem *Problem) {
    (void)IsPrivate; // It inherits that from the user's profile.
    wide_path Wide = Widen(Path);
    return OsStamp(Path).Kind == File_Folder || CreateDirectoryW(Wide.Text, NULL) ||
           FailWithLastError(Problem, "create the folder");
}

void OsListFolder(const char *Path, buffer *Names) {
    buffer Pattern = {0};
    AppendFormat(&Pattern, "%s/*", Path);
    wide_path Wide = Widen(BufferString(&Pattern));
    FreeBuffer(&Pattern);
    WIN32_FIND_DATAW Entry;
    HANDLE Search = FindFirstFileW(Wide.Text, &Entry);
    if (Search == INVALID_HANDLE_VALUE)
        return;
    do {
        AppendNarrowed(Names, Entry.cFileName);
        AppendByte(Names, 0);
    } while (FindNextFileW(Search, &Entry));
    FindClose(Search);
}

void OsRealFolder(const char *Path, buffer *Out) {
    wide_path Wide = Widen(Path), Full;
    DWORD Size = GetFullPathNameW(Wide.Text, ArrayCount(Full.Text), Full.Text, NULL);
    AppendNarrowed(Out, Size && Size < ArrayCount(Full.Text) ? Full.Text : Wide.Text);
}

static b32 AppendVariable(buffer *Out, const WCHAR *Name) {
    wide_path Value;
    DWORD Size = GetEnvironmentVariableW(Name, Value.Text, ArrayCount(Value.Text));
    if (Size && Size < ArrayCount(Value.Text))
        AppendNarrowed(Out, Value.Text);
    return Size && Size < ArrayCount(Value.Text);
}

void OsUserFolder(known_folder Folder, buffer *Out) {
    if (AppendVariable(Out, Folder == Folder_Config ? L"APPDATA" : L"LOCALAPPDATA"))
        AppendText(Out, Literal("\\tabula\\"));
    else
        OsTemporaryFolder(Out);
}

void OsTemporaryFolder(buffer *Out) {
    wide_path Path = {{0}};
    GetTempPathW(ArrayCount(Path.Text), Path.Text);
    AppendNarrowed(Out, Path.Text);
    AppendText(Out, Literal("tabula\\"));
}

//
// Replacing a file
//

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

os_replacement *OsBeginReplacing(const char *Path, problem *Problem) {
    os_replacement *Replacement = Allocate(os_replacement, 1);
    FollowLinks(Path, &Replacement->Target);
    AppendFormat(&Replacement->Temporary, "%.*s.tabula-saving-%lu",
                 Spread(FolderOf(BufferText(&Replacement->Target))), GetCurrentProcessId());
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
    FreeBuffer(&Replacement->Target);
    FreeBuffer(&Replacement->Temporary);
    Release(Replacement);
    return Ok;
}

//
// Locks: a file that is open without sharing.
//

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

//
// Processes and the console
//

struct os_process {
    HANDLE Process, Output;
};

// The writing end is for a child to inherit.
static b32 OpenPipe(HANDLE *Reading, HANDLE *Writing) {
    return CreatePipe(Reading, Writing, &(SECURITY_ATTRIBUTES){sizeof(SECURITY_ATTRIBUTES), NULL, TRUE},
                      1 << 16) &&
           SetHandleInformation(*Reading, HANDLE_FLAG_INHERIT, 0);
}

// As the C runtime splits a command line: backslashes are doubled only before a quote.
static void AppendQuotedArgument(buffer *Out, const char *Argument) {
    b32 NeedsQuotes = !Argument[0] || strpbrk(Argument, " \t\n\v\"");
    AppendText(Out, NeedsQuotes ? Literal("\"") : Literal(""));
    for (size_t Slashes = 0;; Argument++) {
        if (*Argument == '"' || (!*Argument && NeedsQuotes))
            for (Slashes += *Argument == '"'; Slashes; Slashes--)
                AppendByte(Out, '\\');
        if (!*Argument)
            break;
        Slashes = *Argument == '\\' ? Slashes + 1 : 0;
        AppendByte(Out, *Argument);
    }
    AppendText(Out, NeedsQuotes ? Literal("\"") : Literal(""));
}

// Without Errors, they go with the output.
static os_process *StartProcess(const char *const *Arguments, const char *Folder, HANDLE Errors,
                                problem *Problem) {
    static WCHAR Command[32768];
    buffer Line = {0};
    for (const char *const *Argument = Arguments; *Argument; Argument++) {
        AppendText(&Line, Line.Size ? Literal(" ") : Literal(""));
        AppendQuotedArgument(&Line, *Argument);
    }
    HANDLE Reading = NULL, Writing = NULL;
    b32 Ok = MultiByteToWideChar(CP_UTF8, 0, BufferString(&Line), -1, Command, ArrayCount(Command)) &&
             OpenPipe(&Reading, &Writing);
    STARTUPINFOW Startup = {.cb = sizeof(Startup),
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdOutput = Writing,
                            .hStdError = Errors ? Errors : Writing};
    PROCESS_INFORMATION Started = {0};
    wide_path Wide = Widen(Folder);
    Line.Size = 0;
    AppendFormat(&Line, "run %s", Arguments[0]);
    Ok = (Ok && CreateProcessW(NULL, Command, NULL, NULL, TRUE, CREATE_NO_WINDOW, NULL,
                               Folder[0] ? Wide.Text : NULL, &Startup, &Started)) ||
         FailWithLastError(Problem, BufferString(&Line));
    FreeBuffer(&Line);
    CloseHandle(Writing);
    CloseHandle(Ok ? Started.hThread : Reading);
    os_process *Process = Ok ? Allocate(os_process, 1) : NULL;
    if (Process)
        *Process = (os_process){Started.hProcess, Reading};
    return Process;
}

static int EndProcess(os_process *Process) {
    DWORD Status = 1;
    WaitForSingleObject(Process->Process, INFINITE);
    GetExitCodeProcess(Process->Process, &Status);
    CloseHandle(Process->Process);
    CloseHandle(Process->Output);
    Release(Process);
    return (int)Status;
}

os_process *OsStartBuild(const char *ProjectFolder, problem *Problem) {
    return StartProcess((const char *[]){"cmd.exe", "/c", "build.bat", "game", NULL}, ProjectFolder, NULL,
                        Problem);
}

// False at the end of the file. Only a pipe can be asked without waiting.
static b32 ReadAvailable(HANDLE File, buffer *Out) {
    DWORD Available = 65536, Size = 0;
    if (GetFileType(File) == FILE_TYPE_PIPE && !PeekNamedPipe(File, NULL, 0, NULL, &Available, NULL))
        return false;
    if (Available && !ReadFile(File, ReserveBytes(Out, Available), Available, &Size, NULL))
        return false;
    Out->Size += Size;
    return !Available || Size;
}

b32 OsPollProcess(os_process *Process, buffer *Output, b32 *Succeeded) {
    if (ReadAvailable(Process->Output, Output))
        return false;
    *Succeeded = EndProcess(Process) == 0;
    return true;
}

b32 OsRunProgram(const char *const *Arguments, buffer *Output, buffer *Errors, int *Status,
                 problem *Problem) {
    HANDLE Reading, Writing;
    if (!OpenPipe(&Reading, &Writing))
        return FailWithLastError(Problem, "make a pipe");
    os_process *Process = StartProcess(Arguments, "", Writing, Problem);
    CloseHandle(Writing);
    // Both are read as they come, or the program could block on the one that is full.
    for (b32 IsOpen = Process != NULL; IsOpen;) {
        size_t Before = Output->Size + Errors->Size;
        IsOpen = ReadAvailable(Process->Output, Output);
        IsOpen |= ReadAvailable(Reading, Errors);
        if (IsOpen && Before == Output->Size + Errors->Size)
            Sleep(1);
    }
    CloseHandle(Reading);
    if (!Process)
        return false;
    *Status = EndProcess(Process);
    return true;
}

void OsProgramPath(buffer *Out) {
    wide_path Path = {{0}};
    GetModuleFileNameW(NULL, Path.Text, ArrayCount(Path.Text) - 1);
    AppendNarrowed(Out, Path.Text);
}

b32 OsIsErrorATerminal(void) {
    DWORD Mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &Mode);
}

b32 OsReadInput(buffer *Out, u32 Milliseconds) {
    size_t Before = Out->Size;
    b32 IsOpen = ReadAvailable(GetStdHandle(STD_INPUT_HANDLE), Out);
    if (IsOpen && Out->Size == Before)
        Sleep(Minimum(Milliseconds, 5));
    return IsOpen;
}

b32 OsFindFont(b32 IsBold, u32 Character, buffer *Path) {
    static const char *const Usual[][2] = {
        {"segoeui.ttf", "segoeuib.ttf"}, {"arial.ttf", "arialbd.ttf"}, {"tahoma.ttf", "tahomabd.ttf"}};
    const char *Fallback = Character >= 0x2E80 && Character < 0x10000 ? "msyh.ttc" : "seguisym.ttf";
    for (u32 Index = 0; Index < ArrayCount(Usual); Index++) {
        Path->Size = 0;
        AppendVariable(Path, L"WINDIR");
        AppendFormat(Path, "\\Fonts\\%s", Character ? Fallback : Usual[Index][IsBold ? 1 : 0]);
        if (OsStamp(BufferString(Path)).Kind == File_Regular)
            return true;
    }
    return false;
}

//
// Libraries. The loader here refuses one that is cut short by itself.
//

b32 OsCheckLibrary(text Bytes, problem *Problem) {
    return StartsWith(Bytes, Literal("MZ")) || Fail(Problem, "it is not a DLL");
}

os_library *OsLoadLibrary(const char *Path, problem *Problem) {
    wide_path Wide = Widen(Path);
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, NULL);
    HMODULE Library = LoadLibraryW(Wide.Text);
    if (!Library)
        FailWithLastError(Problem, "load it");
    return (os_library *)Library;
}

os_function *OsFindExport(os_library *Library, const char *Name) {
    return (os_function *)GetProcAddress((HMODULE)Library, Name);
}

void OsUnloadLibrary(os_library *Library) {
    FreeLibrary((HMODULE)Library);
}

// There is no guard on Windows: a fault ends the editor, and the next start offers the journal.
b32 OsRunGuarded(os_function *Function, const volatile u32 *Calls, problem *Fault) {
    (void)Calls, (void)Fault;
    Function();
    return true;
}
