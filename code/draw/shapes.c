// A mask is rasterised from the shape's signed distance, the first time that it is drawn at a size.
#include "draw/icons.h"

#define MAX_WHOLE_BOX 96 // Larger boxes are made of four corners and plain rectangles.

// A shape in its mask's pixels. Its bytes, up to the last point in use, are hashed, so it has no padding.
typedef struct {
    u32 Width, Height;
    r32 Rounding, Outline;
    u32 IsStroke;
    u32 Count; // Of points. With none, the shape is a box that fills the mask.
    v2 Points[MAX_SHAPE_POINTS];
} mask_shape;

static r32 DistanceToBox(const mask_shape *Shape, v2 At) {
    v2 Half = {(r32)Shape->Width / 2, (r32)Shape->Height / 2};
    v2 Past = {fabsf(At.X - Half.X) - Half.X + Shape->Rounding,
               fabsf(At.Y - Half.Y) - Half.Y + Shape->Rounding};
    return LengthV2((v2){Maximum(Past.X, 0), Maximum(Past.Y, 0)}) + Minimum(Maximum(Past.X, Past.Y), 0);
}

r32 DistanceToEdges(const v2 *Points, u32 Count, b32 IsOpen, v2 At) {
    r32 Nearest = INFINITY;
    b32 IsInside = false;
    for (u32 Index = IsOpen && Count > 1 ? 1 : 0; Index < Count; Index++) {
        v2 From = Points[(Index + Count - 1) % Count], To = Points[Index];
        v2 Edge = SubtractV2(To, From), Offset = SubtractV2(At, From);
        r32 Along = DotV2(Offset, Edge) / Maximum(DotV2(Edge, Edge), 1e-6F);
        v2 Gap = SubtractV2(Offset, ScaleV2(Edge, Clamp(Along, 0, 1)));
        Nearest = Minimum(Nearest, DotV2(Gap, Gap));
        if ((From.Y > At.Y) != (To.Y > At.Y) && Offset.X < Edge.X * Offset.Y / Edge.Y)
            IsInside = !IsInside;
    }
    return IsInside && !IsOpen ? -sqrtf(Nearest) : sqrtf(Nearest);
}

static u8 CoverageAt(const mask_shape *Shape, v2 At) {
    r32 Distance = Shape->Count ? DistanceToEdges(Shape->Points, Shape->Count, Shape->IsStroke != 0, At)
                                : DistanceToBox(Shape, At);
    Distance -= Shape->Rounding;
    r32 Covered = Clamp(0.5F - Distance, 0, 1);
    if (Shape->Outline > 0)
        Covered -= Clamp(0.5F - Distance - Shape->Outline, 0, 1);
    return (u8)(Covered * 255 + 0.5F);
}

static sprite FetchMask(painter *Painter, const mask_shape *Shape) {
    u64 Key =
        HashText(0, (text){(const char *)Shape, offsetof(mask_shape, Points) + Shape->Count * sizeof(v2)});
    sprite Sprite;
    if (Platform()->Atlas.FindMask(Key, &Sprite))
        return Sprite;
    u8 *Coverage = (u8 *)ReserveBytes(&Painter->Coverage, (size_t)Shape->Width * Shape->Height);
    for (u32 Y = 0; Y < Shape->Height; Y++)
        for (u32 X = 0; X < Shape->Width; X++)
            Coverage[Y * Shape->Width + X] = CoverageAt(Shape, (v2){(r32)X + 0.5F, (r32)Y + 0.5F});
    return Platform()->Atlas.AddMask(Key, Shape->Width, Shape->Height, Coverage);
}

// A shape too large for a mask is rasterised smaller and stretched.
static r32 MaskScaleFor(rect Rect) {
    return Minimum(1, MAX_MASK_SIZE / Maximum(Rect.W, Rect.H));
}

static void SizeMask(mask_shape *Shape, rect Rect, r32 Rounding, r32 Outline) {
    r32 Shrink = MaskScaleFor(Rect);
    Shape->Width = (u32)Clamp(RoundToPixel(Rect.W * Shrink), 1, MAX_MASK_SIZE);
    Shape->Height = (u32)Clamp(RoundToPixel(Rect.H * Shrink), 1, MAX_MASK_SIZE);
    Shape->Rounding = Rounding * Shrink;
    Shape->Outline = Outline * Shrink;
    Shape->IsStroke = Shape->Count = 0;
}

static const sprite *FetchBoxMask(painter *Painter, rect Rect, r32 Radius, r32 Outline) {
    u32 Slot = (u32)Minimum(Rect.W * 7 + Rect.H * 3 + Radius * 11 + (Outline > 0 ? Outline * 17 : 0), 1e6F);
    box_mask *Box = &Painter->Boxes[Slot % ArrayCount(Painter->Boxes)];
    if (Box->Width != Rect.W || Box->Height != Rect.H || Box->Radius != Radius || Box->Outline != Outline) {
        mask_shape Shape;
        SizeMask(&Shape, Rect, Radius, Outline);
        *Box = (box_mask){Rect.W, Rect.H, Radius, Outline, FetchMask(Painter, &Shape)};
    }
    return &Box->Sprite;
}

static void PaintCorners(painter *Painter, rect Rect, r32 Corner, r32 Radius, r32 Outline, color Color) {
    const sprite *Whole = FetchBoxMask(Painter, (rect){0, 0, 2 * Corner, 2 * Corner}, Radius, Outline);
    v2 Half = ScaleV2(SubtractV2(Whole->TexelMax, Whole->TexelMin), 0.5F);
    vertex *Quad = ReserveQuads(Painter, 0, 4);
    for (u32 Index = 0; Index < 4; Index++) {
        v2 Side = {(r32)(Index & 1), (r32)(Index >> 1)};
        v2 Texel = AddV2(Whole->TexelMin, (v2){Half.X * Side.X, Half.Y * Side.Y});
        rect Square = {Rect.X + (Rect.W - Corner) * Side.X, Rect.Y + (Rect.H - Corner) * Side.Y, Corner,
                       Corner};
        if (RectsOverlap(&Square, &Painter->Clip))
            Quad = StoreQuad(Quad, (v2){Square.X, Square.Y}, (v2){Square.X + Corner, Square.Y + Corner},
                             Texel, AddV2(Texel, Half), Color);
    }
    KeepQuads(Painter, Quad);
}

static void PaintSlicedBox(painter *Painter, rect Rect, r32 Corner, r32 Radius, r32 Outline, color Color) {
    Outline = Outline > 0 ? Maximum(RoundToPixel(Outline), 1) : 0;
    PaintCorners(Painter, Rect, Corner, Radius, Outline, Color);
    r32 Band = Outline > 0 ? Outline : Corner;
    rect Across = InsetRect(Rect, Corner, 0), Down = InsetRect(Rect, 0, Corner);
    PaintRect(Painter, (rect){Across.X, Rect.Y, Across.W, Band}, Color);
    PaintRect(Painter, (rect){Across.X, Rect.Y + Rect.H - Band, Across.W, Band}, Color);
    if (Outline > 0) {
        PaintRect(Painter, (rect){Rect.X, Down.Y, Band, Down.H}, Color);
        PaintRect(Painter, (rect){Rect.X + Rect.W - Band, Down.Y, Band, Down.H}, Color);
    } else {
        PaintRect(Painter, Down, Color);
    }
}

// Paints a wide, low box, such as a button, as two rounded ends and a rectangle between them.
static void PaintCappedBox(painter *Painter, rect Rect, r32 Corner, r32 Radius, color Color) {
    sprite Left = *FetchBoxMask(Painter, (rect){0, 0, 2 * Corner, Rect.H}, Radius, 0), Right = Left;
    Left.TexelMax.X = Right.TexelMin.X = (Left.TexelMin.X + Left.TexelMax.X) / 2;
    PaintSprite(Painter, (rect){Rect.X, Rect.Y, Corner, Rect.H}, &Left, Color);
    PaintSprite(Painter, (rect){Rect.X + Rect.W - Corner, Rect.Y, Corner, Rect.H}, &Right, Color);
    PaintRect(Painter, InsetRect(Rect, Corner, 0), Color);
}

static inline b32 IsWorthPainting(const painter *Painter, rect Rect, color Color) {
    return Color.A && isfinite(Rect.X + Rect.Y + Rect.W + Rect.H) && RectsOverlap(&Rect, &Painter->Clip);
}

void PaintRounded(painter *Painter, rect Rect, r32 Radius, r32 Outline, color Color) {
    Rect = SnapToPixels(Rect);
    if (!IsWorthPainting(Painter, Rect, Color))
        return;
    r32 Shorter = Minimum(Rect.W, Rect.H);
    Radius = Radius > 0 ? Minimum(Radius, Shorter / 2) : 0;
    r32 Corner = ceilf(Maximum(Radius, Outline));
    if (Radius < 0.5F && !(Outline > 0))
        PaintRect(Painter, Rect, Color);
    else if (Rect.W > MAX_WHOLE_BOX && Rect.H <= MAX_WHOLE_BOX && !(Outline > 0))
        PaintCappedBox(Painter, Rect, Corner, Radius, Color);
    else if (Maximum(Rect.W, Rect.H) > MAX_WHOLE_BOX && 2 * Corner < Shorter)
        PaintSlicedBox(Painter, Rect, Corner, Radius, Outline, Color);
    else
        PaintSprite(Painter, Rect, FetchBoxMask(Painter, Rect, Radius, Outline), Color);
}

// The figure's bounds in whole pixels, relative to its origin.
static rect MeasureFigure(figure Figure) {
    v2 Min = Figure.Points[0], Max = Min;
    for (const v2 *Point = Figure.Points; Point < Figure.Points + Figure.Count; Point++) {
        Min = (v2){Minimum(Min.X, Point->X), Minimum(Min.Y, Point->Y)};
        Max = (v2){Maximum(Max.X, Point->X), Maximum(Max.Y, Point->Y)};
    }
    r32 Margin = Figure.Rounding + 1;
    Min = (v2){floorf(Min.X * Figure.Scale - Margin), floorf(Min.Y * Figure.Scale - Margin)};
    Max = (v2){ceilf(Max.X * Figure.Scale + Margin), ceilf(Max.Y * Figure.Scale + Margin)};
    return (rect){Min.X, Min.Y, Max.X - Min.X, Max.Y - Min.Y};
}

void PaintFigure(painter *Painter, v2 Origin, figure Figure, color Color) {
    Figure.Count = Minimum(Figure.Count, MAX_SHAPE_POINTS);
    if (!Figure.Count)
        return;
    rect Bounds = MeasureFigure(Figure);
    rect Rect = {RoundToPixel(Origin.X) + Bounds.X, RoundToPixel(Origin.Y) + Bounds.Y, Bounds.W, Bounds.H};
    if (!IsWorthPainting(Painter, Rect, Color))
        return;
    mask_shape Shape;
    SizeMask(&Shape, Rect, Figure.Rounding, Figure.Outline);
    Shape.IsStroke = Figure.IsStroke ? 1 : 0;
    for (; Shape.Count < Figure.Count; Shape.Count++) {
        v2 Point = SubtractV2(ScaleV2(Figure.Points[Shape.Count], Figure.Scale), (v2){Bounds.X, Bounds.Y});
        Shape.Points[Shape.Count] = ScaleV2(Point, MaskScaleFor(Rect));
        if (!isfinite(Point.X + Point.Y))
            return;
    }
    sprite Sprite = FetchMask(Painter, &Shape);
    PaintSprite(Painter, Rect, &Sprite, Color);
}
