#include "scene/view.h"

r32 SnapCellSize(r32 CellSize) {
    return CellSize >= 2 ? 2 * floorf(CellSize / 2) : CellSize;
}

board_view ViewAround(point Center, v2 Pixel, r32 CellSize) {
    CellSize = SnapCellSize(CellSize);
    return (board_view){
        {floor(Pixel.X - Center.X * CellSize + 0.5), floor(Pixel.Y - Center.Y * CellSize + 0.5)}, CellSize};
}

r32 CellSizeToFit(cell_range Bounds, rect Area) {
    // Half a cell of margin on each side.
    r64 Across = Area.W / ((r64)Bounds.Max.X - Bounds.Min.X + 2),
        Down = Area.H / ((r64)Bounds.Max.Y - Bounds.Min.Y + 2);
    return (r32)Minimum(Across, Down);
}

r32 CellSizeToShow(v2 Cells, rect Area) {
    r32 CellsPerPixel = Maximum(Cells.X / Area.W, Cells.Y / Area.H);
    return CellsPerPixel > 0 ? 1 / CellsPerPixel : 0;
}

// How far the span from Min to Max must move to lie within another, which must be at least as long.
static r32 ShiftToFit(r32 Min, r32 Max, r32 Start, r32 Size) {
    return Maximum(Start - Min, 0) + Minimum(Start + Size - Max, 0);
}

// Eases At towards the middle half. Within a cell of the edge, it moves up to a cell a frame to keep up.
static r32 FollowOnAxis(r32 At, r32 Start, r32 Size, r32 CellSize) {
    r32 Margin = Minimum(CellSize, Size / 4), Shift = ShiftToFit(At - Size / 4, At + Size / 4, Start, Size);
    r32 Least = Minimum(fabsf(ShiftToFit(At - Margin, At + Margin, Start, Size)), CellSize);
    return fabsf(Shift) < 1 ? 0 : copysignf(ceilf(Maximum(fabsf(Shift) / 5, Least)), Shift);
}

// Whether, along one axis, the level is wholly in the area and At is in the level.
static b32 IsAllInView(r32 At, r32 Level, r32 LevelSize, r32 Area, r32 AreaSize) {
    return Level > Area - 1 && Level + LevelSize < Area + AreaSize + 1 && At > Level - 1 &&
           At < Level + LevelSize + 1;
}

v2 PanToFollow(board_view View, point At, cell_range Level, rect Area) {
    v2 Pixel = BoardToScreen(View, At);
    rect Whole = RangeToScreen(View, Level);
    b32 IsStillAcross = IsAllInView(Pixel.X, Whole.X, Whole.W, Area.X, Area.W);
    b32 IsStillDown = IsAllInView(Pixel.Y, Whole.Y, Whole.H, Area.Y, Area.H);
    return (v2){IsStillAcross ? 0 : FollowOnAxis(Pixel.X, Area.X, Area.W, View.CellSize),
                IsStillDown ? 0 : FollowOnAxis(Pixel.Y, Area.Y, Area.H, View.CellSize)};
}
