// A level has no walls, only floor, so the writer lines the floor with them. A board whose walls are
// otherwise, such as thick ones or round corners, keeps a drawing of them in a comment, which every format
// carries:
//
//     // Sokoban walls: 7#|7#|2#3.2#|-5#
//
// There `#` is a wall, `.` is floor and `-` is neither. The floor lets the drawing follow a level that has
// moved.
#pragma once

#include "format/sokoban/signs.h"

internal void NoteUnusualWalls(level *Level, const sign_grid *Board); // Its floor and outside are marked.
internal b32 IsWallsRemark(text Remark);

// Grid has the level's floor and pieces, with room for one wall around them, and starts at the cell Origin.
// It is replaced by the whole board. Old, which may be null, lends its drawing to a level with the very same
// floor.
internal void RaiseWalls(sign_grid *Grid, cell Origin, const level *Level, const level *Old);
