// A breadth-first search over the game's own step function, so the first win has the fewest moves.
#pragma once

#include "solver/vicinity.h"

typedef struct {
    u64 Hash;
    u32 Parent;
    u32 At; // Where its state is in Children.
} search_child;

// A zeroed search may be started and freed. One that is started again reuses its memory.
typedef struct {
    const puzzle *Puzzle;
    vicinity *Vicinity; // If set, the search stays in it, and may end where its moves do.
    u32 Depth;          // No solution has this many moves or fewer, unless it is the one found.

    state_set Seen;
    u32 Next;                          // The index of the next state to expand.
    u32 DepthEnd;                      // The index of the first state that is deeper than Depth.
    u32_array Children;                // The states that one batch leads to.
    array_of(search_child) Candidates; // The children that may be new.
} breadth_first;

internal void StartBreadthFirst(breadth_first *Search, const puzzle *Puzzle, vicinity *Vicinity);
// Sets Solution when it returns Solver_Solved. After Solver_OutOfMemory, it can go on with more room.
internal solver_status StepBreadthFirst(breadth_first *Search, search_room Room, buffer *Solution);
internal void FreeBreadthFirst(breadth_first *Search);
