// Finds a connected region of equal cells in a store that is keyed by cell.
#pragma once

#include "level/store/walks.h"

typedef struct {
    const row_store *Store;
    // Two cells are equal if both are empty, or their rows hold the same Size bytes at Offset.
    size_t Offset;
    u32 Size;
    cell_range Fence; // The region stays inside.
    u32 Limit;        // The most cells to find.
} flood_fill;

// Replaces Region with the cells that equal Start and are connected to it. False if there are more than the
// limit. Seeds is scratch memory.
internal b32 FloodFill(const flood_fill *Fill, cell Start, key_set *Region, key_batches *Seeds);
