// A handle is a dot on the board that stands for a point or an angle of a row, and can be dragged.
#pragma once

#include "editor/board/board.h"
#include "editor/board/fields.h"

#define HANDLE_PIXELS 8 // Unscaled. How near a press must be.
#define ANGLE_STEP 15   // In degrees.

typedef enum {
    Handle_Point,
    Handle_NewPoint, // In the middle of a leg of a list of points. Its field is the item that it would
                     // become.
    Handle_Angle,
} handle_kind;

typedef struct {
    handle_kind Kind;
    field_path Field; // One point or angle.
    point At;
    point From;  // Where its line starts: at the row, or at the point before. The same as At if it has none.
    point To;    // For the last point of a loop, the first. Otherwise the same as At.
    r64 Degrees; // Of an angle.
} handle;

typedef array_of(handle) handle_list;

// Appends the handles of the members that apply to a row, in the same order for the same row. Their fields
// last as long as the gui's scratch memory.
internal void ListHandles(board *Board, table_id Table, u64 Key, handle_list *Out);

// Paints one row's handles, with their names and numbers.
internal void PaintHandles(board *Board, board_view View, const handle_list *Handles);
// For an angle that is being turned: a mark for each step that it may snap to, at the mouse's distance.
internal void PaintProtractor(board *Board, board_view View, const handle *Handle);
// Paints faint lines through the lists of points of the entities on screen.
internal void PaintAllPaths(board *Board, board_view View);
