// A lane runs one search of a pool at a time, in the pool's own process or in a worker.
//
// It takes a request and gives a reply, both as bytes. They hold structs as they lie in memory, as a worker
// runs the same build.
#pragma once

#include "solver/solver.h"

// The members from Status on mean what they do in `solver`, and are zero unless IsPlayable.
typedef struct {
    u64 Tag;
    b32 IsPlayable;      // The game's Prepare found no fault.
    solver_status Limit; // The limit that kept the search from its aim, or 0.
    solver_status Status;
    b32 HasSolution, IsFewest;
    u32 Depth, States;
    text Solution;
} search_result;

// A zeroed lane is ready for use.
typedef struct {
    level *Level; // The request's.
    puzzle Puzzle;
    solver Solver;
    buffer Reply;
} search_lane;

internal void WriteSearchRequest(buffer *Request, const level *Level, b32 ReadsArt);
internal void SetRequestTask(buffer *Request, solver_task Task);
internal search_result ReadSearchReply(text Reply); // The solution points into the reply.

// The level must not change until the search has ended.
internal void StartLane(search_lane *Lane, level *Level, solver_task Task);
internal void StartLaneOnRequest(search_lane *Lane, const schema *Schema, text Request);
internal b32 RunLane(search_lane *Lane, r64 Seconds); // True while it is still searching. Then Reply is set.
internal void FreeLane(search_lane *Lane);

internal text AnswerSearchRequest(search_lane *Lane, const schema *Schema, text Request); // All in one call.
