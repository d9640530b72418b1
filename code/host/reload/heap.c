// A heap is a circular doubly linked list. Each block starts with its two links.
//
// Huge pages are not used. They fill big blocks a tenth faster, but on a virtual machine that returns free
// pages to its hypervisor they are up to 50% slower, and stall for several frames at a time.
#include "host/reload/game_code.h"

#include "host/os/os.h"

#include <stdlib.h>

// A new block between these sizes is nearly always filled at once, as an arena's is. Getting all its pages in
// one call takes a third less time than a fault for each. A larger block may be a generous guess.
#define SMALLEST_PREPARED ((size_t)64 << 10)
#define LARGEST_PREPARED ((size_t)1 << 20)

static heap *CurrentHeap;
static void (*OnHeapFull)(void);

heap *NewHeap(void) {
    heap *Heap = Allocate(heap, 1);
    Heap->Previous = Heap->Next = Heap;
    return Heap;
}

void FreeHeap(heap *Heap) {
    for (heap *Block = Heap->Next; Block != Heap;) {
        heap *Next = Block->Next;
        free(Block);
        Block = Next;
    }
    Release(Heap);
}

void UseHeap(heap *Heap) {
    CurrentHeap = Heap;
}

void SetHeapFullHandler(void (*Handler)(void)) {
    OnHeapFull = Handler;
}

void *ReallocateInHeap(void *Memory, size_t Size) {
    heap *Old = Memory ? (heap *)Memory - 1 : NULL;
    heap Links = Old ? *Old : (heap){CurrentHeap, CurrentHeap->Next};
    if (!Size) {
        Links.Previous->Next = Links.Next;
        Links.Next->Previous = Links.Previous;
        free(Old);
        return NULL;
    }
    heap *Block = Size <= SIZE_MAX - sizeof(heap) ? realloc(Old, sizeof(heap) + Size) : NULL;
    if (!Block && OnHeapFull)
        OnHeapFull();
    if (!Block)
        return NULL;
    if (!Memory && Size >= SMALLEST_PREPARED && Size <= LARGEST_PREPARED)
        OsPreparePages((u8 *)Block, Size);
    *Block = Links;
    Links.Previous->Next = Links.Next->Previous = Block;
    return Block + 1;
}
