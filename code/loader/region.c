// Blocks are taken from the first gap that fits, or else from the top. The readers allocate few blocks, as
// they use arenas and arrays that double, so the list of gaps stays short.
#include "loader/region.h"

#include <setjmp.h>

// MinGW's longjmp can crash while it unwinds the stack, which it does only if setjmp is given a frame.
#if defined(__MINGW64__) && defined(__x86_64__)
#define SetJump(Buffer) _setjmp(Buffer, NULL)
#else
#define SetJump(Buffer) setjmp(Buffer)
#endif

// The header of a block, or of a gap.
typedef struct region_block {
    _Alignas(REGION_ALIGNMENT) size_t Size; // With the header.
    struct region_block *NextGap;
} region_block;

// Of the task that is running.
static per_thread region_heap RegionHeap;
static per_thread jmp_buf WhenRegionIsFull;

static u8 *EndOfRegionBlock(region_block *Block) {
    return (u8 *)Block + Block->Size;
}

void AbandonRegionTask(void) {
    longjmp(WhenRegionIsFull, 1);
}

static u8 *RaiseRegionTop(size_t Size) {
    if (Size > RegionHeap.Left)
        AbandonRegionTask();
    u8 *Start = RegionHeap.Top;
    RegionHeap.Top += Size;
    RegionHeap.Left -= Size;
    RegionHeap.HighestTop = Maximum(RegionHeap.HighestTop, RegionHeap.Top);
    return Start;
}

static region_block *TakeRegionBlock(size_t Size) {
    region_block **Link = &RegionHeap.FirstGap;
    while (*Link && (*Link)->Size < Size)
        Link = &(*Link)->NextGap;
    region_block *Block = *Link;
    if (!Block) {
        Block = (region_block *)RaiseRegionTop(Size);
    } else if (Block->Size == Size) {
        *Link = Block->NextGap;
    } else {
        *Link = (region_block *)((u8 *)Block + Size);
        **Link = (region_block){Block->Size - Size, Block->NextGap};
    }
    Block->Size = Size;
    return Block;
}

static void FreeRegionBlock(region_block *Block) {
    ASAN_UNPOISON_MEMORY_REGION(Block, Block->Size);
    region_block **Link = &RegionHeap.FirstGap;
    while (*Link && EndOfRegionBlock(*Link) < (u8 *)Block)
        Link = &(*Link)->NextGap;
    if (*Link && EndOfRegionBlock(*Link) == (u8 *)Block) {
        (*Link)->Size += Block->Size;
    } else {
        Block->NextGap = *Link;
        *Link = Block;
    }
    region_block *Gap = *Link, *Next = Gap->NextGap;
    if (Next && EndOfRegionBlock(Gap) == (u8 *)Next) {
        *Gap = (region_block){Gap->Size + Next->Size, Next->NextGap};
    } else if (EndOfRegionBlock(Gap) == RegionHeap.Top) {
        RegionHeap.Top -= Gap->Size;
        RegionHeap.Left += Gap->Size;
        *Link = NULL;
    }
}

static void *ReallocateInRegion(void *Bytes, size_t Wanted) {
    region_block *Old = Bytes ? (region_block *)Bytes - 1 : NULL, *New = NULL;
    // The size is capped so that rounding it up cannot overflow.
    size_t Size = ((Minimum(Wanted, SIZE_MAX - 64) + sizeof(region_block) - 1) / sizeof(region_block) + 1) *
                  sizeof(region_block);
    if (Wanted && Old && Size > Old->Size && EndOfRegionBlock(Old) == RegionHeap.Top) {
        RaiseRegionTop(Size - Old->Size);
        Old->Size = Size;
    }
    if (Wanted && Old && Size <= Old->Size)
        return Bytes;
    if (Wanted)
        New = TakeRegionBlock(Size) + 1;
    if (Old && New)
        memcpy(New, Bytes, Old->Size - sizeof(region_block));
    if (Old)
        FreeRegionBlock(Old);
    return New;
}

static b32 TryRegionTask(region_task *Task, void *Context) {
    if (SetJump(WhenRegionIsFull))
        return false;
    Task(Context);
    return true;
}

region_heap MakeRegionHeap(region Region) {
    if (!Region.Start || Region.Size < REGION_ALIGNMENT)
        return (region_heap){0};
    ASAN_UNPOISON_MEMORY_REGION(Region.Start, Region.Size);
    u8 *Bottom = Region.Start + (0 - (uintptr_t)Region.Start) % REGION_ALIGNMENT;
    return (region_heap){Bottom, Bottom, Bottom, Region.Size - REGION_ALIGNMENT, NULL};
}

b32 RunInRegion(region_heap *Heap, region_task *Task, void *Context) {
    RegionHeap = *Heap;
    memory_source *Previous = UseMemorySource(ReallocateInRegion);
    b32 HasFinished = TryRegionTask(Task, Context);
    UseMemorySource(Previous);
    *Heap = RegionHeap;
    return HasFinished;
}
