#include "level/editing/operations.h"

#include <stdlib.h>

b32 CoverRange(cell_range Range, cell_list *Out) {
    if (Out->Count + CountCells(Range) > MAX_TOOL_CELLS)
        return false;
    for (s32 X = Range.Min.X; X <= Range.Max.X; X++)
        for (s32 Y = Range.Min.Y; Y <= Range.Max.Y; Y++)
            PushItem(Out, (cell){X, Y});
    return true;
}

static cell_range BrushAt(cell Center, u32 Size) {
    cell Min = {Center.X - ((s32)Size - 1) / 2, Center.Y - ((s32)Size - 1) / 2};
    return (cell_range){Min, {Min.X + (s32)Size - 1, Min.Y + (s32)Size - 1}};
}

void CoverLine(cell From, cell To, u32 Size, cell_list *Out) {
    s64 Across = llabs((s64)To.X - From.X), Down = llabs((s64)To.Y - From.Y);
    cell_range Fresh = BrushAt(From, Size);
    // After the first square, each step adds only the brush's leading edge.
    for (s64 X = 0, Y = 0; CoverRange(Fresh, Out) && (X < Across || Y < Down);) {
        b32 IsAcross = (2 * X + 1) * Down < (2 * Y + 1) * Across;
        b32 IsForward = IsAcross ? To.X > From.X : To.Y > From.Y;
        *(IsAcross ? &X : &Y) += 1;
        *(IsAcross ? &From.X : &From.Y) += IsForward ? 1 : -1;
        Fresh = BrushAt(From, Size);
        if (IsAcross)
            Fresh.Min.X = Fresh.Max.X = IsForward ? Fresh.Max.X : Fresh.Min.X;
        else
            Fresh.Min.Y = Fresh.Max.Y = IsForward ? Fresh.Max.Y : Fresh.Min.Y;
    }
}

b32 CoverRegion(level_writer *Writer, cell Start, cell_range Fence, u32 Limit) {
    const level_table *Chunks = &Writer->Level->Tables[Table_Chunks];
    const member *Type = Chunks->Layout->Type;
    flood_fill Fill = {&Chunks->Rows, Type->Offset, Type->Type.ItemSize, Fence, Limit};
    return FloodFill(&Fill, Start, &Writer->Cells, &Writer->Seeds);
}
