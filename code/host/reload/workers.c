#include "host/reload/workers.h"

#include "base/bytes.h"
#include "base/hash.h"
#include "host/os/os.h"

// More would leave each search too small a share of the memory.
#define MAX_WORKERS 15

struct worker {
    os_worker *Process;
    const char *Library; // The very pointer that its library_file holds.
    b32 IsStopped;
    buffer Request, Reply;
    text Unsent; // The end of Request.
};

static struct {
    const char *Program;
    u32 MaxCount, RunningCount;
    library_file Library;
    array_of(worker *) All; // With those that are stopped but not yet gone.
} Workers;

u64 VersionOfFile(const char *Path) {
    file_stamp Stamp = OsStamp(Path);
    return MixBits(Stamp.Size ^ MixBits(Stamp.Time ^ MixBits(Stamp.Identity)));
}

void AllowWorkers(const char *Program, u32 MaxCount) {
    Workers.Program = Program;
    Workers.MaxCount = Minimum(MaxCount, MAX_WORKERS);
}

void UseLibraryForWorkers(const library_file *File) {
    Workers.Library = *File;
}

static u32 MaxWorkerCount(void) {
    return Workers.Library.Path ? Workers.MaxCount : 0;
}

static void CollectWorkers(b32 Waits) {
    for (u32 Index = Workers.All.Count; Index-- > 0;) {
        worker *Worker = Workers.All.Items[Index];
        if (!Worker->IsStopped || !OsCollectWorker(Worker->Process, Waits))
            continue;
        FreeBuffers(&Worker->Request, &Worker->Reply);
        Release(Worker);
        Workers.All.Items[Index] = Workers.All.Items[--Workers.All.Count];
    }
}

void CollectStoppedWorkers(void) {
    CollectWorkers(false);
}

static worker *StartWorker(void) {
    CollectStoppedWorkers();
    if (Workers.RunningCount >= MaxWorkerCount())
        return NULL;
    char Version[32];
    snprintf(Version, sizeof(Version), "%llx", (unsigned long long)Workers.Library.Version);
    os_worker *Process =
        OsStartWorker(Workers.Program, (const char *[]){WORKER_OPTION, Workers.Library.Path, Version});
    if (!Process)
        return NULL;
    worker *Worker = Allocate(worker, 1);
    *Worker = (worker){.Process = Process, .Library = Workers.Library.Path};
    PushItem(&Workers.All, Worker);
    Workers.RunningCount++;
    return Worker;
}

static void SendRequest(worker *Worker, text Request) {
    Worker->Request.Size = Worker->Reply.Size = 0;
    AppendLittleEndian(&Worker->Request, Request.Size, MESSAGE_HEADER_SIZE);
    AppendText(&Worker->Request, Request);
    Worker->Unsent = BufferText(&Worker->Request);
    // If this fails, so does the next PollWorker.
    OsTalkToWorker(Worker->Process, &Worker->Unsent, &Worker->Reply, 0);
}

static worker_state PollWorker(worker *Worker, u32 Milliseconds, text *Reply) {
    b32 IsAlive = OsTalkToWorker(Worker->Process, &Worker->Unsent, &Worker->Reply, Milliseconds);
    byte_reader Reader = {BufferText(&Worker->Reply), false};
    *Reply = TakeBytes(&Reader, TakeLittleEndian(&Reader, MESSAGE_HEADER_SIZE));
    return !Reader.Failed ? Worker_Replied : IsAlive ? Worker_Busy : Worker_Failed;
}

static void StopWorker(worker *Worker) {
    OsKillWorker(Worker->Process);
    Worker->IsStopped = true;
    Workers.RunningCount--;
}

static const char *PathOfLibrary(void) {
    return Workers.Library.Path;
}

worker_api HostWorkers(void) {
    return (worker_api){MaxWorkerCount, StartWorker, SendRequest, PollWorker, StopWorker, PathOfLibrary};
}

void EndWorkersOf(const library_file *File) {
    ForEach(worker *const, Worker, &Workers.All)
        if ((*Worker)->Library == File->Path && !(*Worker)->IsStopped)
            StopWorker(*Worker);
    CollectWorkers(true);
    if (Workers.Library.Path == File->Path)
        Workers.Library.Path = NULL;
}

void FreeWorkers(void) {
    FreeItems(&Workers.All);
    AllowWorkers(NULL, 0);
}
