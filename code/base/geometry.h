// Vectors and rectangles on the screen, and points and cells on the board.
#pragma once

#include "base/macros.h"

#include <math.h>

#define FULL_TURN_IN_RADIANS 6.283185307179586
#define DEGREES_PER_RADIAN (360 / FULL_TURN_IN_RADIANS)

typedef struct {
    r32 X, Y, W, H;
} rect;

// A position on the board. Doubles keep a fraction of a pixel exact a million cells from the origin.
typedef struct {
    r64 X, Y;
} point;

typedef struct {
    s32 X, Y;
} cell;

// A rectangle of cells that includes both Min and Max.
typedef struct {
    cell Min, Max;
} cell_range;

#define NO_CELLS ((cell_range){{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}}) // Joining it adds nothing.

static inline v2 AddV2(v2 A, v2 B) {
    return (v2){A.X + B.X, A.Y + B.Y};
}

static inline v2 SubtractV2(v2 A, v2 B) {
    return (v2){A.X - B.X, A.Y - B.Y};
}

static inline v2 ScaleV2(v2 A, r32 Factor) {
    return (v2){A.X * Factor, A.Y * Factor};
}

static inline r32 DotV2(v2 A, v2 B) {
    return A.X * B.X + A.Y * B.Y;
}

static inline r32 LengthV2(v2 A) {
    return sqrtf(DotV2(A, A));
}

static inline r32 RoundToPixel(r32 Value) {
    // Without SSE4, floorf takes several times as long as the conversions.
    Value += 0.5F;
    return Value >= 0 && Value < 1e9F ? (r32)(s32)Value : floorf(Value);
}

static inline rect SnapToPixels(rect Rect) {
    return (rect){RoundToPixel(Rect.X), RoundToPixel(Rect.Y), RoundToPixel(Rect.W), RoundToPixel(Rect.H)};
}

static inline v2 RectCenter(rect Rect) {
    return (v2){Rect.X + Rect.W / 2, Rect.Y + Rect.H / 2};
}

static inline rect RectAround(v2 Center, v2 Size) {
    return (rect){Center.X - Size.X / 2, Center.Y - Size.Y / 2, Size.X, Size.Y};
}

static inline rect InsetRect(rect Rect, r32 X, r32 Y) {
    return (rect){Rect.X + X, Rect.Y + Y, Rect.W - 2 * X, Rect.H - 2 * Y};
}

static inline b32 IsRectEmpty(rect Rect) {
    return !(Rect.W > 0 && Rect.H > 0);
}

static inline b32 RectContains(rect Rect, v2 At) {
    return At.X >= Rect.X && At.X < Rect.X + Rect.W && At.Y >= Rect.Y && At.Y < Rect.Y + Rect.H;
}

static inline rect IntersectRects(rect A, rect B) {
    r32 Left = Maximum(A.X, B.X), Top = Maximum(A.Y, B.Y);
    return (rect){Left, Top, Minimum(A.X + A.W, B.X + B.W) - Left, Minimum(A.Y + A.H, B.Y + B.H) - Top};
}

static inline b32 RectsOverlap(const rect *A, const rect *B) {
    return A->Y < B->Y + B->H && B->Y < A->Y + A->H && A->X < B->X + B->W && B->X < A->X + A->W && A->W > 0 &&
           A->H > 0 && B->W > 0 && B->H > 0;
}

// Cell (0, 0) reaches from -0.5 to 0.5.
static inline cell NearestCell(point At) {
    return (cell){(s32)floor(Clamp(At.X, -1e9, 1e9) + 0.5), (s32)floor(Clamp(At.Y, -1e9, 1e9) + 0.5)};
}

static inline point PointOf(v2 At) {
    return (point){At.X, At.Y};
}

static inline point CellCenter(cell Cell) {
    return (point){Cell.X, Cell.Y};
}

static inline b32 CellsMatch(cell A, cell B) {
    return A.X == B.X && A.Y == B.Y;
}

static inline b32 RangesOverlap(cell_range A, cell_range B) {
    return A.Max.X >= B.Min.X && A.Min.X <= B.Max.X && A.Max.Y >= B.Min.Y && A.Min.Y <= B.Max.Y;
}

static inline b32 RangeContains(cell_range Range, cell Cell) {
    return Cell.X >= Range.Min.X && Cell.X <= Range.Max.X && Cell.Y >= Range.Min.Y && Cell.Y <= Range.Max.Y;
}

static inline cell_range JoinRanges(cell_range A, cell_range B) {
    return (cell_range){{Minimum(A.Min.X, B.Min.X), Minimum(A.Min.Y, B.Min.Y)},
                        {Maximum(A.Max.X, B.Max.X), Maximum(A.Max.Y, B.Max.Y)}};
}

static inline cell_range RangeWith(cell_range Range, cell Cell) {
    return JoinRanges(Range, (cell_range){Cell, Cell});
}

static inline cell_range RangeBetween(cell A, cell B) {
    return RangeWith((cell_range){A, A}, B);
}

static inline r64 CountCells(cell_range Range) {
    return ((r64)Range.Max.X - Range.Min.X + 1) * ((r64)Range.Max.Y - Range.Min.Y + 1);
}

static inline cell_range GrowRange(cell_range Range, s32 Margin) {
    return (cell_range){{Range.Min.X - Margin, Range.Min.Y - Margin},
                        {Range.Max.X + Margin, Range.Max.Y + Margin}};
}
