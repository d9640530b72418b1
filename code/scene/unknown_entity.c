// Shows the form of an entity whose type the game lacks, as after an import. The game cannot draw it, so its
// size, angle and outline come from the columns that are kept for it: Dim, Angle, Shape and Points.
#include "meta/sizes.h"
#include "meta/tokens.h"
#include "scene/scene.h"

#include <stdio.h>

#define UNKNOWN_INK ((color)RGB_COLOR(0xF6D9F2))
#define UNKNOWN_TINT ((color)RGB_COLOR(0xD867C8))
#define UNKNOWN_SHADE ((color)RGB_COLOR(0x15171C))
#define ELLIPSE_CORNERS 32
#define UNKNOWN_NAME_PIXELS 11
#define SMALLEST_NAMED_CELL 10 // In pixels.

static text KeptTextOf(const level *Level, u32 ID, text Name) {
    const kept_column *Column = FindKeptColumn(Level, Table_Entities, Name);
    return Column ? GetKeptValue(Level, Column, ID) : (text){0};
}

// Takes two numbers in the game's units, and gives them in cells.
static b32 TakeKeptLength(const game_units *Units, text *Rest, v2 *Length) {
    r32 X, Y;
    if (ParseReal(TakeWord(Rest), &X, NULL) != Number_Ok || ParseReal(TakeWord(Rest), &Y, NULL) != Number_Ok)
        return false;
    r64 Across = X / Units->CellSize[0], Down = Y / Units->CellSize[1];
    if (!(fabs(Across) <= MAX_COORDINATE && fabs(Down) <= MAX_COORDINATE))
        return false;
    *Length = (v2){(r32)Across, (r32)Down};
    return true;
}

kept_form KeptFormOf(const level *Level, u32 ID, const u8 *Entity) {
    const struct_layout *Layout = LayoutOf(Level, Table_Entities);
    kept_form Form = {0};
    if (IsKnownType(Layout, Entity))
        return Form;
    text Size = KeptTextOf(Level, ID, Literal("Dim"));
    if (Layout->Dim || !TakeKeptLength(&Layout->Units, &Size, &Form.Size))
        Form.Size = (v2){0, 0};
    r64 Degrees = 0;
    if (ParseDouble(KeptTextOf(Level, ID, Literal("Angle")), &Degrees, NULL) == Number_Ok &&
        fabs(Degrees) <= DBL_MAX)
        Form.Angle = fmod(Degrees / 360, 1) * FULL_TURN_IN_RADIANS;
    r32 Opacity = 1;
    if (ParseReal(KeptTextOf(Level, ID, Literal("Opacity")), &Opacity, NULL) == Number_Ok && Opacity >= 0)
        Form.Transparency = 1 - Minimum(Opacity, 1);
    return Form;
}

// A line that is drawn from corner to corner. The corners are turned about the canvas's origin.
typedef struct {
    canvas *Canvas;
    v2 Turn; // The cosine and the sine.
    v2 First, Last;
    u32 Count;
} outline_pen;

static void DrawOutlineSide(const outline_pen *Pen, v2 From, v2 To) {
    r32 Pixel = 1 / Pen->Canvas->CellSize;
    DrawLine(Pen->Canvas, From, To, 4 * Pixel, WithAlpha(UNKNOWN_SHADE, 0.4F));
    DrawLine(Pen->Canvas, From, To, 2 * Pixel, UNKNOWN_TINT);
}

static void AddOutlineCorner(outline_pen *Pen, v2 At) {
    At = (v2){At.X * Pen->Turn.X - At.Y * Pen->Turn.Y, At.X * Pen->Turn.Y + At.Y * Pen->Turn.X};
    if (Pen->Count++)
        DrawOutlineSide(Pen, Pen->Last, At);
    else
        Pen->First = At;
    Pen->Last = At;
}

static void TraceBoxOrEllipse(outline_pen *Pen, v2 Size, b32 IsEllipse) {
    for (u32 Index = 0; Index < (IsEllipse ? ELLIPSE_CORNERS : 4); Index++) {
        r32 Angle = (r32)FULL_TURN_IN_RADIANS * (r32)Index / ELLIPSE_CORNERS;
        v2 Unit = IsEllipse ? (v2){cosf(Angle), sinf(Angle)}
                            : (v2){Index == 1 || Index == 2 ? 1 : -1, Index < 2 ? -1 : 1};
        AddOutlineCorner(Pen, (v2){Unit.X * Size.X / 2, Unit.Y * Size.Y / 2});
    }
}

// From the game's own member, or else from a kept column, which has it in quotation marks.
static text NameOfUnknownEntity(const level *Level, u32 ID, const u8 *Entity) {
    const member *Member = FindMember(LayoutOf(Level, Table_Entities), Literal("Name"));
    if (Member && Member->Type.Kind == Kind_String && Member->Type.Shape == Shape_One)
        return LoadString(&Level->Pool, Entity + Member->Offset);
    text Kept = KeptTextOf(Level, ID, Literal("Name"));
    return Kept.Size > 2 && Kept.Data[0] == '"' ? TextBefore(TextFrom(Kept, 1), Kept.Size - 2) : Literal("");
}

static void DrawUnknownName(canvas *Canvas, text Type, text Name) {
    char Label[80];
    snprintf(Label, sizeof(Label), "%.*s%s%.*s", Spread(CutAtCharacter(Type, 32)), Name.Size ? ": " : "",
             Spread(CutAtCharacter(Name, 32)));
    r32 Pixel = 1 / Canvas->CellSize, Height = Maximum(UNKNOWN_NAME_PIXELS * Pixel, 0.3F);
    v2 At = {0, -0.35F - 0.7F * Height};
    DrawLabel(Canvas, AddV2(At, (v2){Pixel, Pixel}), Height, Label, UNKNOWN_SHADE);
    DrawLabel(Canvas, At, Height, Label, UNKNOWN_INK);
}

void DrawUnknownEntityGuides(canvas *Canvas, const level *Level, u32 ID, const u8 *Entity) {
    const struct_layout *Layout = LayoutOf(Level, Table_Entities);
    kept_form Form = KeptFormOf(Level, ID, Entity);
    v2 Size = Form.Size.X != 0 || Form.Size.Y != 0 ? Form.Size : SizeInEffect(Layout, Entity);
    v2 Stored = RowSize(Layout, Entity), Corner;
    v2 ToPos = {(r32)-Layout->Units.ToCenter[0] * Stored.X, (r32)-Layout->Units.ToCenter[1] * Stored.Y};
    text Shape = KeptTextOf(Level, ID, Literal("Shape")), Points = KeptTextOf(Level, ID, Literal("Points"));
    b32 IsOpen = TextsMatch(Shape, Literal("Polyline"));
    outline_pen Pen = {Canvas, .Turn = {(r32)cos(Form.Angle), (r32)sin(Form.Angle)}};
    if (IsOpen || TextsMatch(Shape, Literal("Polygon"))) {
        while (TakeKeptLength(&Layout->Units, &Points, &Corner))
            AddOutlineCorner(&Pen, AddV2(Corner, ToPos));
    } else if (!TextsMatch(Shape, Literal("Point")) && (Size.X > 1 || Size.Y > 1)) {
        TraceBoxOrEllipse(&Pen, Size, TextsMatch(Shape, Literal("Ellipse")));
    }
    if (!IsOpen && Pen.Count > 2)
        DrawOutlineSide(&Pen, Pen.Last, Pen.First);
    if (Canvas->CellSize >= SMALLEST_NAMED_CELL)
        DrawUnknownName(Canvas, TypeNameOf(Level, Table_Entities, Entity),
                        NameOfUnknownEntity(Level, ID, Entity));
}
