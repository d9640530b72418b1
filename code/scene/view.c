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

static r32 EaseInside(r32 At, r32 Start, r32 Size, r32 CellSize) {
    r32 Margin = Minimum(CellSize, Size / 4), Way = Clamp(At, Start + Margin, Start + Size - Margin) - At;
    return fabsf(Way) < 1 ? 0 : copysignf(ceilf(fabsf(Way) / 5), Way);
}

v2 PanToFollow(board_view View, point At, rect Area) {
    v2 Pixel = BoardToScreen(View, At);
    return (v2){EaseInside(Pixel.X, Area.X, Area.W, View.CellSize),
                EaseInside(Pixel.Y, Area.Y, Area.H, View.CellSize)};
}
