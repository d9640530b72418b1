// What the editor draws over a level that the game does not: references, IDs, bounds and the selection.
#pragma once

#include "editor/board/board.h"
#include "merge/resolve.h"

#define SMALLEST_MARKED_CELL 12 // In pixels. Further out, most marks would hide the board.
#define REFERENCE_COLOR ((color)RGB_COLOR(0x3D8BD9))
#define MARK_WHITE ((color)RGB_COLOR(0xFFFFFF))

internal void PaintMarks(board *Board, board_view View);
// Arrows from a row to the entities that it refers to, or outlines if the row is not on the board. IsStrong
// is for a selected row.
internal void PaintReferences(board *Board, board_view View, table_id Table, u64 Key, b32 IsStrong);

internal const u8 *FindShownEntity(const board *Board, u32 ID); // Null if it is missing or hidden.
internal rect EntityOnScreen(const board *Board, board_view View, u32 ID);
// The frame that has an entity's handles for resizing. False if the view is too far out for those.
internal b32 FindFrameOnScreen(const board *Board, board_view View, u32 ID, rect *Frame);

internal void PaintOutline(gui *Gui, rect Rect, color Color);
internal void PaintArrow(gui *Gui, board_view View, v2 From, v2 To, color Color);
internal void PaintArrowhead(gui *Gui, v2 Center, v2 Along, r32 Size, color Color); // Along has length 1.
internal void PaintBadge(gui *Gui, v2 Center, const char *Text, color Back, color Front);
// Shows the value that a drag is setting, beside the mouse. Away points from the thing that it must not
// cover.
internal void PaintReadout(gui *Gui, const char *Text, v2 Away);
// Tints a cell, and outlines each side whose neighbour is not in Area. Key is the cell's own in Area.
internal void PaintCellOfArea(gui *Gui, board_view View, cell Cell, const key_set *Area, u64 Key, color Tint);
internal void OutlineCellOfArea(gui *Gui, rect Rect, const key_set *Area, u64 Key,
                                color Tint); // Without the tint.
// A faint picture of an entity, at a place where it is not.
internal void PaintGhostOf(board *Board, board_view View, const level *Level, u32 ID, point At, color Color);

// board_paint.c: draws the game's picture of the level and the grid. The editor's marks go on top of those.
internal void PrepareBoardScene(board *Board); // For painting the level in another way than PaintBoard does.
internal void PaintBoard(board *Board, board_view View);

// conflicts.c: finds the open document's merge conflicts, marks them on the board, and settles them.
internal const conflicts *OpenConflicts(board *Board);
internal void PaintConflicts(board *Board, board_view View);

internal const char *NameResolution(resolution Keep); // "ours", "theirs" or "present".
internal u32 CountSelectedConflicts(board *Board);
// The argument is such a name, and then: a conflict's index in OpenConflicts, with a count for those that
// follow it too; the word "selected"; or nothing for all of them.
internal void SettleConflicts(board *Board, text Argument);
internal void SettleConflictsIn(board *Board, document *Document, const conflicts *Open, text Argument);
