// A survey visits a puzzle's states breadth first, and goes on past the first win until it has seen them all.
// On the way it counts the shortest solutions.
//
// A state is its bytes together with its outcome, as a move may win or lose without changing a byte.
#pragma once

#include "analysis/routes.h"
#include "solver/solver.h"

#define OUTCOME_COUNT (Play_Lost + 1)

typedef struct {
    u64 Hash;
    u32 Parent;
    u32 At; // Where its state is in Children.
    play_outcome Outcome;
} survey_child;

typedef struct {
    const puzzle *Puzzle;
    solver_limits Limits; // The caller keeps the time.
    b32 Prunes;           // Whether lost and hopeless states are left out.

    b32 HasEnded;
    solver_status Limit; // The limit that kept a state out, or else Solver_Searching.
    b32 IsCounting;      // Routes.Wins is not final yet.
    route_counts Routes;
    state_set Seen[OUTCOME_COUNT]; // By outcome.
    word_list Ends;                // For each complete depth, the counts that the sets had reached.

    u32 Depth;     // Of the states that are being expanded.
    u32 Next;      // The index of the next state to expand.
    u32 MovesMade; // Counts the calls of Step. The caller may reset it.
    u32_array Children;
    array_of(survey_child) Candidates;
} survey;

// The survey must be zeroed, or trimmed to the end.
internal void StartSurvey(survey *Survey, const puzzle *Puzzle, solver_limits Limits, b32 Prunes);
// Expands at most that many states, or does a little of the work of making room for them.
internal void AdvanceSurvey(survey *Survey, u32 Batch);
internal b32 TrimSurvey(survey *Survey); // Frees some memory. False once there was none left.

internal u32 SurveyedStates(const survey *Survey);
internal u64 SurveyBytes(const survey *Survey, u32 Extra); // With room for Extra more states.

static inline u32 CompleteDepths(const survey *Survey) {
    return (u32)(Survey->Ends.Count / OUTCOME_COUNT);
}

// How many states with this outcome are nearer the start than Depth, which is at most CompleteDepths.
static inline u32 StatesBefore(const survey *Survey, u32 Depth, play_outcome Outcome) {
    return Depth ? *WordAt(&Survey->Ends, (u64)(Depth - 1) * OUTCOME_COUNT + Outcome) : 0;
}

static inline u32 StatesAtDepth(const survey *Survey, u32 Depth, play_outcome Outcome) {
    return StatesBefore(Survey, Depth + 1, Outcome) - StatesBefore(Survey, Depth, Outcome);
}

// Copies a state that is being played to Child, and makes a move there.
static inline play_outcome StepFromState(survey *Survey, u32 Index, u32 Move, u32 *Child) {
    const state_set *Going = &Survey->Seen[Play_Going];
    Survey->MovesMade++;
    memcpy(Child, RecordAt(Going, Index), Going->Words * sizeof(u32));
    play_outcome Outcome = Survey->Puzzle->Rules->Step(Survey->Puzzle->Start.Board, (u8 *)Child, Move);
    return Minimum(Outcome, Play_Lost);
}
