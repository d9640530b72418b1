// Works out whether a game of turns can still be won, and which move lost it. It has no UI.
//
// It is given a level and the moves played on it, and replays them on a board of its own. What it learns is
// kept for each state, so a state that comes up again, or lies on a known solution, needs no search.
#pragma once

#include "solver/solver.h"

// What is known about one state.
typedef struct {
    u64 Check;       // A second hash of the state, besides its key in the map.
    u32 MovesLeft;   // With CanWin: the length of the shortest known solution,
    char NextMove;   // and its first letter.
    bool CanWin;     // That solution has been replayed.
    bool IsFewest;   // It is proved that none is shorter.
    bool CannotWin;  // Proved.
    bool IsSearched; // It was searched, if only to a limit, or lies on a solution that a search found.
} prospect;

typedef enum {
    Source_Guess,  // The moves may be far too many, or not win at all.
    Source_Search, // A search for few moves found them.
    Source_Fewest, // A search proved that no solution is shorter.
} solution_source;

// Moves that are replayed a few at a time.
typedef struct {
    buffer Moves;
    u32_array Prospects; // For the first state, and for the one after each move so far.
    buffer State;        // The state after At moves.
    u32 At;
    solution_source Source;
    b32 EndsSearch; // It is the last solution of a search from its first state.
} move_trail;

// A zeroed advisor may be started or freed.
typedef struct {
    level *Level;
    puzzle Puzzle; // Its start is overwritten with the state that is being searched.
    buffer FirstState, Scratch;
    play_outcome FirstOutcome;

    array_of(prospect) Prospects;
    key_map ProspectByHash;
    key_map Offered; // Hashes of the solutions that have been offered.

    move_trail Played;              // It may go on past the present.
    u32 Present;                    // A number of moves.
    array_of(move_trail) Solutions; // Those that are still being replayed.

    solver_limits Limits; // For the next search. The caller sets them.
    solver Solver;
    u32 Searched;        // The index of the prospect that the solver is working on, or 0.
    size_t LearnedMoves; // The length of the last solution that was taken from it.
} advisor;

// The first move that is known to leave no win. 0 stands for the first state.
typedef struct {
    b32 IsKnown;
    u32 Move;
    u32 Earliest; // No earlier move lost the game. If this is Move, that move did.
} losing_move;

// Takes the level over, and forgets all else. Puzzle.Start says whether there is anything to search for.
// Outcome is how the game stands in that level, which Prepare may not be able to tell.
internal void StartAdvisor(advisor *Advisor, level *Level, play_outcome Outcome);
internal void FreeAdvisor(advisor *Advisor);

// The first three are true if they leave something new to work on.
internal b32 FollowMoves(advisor *Advisor, text Moves, u32 Present);
internal b32 OfferSolution(advisor *Advisor, text Moves, solution_source Source); // From the first state.
internal b32 NoteUnsolvable(advisor *Advisor); // The first state is proved to be so.
internal void SearchAgain(advisor *Advisor);   // Where a search gave up.

internal b32 RunAdvisor(advisor *Advisor, r64 Seconds); // True if more remains.
internal b32 TrimAdvisor(advisor *Advisor); // Abandons its search, and frees a little. True if more remains.

internal prospect PresentProspect(const advisor *Advisor); // All zero until the replay has got there.
internal losing_move FindLosingMove(const advisor *Advisor);
// True if the replay has reached the present, and has ended up somewhere else than this.
internal b32 HasStrayed(const advisor *Advisor, text State, play_outcome Outcome);
