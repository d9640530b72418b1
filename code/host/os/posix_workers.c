// Worker processes. The channel is a pair of sockets, as writing to a dead process's pipe would raise
// SIGPIPE.
#include "base/number.h"
#include "base/unicode.h"
#include "host/os/posix.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// Enough to let the editor go first. With more, a busy machine would leave a search little of its time limit.
#define WORKER_NICENESS 5

struct os_worker {
    pid_t ID;
    int Channel;
};

// A container may see all of a machine's cores, and have the time of only a few. The file holds "QUOTA
// PERIOD".
static u32 CountCoresInQuota(void) {
    char Line[64];
    text Rest = TextOf(ReadKernelFile("/sys/fs/cgroup/cpu.max", Line, sizeof(Line)));
    s32 Quota = 0, Period = 0;
    return ParseIntegerBetween(TakeWord(&Rest), 1, INT32_MAX, &Quota) &&
                   ParseIntegerBetween(TakeWord(&Rest), 1, INT32_MAX, &Period)
               ? (u32)((Quota - 1) / Period + 1)
               : UINT32_MAX;
}

u32 OsCountCores(void) {
    cpu_set_t Cores;
    u32 Count = sched_getaffinity(0, sizeof(Cores), &Cores) == 0 ? (u32)CPU_COUNT(&Cores) : 1;
    u32 Quota = CountCoresInQuota();
    return Minimum(Count, Quota);
}

os_worker *OsStartWorker(const char *Program, const char *const Arguments[3]) {
    int Ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends) != 0)
        return NULL;
    int Inherited = fcntl(Ends[1], F_DUPFD, STDERR_FILENO + 1); // The copy is not closed on exec.
    char Channel[16];
    snprintf(Channel, sizeof(Channel), "%d", Inherited);
    const char *All[] = {Program, Arguments[0], Arguments[1], Arguments[2], Channel, NULL};
    posix_spawn_file_actions_t Actions;
    posix_spawn_file_actions_init(&Actions);
    for (int File = STDIN_FILENO; File <= STDERR_FILENO; File++)
        posix_spawn_file_actions_addopen(&Actions, File, "/dev/null", O_RDWR, 0);
    pid_t ID = 0;
    b32 IsStarted = Inherited >= 0 && !posix_spawn(&ID, Program, &Actions, NULL, (char *const *)All, environ);
    posix_spawn_file_actions_destroy(&Actions);
    if (Inherited >= 0)
        close(Inherited);
    close(Ends[1]);
    if (!IsStarted) {
        close(Ends[0]);
        return NULL;
    }
    os_worker *Worker = Allocate(os_worker, 1);
    *Worker = (os_worker){ID, Ends[0]};
    return Worker;
}

b32 OsTalkToWorker(os_worker *Worker, text *Unsent, buffer *Received, u32 Milliseconds) {
    if (Unsent->Size) {
        ssize_t Sent = send(Worker->Channel, Unsent->Data, Unsent->Size, MSG_DONTWAIT | MSG_NOSIGNAL);
        *Unsent = TextFrom(*Unsent, (size_t)Maximum(Sent, 0));
    }
    return ReadAvailable(Worker->Channel, Received, (int)Milliseconds);
}

void OsKillWorker(os_worker *Worker) {
    kill(Worker->ID, SIGKILL);
}

b32 OsCollectWorker(os_worker *Worker, b32 Waits) {
    pid_t Ended = -1;
    do
        Ended = waitpid(Worker->ID, NULL, Waits ? 0 : WNOHANG);
    while (Ended < 0 && errno == EINTR);
    if (!Ended)
        return false;
    close(Worker->Channel);
    Release(Worker);
    return true;
}

static int ChannelToParent;

// The system closes the parent's end however it dies. Poll reports that even when asked for no event.
static void *ExitWithParent(void *Unused) {
    while (poll(&(struct pollfd){ChannelToParent, 0, 0}, 1, -1) < 0 && errno == EINTR)
        continue;
    _exit(1);
    return Unused;
}

b32 OsBecomeWorker(const char *Channel, FILE **Requests, FILE **Replies) {
    pthread_t Thread;
    if (!ParseIntegerBetween(TextOf(Channel), STDERR_FILENO + 1, INT32_MAX, &ChannelToParent) ||
        fcntl(ChannelToParent, F_SETFD, FD_CLOEXEC) != 0)
        return false;
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + WORKER_NICENESS);
    *Requests = fdopen(ChannelToParent, "rb");
    *Replies = fdopen(fcntl(ChannelToParent, F_DUPFD_CLOEXEC, 0), "wb");
    return *Requests && *Replies && !pthread_create(&Thread, NULL, ExitWithParent, NULL);
}
