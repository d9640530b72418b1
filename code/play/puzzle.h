// A puzzle is a level as a turn-based game's Prepare has read it. Strings of moves can be replayed on it.
#pragma once

#include "play/playable.h"
#include "play/stage.h"

typedef struct {
    play_outcome Outcome;
    u32 MoveCount; // Stops counting once the game is won or lost.
    size_t At;     // The offset of the next letter in the string.
} replay_result;

// A zeroed puzzle is empty. A puzzle is valid only until its level changes.
typedef struct {
    const puzzle_rules *Rules;
    const tabula_puzzle_hints *Hints;
    puzzle_start Start;
    play_stage Stage; // Read-only. Its Memory holds the board and the states.
    b32 ReadsArt; // Prepare asked about layers or tiles. If not, they may change without harm to the puzzle.

    u8 *Replayed;        // The state of a replay.
    replay_result Check; // How far the check of the stored solution has come.
    b32 IsChecking;
} puzzle;

// Replaces what the puzzle held. Start.Fault is set if the level cannot be played.
internal void PreparePuzzle(puzzle *Puzzle, level *Level);
internal void FreePuzzle(puzzle *Puzzle);

internal u32 FindMove(const puzzle_rules *Rules, char Letter); // Ignores case. MoveCount if there is none.
internal b32 CheckMoveLetters(const puzzle_rules *Rules, text Moves, problem *Problem);

// Appends the letters that are moves, in lower case, and leaves out all else.
internal void AppendMoveLetters(buffer *Out, const puzzle_rules *Rules, text Moves);
internal v2 DirectionOfInput(u32 Input); // A step for each of the four directions that it has.

// Preparing a puzzle reads all of its level. The editor does that unasked only for a small one.
#define MAX_ROWS_READ_UNASKED 10000
internal u32 CountBoardRows(const level *Level); // Chunks and entities.

internal b32 DoMovesWin(const puzzle *Puzzle, text Moves); // The puzzle and the moves may be faulty.

// The letters must have passed CheckMoveLetters. Spaces are skipped. The puzzle stays at its start.
internal replay_result ReplayMoves(const puzzle *Puzzle, text Moves);

internal text StoredSolution(const level *Level); // Empty if there is none.
// True if the level stores no solution, or one that wins.
internal b32 CheckStoredSolution(puzzle *Puzzle, const level *Level, problem *Problem);

// CheckStoredSolution in time slices: begin, then run while IsChecking, with no other replay in between.
// Problem stays empty unless the solution does not win.
internal void BeginSolutionCheck(puzzle *Puzzle, const level *Level, problem *Problem);
internal void RunSolutionCheck(puzzle *Puzzle, const level *Level, r64 Seconds, problem *Problem);
