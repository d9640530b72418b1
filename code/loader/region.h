// A heap inside memory that the game has lent. It stands in for the host's allocator during a load, so this
// file is on the host boundary and may use void pointers.
#pragma once

#include "base/base.h"

#define REGION_ALIGNMENT 16

typedef struct {
    u8 *Start;
    size_t Size;
} region;

typedef void region_task(void *Context);

// Runs a task whose allocations all come from the region, which it takes to be empty. Returns the size of
// region that the task needs, however that is aligned. If the region runs out, the task is abandoned at that
// allocation, and the result is 0.
internal size_t RunInRegion(region Region, region_task *Task, void *Context);
