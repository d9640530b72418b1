// Progress reports from long loops. The host shows them once the wait is noticeable.
//
// A loop does not report its start or its end, so it can return early or run inside another loop.
#pragma once

#include "base/macros.h"

#define PROGRESS_STEP 1024
#define PROGRESS_READING "Reading the level"
#define PROGRESS_WRITING "Writing the level"

// Doing is a few words for the user. Fraction runs from 0 to 1.
typedef void progress_sink(const char *Doing, r64 Fraction);

internal void UseProgressSink(progress_sink *Sink);

// Cheap enough for every row: the sink is called only when Done has shrunk, or has grown by PROGRESS_STEP.
internal void ReportProgress(const char *Doing, u64 Done, u64 Total);

// Calls the sink every time, for a loop with slow steps such as reading a file.
static inline void ReportFileProgress(const char *Doing, u64 Done, u64 Total) {
    ReportProgress(Doing, Done * PROGRESS_STEP, Total * PROGRESS_STEP);
}
