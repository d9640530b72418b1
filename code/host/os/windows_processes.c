// This process, other programs, and the console.
#include "host/os/windows.h"

#include <conio.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

static UINT FormerCodePage;

static void RestoreConsole(void) {
    fflush(stdout);
    SetConsoleOutputCP(FormerCodePage);
}

// Makes the output the same bytes as on other systems. The console outlives the program, so its code page is
// restored at exit.
void OsStart(void) {
    FormerCodePage = GetConsoleOutputCP();
    atexit(RestoreConsole);
    SetConsoleOutputCP(CP_UTF8);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
}

struct os_process {
    HANDLE Process, Output;
};

b32 OpenPipe(os_handle *Reading, os_handle *Writing, b32 IsChildReading) {
    return CreatePipe(Reading, Writing, NULL, 1 << 16) &&
           SetHandleInformation(IsChildReading ? *Reading : *Writing, HANDLE_FLAG_INHERIT,
                                HANDLE_FLAG_INHERIT);
}

// Quotes by the rules with which the C runtime splits a command line: backslashes are doubled only before a
// quote.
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

os_handle StartProgram(const char *const *Arguments, const char *Folder, os_handle Output, os_handle Errors,
                       problem *Problem) {
    static WCHAR Command[32768];
    buffer Line = {0};
    for (const char *const *Argument = Arguments; *Argument; Argument++) {
        AppendText(&Line, Line.Size ? Literal(" ") : Literal(""));
        AppendQuotedArgument(&Line, *Argument);
    }
    b32 Ok = MultiByteToWideChar(CP_UTF8, 0, BufferString(&Line), -1, Command, ArrayCount(Command)) != 0;
    STARTUPINFOW Startup = {
        .cb = sizeof(Startup), .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = Output, .hStdError = Errors};
    PROCESS_INFORMATION Started = {0};
    wide_path Wide = Widen(Folder);
    Line.Size = 0;
    AppendFormat(&Line, "run %s", Arguments[0]);
    Ok = (Ok && CreateProcessW(NULL, Command, NULL, NULL, TRUE, CREATE_NO_WINDOW, NULL,
                               Folder[0] ? Wide.Text : NULL, &Startup, &Started)) ||
         FailWithLastError(Problem, BufferString(&Line));
    FreeBuffer(&Line);
    if (Ok)
        CloseHandle(Started.hThread);
    return Ok ? Started.hProcess : NULL;
}

// If Errors is null, standard error is mixed with the output.
static os_process *StartProcess(const char *const *Arguments, const char *Folder, HANDLE Errors,
                                problem *Problem) {
    HANDLE Reading, Writing;
    if (!OpenPipe(&Reading, &Writing, false)) {
        FailWithLastError(Problem, "make a pipe");
        return NULL;
    }
    HANDLE Started = StartProgram(Arguments, Folder, Writing, Errors ? Errors : Writing, Problem);
    CloseHandle(Writing);
    if (!Started) {
        CloseHandle(Reading);
        return NULL;
    }
    os_process *Process = Allocate(os_process, 1);
    *Process = (os_process){Started, Reading};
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
    return StartProcess((const char *[]){"cmd.exe", "/c", ".\\build.bat", "game", NULL}, ProjectFolder, NULL,
                        Problem);
}

b32 ReadAvailable(os_handle File, buffer *Out) {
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
    if (!OpenPipe(&Reading, &Writing, false))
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
    AppendNarrowedPath(Out, Path.Text);
}

r64 OsSeconds(void) {
    LARGE_INTEGER Count, Frequency;
    QueryPerformanceCounter(&Count);
    QueryPerformanceFrequency(&Frequency);
    return (r64)Count.QuadPart / (r64)Frequency.QuadPart;
}

b32 OsIsTerminal(FILE *File) {
    DWORD Mode = 0;
    return GetConsoleMode((HANDLE)_get_osfhandle(_fileno(File)), &Mode);
}

u32 OsCountColumns(FILE *Terminal) {
    CONSOLE_SCREEN_BUFFER_INFO Info;
    return GetConsoleScreenBufferInfo((HANDLE)_get_osfhandle(_fileno(Terminal)), &Info) ? (u32)Info.dwSize.X
                                                                                        : 0;
}

b32 OsReadInput(buffer *Out, u32 Milliseconds) {
    size_t Before = Out->Size;
    HANDLE Input = GetStdHandle(STD_INPUT_HANDLE);
    DWORD Mode = 0;
    // Reading a console waits for a whole line, so that starts only once a key has been typed.
    b32 IsOpen = (GetConsoleMode(Input, &Mode) && !_kbhit()) || ReadAvailable(Input, Out);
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
        AppendFormat(Path, "/Fonts/%s", Character ? Fallback : Usual[Index][IsBold ? 1 : 0]);
        if (OsStamp(BufferString(Path)).Kind == File_Regular)
            return true;
    }
    return false;
}
