#include "draw/painter.h"

static rect SnapEdgesToPixels(rect Rect) {
    v2 Min = SnapPointToPixel((v2){Rect.X, Rect.Y});
    v2 Max = SnapPointToPixel((v2){Rect.X + Rect.W, Rect.Y + Rect.H});
    return (rect){Min.X, Min.Y, Max.X - Min.X, Max.Y - Min.Y};
}

b32 PlaceOnCanvas(const canvas *Canvas, v2 Center, v2 Size, rect *Rect) {
    v2 At = CanvasToPixels(Canvas, Center);
    Size = ScaleV2((v2){fabsf(Size.X), fabsf(Size.Y)}, Canvas->CellSize);
    *Rect = Canvas->IsExact ? SnapEdgesToPixels(RectAround(At, Size)) : RectAround(At, Size);
    return IsDrawablePoint(At) && IsDrawablePoint(Size) && !IsRectEmpty(*Rect);
}

color TintOnCanvas(const canvas *Canvas, color Tint) {
    return WithAlpha(Tint.R || Tint.G || Tint.B || Tint.A ? Tint : (color)RGB_COLOR(0xFFFFFF),
                     Canvas->Opacity);
}

static r32 OutlinePixels(const canvas *Canvas, shape_style Style) {
    return Style.OutlineWidth > 0 ? Maximum(Style.OutlineWidth * Canvas->CellSize, 1) : 0;
}

// A shape hides those under it in proportion to its area, of which a cell has 1.
static void BlendArea(canvas *Canvas, r32 Area, color Color) {
    Area *= Canvas->CellSize * Canvas->CellSize;
    r32 Cover = (Area < 1 ? fabsf(Area) : 1) * (r32)Color.A / 255,
        Channels[] = {Color.R, Color.G, Color.B, 1};
    for (u32 Index = 0; Index < ArrayCount(Channels); Index++)
        Canvas->Blend[Index] += (Channels[Index] - Canvas->Blend[Index]) * Minimum(Cover, 1);
}

static void BlendShape(canvas *Canvas, v2 Size, shape_style Style) {
    BlendArea(Canvas, Size.X * Size.Y, Style.Fill);
    if (Style.OutlineWidth > 0)
        BlendArea(Canvas, 2 * (Size.X + Size.Y) * Style.OutlineWidth, Style.Outline);
}

color BlendedColor(const canvas *Canvas) {
    const r32 *Blend = Canvas->Blend;
    if (!(Blend[3] > 0.001F))
        return (color){0};
    return (color){(u8)(Blend[0] / Blend[3]), (u8)(Blend[1] / Blend[3]), (u8)(Blend[2] / Blend[3]), 0xFF};
}

void TabulaDrawBox(canvas *Canvas, v2 Center, v2 Size, shape_style Style) {
    if (!Canvas)
        return;
    if (!Canvas->Painter) {
        BlendShape(Canvas, Size, Style);
        return;
    }
    // Rounding both halves alike keeps boxes that share a centre concentric.
    v2 Pixels = ScaleV2(Size, Canvas->CellSize);
    if (!Canvas->IsExact && Minimum(Pixels.X, Pixels.Y) >= 8 && (Size.X != 1 || Size.Y != 1))
        Pixels = (v2){2 * RoundToPixel(Pixels.X / 2), 2 * RoundToPixel(Pixels.Y / 2)};
    rect Rect = RectAround(CanvasToPixels(Canvas, Center), Pixels);
    if (Canvas->IsExact)
        Rect = SnapEdgesToPixels(Rect);
    r32 Radius = Style.Rounding * Canvas->CellSize;
    PaintRounded(Canvas->Painter, Rect, Radius, 0, WithAlpha(Style.Fill, Canvas->Opacity));
    if (Style.OutlineWidth > 0)
        PaintRounded(Canvas->Painter, Rect, Radius, OutlinePixels(Canvas, Style),
                     WithAlpha(Style.Outline, Canvas->Opacity));
}

void TabulaDrawCircle(canvas *Canvas, v2 Center, r32 Radius, shape_style Style) {
    Style.Rounding = 2 * Radius;
    DrawBox(Canvas, Center, (v2){2 * Radius, 2 * Radius}, Style);
}

static r32 PolygonArea(const v2 *Points, u32 Count) {
    r32 Twice = 0;
    for (u32 Index = 0, Before = Count - 1; Index < Count; Before = Index++)
        Twice += Points[Before].X * Points[Index].Y - Points[Index].X * Points[Before].Y;
    return fabsf(Twice) / 2;
}

void TabulaDrawPolygon(canvas *Canvas, const v2 *Points, u32 Count, shape_style Style) {
    if (!Canvas || !Points)
        return;
    Count = Minimum(Count, MAX_SHAPE_POINTS);
    if (!Canvas->Painter) {
        r32 Side = sqrtf(PolygonArea(Points, Count)) + 2 * Style.Rounding;
        BlendShape(Canvas, (v2){Side, Side}, Style);
        return;
    }
    figure Figure = {Points, Count, Canvas->CellSize, Style.Rounding * Canvas->CellSize, 0, false};
    PaintFigure(Canvas->Painter, Canvas->Origin, Figure, WithAlpha(Style.Fill, Canvas->Opacity));
    Figure.Outline = OutlinePixels(Canvas, Style);
    if (Style.OutlineWidth > 0)
        PaintFigure(Canvas->Painter, Canvas->Origin, Figure, WithAlpha(Style.Outline, Canvas->Opacity));
}

void TabulaDrawLine(canvas *Canvas, v2 From, v2 To, r32 Width, color Color) {
    if (!Canvas)
        return;
    if (!Canvas->Painter)
        BlendArea(Canvas, LengthV2(SubtractV2(To, From)) * Width, Color);
    else
        PaintLine(Canvas->Painter, CanvasToPixels(Canvas, From), CanvasToPixels(Canvas, To),
                  Width * Canvas->CellSize, WithAlpha(Color, Canvas->Opacity));
}

void TabulaDrawSprite(canvas *Canvas, v2 Center, v2 Size, sprite_sheet Sheet, u32 Frame) {
    if (!Canvas)
        return;
    u32 Columns = Maximum(Sheet.Columns, 1), Rows = Maximum(Sheet.Rows, 1), Row = Frame / Columns;
    sprite Sprite = {.Image = Sheet.File ? Platform()->Atlas.FindImage(Sheet.File) : 0};
    if (!Sprite.Image || Row >= Rows) {
        DrawBox(Canvas, Center, (v2){fabsf(Size.X), fabsf(Size.Y)},
                (shape_style){.Fill = RGB_COLOR(0xFF00FF)});
        return;
    }
    Sprite.TexelMin = (v2){TexelAt(Frame % Columns, Columns), TexelAt(Row, Rows)};
    Sprite.TexelMax = (v2){TexelAt(Frame % Columns + 1, Columns), TexelAt(Row + 1, Rows)};
    rect Rect;
    if (!Canvas->Painter) {
        BlendArea(Canvas, fabsf(Size.X * Size.Y),
                  Platform()->Atlas.AverageColor(Sprite.Image, Sprite.TexelMin, Sprite.TexelMax));
    } else if (PlaceOnCanvas(Canvas, Center, Size, &Rect) && RectsOverlap(&Rect, &Canvas->Painter->Clip)) {
        v2 From = {Size.X < 0 ? Rect.X + Rect.W : Rect.X, Size.Y < 0 ? Rect.Y + Rect.H : Rect.Y};
        v2 To = {Size.X < 0 ? Rect.X : Rect.X + Rect.W, Size.Y < 0 ? Rect.Y : Rect.Y + Rect.H};
        KeepQuads(Canvas->Painter,
                  StoreQuad(ReserveQuads(Canvas->Painter, Sprite.Image, 1), From, To, Sprite.TexelMin,
                            Sprite.TexelMax, TintOnCanvas(Canvas, (color){0})));
    }
}

void TabulaDrawAgainIn(canvas *Canvas, r32 Seconds) {
    if (Canvas && Canvas->Painter && isfinite(Seconds))
        RepaintAt(Canvas->Painter, Canvas->Painter->Now + Maximum(Seconds, 0.001F));
}
