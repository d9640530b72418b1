#include "base/progress.h"

static per_thread progress_sink *ProgressSink;
static u64 LastReported;

void UseProgressSink(progress_sink *Sink) {
    ProgressSink = Sink;
}

void ReportProgress(const char *Doing, u64 Done, u64 Total) {
    if (Done - LastReported < PROGRESS_STEP || !ProgressSink)
        return;
    LastReported = Done;
    ProgressSink(Doing, Done < Total ? (r64)Done / (r64)Total : 1);
}
