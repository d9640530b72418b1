// The solutions and saved games below a Sokoban board: lines of `udlr`, with a push in upper case.
#pragma once

#include "format/sokoban/signs.h"

typedef struct {
    line_span Whole; // With its heading. End is 0 for no list.
    u32 FirstMoves;
    text Heading; // Empty if it has none. For `Solution: MOVES`, the part before the colon.
} move_list;

internal text MovesOnLine(text Line); // The whole line, or what follows `Solution:`. Empty if it has none.
internal b32 NamesSolution(text Line);
internal b32 HasPlainHeading(const move_list *List); // It says `Solution` and no more, as Tabula writes it.

// Takes the first list that is left in Rest.
internal b32 NextMoveList(const sokoban_collection *Collection, line_span *Rest, move_list *List);
internal void JoinMoves(const sokoban_collection *Collection, const move_list *List, buffer *Out);
// Replaces Out with a letter for each move. Run lengths that make no sense stay as they are.
internal void ExpandMoves(text Moves, buffer *Out);

// The list that is the puzzle's solution, whose expanded moves replace Moves. Grid is its board, with closed
// walls. If that has no Cells, only the headings count.
internal move_list FindSolution(const sokoban_collection *Collection, const sokoban_puzzle *Puzzle,
                                const sign_grid *Grid, buffer *Moves);

internal b32 CanWriteSolution(text Solution);
// Replaces Moves with the level's solution, in which the pushes on the written Board are the capitals.
internal void SpellSolution(const level *Level, text Board, buffer *Moves);
internal void AppendMoveList(buffer *Out, text Heading, text Moves);
