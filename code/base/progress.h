// Loops that can run for long say how far they are, and the host shows it once the wait is noticeable.
//
// There is no beginning or end to report, so a loop may fail, or run inside another, without a care.
#pragma once

#include "base/base.h"

#define PROGRESS_STEP 1024
#define PROGRESS_READING "Reading the level"
#define PROGRESS_WRITING "Writing the level"

// Doing is a few words for the user. Fraction runs from 0 to 1.
typedef void progress_sink(const char *Doing, r64 Fraction);

internal void UseProgressSink(progress_sink *Sink);

// Cheap enough for every row: it is passed on only after Done has moved by PROGRESS_STEP, or gone back.
internal void ReportProgress(const char *Doing, u64 Done, u64 Total);

// The same for a loop whose every turn is slow.
static inline void ReportFileProgress(const char *Doing, u64 Done, u64 Total) {
    ReportProgress(Doing, Done * PROGRESS_STEP, Total * PROGRESS_STEP);
}
