// Runs many searches, on as many cores as there are. Results come in the order in which the searches end.
//
//     while (HasMoreToSearch() || Pool.Unfinished) {
//         while (HasMoreToSearch() && HasRoomInPool(&Pool))
//             AddSearch(&Pool, NextLevel(), Task, Tag);
//         RunSearchPool(&Pool, Seconds);
//         for (search_result Result; TakeSearchResult(&Pool, &Result);)
//             Use(&Result);
//     }
#pragma once

#include "solver/solver.h"

// The members from Status on mean what they do in `solver`, and are zero unless IsPlayable.
typedef struct {
    u64 Tag;
    b32 IsPlayable; // The game's Prepare found no fault.
    solver_status Status;
    b32 HasSolution, IsFewest;
    u32 Depth, States;
    text Solution; // Valid until the next call on the pool.
} search_result;

// A zeroed pool is empty and ready for use. It must not be moved while it holds a search.
typedef struct {
    u32 Unfinished; // Searches that were added, and whose results have not been taken.

    u64 Tag;
    level *Level;
    puzzle Puzzle;
    solver Solver;
    buffer Bytes;
} search_pool;

internal b32 HasRoomInPool(const search_pool *Pool); // There is always room once Unfinished is 0.
// Takes a fraction of a millisecond on a small level, in which a tiny search ends. The level may change as
// soon as this returns. The task's limit of memory holds for all of the pool's searches together.
internal void AddSearch(search_pool *Pool, level *Level, solver_task Task, u64 Tag);
internal void RunSearchPool(search_pool *Pool, r64 Seconds); // Returns early when there is a result to take.
internal b32 TakeSearchResult(search_pool *Pool, search_result *Result);

internal void
CancelSearchPool(search_pool *Pool); // Drops all searches and results at once. Call it when done too.
// After CancelSearchPool, frees a little of the memory. Call it again while it returns true.
internal b32 TrimSearchPool(search_pool *Pool);
internal void FreeSearchPool(search_pool *Pool);
