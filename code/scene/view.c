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
