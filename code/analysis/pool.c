#include "analysis/pool.h"

#define FIRST_TRY_SECONDS 0.0001    // About what copying a small level would take.
#define LANE_SLICE_SECONDS 0.00025  // A worker that has replied waits this long for its next search.
#define SECONDS_BEFORE_WORKERS 0.03 // About what starting one takes.
#define WORKER_GRACE_SECONDS 1      // A worker has hung if it takes this, and twice its search's time limit.

static search_job *FindJob(const search_pool *Pool, job_state State) {
    ForEach(search_job, Job, &Pool->Jobs)
        if (Job->State == State)
            return Job;
    return NULL;
}

// One search for each lane, and one that waits for it.
b32 HasRoomInPool(const search_pool *Pool) {
    return Pool->Unfinished < 2 * (1 + Pool->WorkerCount);
}

void AddSearch(search_pool *Pool, level *Level, solver_task Task, u64 Tag) {
    search_job Job = {.Tag = Tag, .Task = Task, .Subject = *Platform()->GameSubject};
    StartLane(&Pool->FirstTry, Level, Task);
    if (RunLane(&Pool->FirstTry, FIRST_TRY_SECONDS)) {
        WriteSearchRequest(&Job.Bytes, Level, Pool->FirstTry.Puzzle.ReadsArt);
    } else {
        SetBuffer(&Job.Bytes, BufferText(&Pool->FirstTry.Reply));
        Job.State = Job_Done;
    }
    Pool->Schema = Level->Schema;
    PushItem(&Pool->Jobs, Job);
    Pool->Unfinished++;
}

static text RequestOfJob(search_job *Job, b32 IsAlone) {
    solver_task Task = Job->Task;
    Job->Shares = IsAlone ? 1 : 1 + Platform()->Workers.MaxCount();
    Task.Limits.Bytes /= Job->Shares;
    SetRequestTask(&Job->Bytes, Task);
    return BufferText(&Job->Bytes);
}

static void EndJob(search_job *Job, text Reply) {
    Job->MustRunAlone = Job->Shares > 1 && ReadSearchReply(Reply).Limit == Solver_OutOfMemory;
    Job->State = Job->MustRunAlone ? Job_Waiting : Job_Done;
    if (Job->State == Job_Done)
        SetBuffer(&Job->Bytes, Reply);
}

static void StopIdleWorkers(search_pool *Pool) {
    for (; Pool->IdleWorkers.Count; Pool->WorkerCount--)
        Platform()->Workers.Stop(Pool->IdleWorkers.Items[--Pool->IdleWorkers.Count]);
}

// A worker that failed is not replaced, as the next would probably fail too.
static worker *StartWorkerIfWorthwhile(search_pool *Pool) {
    const worker_api *Workers = &Platform()->Workers;
    if (Pool->Seconds < SECONDS_BEFORE_WORKERS ||
        Pool->WorkerCount + Pool->FailedWorkers >= Workers->MaxCount())
        return NULL;
    worker *Worker = Workers->Start();
    Pool->WorkerCount += Worker != NULL;
    Pool->FailedWorkers += Worker == NULL;
    return Worker;
}

static void SendJob(search_job *Job, worker *Worker) {
    Job->State = Job_InWorker;
    Job->Worker = Worker;
    Job->Deadline = Platform()->Seconds() + 2 * Job->Task.Limits.Seconds + WORKER_GRACE_SECONDS;
    Platform()->Workers.Send(Worker, RequestOfJob(Job, false));
}

static void StartJobHere(search_pool *Pool, search_job *Job, b32 IsAlone) {
    if (IsAlone)
        StopIdleWorkers(Pool); // They keep the memory of their last searches.
    Pool->HasAllMemory = IsAlone && Platform()->Workers.MaxCount();
    Job->State = Job_RunningHere;
    *Platform()->GameSubject = Job->Subject;
    StartLaneOnRequest(&Pool->Lane, Pool->Schema, RequestOfJob(Job, IsAlone));
}

// Starts at most one process, as that takes a good part of a slice.
static void StartWaitingJobs(search_pool *Pool) {
    ForEach(search_job, Job, &Pool->Jobs) {
        if (Job->State != Job_Waiting || Pool->HasAllMemory)
            continue;
        b32 IsLaneFree = !FindJob(Pool, Job_RunningHere);
        if (Job->MustRunAlone || (Pool->Jobs.Count == 1 && !Pool->WorkerCount)) {
            if (IsLaneFree && !FindJob(Pool, Job_InWorker))
                StartJobHere(Pool, Job, true);
            return;
        }
        if (Pool->IdleWorkers.Count && !Job->MustRunHere) {
            SendJob(Job, Pool->IdleWorkers.Items[--Pool->IdleWorkers.Count]);
        } else if (IsLaneFree) {
            StartJobHere(Pool, Job, false);
        } else if (!Job->MustRunHere) {
            worker *Worker = StartWorkerIfWorthwhile(Pool);
            if (Worker)
                SendJob(Job, Worker);
            return;
        }
    }
}

// If the worker crashed or hangs, the search is done again here, where the crash guard can report the fault.
static void PollJob(search_pool *Pool, search_job *Job, u32 Milliseconds) {
    text Reply = {0};
    worker_state State = Platform()->Workers.Poll(Job->Worker, Milliseconds, &Reply);
    if (State == Worker_Replied) {
        PushItem(&Pool->IdleWorkers, Job->Worker);
        EndJob(Job, Reply);
    } else if (State == Worker_Failed || Platform()->Seconds() > Job->Deadline) {
        Platform()->Workers.Stop(Job->Worker);
        Pool->WorkerCount--;
        Pool->FailedWorkers++;
        Job->State = Job_Waiting;
        Job->MustRunHere = true;
    }
}

static void RunOwnLane(search_pool *Pool, search_job *Job, r64 Seconds) {
    r64 Start = Platform()->Seconds();
    *Platform()->GameSubject = Job->Subject;
    if (!RunLane(&Pool->Lane, Seconds))
        EndJob(Job, BufferText(&Pool->Lane.Reply));
    Pool->Seconds += Platform()->Seconds() - Start;
}

static void RunPoolRound(search_pool *Pool) {
    ForEach(search_job, Job, &Pool->Jobs)
        if (Job->State == Job_InWorker)
            PollJob(Pool, Job, 0);
    StartWaitingJobs(Pool);
    search_job *Here = FindJob(Pool, Job_RunningHere), *Away = FindJob(Pool, Job_InWorker);
    if (Here)
        RunOwnLane(Pool, Here, LANE_SLICE_SECONDS);
    else if (Pool->HasAllMemory)
        Pool->HasAllMemory = TrimSolver(&Pool->Lane.Solver);
    else if (Away && !FindJob(Pool, Job_Done))
        PollJob(Pool, Away, 1);
}

void RunSearchPool(search_pool *Pool, r64 Seconds) {
    for (r64 End = Platform()->Seconds() + Seconds; Pool->Jobs.Count;) {
        u32 WorkerCount = Pool->WorkerCount;
        RunPoolRound(Pool);
        if (FindJob(Pool, Job_Done) || Pool->WorkerCount > WorkerCount || Platform()->Seconds() >= End)
            return;
    }
}

b32 TakeSearchResult(search_pool *Pool, search_result *Result) {
    search_job *Job = FindJob(Pool, Job_Done);
    if (!Job)
        return false;
    FreeBuffer(&Pool->Taken);
    Pool->Taken = Job->Bytes;
    *Result = ReadSearchReply(BufferText(&Pool->Taken));
    Result->Tag = Job->Tag;
    memmove(Job, Job + 1, (size_t)(LastItem(&Pool->Jobs) - Job) * sizeof(*Job));
    Pool->Unfinished = --Pool->Jobs.Count;
    return true;
}

void CancelSearchPool(search_pool *Pool) {
    ForEach(search_job, Job, &Pool->Jobs) {
        if (Job->State == Job_InWorker)
            PushItem(&Pool->IdleWorkers, Job->Worker);
        FreeBuffer(&Job->Bytes);
    }
    StopIdleWorkers(Pool);
    Pool->Unfinished = Pool->Jobs.Count = Pool->FailedWorkers = 0;
    Pool->Seconds = 0;
}

b32 TrimSearchPool(search_pool *Pool) {
    return TrimSolver(&Pool->Lane.Solver);
}

void FreeSearchPool(search_pool *Pool) {
    CancelSearchPool(Pool);
    FreeItems(&Pool->Jobs);
    FreeItems(&Pool->IdleWorkers);
    FreeBuffer(&Pool->Taken);
    FreeLane(&Pool->Lane);
    FreeLane(&Pool->FirstTry);
    *Pool = (search_pool){0};
}
