// Tries single edits on a level, and solves it again after each: to find what it does not need, or what would
// make it harder. The trials use a copy of the level, and run in slices.
#pragma once

#include "analysis/tweak.h"
#include "solver/solver.h"

typedef enum {
    Find_UnusedEntities, // Each entity without which the level is playable, and takes the same fewest moves.
    Find_Unused,         // Those, and then each such chunk, unless an entity that is needed stands on it.
    Find_Harder,         // Each tweak after which the level can be won, but only with more moves.
                         // It must not add to what the game's Validate finds.
} trials_purpose;

typedef struct {
    trials_purpose Purpose;
    text Solution;        // A winning one, proved to have the fewest moves. It is copied.
    solver_limits Limits; // States are for each search. Seconds and Bytes are for all of them together.
} trials_task;

typedef struct {
    tweak Tweak;
    text Solution; // One with the fewest moves after the tweak, a letter for each move. It has been replayed.
    u32 Trial;     // Counts the trials, from 0.
} trial_result;

typedef struct {
    // The results so far, each of them proved. Unused entities come by ID, and then chunks by X and Y. Harder
    // tweaks come longest solution first. The order does not depend on which search ended first.
    array_of(trial_result) Results;
    u32 Total, Done;       // How many trials there are, and how many have ended.
    u32 Undecided;         // How many of those a limit has cut short.
    u32 UndecidedEntities; // How many of the undecided trials remove an entity.
    r64 Seconds;           // Counts towards the limit.

    arena Arena;             // Holds the solutions.
    struct trial_work *Work; // See trials.c.
} trials;

// The level may change or be freed as soon as this returns, but its schema must outlive the trials. Zeroed
// trials may be started, run, trimmed and freed. Starting them again abandons what they were doing.
internal void StartTrials(trials *Trials, const level *Level, trials_task Task);
internal b32 RunTrials(trials *Trials, r64 Seconds); // True while there is more to do.
// Abandons the trials that are left, and frees a little of their memory. Call it again while it returns true.
// The results stay.
internal b32 TrimTrials(trials *Trials);
internal void FreeTrials(trials *Trials);
