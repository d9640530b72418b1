#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef TABULA_POISON_ARENAS
#define ARENA_GAP 16
#else
#define ARENA_GAP 0
#endif

#define ARENA_FIRST_BLOCK ((size_t)256) // Each table of each level has an arena, and most hold little.
#define ARENA_PAGE ((size_t)4096)
#define ARENA_LARGEST_BLOCK ((size_t)512 << 10)
#define ARENA_MOST_KEPT ((size_t)4 << 20) // By ResetArena.

typedef struct arena_block {
    struct arena_block *Older;
    size_t Size, Used;
    size_t Total; // The size of this block and all older ones.
    _Alignas(MAX_ALIGNMENT) u8 Bytes[];
} arena_block;

#ifdef TABULA_LOADER
// The library neither allocates, prints nor exits. The source that it installs never returns null.
static per_thread memory_source *MemorySource;

void *Reallocate(void *Block, size_t Size) {
    return MemorySource(Block, Maximum(Size, 1));
}
#else
static void *UseCRuntime(void *Block, size_t Size) {
    if (Size)
        return realloc(Block, Size);
    free(Block);
    return NULL;
}

static memory_source *MemorySource = UseCRuntime;

void *Reallocate(void *Block, size_t Size) {
    void *Result = MemorySource(Block, Maximum(Size, 1));
    if (!Result) {
        fprintf(stderr, "tabula: out of memory: %llu more bytes were needed\n", (unsigned long long)Size);
        exit(1);
    }
    return Result;
}
#endif

memory_source *UseMemorySource(memory_source *Source) {
    memory_source *Previous = MemorySource;
    MemorySource = Source;
    return Previous;
}

void *AllocateZeroed(size_t Size) {
    return memset(Reallocate(NULL, Size), 0, Size);
}

void Release(void *Block) {
    if (Block)
        MemorySource(Block, 0);
}

void *GrowItems(void *Items, u32 *Capacity, u32 Wanted, size_t ItemSize) {
    u64 Doubled = Clamp((u64)*Capacity * 2, FIRST_CAPACITY, UINT32_MAX);
    u32 Count = Maximum((u32)Doubled, Wanted);
    void *Grown =
        Reallocate(Items, Count * ItemSize); // In the loader this may not return, so it comes first.
    *Capacity = Count;
    return Grown;
}

// An arena grows by a small share, as the host may give a block its pages before they are used. The loader
// has little memory, so its arenas start smaller and grow by less.
static size_t SizeOfNextArenaBlock(size_t Total) {
#ifdef TABULA_LOADER
    return Minimum(Minimum(64 + Total / 2, 256) + Total / 32, ARENA_LARGEST_BLOCK);
#else
    if (Total < ARENA_PAGE)
        return ARENA_FIRST_BLOCK + Total;
    return Minimum(RoundSizeUp(ARENA_PAGE + Total / 4, ARENA_PAGE), ARENA_LARGEST_BLOCK);
#endif
}

static void AddArenaBlock(arena *Arena, size_t Needed) {
    size_t Total = Arena->Newest ? Arena->Newest->Total : 0;
    size_t Size = Maximum(SizeOfNextArenaBlock(Total), Needed);
    arena_block *Block = Reallocate(NULL, sizeof(arena_block) + Size);
    *Block = (arena_block){.Older = Arena->Newest, .Size = Size, .Total = Total + Size};
    ASAN_POISON_MEMORY_REGION(Block->Bytes, Size);
    Arena->Newest = Block;
}

u8 *PushUnzeroedBytes(arena *Arena, size_t Size) {
    size_t Padded = (Size + ARENA_GAP + 7) & ~(size_t)7;
    if (!Arena->Newest || Arena->Newest->Size - Arena->Newest->Used < Padded)
        AddArenaBlock(Arena, Padded);
    u8 *Result = Arena->Newest->Bytes + Arena->Newest->Used;
    Arena->Newest->Used += Padded;
    ASAN_UNPOISON_MEMORY_REGION(Result, Size);
    return Result;
}

u8 *PushBytes(arena *Arena, size_t Size) {
    return memset(PushUnzeroedBytes(Arena, Size), 0, Size);
}

void ResetArena(arena *Arena) {
    if (!Arena->Newest)
        return;
    if (Arena->Newest->Older) {
        size_t Total = Arena->Newest->Total;
        FreeArena(Arena);
        AddArenaBlock(Arena, Minimum(Total, ARENA_MOST_KEPT));
    }
    Arena->Newest->Used = 0;
    ASAN_POISON_MEMORY_REGION(Arena->Newest->Bytes, Arena->Newest->Size);
}

void FreeArena(arena *Arena) {
    while (Arena->Newest) {
        arena_block *Block = Arena->Newest;
        Arena->Newest = Block->Older;
        Release(Block);
    }
}
