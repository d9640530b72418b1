// Replaces many files of one folder, and waits for the disk once for all of them and not twice for each.
// Every file is wholly old or wholly new, whatever happens.
#pragma once

#include "platform/platform.h"

typedef struct {
    const char *Path, *Draft;
    file_stamp Stamp; // Of the file that is replaced.
} batched_save;

// A zeroed batch is empty.
typedef struct {
    array_of(batched_save) List;
    arena Arena;
} save_batch;

// The file must exist. One that cannot wait with the others, such as a symbolic link, is saved at once.
internal b32 SaveInBatch(save_batch *Batch, const char *Path, text Bytes, problem *Problem);
// Empties the batch. A file that has changed since it was added is left as it is, which counts as a failure.
internal b32 FinishBatch(save_batch *Batch, problem *Problem);
