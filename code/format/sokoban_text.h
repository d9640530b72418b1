// What the parts of the Sokoban format share: the kinds of line, run lengths, and the grid of signs.
#pragma once

#include "format/sokoban_format.h"

enum {
    Sign_Wall = 1 << 0,
    Sign_Player = 1 << 1,
    Sign_Box = 1 << 2,
    Sign_Goal = 1 << 3,
    Sign_Outside = 1 << 4, // These two mark what a flood has covered.
    Sign_Reached = 1 << 5,
    Sign_Floor = 1 << 6, // For the writer, which starts from the floor rather than the walls.
    Sign_Pieces = Sign_Player | Sign_Box | Sign_Goal,
};

// It has a margin of one empty cell all around, so cell 0 is outside any board.
typedef struct {
    u32 Width, Height;
    u8 *Cells;
} sign_grid;

internal b32 ReadSign(char Character, u8 *Signs);
internal sign_grid NewSignGrid(u32 Width, u32 Height); // Adds the margin. The caller releases Cells.
// Marks every cell that joins Start without crossing a wall. Returns the first on the margin, or Start.
internal u32 FloodSigns(sign_grid *Grid, u32 Start, u8 Mark);

// Appends `3#2(-$)` as `###-$-$`.
internal b32 ExpandRuns(text Runs, buffer *Out, problem *Problem);

// Takes a line with its end, which is LF, CR or CRLF.
internal text TakeWholeLine(text *Rest);
internal text WithoutSemicolon(text Line);
// For `Key: value` in any letter case. Value may be null.
internal b32 HasNoteKey(text Line, const char *Key, text *Value);
internal b32 IsMovesLine(text Line);

// A puzzle's lines that are neither its board, its title nor its solution. False if this is not one.
internal b32 GetPuzzleRemark(const sokoban_collection *Collection, const sokoban_puzzle *Puzzle, u32 Line,
                             text *Remark);
internal void AppendPuzzleSolution(buffer *Out, const sokoban_collection *Collection,
                                   const sokoban_puzzle *Puzzle);

// The strings in the settings that the game names for these. Null if it has none.
internal const member *SokobanTitleMember(const schema *Schema);
internal const member *SokobanSolutionMember(const schema *Schema);
internal text GetSettingString(const level *Level, const member *Member);

// Adds an entity of one of the legend's types, with the game's presets.
internal const u8 *AddSokobanPiece(level *Level, const char *Type, cell Cell, problem *Problem);
internal b32 CheckSokobanLegend(const schema *Schema, diagnostics *Diagnostics);

// The pieces of WriteSokobanLevel. The second skips what Old, which may be null, says already.
internal b32 WriteSokobanBoard(const level *Level, buffer *Out, diagnostics *Losses);
internal void WriteSokobanRemarks(const level *Level, const level *Old, buffer *Out);
