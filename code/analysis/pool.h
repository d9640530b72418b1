// Runs many searches, on as many cores as there are. Results come in the order in which the searches end.
//
// The caller's process is one lane, and runs in slices. Once that has been busy for a while, worker processes
// become further lanes. Each lane has an equal share of the memory. A search that runs out of its share is
// done again alone, so its answer does not depend on the number of cores.
//
//     while (HasMoreToSearch() || Pool.Unfinished) {
//         while (HasMoreToSearch() && HasRoomInPool(&Pool))
//             AddSearch(&Pool, NextLevel(), Task, Tag);
//         RunSearchPool(&Pool, Seconds);
//         for (search_result Result; TakeSearchResult(&Pool, &Result);)
//             Use(&Result);
//     }
#pragma once

#include "analysis/lane.h"
#include "platform/platform.h"

typedef enum { Job_Waiting, Job_RunningHere, Job_InWorker, Job_Done } job_state;

typedef struct {
    u64 Tag;
    solver_task Task;
    job_state State;
    buffer Bytes;     // The request, and in the end the reply.
    b32 MustRunHere;  // A worker failed at it.
    b32 MustRunAlone; // It ran out of its share of the memory.
    u32 Shares;       // It has one of this many parts of the memory.
    worker *Worker;
    r64 Deadline;    // For the worker's reply.
    problem Subject; // The platform's GameSubject when the search was added.
} search_job;

// A zeroed pool is empty and ready for use. It must not be moved while it holds a search.
typedef struct {
    u32 Unfinished; // Searches that were added, and whose results have not been taken.

    const schema *Schema;
    array_of(search_job) Jobs; // Oldest first.
    buffer Taken;              // The reply that the last result points into.
    search_lane Lane;          // This process's own.
    search_lane FirstTry;      // For AddSearch.
    r64 Seconds;               // Spent in Lane.
    b32 HasAllMemory;          // Lane holds more than its share, so no other search may start.
    array_of(worker *) IdleWorkers;
    u32 WorkerCount, FailedWorkers;
} search_pool;

internal b32 HasRoomInPool(const search_pool *Pool); // There is always room once Unfinished is 0.
// Takes a fraction of a millisecond on a small level, in which a tiny search ends. The level may change as
// soon as this returns. The task's limit of memory holds for all of the pool's searches together.
internal void AddSearch(search_pool *Pool, level *Level, solver_task Task, u64 Tag);
internal void RunSearchPool(search_pool *Pool, r64 Seconds); // Returns early for a result, or for more room.
internal b32 TakeSearchResult(search_pool *Pool, search_result *Result); // Valid until the next is taken.

// Drops all searches and results at once, and ends the workers. Call it when the work is done too.
internal void CancelSearchPool(search_pool *Pool);
// After CancelSearchPool, frees a little of the memory. Call it again while it returns true.
internal b32 TrimSearchPool(search_pool *Pool);
internal void FreeSearchPool(search_pool *Pool);
