#include "meta/layout.h"

#include <float.h>
#include <math.h>

// A cell such as 100 / 24 is not exact in an r32. Within that error, the rounder number is the one meant.
static r64 RoundWithin(r64 Number, r64 Error) {
    r64 Round = round(Number * 16) / 16;
    return fabs(Round - Number) <= Error ? Round : Number;
}

// Maps a vector to cells, and adds Shift, which is in cells.
static v2 LoadInCells(const game_units *Units, const value_type *Vector, const u8 *Item, const r64 Shift[2]) {
    r64 Cells[2];
    for (u32 Axis = 0; Axis < 2; Axis++)
        Cells[Axis] =
            Clamp(LoadNumber(Vector, Item, Axis) / Units->CellSize[Axis] + Shift[Axis], -FLT_MAX, FLT_MAX);
    return (v2){(r32)Cells[0], (r32)Cells[1]};
}

static b32 StoreFromCells(const game_units *Units, const value_type *Vector, u8 *Item, const r64 Shift[2],
                          v2 Cells) {
    b32 Fits = true;
    for (u32 Axis = 0; Axis < 2; Axis++) {
        r64 Along = Axis ? Cells.Y : Cells.X, CellSize = Units->CellSize[Axis];
        r64 Error = Units->Origin != 0 || Shift[Axis] != 0
                        ? 2 * FLT_EPSILON * (fabs(Along) + fabs(Shift[Axis])) * CellSize
                        : 0;
        Fits &= StoreNumber(Vector, Item, Axis, RoundWithin((Along - Shift[Axis]) * CellSize, Error));
    }
    return Fits;
}

static const r64 NoShift[2] = {0, 0};

v2 ConvertRowSize(const struct_layout *Layout, const u8 *Row) {
    return LoadInCells(&Layout->Units, &Layout->Dim->Type, Row + Layout->Dim->Offset, NoShift);
}

b32 StoreSize(const struct_layout *Layout, v2 Size, u8 *Value) {
    return StoreFromCells(&Layout->Units, &Layout->Dim->Type, Value, NoShift, Size);
}

static void FindShiftToCenter(const struct_layout *Layout, const u8 *Row, r64 Shift[2]) {
    const game_units *Units = &Layout->Units;
    for (u32 Axis = 0; Axis < 2; Axis++) {
        r64 Size = Layout->Dim ? LoadNumber(&Layout->Dim->Type, Row + Layout->Dim->Offset, Axis) /
                                     Units->CellSize[Axis]
                               : 1;
        Shift[Axis] = Units->Origin + Units->ToCenter[Axis] * Size;
    }
}

v2 ConvertRowPosition(const struct_layout *Layout, const u8 *Row) {
    r64 Shift[2];
    FindShiftToCenter(Layout, Row, Shift);
    return LoadInCells(&Layout->Units, &Layout->Pos->Type, Row + Layout->Pos->Offset, Shift);
}

b32 StorePosition(const struct_layout *Layout, const u8 *Row, v2 Center, u8 *Value) {
    if (Layout->HasPlainPlacement) {
        memcpy(Value, &Center, sizeof(Center));
        return true;
    }
    r64 Shift[2];
    FindShiftToCenter(Layout, Row, Shift);
    return StoreFromCells(&Layout->Units, &Layout->Pos->Type, Value, Shift, Center);
}

static void FindShiftOfPoint(const struct_layout *Layout, const u8 *Row, const member *Member, r64 Shift[2]) {
    b32 IsOffset = Layout->Pos && Member->Definition->Flags & Member_IsOffset;
    for (u32 Axis = 0; Axis < 2; Axis++) {
        r64 Start = IsOffset ? LoadNumber(&Layout->Pos->Type, Row + Layout->Pos->Offset, Axis) : 0;
        Shift[Axis] = Layout->Units.Origin + Start / Layout->Units.CellSize[Axis];
    }
}

v2 PointOnBoard(const struct_layout *Layout, const u8 *Row, const member *Member, const u8 *Point) {
    r64 Shift[2];
    FindShiftOfPoint(Layout, Row, Member, Shift);
    return LoadInCells(&Layout->Units, &Member->Type, Point, Shift);
}

b32 StoreBoardPoint(const struct_layout *Layout, const u8 *Row, const member *Member, v2 OnBoard, u8 *Point) {
    r64 Shift[2];
    FindShiftOfPoint(Layout, Row, Member, Shift);
    return StoreFromCells(&Layout->Units, &Member->Type, Point, Shift, OnBoard);
}
