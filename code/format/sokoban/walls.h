// A level has no walls, only floor, so the writer puts walls around the floor. A board with other walls, such
// as thick ones or round corners, keeps a drawing of them in a comment, which every format carries:
//
//     // Sokoban walls: 7#|7#|2#3.2#|-5#
//
// There `#` is a wall, `.` is floor and `-` is neither. The floor lets the drawing follow a moved level.
#pragma once

#include "format/sokoban/sokoban.h"

// Adds that comment if the board needs it. Board has Sign_Floor and Sign_Outside set.
internal void NoteUnusualWalls(level *Level, const sign_grid *Board);
internal b32 IsWallDrawing(text Comment);

// Grid has the level's floor and pieces, with room for one wall around them, and starts at the cell Origin.
// It is replaced by the whole board. If Level has no drawing, that of Old is used, provided that the two have
// the same floor. Old may be null.
internal void AddWalls(sign_grid *Grid, cell Origin, const level *Level, const level *Old);
