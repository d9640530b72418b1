// A heap is a circular doubly linked list. Each block starts with its two links.
//
// Huge pages are not used. They fill big blocks a tenth faster, but on a virtual machine that returns free
// pages to its hypervisor they are up to 50% slower, and stall for several frames at a time.
#include "host/reload/game_code.h"

#include <stdlib.h>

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
    *Block = Links;
    Links.Previous->Next = Links.Next->Previous = Block;
    return Block + 1;
}
