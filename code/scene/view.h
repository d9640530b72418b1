// Maps between the board's cells and the screen's pixels.
#pragma once

#include "base/base.h"

typedef struct {
    point Origin; // The pixel at the centre of cell (0, 0).
    r32 CellSize;
} board_view;

// Cells get a whole, even number of pixels and start on one, so that they meet without seams.
internal board_view ViewAround(point Center, v2 Pixel, r32 CellSize);
internal r32 SnapCellSize(r32 CellSize);
internal r32 CellSizeToFit(cell_range Bounds, rect Area);
internal r32 CellSizeToShow(v2 Cells, rect Area); // 0 if Cells is (0, 0).
// How far to move the board in this frame, so that a point is soon in the middle half of the area. Along an
// axis on which the whole level is in view, it stays still unless the point has left the level.
internal v2 PanToFollow(board_view View, point At, cell_range Level, rect Area);

static inline point RangeCenter(cell_range Range) {
    return (point){((r64)Range.Min.X + Range.Max.X) / 2, ((r64)Range.Min.Y + Range.Max.Y) / 2};
}

static inline v2 BoardToScreen(board_view View, point At) {
    return (v2){(r32)(View.Origin.X + At.X * View.CellSize), (r32)(View.Origin.Y + At.Y * View.CellSize)};
}

static inline point ScreenToBoard(board_view View, v2 Pixel) {
    return (point){(Pixel.X - View.Origin.X) / View.CellSize, (Pixel.Y - View.Origin.Y) / View.CellSize};
}

static inline rect RangeToScreen(board_view View, cell_range Range) {
    v2 Min = BoardToScreen(View, (point){Range.Min.X - 0.5, Range.Min.Y - 0.5});
    v2 Max = BoardToScreen(View, (point){Range.Max.X + 0.5, Range.Max.Y + 0.5});
    return (rect){Min.X, Min.Y, Max.X - Min.X, Max.Y - Min.Y};
}

static inline cell_range CellsOnScreen(board_view View, rect Area) {
    return (cell_range){NearestCell(ScreenToBoard(View, (v2){Area.X, Area.Y})),
                        NearestCell(ScreenToBoard(View, (v2){Area.X + Area.W, Area.Y + Area.H}))};
}
