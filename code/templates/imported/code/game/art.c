// How the entities look. The unit is a pixel, and (0, 0) is the middle of the entity. Tile layers need no
// code, and neither do entities that have a tile as their picture.
#include "game.h"

#define PI 3.14159265F
#define MAX_CORNERS 32   // The most that DrawPolygon takes.
#define MAX_REPEATS 4096 // An image that would be repeated more often is stretched.
#define LINE_WIDTH (CELL_PIXELS / 16.0F)

static color Fade(color Color, r32 Opacity) {
    Color.A = (u8)((r32)Color.A * fmaxf(0, fminf(Opacity, 1)));
    return Color;
}

static v2 Turn(v2 Point, r32 Degrees) {
    r32 Sine = sinf(Degrees * PI / 180), Cosine = cosf(Degrees * PI / 180);
    return (v2){Point.X * Cosine - Point.Y * Sine, Point.X * Sine + Point.Y * Cosine};
}

// A rectangle whose corners are quarters of an ellipse with this radius, which makes all the round shapes.
static void DrawRounded(canvas *Canvas, v2 Size, v2 Radius, r32 Degrees, shape_style Style) {
    static const v2 Sides[] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    u32 Steps = Radius.X > 0 ? MAX_CORNERS / 4 : 1;
    v2 Corners[MAX_CORNERS];
    for (u32 Index = 0; Index < 4 * Steps; Index++) {
        v2 Side = Sides[Index / Steps], Round = Turn((v2){1, 0}, ((r32)Index + 0.5F) * 90 / (r32)Steps);
        Corners[Index] = Turn((v2){Side.X * (Size.X / 2 - Radius.X) + Round.X * Radius.X,
                                   Side.Y * (Size.Y / 2 - Radius.Y) + Round.Y * Radius.Y},
                              Degrees);
    }
    DrawPolygon(Canvas, Corners, 4 * Steps, Style);
}

static void DrawArea(const game_context *Context, const look *Look, v2 Size, shape_style Style) {
    canvas *Canvas = Context->Canvas;
    Size = (v2){fmaxf(Size.X, LINE_WIDTH), fmaxf(Size.Y, LINE_WIDTH)};
    r32 Narrow = fminf(Size.X, Size.Y);
    if (Look->Shape == Shape_Ellipse)
        DrawRounded(Canvas, Size, (v2){Size.X / 2, Size.Y / 2}, Look->Degrees, Style);
    else if (Look->Shape == Shape_Capsule)
        DrawRounded(Canvas, Size, (v2){Narrow / 2, Narrow / 2}, Look->Degrees, Style);
    else if (Look->Degrees != 0)
        DrawRounded(Canvas, Size, (v2){0, 0}, Look->Degrees, Style);
    else
        DrawBox(Canvas, (v2){0, 0}, Size, Style);
    color White = {255, 255, 255, Style.Outline.A};
    if (Look->Label.Count)
        TabulaDrawText(Canvas, (v2){0, 0}, GetString(Context->Level, Look->Label),
                       (tabula_text_style){CELL_PIXELS / 2.0F, White, .Anchor = {0.5F, 0.5F},
                                           .Width = fmaxf(Size.X, 4 * CELL_PIXELS)});
    else
        DrawLabel(Canvas, (v2){0, 0}, fminf(Narrow, 1.5F * CELL_PIXELS) * 0.55F, Look->Initials, White);
}

static void DrawPath(const game_context *Context, const look *Look, shape_style Style) {
    const v2 *Points = GetListItems(Context->Level, Look->Points);
    u32 Count = Look->Points.Count;
    if (Look->Shape == Shape_Polygon && Count >= 3 && Count <= MAX_CORNERS) {
        DrawPolygon(Context->Canvas, Points, Count, Style);
        return;
    }
    for (u32 Index = Look->Shape == Shape_Polygon ? 0 : 1; Index < Count; Index++)
        DrawLine(Context->Canvas, Points[(Index + Count - 1) % Count], Points[Index], LINE_WIDTH,
                 Style.Outline);
}

static void DrawWords(const game_context *Context, const look *Look, v2 Size, r32 Opacity) {
    tabula_text_style Style = {.Height = Look->FontSize,
                               .Color = Fade(Look->TextColor, Opacity),
                               .Anchor = Look->TextAnchor,
                               .Width = Look->Wraps ? Size.X : 0};
    v2 At = {(Style.Anchor.X - 0.5F) * Size.X, (Style.Anchor.Y - 0.5F) * Size.Y};
    TabulaDrawText(Context->Canvas, At, GetString(Context->Level, Look->Text), Style);
}

// One axis of a repeated image. Before and After are its borders.
typedef struct {
    int Length, ImageLength, Before, After;
} axis;

// Returns the length of the piece that starts At pixels into the entity, and sets its start in the image.
static int PieceAt(axis Axis, int At, int *From) {
    int End = Axis.Length - Axis.After, Middle = Axis.ImageLength - Axis.Before - Axis.After;
    if (At < Axis.Before && At < End) {
        *From = 0;
        return Axis.Before < End ? Axis.Before : End;
    }
    *From = At < End ? Axis.Before : Axis.ImageLength - (Axis.Length - At);
    return At >= End ? Axis.Length - At : Middle > 0 && Middle < End - At ? Middle : End - At;
}

static void DrawRepeated(canvas *Canvas, const look *Look, v2 Size) {
    axis Across = {(int)Size.X, Look->Image.Width, Look->Borders.Left, Look->Borders.Right};
    axis Down = {(int)Size.Y, Look->Image.Height, Look->Borders.Top, Look->Borders.Bottom};
    tabula_image Piece = Look->Image;
    for (int Y = 0, FromY; Y < Down.Length; Y += Piece.Height) {
        Piece.Height = PieceAt(Down, Y, &FromY);
        Piece.Y = Look->Image.Y + FromY;
        for (int X = 0, FromX; X < Across.Length; X += Piece.Width) {
            Piece.Width = PieceAt(Across, X, &FromX);
            Piece.X = Look->Image.X + FromX;
            v2 Own = {(r32)Piece.Width, (r32)Piece.Height};
            TabulaDrawImage(Canvas, (v2){(r32)X + (Own.X - Size.X) / 2, (r32)Y + (Own.Y - Size.Y) / 2}, Own,
                            Piece);
        }
    }
}

static void DrawFitted(canvas *Canvas, const look *Look, v2 Size) {
    v2 Own = {(r32)Look->Image.Width, (r32)Look->Image.Height}, Drawn = Size;
    fit Fit = Own.X > 0 && Own.Y > 0 ? Look->Fit : Fit_Stretch;
    if (Fit == Fit_Repeat && ceilf(Size.X / Own.X) * ceilf(Size.Y / Own.Y) <= MAX_REPEATS) {
        DrawRepeated(Canvas, Look, Size);
        return;
    }
    if (Fit == Fit_Inside || Fit == Fit_OwnSize) {
        r32 Scale = Fit == Fit_Inside ? fminf(Size.X / Own.X, Size.Y / Own.Y) : 1;
        Drawn = (v2){Own.X * Scale, Own.Y * Scale};
    }
    v2 Middle = {(Look->Pivot.X - 0.5F) * (Size.X - Drawn.X), (Look->Pivot.Y - 0.5F) * (Size.Y - Drawn.Y)};
    TabulaDrawImage(Canvas, Middle, Drawn, Look->Image);
}

void DrawEntity(const game_context *Context, const entity *Entity) {
    look Look = GetLook(Entity);
    if (Look.IsHidden && Context->IsPlaying)
        return;
    canvas *Canvas = Context->Canvas;
    r32 Opacity = (1 - Look.Transparency) * (Look.IsHidden ? 0.35F : 1);
    color Color = Look.Color.A ? Look.Color : (color){200, 200, 200, 255};
    shape_style Style = {Fade(Color, 0.3F * Opacity), Fade(Color, Opacity), .OutlineWidth = LINE_WIDTH};
    v2 Size = {fabsf(Entity->Dim.X), fabsf(Entity->Dim.Y)};

    if (Look.Shape == Shape_Text && Look.Text.Count) {
        DrawWords(Context, &Look, Size, Opacity);
    } else if ((Look.Shape == Shape_Polygon || Look.Shape == Shape_Polyline) && Look.Points.Count > 1) {
        DrawPath(Context, &Look, Style);
    } else if (Look.Shape == Shape_Point || (Size.X == 0 && Size.Y == 0)) {
        DrawCircle(Canvas, (v2){0, 0}, CELL_PIXELS / 4.0F, Style);
        DrawCircle(Canvas, (v2){0, 0}, LINE_WIDTH, (shape_style){.Fill = Style.Outline});
    } else if (Look.Image.File) {
        Look.Image.Degrees = Look.Degrees;
        Look.Image.Tint = Fade((color){255, 255, 255, 255}, Opacity);
        DrawFitted(Canvas, &Look, Size);
    } else {
        DrawArea(Context, &Look, Size, Style);
    }
}
