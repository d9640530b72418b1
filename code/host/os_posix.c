// Linux, and as far as it goes any POSIX system with ELF libraries. The build defines _GNU_SOURCE.
#include "host/os.h"

#include "base/number.h"
#include "base/path.h"
#include "base/unicode.h"

#include <dirent.h>
#include <dlfcn.h>
#include <elf.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define TEMPORARY_PREFIX ".tabula-saving-"
#define MAX_LINKS 40
#define MAX_SINGLE_FLUSHES 16
#define HANG_SECONDS 4

static b32 FailWithErrno(problem *Problem, const char *Doing) {
    return Fail(Problem, "cannot %s: %s", Doing, strerror(errno));
}

// A file that outgrows its limit should be an error to report rather than a silent death.
void OsStart(void) {
    signal(SIGXFSZ, SIG_IGN);
}

//
// Files
//

file_stamp OsStamp(const char *Path) {
    struct stat Status;
    if (stat(Path, &Status) != 0)
        return (file_stamp){File_Missing, 0, 0, 0};
    file_kind Kind = S_ISDIR(Status.st_mode) ? File_Folder : File_Other;
    // The change time also moves when a tool puts the old modification time back.
    u64 Time = (u64)Status.st_ctim.tv_sec * 1000000000U + (u64)Status.st_ctim.tv_nsec;
    return (file_stamp){S_ISREG(Status.st_mode) ? File_Regular : Kind, (u64)Status.st_size, Time,
                        Status.st_ino};
}

b32 OsCanRead(const char *Path, problem *Problem) {
    return access(Path, R_OK) == 0 || FailWithErrno(Problem, "open it");
}

static b32 WriteFully(int File, text Bytes, problem *Problem) {
    while (Bytes.Size) {
        ssize_t Written = write(File, Bytes.Data, Bytes.Size);
        if (Written < 0 && errno != EINTR)
            return FailWithErrno(Problem, "write it");
        Bytes = TextFrom(Bytes, (size_t)Maximum(Written, 0));
    }
    return true;
}

// Some file systems, and all devices, have nothing to flush and say EINVAL.
static b32 FlushFile(int File) {
    return fsync(File) == 0 || errno == EINVAL || errno == ENOTSUP;
}

static b32 WriteAndClose(int File, text Bytes, b32 Flush, problem *Problem) {
    if (File < 0)
        return FailWithErrno(Problem, "open it");
    b32 Ok =
        WriteFully(File, Bytes, Problem) && (!Flush || FlushFile(File) || FailWithErrno(Problem, "flush it"));
    return (close(File) == 0 || !Ok || FailWithErrno(Problem, "write it")) && Ok;
}

b32 OsAppend(const char *Path, text Bytes, b32 Flush, problem *Problem) {
    return WriteAndClose(open(Path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0700), Bytes, Flush, Problem);
}

b32 OsWrite(const char *Path, text Bytes, problem *Problem) {
    return WriteAndClose(open(Path, O_WRONLY | O_TRUNC | O_CREAT | O_CLOEXEC, 0666), Bytes, false, Problem);
}

// Each fsync is a round trip to the disk. One syncfs is too, but it also waits for other programs' data, so
// it pays only for many files.
b32 OsFlushFiles(text Paths, problem *Problem) {
    u32 Count = 0;
    for (text Rest = Paths; Rest.Size; Count++)
        TakeUntil(&Rest, 0);
    for (b32 IsDone = false; Paths.Size && !IsDone;) {
        int File = open(TakeUntil(&Paths, 0).Data, O_RDONLY | O_CLOEXEC);
        if (File < 0)
            return FailWithErrno(Problem, "flush it");
#ifdef __linux__
        IsDone = Count > MAX_SINGLE_FLUSHES && syncfs(File) == 0;
#endif
        b32 Ok = FlushFile(File) || FailWithErrno(Problem, "flush it");
        close(File);
        if (!Ok)
            return false;
    }
    return true;
}

b32 OsRemoveFolder(const char *Path) {
    return rmdir(Path) == 0;
}

b32 OsRename(const char *From, const char *To, problem *Problem) {
    return rename(From, To) == 0 || FailWithErrno(Problem, "rename it");
}

void OsRemove(const char *Path) {
    unlink(Path);
}

b32 OsMakeFolder(const char *Path, b32 IsPrivate, problem *Problem) {
    return OsStamp(Path).Kind == File_Folder || mkdir(Path, IsPrivate ? 0700 : 0777) == 0 ||
           errno == EEXIST || FailWithErrno(Problem, "create the folder");
}

void OsListFolder(const char *Path, buffer *Names) {
    DIR *Folder = opendir(Path);
    if (!Folder)
        return;
    for (const struct dirent *Entry = readdir(Folder); Entry; Entry = readdir(Folder))
        AppendText(Names, (text){Entry->d_name, strlen(Entry->d_name) + 1});
    closedir(Folder);
}

void OsRealFolder(const char *Path, buffer *Out) {
    char *Real = realpath(Path, NULL), *Here = Real || Path[0] == '/' ? NULL : realpath(".", NULL);
    AppendFormat(Out, "%s%s%s", Here ? Here : "", Here ? "/" : "", Real ? Real : Path);
    free(Real);
    free(Here);
}

void OsUserFolder(known_folder Folder, buffer *Out) {
    const char *Chosen = getenv(Folder == Folder_Config ? "XDG_CONFIG_HOME" : "XDG_STATE_HOME"),
               *Home = getenv("HOME");
    if (Chosen && Chosen[0] == '/')
        AppendFormat(Out, "%s/tabula/", Chosen);
    else if (Home && Home[0])
        AppendFormat(Out, "%s/%s/tabula/", Home, Folder == Folder_Config ? ".config" : ".local/state");
    else
        OsTemporaryFolder(Out);
}

// Libraries are run from it, so it must be this user's own and nobody else's to write.
void OsTemporaryFolder(buffer *Out) {
    const char *Root = getenv("TMPDIR");
    AppendFormat(Out, "%s/tabula-%u", Root && Root[0] ? Root : "/tmp", (unsigned)getuid());
    struct stat Status;
    mkdir(BufferString(Out), 0700);
    if (lstat(Out->Data, &Status) != 0 || !S_ISDIR(Status.st_mode) || Status.st_uid != getuid() ||
        (Status.st_mode & 022)) {
        AppendText(Out, Literal("-XXXXXX"));
        BufferString(Out);
        if (!mkdtemp(Out->Data))
            SetBuffer(Out, Literal("/dev/null"));
    }
    AppendByte(Out, '/');
}

//
// Replacing a file
//

struct os_replacement {
    int File;
    buffer Target, Folder;
    buffer Temporary; // Empty when a device is written directly.
};

// Renaming over a link would replace the link, so the file at the end of the chain is replaced instead.
static b32 FollowLinks(buffer *Path, problem *Problem) {
    char Link[PATH_MAX];
    for (u32 Count = 0; Count < MAX_LINKS; Count++) {
        ssize_t Size = readlink(BufferString(Path), Link, sizeof(Link));
        if (Size <= 0)
            return true;
        Path->Size = Link[0] == '/' ? 0 : FolderOf(BufferText(Path)).Size;
        AppendText(Path, (text){Link, (size_t)Size});
    }
    return Fail(Problem, "cannot write it: its symbolic links form a loop");
}

// A save that was killed leaves its temporary file, named after a process that is gone.
static void RemoveAbandonedSaves(const char *Folder) {
    buffer Names = {0}, Path = {0};
    OsListFolder(Folder, &Names);
    for (text Rest = BufferText(&Names); Rest.Size;) {
        text Name = TakeUntil(&Rest, 0);
        s32 Process = 0;
        if (StartsWith(Name, Literal(TEMPORARY_PREFIX)) &&
            ParseIntegerBetween(TextFrom(Name, strlen(TEMPORARY_PREFIX)), 1, INT32_MAX, &Process) &&
            (Process == getpid() || (kill(Process, 0) != 0 && errno == ESRCH))) {
            Path.Size = 0;
            AppendFormat(&Path, "%s%s", Folder, Name.Data);
            unlink(BufferString(&Path));
        }
    }
    FreeBuffer(&Names);
    FreeBuffer(&Path);
}

static b32 OpenTemporary(os_replacement *Replacement, const struct stat *Old, problem *Problem) {
    text Folder = FolderOf(BufferText(&Replacement->Target));
    SetBuffer(&Replacement->Folder, Folder.Size ? Folder : Literal("./"));
    RemoveAbandonedSaves(BufferString(&Replacement->Folder));
    AppendFormat(&Replacement->Temporary, "%s" TEMPORARY_PREFIX "%d", Replacement->Folder.Data,
                 (int)getpid());
    Replacement->File = open(BufferString(&Replacement->Temporary), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                             Old ? 0600 : 0666);
    if (Replacement->File < 0)
        return FailWithErrno(Problem, "write in its folder");
    if (!Old)
        return true;
    // Only root may give a file away, and FAT has no permissions, so these are best efforts.
    if (fchown(Replacement->File, Old->st_uid, Old->st_gid) != 0 &&
        fchown(Replacement->File, (uid_t)-1, Old->st_gid) != 0)
        errno = 0;
    fchmod(Replacement->File, Old->st_mode & 07777);
    return true;
}

static b32 OpenReplacement(os_replacement *Replacement, problem *Problem) {
    struct stat Old;
    const char *Path = BufferString(&Replacement->Target);
    b32 Exists = stat(Path, &Old) == 0;
    if (Exists && S_ISDIR(Old.st_mode))
        return Fail(Problem, "cannot write it: it is a folder");
    if (Exists && access(Path, W_OK) != 0)
        return FailWithErrno(Problem, "write it");
    if (!Exists || S_ISREG(Old.st_mode))
        return FollowLinks(&Replacement->Target, Problem) &&
               OpenTemporary(Replacement, Exists ? &Old : NULL, Problem);
    Replacement->File = open(Path, O_WRONLY | O_CLOEXEC);
    return Replacement->File >= 0 || FailWithErrno(Problem, "write it");
}

os_replacement *OsBeginReplacing(const char *Path, problem *Problem) {
    os_replacement *Replacement = Allocate(os_replacement, 1);
    Replacement->File = -1;
    SetBuffer(&Replacement->Target, TextOf(Path));
    if (OpenReplacement(Replacement, Problem))
        return Replacement;
    OsEndReplacing(Replacement, false, Problem);
    return NULL;
}

b32 OsWriteReplacement(os_replacement *Replacement, text Bytes, problem *Problem) {
    return WriteFully(Replacement->File, Bytes, Problem);
}

// A rename is atomic, but it lasts through a power cut only once its folder has been flushed too.
b32 OsFlushFolder(const char *Path, problem *Problem) {
    int Folder = open(Path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (Folder < 0)
        return true;
    b32 Ok = FlushFile(Folder) ||
             FailWithErrno(Problem, "flush its folder, so the new file may not survive a power cut");
    close(Folder);
    return Ok;
}

b32 OsEndReplacing(os_replacement *Replacement, b32 Commit, problem *Problem) {
    b32 HasTemporary = Replacement->File >= 0 && Replacement->Temporary.Size;
    b32 Ok = Commit && (FlushFile(Replacement->File) || FailWithErrno(Problem, "flush it"));
    if (Replacement->File >= 0 && close(Replacement->File) != 0 && Ok)
        Ok = FailWithErrno(Problem, "write it");
    if (Ok && HasTemporary && rename(Replacement->Temporary.Data, BufferString(&Replacement->Target)) != 0)
        Ok = FailWithErrno(Problem, "replace it");
    if (!Ok && HasTemporary)
        unlink(Replacement->Temporary.Data);
    Ok = Ok && (!HasTemporary || OsFlushFolder(Replacement->Folder.Data, Problem));
    FreeBuffer(&Replacement->Target);
    FreeBuffer(&Replacement->Folder);
    FreeBuffer(&Replacement->Temporary);
    Release(Replacement);
    return Ok;
}

//
// Locks
//

static int HeldLock = -1;

b32 OsHoldLock(const char *Path) {
    HeldLock = open(Path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    // Another editor's clean-up may remove the file before it is locked.
    if (HeldLock >= 0 && flock(HeldLock, LOCK_EX) == 0 && OsStamp(Path).Kind == File_Regular)
        return true;
    OsDropLock();
    return false;
}

void OsDropLock(void) {
    if (HeldLock >= 0)
        close(HeldLock);
    HeldLock = -1;
}

b32 OsIsLocked(const char *Path) {
    int File = open(Path, O_RDONLY | O_CLOEXEC);
    if (File < 0)
        return false;
    b32 IsLocked = flock(File, LOCK_SH | LOCK_NB) != 0;
    close(File);
    return IsLocked;
}

//
// Processes and the console
//

struct os_process {
    pid_t ID;
    int Output;
};

enum { Errors_Dropped = -1, Errors_WithOutput = -2 };

// Errors is one of those, or a file.
static os_process *StartProcess(const char *const *Arguments, int Errors) {
    int Pipe[2];
    if (pipe2(Pipe, O_CLOEXEC) != 0)
        return NULL;
    posix_spawn_file_actions_t Actions;
    posix_spawn_file_actions_init(&Actions);
    posix_spawn_file_actions_addopen(&Actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&Actions, Pipe[1], STDOUT_FILENO);
    if (Errors != Errors_Dropped)
        posix_spawn_file_actions_adddup2(&Actions, Errors == Errors_WithOutput ? Pipe[1] : Errors,
                                         STDERR_FILENO);
    else
        posix_spawn_file_actions_addopen(&Actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t ID = 0;
    int Error = posix_spawnp(&ID, Arguments[0], &Actions, NULL, (char *const *)Arguments, environ);
    posix_spawn_file_actions_destroy(&Actions);
    close(Pipe[1]);
    if (Error) {
        close(Pipe[0]);
        errno = Error;
        return NULL;
    }
    os_process *Process = Allocate(os_process, 1);
    *Process = (os_process){ID, Pipe[0]};
    return Process;
}

// False at the end of the file.
static b32 ReadAvailable(int File, buffer *Out, int Milliseconds) {
    if (poll(&(struct pollfd){File, POLLIN, 0}, 1, Milliseconds) <= 0)
        return true;
    ssize_t Size = read(File, ReserveBytes(Out, 65536), 65536);
    Out->Size += (size_t)Maximum(Size, 0);
    return Size > 0 || (Size < 0 && (errno == EINTR || errno == EAGAIN));
}

static int EndProcess(os_process *Process) {
    int Status = 1;
    while (waitpid(Process->ID, &Status, 0) < 0 && errno == EINTR)
        continue;
    close(Process->Output);
    Release(Process);
    return WIFEXITED(Status) ? WEXITSTATUS(Status) : 128 + WTERMSIG(Status);
}

// The first line that a short-lived program prints. False if it is not installed.
static b32 AskProgram(const char *const *Arguments, buffer *Line) {
    os_process *Process = StartProcess(Arguments, Errors_Dropped);
    Line->Size = 0;
    while (Process && ReadAvailable(Process->Output, Line, -1))
        continue;
    Line->Size = FindByte(BufferText(Line), '\n');
    return Process && EndProcess(Process) == 0 && Line->Size;
}

os_process *OsStartBuild(const char *ProjectFolder, problem *Problem) {
    // Under `make run` these name a job server that this process does not hold.
    unsetenv("MAKEFLAGS");
    unsetenv("MFLAGS");
    os_process *Process =
        StartProcess((const char *[]){"make", "-s", "-C", ProjectFolder, "game", NULL}, Errors_WithOutput);
    if (!Process)
        FailWithErrno(Problem, "run make");
    return Process;
}

b32 OsPollProcess(os_process *Process, buffer *Output, b32 *Succeeded) {
    for (size_t Before = SIZE_MAX; Before != Output->Size;) {
        Before = Output->Size;
        if (!ReadAvailable(Process->Output, Output, 0)) {
            *Succeeded = EndProcess(Process) == 0;
            return true;
        }
    }
    return false;
}

b32 OsRunProgram(const char *const *Arguments, buffer *Output, buffer *Errors, int *Status,
                 problem *Problem) {
    int Pipe[2];
    if (pipe2(Pipe, O_CLOEXEC) != 0)
        return Fail(Problem, "cannot run %s: %s", Arguments[0], strerror(errno));
    os_process *Process = StartProcess(Arguments, Pipe[1]);
    if (!Process)
        SetProblem(Problem, "cannot run %s: %s", Arguments[0], strerror(errno));
    close(Pipe[1]);
    // Both are read as they come, or the program could block on the one that is full.
    struct pollfd Ends[] = {{Process ? Process->Output : -1, POLLIN, 0}, {Pipe[0], POLLIN, 0}};
    while (Ends[0].fd >= 0 || Ends[1].fd >= 0) {
        poll(Ends, 2, -1);
        for (u32 Index = 0; Index < 2; Index++)
            if (Ends[Index].fd >= 0 && !ReadAvailable(Ends[Index].fd, Index ? Errors : Output, 0))
                Ends[Index].fd = -1;
    }
    close(Pipe[0]);
    if (!Process)
        return false;
    *Status = EndProcess(Process);
    return true;
}

void OsProgramPath(buffer *Out) {
    ssize_t Size = readlink("/proc/self/exe", ReserveBytes(Out, PATH_MAX), PATH_MAX);
    Out->Size += (size_t)Maximum(Size, 0);
}

b32 OsIsErrorATerminal(void) {
    return isatty(STDERR_FILENO);
}

b32 OsReadInput(buffer *Out, u32 Milliseconds) {
    return ReadAvailable(STDIN_FILENO, Out, (int)Milliseconds);
}

// Asking fontconfig takes tens of milliseconds, so the usual answer is tried first.
b32 OsFindFont(b32 IsBold, u32 Character, buffer *Path) {
    static const char *const FontFolders[] = {"truetype/dejavu", "dejavu-sans-fonts", "dejavu", "TTF",
                                              "truetype"};
    for (u32 Index = 0; !Character && Index < ArrayCount(FontFolders); Index++) {
        Path->Size = 0;
        AppendFormat(Path, "/usr/share/fonts/%s/DejaVuSans%s.ttf", FontFolders[Index], IsBold ? "-Bold" : "");
        if (OsStamp(BufferString(Path)).Kind == File_Regular)
            return true;
    }
    char Pattern[64];
    snprintf(Pattern, sizeof(Pattern), "sans-serif%s:charset=%x", IsBold ? ":bold" : "",
             Character ? Character : 'a');
    return AskProgram((const char *[]){"fc-match", "-f", "%{file}", Pattern, NULL}, Path);
}

//
// Libraries
//

b32 OsCheckLibrary(text Bytes, problem *Problem) {
    Elf64_Ehdr Header;
    if (!StartsWith(Literal(ELFMAG), TextBefore(Bytes, SELFMAG)))
        return Fail(Problem, "it is not a shared library");
    if (Bytes.Size < sizeof(Header))
        return Fail(Problem, "it is only half written");
    memcpy(&Header, Bytes.Data, sizeof(Header));
    if (Header.e_ident[EI_CLASS] != ELFCLASS64 || !Header.e_shnum)
        return true;
    // The table of sections is written last, at the very end, and its last entry is never blank.
    Elf64_Shdr Last = {0};
    u64 End = Header.e_shoff + (u64)Header.e_shnum * sizeof(Last);
    if (End <= Bytes.Size && End >= sizeof(Last))
        memcpy(&Last, Bytes.Data + End - sizeof(Last), sizeof(Last));
    return Last.sh_type != SHT_NULL || Fail(Problem, "it is only half written");
}

os_library *OsLoadLibrary(const char *Path, problem *Problem) {
    os_library *Library = dlopen(Path, RTLD_NOW | RTLD_LOCAL);
    if (!Library) {
        text Reason = TextOf(dlerror());
        SetProblem(Problem, "%.*s",
                   Spread(TextFrom(Reason, StartsWith(Reason, TextOf(Path)) ? strlen(Path) + 2 : 0)));
    }
    return Library;
}

os_function *OsFindExport(os_library *Library, const char *Name) {
    os_function *Function;
    void *Address = dlsym(Library, Name);
    memcpy(&Function, &Address, sizeof(Function));
    return Function;
}

void OsUnloadLibrary(os_library *Library) {
    dlclose(Library);
}

//
// The guard against faults
//

static struct {
    b32 IsInstalled;
    pthread_t Thread;
    sigjmp_buf Landing;
    volatile sig_atomic_t IsActive, Signal;
    const volatile u32 *Calls;
    u32 LastCalls, StuckSeconds;
    void *Frames[32];
    int FrameCount;
    char Stack[1 << 16]; // For the handler, as the fault may be that the real stack is full.
} Guard;

static void OnFault(int Signal) {
    if (!Guard.IsActive || !pthread_equal(pthread_self(), Guard.Thread)) {
        signal(Signal, SIG_DFL);
        raise(Signal);
        return;
    }
    Guard.Signal = Signal;
    // Unwinding a wrecked stack can fault too. That lands here again, with no frames.
    if (Guard.FrameCount < 0) {
        Guard.FrameCount = 0;
        Guard.FrameCount = backtrace(Guard.Frames, ArrayCount(Guard.Frames));
    }
    siglongjmp(Guard.Landing, 1);
}

// Under a debugger, a breakpoint would look like a hang.
static b32 IsBeingDebugged(void) {
    char Status[4096] = "";
    int File = open("/proc/self/status", O_RDONLY | O_CLOEXEC);
    b32 IsRead = File >= 0 && read(File, Status, sizeof(Status) - 1) > 0;
    if (File >= 0)
        close(File);
    const char *Tracer = IsRead ? strstr(Status, "TracerPid:\t") : NULL;
    return Tracer && Tracer[strlen("TracerPid:\t")] != '0';
}

static void OnTick(int Signal) {
    if (!Guard.IsActive)
        return;
    if (!pthread_equal(pthread_self(), Guard.Thread)) {
        pthread_kill(Guard.Thread, Signal);
        return;
    }
    u32 Calls = *Guard.Calls;
    Guard.StuckSeconds = Calls == Guard.LastCalls && Calls % 2 ? Guard.StuckSeconds + 1 : 0;
    Guard.LastCalls = Calls;
    if (Guard.StuckSeconds >= HANG_SECONDS && !IsBeingDebugged())
        OnFault(Signal);
    alarm(1);
}

static void InstallGuard(void) {
    static const int Faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    Guard.IsInstalled = true;
    Guard.Thread = pthread_self();
    backtrace(Guard.Frames, 1); // The first call loads the unwinder, which a signal handler must not do.
    sigaltstack(&(stack_t){.ss_sp = Guard.Stack, .ss_size = sizeof(Guard.Stack)}, NULL);
    for (u32 Index = 0; Index < ArrayCount(Faults); Index++)
        sigaction(Faults[Index],
                  &(struct sigaction){.sa_handler = OnFault, .sa_flags = SA_ONSTACK | SA_NODEFER}, NULL);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = OnTick, .sa_flags = SA_ONSTACK | SA_RESTART}, NULL);
}

// The innermost frame in the game's library. Its symbols are hidden, so addr2line has to name it.
static void AppendFaultPlace(problem *Fault) {
    for (int Index = 0; Index < Guard.FrameCount; Index++) {
        Dl_info Info;
        if (!dladdr(Guard.Frames[Index], &Info) ||
            !StartsWith(FileNameOf(TextOf(Info.dli_fname)), Literal("game")))
            continue;
        // Past the handler, the kernel's frame and the faulting one, an address is that of the next
        // instruction.
        char Offset[32];
        snprintf(Offset, sizeof(Offset), "%tx",
                 (char *)Guard.Frames[Index] - (char *)Info.dli_fbase - (Index > 2));
        buffer Line = {0};
        if (AskProgram((const char *[]){"addr2line", "-fps", "-e", Info.dli_fname, Offset, NULL}, &Line) &&
            Line.Data[0] != '?')
            SetProblem(Fault, "%s in %.*s", Fault->Text,
                       Spread(TrimSpace(TextBefore(BufferText(&Line), FindByte(BufferText(&Line), '(')))));
        FreeBuffer(&Line);
        return;
    }
}

static const char *DescribeSignal(int Signal) {
    switch (Signal) {
    case SIGFPE: return "a division by zero";
    case SIGABRT: return "a failed assert or an abort";
    case SIGILL: return "an illegal instruction";
    case SIGALRM: return "an endless loop";
    default: return "a bad pointer or a stack overflow";
    }
}

b32 OsRunGuarded(os_function *Function, const volatile u32 *Calls, problem *Fault) {
    if (getenv("TABULA_NO_GUARD")) {
        Function();
        return true;
    }
    if (!Guard.IsInstalled)
        InstallGuard();
    Guard.Calls = Calls;
    Guard.StuckSeconds = 0;
    Guard.FrameCount = -1;
    if (sigsetjmp(Guard.Landing, 1)) {
        Guard.IsActive = false;
        alarm(0);
        SetProblem(Fault, "%s", DescribeSignal(Guard.Signal));
        AppendFaultPlace(Fault);
        return false;
    }
    Guard.IsActive = true;
    alarm(1);
    Function();
    Guard.IsActive = false;
    alarm(0);
    return true;
}
