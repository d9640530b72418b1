// Resizing an entity by a side or a corner, and keeping one of any size on the grid.
//
// An entity's box always lies along the board's axes. An angle is a heading, and a resize leaves it alone.
#pragma once

#include "editor/board/board.h"

typedef struct {
    cell Side;   // What is dragged. Each axis is -1, 0 or 1: {1, 0} is the right side, {-1, -1} a corner.
    point Shift; // How far, in cells.
    b32 IsFree;  // Otherwise the dragged side lands on a line of the grid.
    b32 KeepsProportions;
} resize;

// The opposite side stays where it is. The entity gets the nearest size that its Dim and Pos can hold, by
// their types and their ranges.
internal b32 ResizeEntity(level_writer *Writer, u32 ID, resize Resize);

// The size of the box that a resize starts from, in cells. An entity with no size at all starts from a cell.
internal v2 SizeToResize(const level *Level, const u8 *Entity);

// The entity that is all of the selection, if it may be resized now. Otherwise 0.
internal u32 FindResizableSelection(const board *Board);

// The OffsetOnGrid that a move keeps to. Of a type that is not listed as resizable, only an entity that is
// between cells already stays so.
internal point SnapOffsetOf(const level *Level, const u8 *Entity);
internal point SnapCenter(const board *Board, point SnapOffset, point At); // SnapPoint, for such an entity.
// Where a new entity like this one, which may be null, is placed by a click.
internal point CenterOfNew(const board *Board, const u8 *Entity, point At);
