// What `tabula check` has to say about each level. It is printed in the levels' order, while with --solve
// their searches end in any order.
#pragma once

#include "analysis/pool.h"
#include "format/io/loading.h"

typedef struct {
    const char *Path;
    const char *Name;   // The path, and which of the file's levels this is.
    const char *Prefix; // For each message: "puzzle 2: ", or empty.
    buffer Lines;       // For standard error.
    b32 Fails;
    b32 EndsFile;
    b32 IsSearching;
    text Stored; // The moves of a stored solution that wins, or empty.
} level_report;

// Set the first three members, and zero the rest.
typedef struct {
    b32 IsStrict; // A warning fails too.
    solver_limits Limits;
    r64 Start; // Of the command, by the clock.

    array_of(level_report) Reports;
    u32 PrintedCount, SolvedCount;
    b32 HasFileFailed, HasFailed;
    search_pool Pool;
    r64 NextProgress;
    arena Arena;
} check_queue;

// Starts the report on the next level. Returns the prefix for its messages.
internal const char *BeginLevelReport(check_queue *Queue, const char *Path, const loaded_level *Loaded);
// Searches for any solution or, if Stored holds winning moves, for a shorter one.
internal void SearchForReport(check_queue *Queue, level *Level, text Stored);
// Adds the diagnostics, prints what is ready, and waits until the pool has room for the next level.
internal void EndLevelReport(check_queue *Queue, const diagnostics *Diagnostics);
// Waits for the last searches, prints their reports and frees the queue. True if every level passed.
internal b32 FinishCheckQueue(check_queue *Queue);
