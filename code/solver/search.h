// What the solver's searches have in common.
#pragma once

#include "play/puzzle.h"
#include "solver/state_set.h"

typedef struct {
    u32 States;
    r64 Seconds; // Spent in RunSolver.
    u64 Bytes;
} solver_limits;

typedef enum {
    Solver_Searching,
    Solver_Solved,
    Solver_TooLong,    // No solution has MaxMoves moves or fewer.
    Solver_Unsolvable, // Every state that can be reached has been tried, or called hopeless by the game.
    Solver_OutOfStates,
    Solver_OutOfTime,
    Solver_OutOfMemory,
    Solver_FailedReplay, // The rules gave another result for the same moves.
} solver_status;

// What one step of a search may take.
typedef struct {
    u32 Batch;  // How many states it may work on. Slow rules get few, so that a slice still ends on time.
    u32 States; // The most that the search may hold.
    u64 Bytes;
} search_room;

static inline b32 IsHopelessState(const puzzle *Puzzle, const u32 *State) {
    return Puzzle->Rules->IsHopeless && Puzzle->Rules->IsHopeless(Puzzle->Start.Board, (const u8 *)State);
}

static inline b32 OnlyWalksBetween(const puzzle *Puzzle, const u32 *Before, const u32 *After) {
    return Puzzle->Hints->OnlyWalks &&
           Puzzle->Hints->OnlyWalks(Puzzle->Start.Board, (const u8 *)Before, (const u8 *)After);
}

static inline u32 StateWords(const puzzle *Puzzle) {
    return (Puzzle->Start.StateSize + 3) / 4;
}

// Puts the puzzle's first state, padded to whole words, at the start of the array, and returns it.
internal u32 *LoadFirstState(u32_array *Words, const puzzle *Puzzle);
// Empties the set, and puts one state in it.
internal void BeginStateSet(state_set *Set, const puzzle *Puzzle, const u32 *First);
// Appends the letters that lead from the set's first state to this one. Scratch has room for a state.
internal void AppendMovesTo(buffer *Moves, const puzzle *Puzzle, const state_set *Set, u32 Index,
                            u32 *Scratch);
