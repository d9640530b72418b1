#include "draw/icons.h"

#define ICON_MIDDLE 7
#define MAX_ICON_POINTS 64
#define DEGREES_PER_SEGMENT 15
#define TINT_COVERAGE 0.3F

typedef struct {
    text Rest;  // Of the drawing.
    r32 Scale;  // Pixels to a unit.
    r32 Stroke; // The width of a line, in whole pixels.
    u32 Size;   // Of the square mask. Like Stroke it is odd or even, so that lines cover whole pixels.
    u32 Count;
    v2 Points[MAX_ICON_POINTS]; // Of the shape being read, in pixels from the middle.
} icon_pen;

static r32 TakeIconNumber(icon_pen *Pen) {
    r32 Number = 0;
    ParseReal(TakeUntil(&Pen->Rest, ' '), &Number, NULL);
    return Number;
}

static r32 TakeIconLength(icon_pen *Pen, r32 From) {
    r32 Units = TakeIconNumber(Pen) - From;
    return Units == floorf(Units) ? roundf(Units * Pen->Scale) : Units * Pen->Scale;
}

static v2 TakeIconPoint(icon_pen *Pen) {
    r32 X = TakeIconLength(Pen, ICON_MIDDLE);
    return (v2){X, TakeIconLength(Pen, ICON_MIDDLE)};
}

static void AddIconPoint(icon_pen *Pen, v2 Point) {
    if (Pen->Count < MAX_ICON_POINTS)
        Pen->Points[Pen->Count++] = Point;
}

static void TakeIconArc(icon_pen *Pen, b32 IsCircle) {
    v2 Center = TakeIconPoint(Pen);
    r32 Radius = TakeIconLength(Pen, 0), From = IsCircle ? 0 : TakeIconNumber(Pen);
    r32 Sweep = IsCircle ? 360 : TakeIconNumber(Pen) - From;
    u32 Segments = (u32)Maximum(ceilf(fabsf(Sweep) / DEGREES_PER_SEGMENT), 1);
    for (u32 Index = 0; Index <= Segments; Index++) {
        r32 Radians = (r32)((From + Sweep * (r32)Index / (r32)Segments) / DEGREES_PER_RADIAN);
        AddIconPoint(Pen, AddV2(Center, ScaleV2((v2){cosf(Radians), sinf(Radians)}, Radius)));
    }
}

static void TakeIconPoints(icon_pen *Pen) {
    for (Pen->Count = 0; Pen->Rest.Size && !IsUpper(Pen->Rest.Data[0]);) {
        if (!IsLower(Pen->Rest.Data[0])) {
            AddIconPoint(Pen, TakeIconPoint(Pen));
            continue;
        }
        char Letter = TakeUntil(&Pen->Rest, ' ').Data[0];
        if (Letter != 'r') {
            TakeIconArc(Pen, Letter == 'c');
            continue;
        }
        v2 Min = TakeIconPoint(Pen), Max = TakeIconPoint(Pen);
        AddIconPoint(Pen, Min);
        AddIconPoint(Pen, (v2){Max.X, Min.Y});
        AddIconPoint(Pen, Max);
        AddIconPoint(Pen, (v2){Min.X, Max.Y});
    }
}

// The coverage of a pixel once the pen's shape is drawn over it.
static r32 CoverWithShape(const icon_pen *Pen, char Kind, v2 At, r32 Before) {
    r32 Distance = DistanceToEdges(Pen->Points, Pen->Count, Kind == 'L' || Kind == 'B', At);
    r32 Reach = (Kind == 'B' ? 1.6F * Pen->Scale : Pen->Stroke) / 2 + 0.5F;
    if (Kind == 'X')
        return Minimum(Before, Clamp(Distance - Pen->Stroke - Reach + 1, 0, 1));
    r32 Edge = Clamp(Reach - (Kind == 'F' ? Distance : fabsf(Distance)), 0, 1);
    // The square root makes a slanted line, which spreads over two pixels, look as strong as a level one.
    Edge = (Edge + sqrtf(Edge)) / 2;
    return Maximum(Before, Kind == 'T' && Distance < 0 ? Maximum(Edge, TINT_COVERAGE) : Edge);
}

static sprite RasteriseIcon(painter *Painter, icon_pen *Pen, u64 Key) {
    u32 Size = Pen->Size;
    u8 *Coverage = memset(ReserveBytes(&Painter->Coverage, (size_t)Size * Size), 0, (size_t)Size * Size);
    r32 Middle = (r32)(Size - 1) / 2;
    while (Pen->Rest.Size) {
        char Kind = TakeUntil(&Pen->Rest, ' ').Data[0];
        TakeIconPoints(Pen);
        for (u32 Y = 0; Y < Size; Y++) {
            for (u32 X = 0; X < Size; X++) {
                u8 *Pixel = &Coverage[Y * Size + X];
                v2 At = {(r32)X - Middle, (r32)Y - Middle};
                *Pixel = (u8)(CoverWithShape(Pen, Kind, At, (r32)*Pixel / 255) * 255 + 0.5F);
            }
        }
    }
    return Platform()->Atlas.AddMask(Key, Size, Size, Coverage);
}

void PaintIcon(painter *Painter, v2 Center, const char *Drawing, r32 Scale, color Color) {
    Scale = Minimum(Scale, (r32)MAX_MASK_SIZE / 20);
    r32 Stroke = Maximum(roundf(Scale), 1), Size = 2 * ceilf((ICON_MIDDLE + 0.5F) * Scale) + Stroke;
    u64 Key = HashText(MixBits((u64)(Scale * 1024)), TextOf(Drawing));
    sprite Sprite;
    if (!Platform()->Atlas.FindMask(Key, &Sprite))
        Sprite = RasteriseIcon(Painter, &(icon_pen){TextOf(Drawing), Scale, Stroke, .Size = (u32)Size}, Key);
    rect Rect = {floorf(Center.X - Size / 2), floorf(Center.Y - Size / 2), Size, Size};
    PaintSprite(Painter, Rect, &Sprite, Color);
}
