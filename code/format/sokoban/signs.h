// What the parts of the Sokoban format share: the kinds of line, run lengths, and the grid of signs.
#pragma once

#include "format/sokoban/sokoban.h"

enum {
    Sign_Wall = 1 << 0,
    Sign_Player = 1 << 1,
    Sign_Box = 1 << 2,
    Sign_Goal = 1 << 3,
    Sign_Outside = 1 << 4, // These two mark what a flood has covered.
    Sign_Reached = 1 << 5,
    Sign_Floor = 1 << 6, // The level has a chunk here.
    Sign_Pieces = Sign_Player | Sign_Box | Sign_Goal,
};

// It has a margin of one empty cell all around, so cell 0 is outside any board.
typedef struct {
    u32 Width, Height;
    u8 *Cells;
} sign_grid;

internal b32 ReadSign(char Character, u8 *Signs);
internal sign_grid NewSignGrid(u32 Width, u32 Height); // Adds the margin. The caller releases Cells.
// The same for rows of signs that each end with RowEnd. Cells is null if they pass the limit of a board.
internal sign_grid GridOfRows(text Rows, char RowEnd);
internal cell_range MeasureSigns(const sign_grid *Grid, u8 Signs); // Of the cells with any of them.
// Marks every cell that joins Start without crossing a wall. Returns the first on the margin, or Start.
internal u32 FloodSigns(sign_grid *Grid, u32 Start, u8 Mark);

// Appends `3#2(-$)` as `###-$-$`.
internal b32 ExpandRuns(text Runs, buffer *Out, problem *Problem);

// Takes a line with its end, which is LF, CR or CRLF.
internal text TakeWholeLine(text *Rest);
internal b32 HoldsAnyOf(text Line, text Characters);
internal b32 HoldsOnly(text Line, text Characters);
internal b32 HasSemicolon(text Line); // At its start.
internal text WithoutSemicolon(text Line);
internal b32
IsFileComment(text Line); // Starts with `::`. It is for those who read the file, and in no level.
// For `Key: value` in any letter case. Value may be null.
internal b32 HasNoteKey(text Line, const char *Key, text *Value);
internal sokoban_line KindOfLine(text Line); // By itself, whatever is around it.

// Span.End if there is none.
internal u32 FindLineOfKind(const sokoban_collection *Collection, line_span Span, sokoban_line Kind);
internal line_span WithoutBlankEnd(const sokoban_collection *Collection, line_span Span);

static inline line_span LinesBelowBoard(const sokoban_puzzle *Puzzle) {
    return (line_span){Puzzle->Board.End, Puzzle->Whole.End};
}

// Gives each board of a collection in text its title and the other lines that are its own.
internal void ShareOutLines(sokoban_collection *Collection);
internal void ScanSokobanXml(text Bytes, sokoban_collection *Collection, diagnostics *Diagnostics);

// The strings in the settings that the game names for these. Null if it has none.
internal const member *SokobanTitleMember(const schema *Schema);
internal const member *SokobanSolutionMember(const schema *Schema);
internal text GetSettingString(const level *Level, const member *Member);

// Adds an entity of one of the legend's types, with the game's presets.
internal const u8 *AddSokobanPiece(level *Level, const char *Type, cell Cell, problem *Problem);
internal b32 CheckSokobanLegend(const schema *Schema, diagnostics *Diagnostics);

// ReadSokobanPuzzle, for a caller that wants the board too and releases it. Cells is null if it is damaged.
internal sign_grid ReadPuzzleAndBoard(level *Level, const sokoban_collection *Collection,
                                      const sokoban_puzzle *Puzzle, diagnostics *Diagnostics);
// Old is the level that this one replaces, or null.
internal b32 WriteSokobanBoard(const level *Level, const level *Old, buffer *Out, diagnostics *Losses);
