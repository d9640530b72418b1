// Opens files, without waiting for ever if the path turns out to be a pipe or a device.
#include "host/os/posix.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

// How long another program has to open the other end of a named pipe. Once it has, there is no limit.
#define PIPE_MILLISECONDS 2000
#define RETRY_MILLISECONDS 10

static struct {
    const char *const *Paths;
    u32 Count;
} AllowedPipes;

b32 FailWithErrno(problem *Problem, const char *Doing) {
    return Fail(Problem, "cannot %s: %s", Doing, strerror(errno));
}

void OsAllowPipes(const char *const *Paths, u32 Count) {
    AllowedPipes.Paths = Paths;
    AllowedPipes.Count = Count;
}

static b32 IsAllowedPipe(const char *Path) {
    for (u32 Index = 0; Index < AllowedPipes.Count; Index++)
        if (DoStringsMatch(Path, AllowedPipes.Paths[Index]))
            return true;
    return false;
}

static b32 IsNullDevice(const struct stat *Status) {
    struct stat Null;
    return S_ISCHR(Status->st_mode) && stat("/dev/null", &Null) == 0 && Status->st_rdev == Null.st_rdev;
}

static int RefuseSpecialFile(const struct stat *Status, problem *Problem) {
    const char *Kind = S_ISFIFO(Status->st_mode) ? "pipe" : S_ISSOCK(Status->st_mode) ? "socket" : "device";
    SetProblem(Problem, "it is a %s, not a file", Kind);
    return -1;
}

static int OpenSpecialFile(const char *Path, int Flags, const struct stat *Status, problem *Problem) {
    b32 IsPipe = S_ISFIFO(Status->st_mode);
    int File = open(Path, Flags | O_NONBLOCK | O_NOCTTY, 0600);
    for (int Waited = 0; File < 0 && IsPipe && errno == ENXIO; Waited += RETRY_MILLISECONDS) {
        if (Waited >= PIPE_MILLISECONDS) {
            SetProblem(Problem, "it is a pipe that no program reads from");
            return -1;
        }
        poll(NULL, 0, RETRY_MILLISECONDS);
        File = open(Path, Flags | O_NONBLOCK, 0600);
    }
    if (File < 0) {
        FailWithErrno(Problem, "open it");
    } else if (IsPipe || tcgetsid(File) == getsid(0)) {
        // Only a pipe and the user's own terminal are worth waiting for.
        fcntl(File, F_SETFL, Flags);
    } else if ((Flags & O_ACCMODE) == O_RDONLY) {
        close(File);
        return RefuseSpecialFile(Status, Problem);
    }
    return File;
}

int OpenPosixFile(const char *Path, int Flags, unsigned Mode, problem *Problem) {
    struct stat Status;
    Flags |= O_CLOEXEC;
    if (stat(Path, &Status) == 0 && !S_ISREG(Status.st_mode) && !S_ISDIR(Status.st_mode) &&
        !IsNullDevice(&Status))
        return IsAllowedPipe(Path) ? OpenSpecialFile(Path, Flags, &Status, Problem)
                                   : RefuseSpecialFile(&Status, Problem);
    int File = open(Path, Flags, Mode);
    if (File < 0)
        FailWithErrno(Problem, "open it");
    return File;
}

// A pipe without a writer reads as empty. Only poll tells whether a writer has already opened and closed it.
b32 AwaitPipeWriter(FILE *File, problem *Problem) {
    struct stat Status;
    if (fstat(fileno(File), &Status) != 0 || !S_ISFIFO(Status.st_mode))
        return true;
    struct pollfd Pipe = {fileno(File), POLLIN, 0};
    // The crash guard's timer would cut one long wait short.
    for (int Waited = 0; Waited < PIPE_MILLISECONDS; Waited += RETRY_MILLISECONDS)
        if (poll(&Pipe, 1, RETRY_MILLISECONDS) > 0)
            return true;
    int First = getc(File);
    if (First != EOF)
        return ungetc(First, File) == First;
    return poll(&Pipe, 1, 0) > 0 || Fail(Problem, "it is a pipe that no program writes to");
}
