// This process, other programs, and the console.
#include "host/os/posix.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// With SIGXFSZ ignored, exceeding the file size limit is an error to report, and does not kill the process.
void OsStart(void) {
    signal(SIGXFSZ, SIG_IGN);
}

const char *ReadKernelFile(const char *Path, char *To, size_t Capacity) {
    int File = open(Path, O_RDONLY | O_CLOEXEC);
    ssize_t Size = File >= 0 ? read(File, To, Capacity - 1) : 0;
    if (File >= 0)
        close(File);
    To[Maximum(Size, 0)] = 0;
    return To;
}

struct os_process {
    pid_t ID;
    int Output;
};

// Errors is the file for its standard error, or -1 to mix that with its output.
static os_process *StartProcess(const char *const *Arguments, int Errors) {
    int Pipe[2];
    if (pipe2(Pipe, O_CLOEXEC) != 0)
        return NULL;
    posix_spawn_file_actions_t Actions;
    posix_spawn_file_actions_init(&Actions);
    posix_spawn_file_actions_addopen(&Actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&Actions, Pipe[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&Actions, Errors < 0 ? Pipe[1] : Errors, STDERR_FILENO);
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

b32 ReadAvailable(int File, buffer *Out, int Milliseconds) {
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

os_process *OsStartBuild(const char *ProjectFolder, problem *Problem) {
    // Under `make run` these name a job server that this process does not hold.
    unsetenv("MAKEFLAGS");
    unsetenv("MFLAGS");
    os_process *Process = StartProcess((const char *[]){"make", "-s", "-C", ProjectFolder, "game", NULL}, -1);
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

b32 ReadProgramOutput(const char *const *Arguments, buffer *Output) {
    buffer Errors = {0};
    int Status = 1;
    Output->Size = 0;
    OsRunProgram(Arguments, Output, &Errors, &Status, &(problem){""});
    FreeBuffer(&Errors);
    return Status == 0 && Output->Size;
}

// Without /proc, there is still the name that the program was started by.
void OsProgramPath(buffer *Out) {
    OsRealFolder(access("/proc/self/exe", F_OK) == 0 ? "/proc/self/exe" : program_invocation_name, Out);
}

r64 OsSeconds(void) {
    struct timespec Now;
    clock_gettime(CLOCK_MONOTONIC, &Now);
    return (r64)Now.tv_sec + (r64)Now.tv_nsec / 1e9;
}

b32 OsIsTerminal(FILE *File) {
    return isatty(fileno(File));
}

u32 OsCountColumns(FILE *Terminal) {
    struct winsize Size;
    return ioctl(fileno(Terminal), TIOCGWINSZ, &Size) == 0 ? Size.ws_col : 0;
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
    return ReadProgramOutput((const char *[]){"fc-match", "-f", "%{file}", Pattern, NULL}, Path);
}
