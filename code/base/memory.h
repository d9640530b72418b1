// Heap blocks, growing arrays and arenas. Inside the DLL they all use the host's allocator, so this file is
// on the host boundary and may use void pointers. Running out of memory is fatal.
#pragma once

#include "base/macros.h"

#ifdef TABULA_POISON_ARENAS
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(At, Size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(At, Size) ((void)0)
#endif

// Behaves as realloc, and frees the block when Size is 0.
typedef void *memory_source(void *Block, size_t Size);

internal memory_source *UseMemorySource(memory_source *Source); // Returns the one that was in use.
internal void *AllocateZeroed(size_t Size);
internal void *Reallocate(void *Block, size_t Size);
internal void Release(void *Block);

#define Allocate(type, Count) ((type *)AllocateZeroed(sizeof(type) * (size_t)(Count)))

// A zeroed array is empty and ready for use.
#define array_of(type) \
    struct { \
        type *Items; \
        u32 Count, Capacity; \
    }

typedef array_of(u32) u32_array;
typedef array_of(u64) u64_array;

// Of an array that grows. The loader has little memory, and most of its tables have one row or none.
#ifdef TABULA_LOADER
#define FIRST_CAPACITY 1
#else
#define FIRST_CAPACITY 8
#endif

internal void *GrowItems(void *Items, u32 *Capacity, u32 Wanted, size_t ItemSize);

#define ReserveItems(Array, Wanted) \
    (!(Array)->Items || (Wanted) > (Array)->Capacity \
         ? (void)((Array)->Items = \
                      GrowItems((Array)->Items, &(Array)->Capacity, (Wanted), sizeof(*(Array)->Items))) \
         : (void)0)
#define PushItem(Array, ...) \
    (ReserveItems(Array, (Array)->Count + 1), (Array)->Items[(Array)->Count] = (__VA_ARGS__), \
     (void)(Array)->Count++)
#define LastItem(Array) (&(Array)->Items[(Array)->Count - 1])
// Points Item at each item in turn. The array must not grow meanwhile, as that moves its items.
#define ForEach(type, Item, Array) \
    for (type *Item = (Array)->Items; Item && Item < (Array)->Items + (Array)->Count; Item++)
#define FreeItems(Array) \
    (Release((Array)->Items), (Array)->Items = NULL, (void)((Array)->Count = (Array)->Capacity = 0))

#define MAX_ALIGNMENT 16 // What a game's struct may need, such as one with an SSE vector.

// Multiple is a power of two.
static inline size_t RoundSizeUp(size_t Size, size_t Multiple) {
    return (Size + Multiple - 1) & ~(Multiple - 1);
}

// Hands out zeroed memory that never moves and is freed all at once. A zeroed arena is ready for use.
// The memory is aligned to 8 bytes, or to MAX_ALIGNMENT while every size is a multiple of that.
typedef struct {
    struct arena_block *Newest;
} arena;

internal u8 *PushBytes(arena *Arena, size_t Size);
internal u8 *PushUnzeroedBytes(arena *Arena, size_t Size); // Does not zero them.
internal void ResetArena(arena *Arena);                    // Empties it, but keeps the memory for reuse.
internal void FreeArena(arena *Arena);

#define PushArray(Arena, type, Count) ((type *)PushBytes(Arena, sizeof(type) * (size_t)(Count)))
