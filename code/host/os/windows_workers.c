// Worker processes. The channel is two pipes, and is named by the numbers of the handles that are inherited.
#include "base/number.h"
#include "host/os/windows.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

// A pipe that never waits may take nothing of a write that is larger than its free space.
#define PIPE_PIECE_SIZE 4096

struct os_worker {
    HANDLE Process, Requests, Replies;
    HANDLE Job; // Closing it ends the process, and the system closes it when this process dies.
};

u32 OsCountCores(void) {
    DWORD_PTR Allowed = 0, Present = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &Allowed, &Present);
    return Allowed ? CountBits(Allowed) : 1;
}

static void CloseAnyHandle(HANDLE Handle) {
    if (Handle)
        CloseHandle(Handle);
}

static void FreeWorkerProcess(os_worker *Worker) {
    CloseAnyHandle(Worker->Process);
    CloseAnyHandle(Worker->Requests);
    CloseAnyHandle(Worker->Replies);
    CloseAnyHandle(Worker->Job);
    Release(Worker);
}

// If this fails, a worker whose parent has died still ends, when it next uses a pipe.
static void TieToThisProcess(os_worker *Worker) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION Limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    Worker->Job = CreateJobObjectW(NULL, NULL);
    if (Worker->Job &&
        SetInformationJobObject(Worker->Job, JobObjectExtendedLimitInformation, &Limits, sizeof(Limits)))
        AssignProcessToJobObject(Worker->Job, Worker->Process);
}

os_worker *OsStartWorker(const char *Program, const char *const Arguments[3]) {
    os_worker *Worker = Allocate(os_worker, 1);
    HANDLE Reading = NULL, Writing = NULL;
    if (OpenPipe(&Reading, &Worker->Requests, true) && OpenPipe(&Worker->Replies, &Writing, false) &&
        SetNamedPipeHandleState(Worker->Requests, &(DWORD){PIPE_NOWAIT}, NULL, NULL)) {
        char Channel[40];
        snprintf(Channel, sizeof(Channel), "%llx,%llx", (unsigned long long)(uintptr_t)Reading,
                 (unsigned long long)(uintptr_t)Writing);
        const char *All[] = {Program, Arguments[0], Arguments[1], Arguments[2], Channel, NULL};
        Worker->Process = StartProgram(All, "", NULL, NULL, &(problem){""});
    }
    CloseAnyHandle(Reading);
    CloseAnyHandle(Writing);
    if (!Worker->Process) {
        FreeWorkerProcess(Worker);
        return NULL;
    }
    TieToThisProcess(Worker);
    return Worker;
}

b32 OsTalkToWorker(os_worker *Worker, text *Unsent, buffer *Received, u32 Milliseconds) {
    DWORD Sent = 0;
    while (Unsent->Size &&
           WriteFile(Worker->Requests, Unsent->Data, (DWORD)Minimum(Unsent->Size, PIPE_PIECE_SIZE), &Sent,
                     NULL) &&
           Sent)
        *Unsent = TextFrom(*Unsent, Sent);
    if (Milliseconds)
        Sleep(Milliseconds); // An anonymous pipe cannot be waited for.
    return ReadAvailable(Worker->Replies, Received);
}

void OsKillWorker(os_worker *Worker) {
    TerminateProcess(Worker->Process, 1);
}

b32 OsCollectWorker(os_worker *Worker, b32 Waits) {
    if (WaitForSingleObject(Worker->Process, Waits ? INFINITE : 0) == WAIT_TIMEOUT)
        return false;
    FreeWorkerProcess(Worker);
    return true;
}

static FILE *OpenInheritedPipe(text Number, int Flags, const char *Mode) {
    u64 Handle = 0;
    int File = ParseHex(Number, &Handle) ? _open_osfhandle((intptr_t)Handle, Flags | _O_BINARY) : -1;
    return File < 0 ? NULL : _fdopen(File, Mode);
}

b32 OsBecomeWorker(const char *Channel, FILE **Requests, FILE **Replies) {
    text Rest = TextOf(Channel);
    SetPriorityClass(GetCurrentProcess(), BELOW_NORMAL_PRIORITY_CLASS);
    *Requests = OpenInheritedPipe(TakeUntil(&Rest, ','), _O_RDONLY, "rb");
    *Replies = OpenInheritedPipe(Rest, _O_WRONLY, "wb");
    return *Requests && *Replies;
}
