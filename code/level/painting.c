#include "level/painting.h"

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

// 0 for an empty cell.
static u64 GroundAt(const level *Level, cell Cell) {
    const u8 *Chunk = FindRow(Level, Table_Chunks, KeyOfCell(Cell));
    return Chunk ? (u64)TypeOfRow(Level->Tables[Table_Chunks].Layout, Chunk) + 1 : 0;
}

b32 CoverRegion(const level *Level, cell Start, cell_range Fence, u32 Limit, cell_list *Out) {
    static const cell Steps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    u64 Ground = GroundAt(Level, Start);
    u32 First = Out->Count, Next = First;
    key_map Seen = {0};
    SetMapped(&Seen, KeyOfCell(Start), 1);
    PushItem(Out, Start);
    for (; Next < Out->Count && Out->Count - First <= Limit; Next++) {
        for (u32 Index = 0; Index < ArrayCount(Steps); Index++) {
            cell Cell = {Out->Items[Next].X + Steps[Index].X, Out->Items[Next].Y + Steps[Index].Y};
            if ((Ground || RangeContains(Fence, Cell)) && GroundAt(Level, Cell) == Ground &&
                !GetMapped(&Seen, KeyOfCell(Cell))) {
                SetMapped(&Seen, KeyOfCell(Cell), 1);
                PushItem(Out, Cell);
            }
        }
    }
    FreeMap(&Seen);
    return Next == Out->Count;
}
