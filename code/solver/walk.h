// The states that walking alone reaches from one state, nearest first, and the other moves that can be made
// in them. In a game without the hint OnlyWalks, a walk is its first state alone.
#pragma once

#include "solver/search.h"

// A move that does more than walk, or that wins.
typedef struct {
    const u32 *State; // After the move.
    u32 Move;
    b32 Wins;
} walk_exit;

// A zeroed walk may be started and freed.
typedef struct {
    const puzzle *Puzzle;
    b32 IsBackward;     // It goes back in time, by the hint StepBack.
    b32 StartsWithPush; // Every move in the first state counts as walking.

    state_set States;
    u32 Next;                  // The index of the next state to visit.
    array_of(walk_exit) Exits; // Those of the state that was visited last.
    u32_array Children;
} walk;

internal void StartWalk(walk *Walk, const u32 *First); // Set the first three members before.
// Visits the next state, and returns it. Returns null if it had to make room instead.
internal const u32 *ContinueWalk(walk *Walk);
internal void FreeWalk(walk *Walk);

static inline b32 IsWalking(const walk *Walk) {
    return Walk->Next < Walk->States.Count;
}

static inline u32 MovesInWalk(const walk *Walk) {
    return Walk->IsBackward ? Walk->Puzzle->Hints->BackMoveCount : Walk->Puzzle->Rules->MoveCount;
}
