// What `tabula check` has to say about each level. It is printed in the levels' order, while with --solve
// their searches end in any order.
#pragma once

#include "analysis/pool.h"

typedef struct {
    const char *Path, *Prefix;
    buffer Lines; // For standard error.
    b32 Fails;
    b32 EndsFile;
    b32 IsSearching;
    text Stored; // The moves of a stored solution that wins, or empty.
} level_report;

// Set the first two members, and zero the rest.
typedef struct {
    b32 IsStrict; // A warning fails too.
    solver_limits Limits;

    array_of(level_report) Reports;
    u32 PrintedCount, SolvedCount;
    b32 HasFileFailed, HasFailed;
    search_pool Pool;
    r64 NextProgress;
    arena Arena;
} check_queue;

// Starts the report on the next level. Prefix names it within its file.
internal void BeginLevelReport(check_queue *Queue, const char *Path, const char *Prefix, b32 EndsFile);
// Searches for any solution or, if Stored holds winning moves, for a shorter one.
internal void SearchForReport(check_queue *Queue, level *Level, text Stored);
// Adds the diagnostics, prints what is ready, and waits until the pool has room for the next level.
internal void EndLevelReport(check_queue *Queue, const diagnostics *Diagnostics);
// Waits for the last searches, prints their reports and frees the queue. True if every level passed.
internal b32 FinishCheckQueue(check_queue *Queue);
