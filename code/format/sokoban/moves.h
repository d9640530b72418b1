// The solutions and saved games below a Sokoban board: lines of `udlr`, with a push in upper case.
#pragma once

#include "format/sokoban/sokoban.h"

typedef struct {
    line_span Whole; // Includes the heading. End is 0 if there is no list.
    u32 FirstMoves;  // The first line that has moves.
    text Heading;    // Empty if the list has none. For `Solution: MOVES`, the text before the colon.
} move_list;

internal text MovesOnLine(text Line);  // The whole line, or what follows `Solution:`. Empty if not moves.
internal b32 NamesSolution(text Line); // Whether it starts with the word "Solution".
internal b32 HasPlainHeading(const move_list *List); // `Solution` and no more, as Tabula writes it.

// Finds the first list in Rest, and moves Rest past it.
internal b32 NextMoveList(const sokoban_collection *Collection, line_span *Rest, move_list *List);
internal void JoinMoves(const sokoban_collection *Collection, const move_list *List, buffer *Out);

// Returns the list that is the puzzle's solution, and sets Moves to a letter for each of its moves. Grid is
// the puzzle's board, with closed walls. If Grid has no Cells, the choice goes by the headings alone.
internal move_list FindSolution(const sokoban_collection *Collection, const sokoban_puzzle *Puzzle,
                                const sign_grid *Grid, buffer *Moves);

internal b32 CanWriteSolution(text Solution);
// Sets Moves to the level's solution, with a capital for each move that is a push on Board.
internal void FormatSolution(const level *Level, text Board, buffer *Moves);
internal void AppendMoveList(buffer *Out, text Heading, text Moves);
