// A level as a game of turns has prepared it, and strings of moves played on that.
#pragma once

#include "play/playable.h"
#include "play/stage.h"

typedef struct {
    play_outcome Outcome;
    u32 MovesMade; // Those after the end of the game are not.
    size_t At;     // In the string.
} replay_result;

// A zeroed puzzle is empty. One holds only while its level does not change.
typedef struct {
    const puzzle_rules *Rules;
    puzzle_start Start;
    arena Memory;
    play_stage Stage; // PreparePuzzle's own.

    u8 *Replayed; // The state of a replay.
    replay_result Check;
    b32 IsChecking;
} puzzle;

// Both replace what the puzzle held. See Start.Fault for the result.
internal void PreparePuzzle(puzzle *Puzzle, level *Level);
internal void PrepareOnStage(puzzle *Puzzle, play_stage *Stage);
internal void FreePuzzle(puzzle *Puzzle);

internal u32 FindMove(const puzzle_rules *Rules, char Letter); // In either case. MoveCount if there is none.
internal b32 CheckMoveLetters(const puzzle_rules *Rules, text Moves, problem *Problem);

// The letters must have been checked. Spaces are skipped. The puzzle stays at its start.
internal replay_result ReplayMoves(const puzzle *Puzzle, text Moves);

internal text StoredSolution(const level *Level); // Empty if there is none.
// True if the level stores no solution, or one that wins.
internal b32 CheckStoredSolution(puzzle *Puzzle, const level *Level, problem *Problem);

// The same in slices, with no other replay between them. While IsChecking, call the second, which leaves
// Problem empty unless it ends and the solution does not win.
internal void BeginSolutionCheck(puzzle *Puzzle, const level *Level, problem *Problem);
internal void RunSolutionCheck(puzzle *Puzzle, const level *Level, r64 Seconds, problem *Problem);
