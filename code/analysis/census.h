// How hard a puzzle is, in figures: its shortest solutions, its states, and those that can still be won.
//
// Each figure is exact, or unknown because a limit cut it short. The census runs in slices, as the solver
// does.
#pragma once

#include "analysis/winnable.h"

// A census makes up to three surveys, and skips those that have nothing to add.
typedef enum {
    CensusPass_Quick,  // All states, for a small share of the time. This settles most puzzles.
    CensusPass_Pruned, // Without lost and hopeless states, which neither a solution nor a winnable state
                       // needs.
    CensusPass_Full,   // All states again, for the time that is left.
} census_pass;

typedef enum {
    CensusStage_Done,
    CensusStage_Freeing, // What the survey before has left.
    CensusStage_Surveying,
    CensusStage_Judging, // Which states are winnable.
} census_stage;

typedef struct {
    // The figures. Each may become known while the census is still running.
    b32 KnowsSolutions;
    buffer ShortestSolutions; // How many strings of the fewest moves win, in plain digits. "0" if none wins.
    u32 FewestMoves;          // If one wins.
    b32 KnowsStates;
    u32 States; // All that can be reached, with the won, lost and hopeless ones. Until known, a lower bound.
    b32 KnowsWinnable;
    u32 WinnableStates;

    // A state's depth is the fewest moves that reach it. Each count in StatesByDepth is exact, but until
    // KnowsStates the deeper ones are missing. WinnableByDepth is valid with KnowsWinnable, and ends with the
    // last depth that has any. So either may be the longer.
    u32_array StatesByDepth, WinnableByDepth;

    solver_status Limit; // The latest limit that ended a survey, or else Solver_Searching.
    r64 Seconds;
    u64 Bytes;

    const puzzle *Puzzle;
    solver_limits Limits;
    census_pass Pass;
    census_stage Stage;
    b32 WantsFullPass;
    u32 Batch; // How many states are tried between two looks at the clock.
    survey Survey;
    winnable_search Winnable;
    u32 Judged, JudgedDepth; // How many states have a verdict, and the depth of the next.
} census;

// The puzzle must have no Fault, and must outlive the census. A zeroed census may be started, run, trimmed
// and freed, and a used one may be started again.
internal void StartCensus(census *Census, const puzzle *Puzzle, solver_limits Limits);
internal b32 RunCensus(census *Census, r64 Seconds); // True while it is still counting.
// Ends the census and frees a little of its memory. The figures stay. Call it again while it returns true.
internal b32 TrimCensus(census *Census);
internal void FreeCensus(census *Census);

static inline b32 IsCensusRunning(const census *Census) {
    return Census->Stage != CensusStage_Done;
}
