// The memory of one loaded copy of the DLL. The host keeps a list of its blocks, and frees them all when that
// copy is unloaded, so nothing that the old code allocated outlives it.
#pragma once

#include "base/base.h"

typedef struct heap_block {
    _Alignas(16) struct heap_block *Previous;
    struct heap_block *Next;
} heap;

internal heap *NewHeap(void);
internal void FreeHeap(heap *Heap);

internal void UseHeap(heap *Heap); // Later allocations go into this heap.
// Handler is called before an allocation fails, and need not return. It may be null.
internal void SetHeapFullHandler(void (*Handler)(void));
internal void *ReallocateInHeap(void *Block, size_t Size);
