// The search for any solution, from start to end: it finds the stops, the moves between them, and shorter
// moves.
#pragma once

#include "solver/best_first.h"
#include "solver/shortening.h"

// A zeroed search may be started, trimmed and freed.
typedef struct {
    const puzzle *Puzzle;
    best_first_mode Mode;
    enum { Stage_Starting, Stage_Searching, Stage_Tracing, Stage_Clearing, Stage_Shortening } Stage;
    solver_status Ending; // What it will end with. The nearest attempt has moves even if this is not a win.
    u32 States;

    best_first Search;
    u32 NextStop; // Where the stop that Walk looks for is in Search.Stops.
    walk Walk;
    buffer Traced;
    shortening Shortening;
    b32 HoldsMemory;
} any_search;

internal void StartAnySearch(any_search *Any, const puzzle *Puzzle, b32 SeeksNearest);
// Sets Moves whenever it has found some, or shorter ones. After Solver_OutOfMemory, it can go on with more
// room.
internal solver_status StepAnySearch(any_search *Any, search_room Room, buffer *Moves);
internal void SettleForNearest(any_search *Any,
                               solver_status Ending); // It then only finds the moves to there.
internal u64 AnySearchBytes(const any_search *Any);
internal b32
TrimAnySearch(any_search *Any); // Frees its memory in steps. Call it again while it returns true.
