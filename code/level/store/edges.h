// Finds the edges of an area of cells a batch at a time, so that a large one can be outlined in every frame.
#pragma once

#include "level/store/key_set.h"

// Those of the cells that have no neighbour in the set to their left, for a Side of -1, or their right,
// for 1.
static inline key_batch CellsOpenToSide(const key_set *Set, key_batch Cells, s32 Side) {
    key_batch Beside = KeysAlsoIn(Set, (key_batch){Cells.FirstKey + ((u64)(s64)Side << 32), Cells.Present});
    return (key_batch){Cells.FirstKey, Cells.Present & ~Beside.Present};
}

// Removes and returns the top cell and those that follow it without a gap. The batch must not be empty.
static inline cell_range TakeRunOfCells(key_batch *Cells) {
    u64 Rest = Cells->Present & (Cells->Present + (Cells->Present & (0 - Cells->Present)));
    key_batch Run = {Cells->FirstKey, Cells->Present & ~Rest};
    Cells->Present = Rest;
    return (cell_range){CellOfKey(LowestKey(Run)), CellOfKey(HighestKey(Run))};
}
