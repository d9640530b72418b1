// Sokoban puzzles, one or many to a file: the standard text, and the XML of .slc files.
// docs/sokoban.md describes both. These are the steps that the rows in sokoban_format.c are made of.
#pragma once

#include "format/sokoban/collection.h"
#include "format/sokoban/signs.h"

internal b32 IsSokobanXml(const schema *Schema, text Bytes);  // The XML may still be broken.
internal b32 IsSokobanText(const schema *Schema, text Bytes); // It has a board, and is not relational text.
internal b32 HasBoardWithPlayer(const schema *Schema, text Bytes); // Stricter, to tell puzzles from prose.

// These find the puzzles. The collection points into Bytes, and the caller frees it. They report only what
// concerns the whole file: its encoding, or broken XML.
internal void ScanSokobanText(const schema *Schema, text Bytes, sokoban_collection *Collection,
                              diagnostics *Diagnostics);
internal void ScanSokobanXml(text Bytes, sokoban_collection *Collection, diagnostics *Diagnostics);
internal sokoban_line KindOfLine(text Line); // Judges the line alone, whatever is around it.
// Gives each board that ScanSokobanText found its title, and the other lines that belong to it.
internal void AssignLinesToPuzzles(sokoban_collection *Collection);

// Fills a new level. Also returns the board, whose Cells the caller releases. They are null if it is damaged.
internal sign_grid ReadPuzzleAndBoard(level *Level, const sokoban_collection *Collection,
                                      const sokoban_puzzle *Puzzle, diagnostics *Diagnostics);

// Writes only the board's rows. Old is the level that this one replaces, or null.
internal b32 WriteSokobanBoard(const level *Level, const level *Old, buffer *Out, diagnostics *Losses);
internal b32 WriteSokobanLevel(const level *Level, enum_spelling Spelling, buffer *Out, diagnostics *Losses);
internal b32 ReplaceSokobanPuzzle(const level *Level, const level_source *Source, u32 Index, buffer *Out,
                                  diagnostics *Losses);

// adding.c and xml_writer.c: these are members of the two rows. file_format.h describes them.
internal b32 AddSokobanPuzzle(const level *Level, const level_source *Source, buffer *Out,
                              diagnostics *Losses);
internal text BytesOfSokobanPuzzle(const level_source *Source, u32 Index);
internal b32 AddSlcPuzzle(const level *Level, const level_source *Source, buffer *Out, diagnostics *Losses);
internal b32 ReplaceSlcPuzzle(const level *Level, const level_source *Source, u32 Index, buffer *Out,
                              diagnostics *Losses);
internal b32 IsAddedSlcPuzzle(const level_source *Source, u32 Index);
internal text BytesOfSlcPuzzle(const level_source *Source, u32 Index);

// legend.c: the game's side of Sokoban: the types and settings that its `Sokoban` legend names.
static inline b32 HasSokoban(const schema *Schema) {
    return Schema->Game.Sokoban.Floor != NULL;
}

// Fails if the game has no legend, or if the legend names something that the game lacks.
internal b32 CheckSokobanLegend(const schema *Schema, diagnostics *Diagnostics);

// The settings that hold a puzzle's title and its solution. Null if the game has no such saved string.
internal const member *SokobanTitleMember(const schema *Schema);
internal const member *SokobanSolutionMember(const schema *Schema);
internal text GetSettingString(const level *Level, const member *Member); // Empty for a null Member.

// Each adds a row of one of the legend's types, or returns null. A piece gets the game's presets.
internal const u8 *AddSokobanFloor(level *Level, cell Cell, problem *Problem);
internal const u8 *AddSokobanPiece(level *Level, const char *Type, cell Cell, problem *Problem);

// moves.c: the solutions and saved games below a Sokoban board: lines of `udlr`, with a push in upper case.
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
internal void AppendMoveList(buffer *Out, text Heading, text Moves); // Starts with a blank line.

// comments.c: turns the text around a board into a level's title, solution and comments, and comments back.
internal void ReadPuzzleText(level *Level, const sokoban_collection *Collection, const sokoban_puzzle *Puzzle,
                             const sign_grid *Grid, diagnostics *Diagnostics);

// Adds to Hashes the hash of each comment that the puzzle's lines already hold.
internal void HashPuzzleComments(const sokoban_collection *Collection, const sokoban_puzzle *Puzzle,
                                 key_map *Hashes);
// Writes the level's comments, except those whose hash is in Skipped. The first saved game and all after it
// go to SavedGames, which belongs below the solution.
internal void WriteSokobanComments(const level *Level, const key_map *Skipped, buffer *Comments,
                                   buffer *SavedGames);

// walls.c: a level has only floor, so the writer puts walls around that. A board with other walls, such as
// thick ones or round corners, keeps a drawing of them in a comment, which every format carries:
//
//     // Sokoban walls: 7#|7#|2#3.2#|-5#
//
// There `#` is a wall, `.` is floor and `-` is neither. The floor lets the drawing follow a moved level.

// Adds that comment if the board needs it. Board has Sign_Floor and Sign_Outside set.
internal void NoteUnusualWalls(level *Level, const sign_grid *Board);
internal b32 IsWallDrawing(text Comment);

// Grid has the level's floor and pieces, with room for one wall around them, and starts at the cell Origin.
// It becomes the whole board. If Level has no drawing, Old's is used if Old exists and has the same floor.
internal void AddWalls(sign_grid *Grid, cell Origin, const level *Level, const level *Old);
