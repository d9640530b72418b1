// A heap inside memory that the game has lent. It stands in for the host's allocator during a load or a
// change, so this file is on the host boundary and may use void pointers.
#pragma once

#include "base/base.h"

#define REGION_ALIGNMENT 16

typedef struct {
    u8 *Start;
    size_t Size;
} region;

typedef struct {
    u8 *Bottom, *Top, *HighestTop;
    size_t Left;                   // Above Top.
    struct region_block *FirstGap; // Gaps are listed by address. None touches another, or the top.
} region_heap;

typedef void region_task(void *Context);

internal region_heap MakeRegionHeap(region Region); // It takes the region to be empty.
// Runs a task whose allocations all come from the heap. If that runs out, the task is abandoned at that
// allocation, and the result is false.
internal b32 RunInRegion(region_heap *Heap, region_task *Task, void *Context);
internal void AbandonRegionTask(void); // As if the heap had run out.

// The size of region that all tasks so far have needed, however that is aligned.
static inline size_t MeasureRegionHeap(const region_heap *Heap) {
    return (size_t)(Heap->HighestTop - Heap->Bottom) + REGION_ALIGNMENT;
}

// Size is that of a region, and at least what MeasureRegionHeap gives.
static inline void LimitRegionHeap(region_heap *Heap, size_t Size) {
    Heap->Left = Minimum(Heap->Left, Size - REGION_ALIGNMENT - (size_t)(Heap->Top - Heap->Bottom));
}
