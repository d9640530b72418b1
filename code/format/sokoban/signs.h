// A Sokoban board as a grid. A "sign" is one character of a board, such as `#`, or what that stands for.
#pragma once

#include "base/base.h"

#define MAX_SOKOBAN_SIDE 2048

enum {
    Sign_Wall = 1 << 0,
    Sign_Player = 1 << 1,
    Sign_Box = 1 << 2,
    Sign_Goal = 1 << 3,
    Sign_Outside = 1 << 4, // A flood fill from outside the board got here.
    Sign_Reached = 1 << 5, // A flood fill from the player got here.
    Sign_Floor = 1 << 6,   // The level has a chunk here.
    Sign_Pieces = Sign_Player | Sign_Box | Sign_Goal,
};

// A grid has a margin of one empty cell all around, so cell 0 is outside any board.
typedef struct {
    u32 Width, Height;
    u8 *Cells;
} sign_grid;

internal b32 ReadSign(char Character, u8 *Signs);      // False for a character that is no sign.
internal sign_grid NewSignGrid(u32 Width, u32 Height); // Adds the margin. The caller releases Cells.
// Makes a grid from rows of signs that each end with RowEnd. Cells is null if the board is too large.
internal sign_grid GridOfRows(text Rows, char RowEnd);
internal cell_range MeasureSigns(const sign_grid *Grid, u8 Signs); // Bounds the cells with any of Signs.
// Marks all that Start reaches without crossing a wall. Returns the first marked margin cell, or else Start.
internal u32 FloodSigns(sign_grid *Grid, u32 Start, u8 Mark);

// Expands run lengths: it appends `3#2(-$)` as `###-$-$`.
internal b32 ExpandRuns(text Runs, buffer *Out, problem *Problem);
