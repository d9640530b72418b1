// A best-first search from push to push. With the game's hints for it, a second one goes backwards from the
// win, and the two take turns until they meet. The result is a list of stops: the states that a solution
// passes.
#pragma once

#include "solver/agenda.h"
#include "solver/walk.h"

typedef enum {
    BestFirst_Quick,    // Follows every hint. It may miss a solution.
    BestFirst_Complete, // Goes only forwards, and leaves out only hopeless states. It can prove that there is
                        // none.
    BestFirst_Nearest,  // Goes only forwards, leaves out nothing, and ends when it stops coming nearer.
} best_first_mode;

// The search in one direction.
typedef struct {
    state_set Seen; // The states after a push or, backwards, before one. A first state is its own parent.
    agenda Agenda;
    u32 Current; // The state that Walk started from.
    walk Walk;
    u32 Listed;   // How many of the states were on the agenda when Walk started.
    u32 Unlisted; // How many are still to be put on it.
    u64 Work;
} search_front;

// A zeroed search may be started and freed.
typedef struct {
    const puzzle *Puzzle;
    best_first_mode Mode;
    search_front Forward, Backward, *Front; // Front is the one whose turn it is.
    u32 WonStates;                          // How many have been asked of the game.
    b32 HasAllWonStates;
    b32 HasTrustedHints;          // It may have left out states that are not hopeless.
    u32 Nearest, NearestDistance; // The forward state with the least estimate.
    u32_array Stops;              // The states, one after another. The first is the puzzle's start.
} best_first;

// The search must be zeroed or freed.
internal void StartBestFirst(best_first *Search, const puzzle *Puzzle, best_first_mode Mode, u64 MemoryLimit);
// Sets Stops when it returns Solver_Solved. After Solver_OutOfMemory, it can go on with more room.
internal solver_status StepBestFirst(best_first *Search, search_room Room);
internal void ListStopsToNearest(best_first *Search);
internal u64 BestFirstBytes(const best_first *Search,
                            u32 Extra);                // With room for Extra more states in each set.
internal b32 FreeBestFirstInSteps(best_first *Search); // Call it again while it returns true.

static inline u32 BestFirstStates(const best_first *Search) {
    return Search->Forward.Seen.Count + Search->Backward.Seen.Count;
}
