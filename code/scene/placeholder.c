// What stands for a row that the game does not draw. Each type gets a colour, a shape and initials, which
// follow from its number and its name, so they stay the same when other types are added.
#include "meta/sizes.h"
#include "scene/grid_colors.h"
#include "scene/scene.h"

#define TURN 6.2831853F
#define GOLDEN_TURN 0.381966 // Steps of this size round the colour wheel stay as far apart as possible.
#define MAX_CORNERS 8

typedef struct {
    u32 Corners;   // 0 for a circle, and 1 for a box.
    r32 Start;     // The angle of the first corner, in turns.
    r32 Radius;    // Of the corners, as a fraction of the entity's size.
    r32 Drop;      // How far below the centre it is drawn, so that it fills its cell evenly.
    r32 LabelSize; // Likewise a fraction.
} placeholder_shape;

static color ColorOfType(u32 Type, r32 Start, r32 Saturation, r32 Brightness) {
    r32 Hue = 6 * (r32)fmod(Start + Type * GOLDEN_TURN, 1);
    u8 Channels[3];
    for (u32 Index = 0; Index < 3; Index++) {
        r32 Phase = fmodf(Hue + 5 - 2 * (r32)Index, 6), Dip = Minimum(Phase, 4 - Phase);
        Channels[Index] = (u8)(255 * Brightness * (1 - Saturation * Clamp(Dip, 0, 1)));
    }
    return (color){Channels[0], Channels[1], Channels[2], 0xFF};
}

typedef struct {
    char Text[4];
} initials;

// "GreenBlock" and "GREEN_BLOCK" give "GB", "Goblin" gives "Go", and "Enemy_2" gives "E2". A number stays.
static initials InitialsOf(text Name) {
    initials Result = {{0}};
    if (IsDigit(Name.Data[0])) {
        memcpy(Result.Text, Name.Data, Minimum(Name.Size, sizeof(Result.Text) - 1));
        return Result;
    }
    Result.Text[0] = IsLower(Name.Data[0]) ? (char)(Name.Data[0] - 'a' + 'A') : Name.Data[0];
    Result.Text[1] = Name.Size > 1 ? ToLower(Name.Data[1]) : '\0';
    for (size_t At = 1; At < Name.Size; At++) {
        char Before = Name.Data[At - 1], Letter = Name.Data[At];
        if (Letter != '_' && (Before == '_' || IsDigit(Letter) || (IsUpper(Letter) && IsLower(Before))))
            Result.Text[1] = Letter;
    }
    return Result;
}

static void DrawInitials(canvas *Canvas, const enum_definition *Enum, const enum_entry *Type, v2 Center,
                         r32 Height, color Ink) {
    if (!Canvas->Painter || Height * Canvas->CellSize < SMALLEST_LABEL - 1)
        return;
    initials Initials = InitialsOf(TextOf(ShortEntryName(Enum, Type)));
    DrawLabel(Canvas, Center, Initials.Text[2] ? Height * 0.8F : Height, Initials.Text, Ink);
}

// Ground is dark and dull, so that the entities stand out from it.
static void DrawChunkPlaceholder(canvas *Canvas, const enum_definition *Enum, const enum_entry *Type) {
    r32 Brightness = 0.34F + 0.09F * (r32)(Type->Value % 3);
    DrawBox(Canvas, (v2){0}, (v2){0.96F, 0.96F},
            (shape_style){.Fill = ColorOfType(Type->Value, 0.94F, 0.42F, Brightness)});
    DrawInitials(Canvas, Enum, Type, (v2){0}, 0.3F,
                 ColorOfType(Type->Value, 0.94F, 0.3F, Brightness + 0.22F));
}

static void DrawEntityPlaceholder(canvas *Canvas, const enum_definition *Enum, const enum_entry *Type,
                                  v2 Size) {
    static const placeholder_shape Shapes[] = {
        {0, 0, 0.42F, 0, 0.35F},          {1, 0, 0.38F, 0, 0.35F},          {4, 0, 0.45F, 0, 0.32F},
        {6, 0, 0.42F, 0, 0.36F},          {3, -0.25F, 0.48F, 0.12F, 0.28F}, {5, -0.25F, 0.42F, 0.04F, 0.34F},
        {3, 0.25F, 0.48F, -0.12F, 0.28F},
    };
    const placeholder_shape *Shape = &Shapes[Type->Value % ArrayCount(Shapes)];
    color Fill = ColorOfType(Type->Value, 0.17F, 0.58F, 0.97F), Ink = RGB_COLOR(0x15171C);
    // The shape keeps its proportions, so a frame shows the size of an entity that is not square.
    if (fabsf(Size.X - Size.Y) > 0.01F)
        DrawBox(Canvas, (v2){0}, Size, (shape_style){WithAlpha(Fill, 0.3F), Fill, 0.03F, 0.06F});
    r32 Side = Maximum(Minimum(Size.X, Size.Y), 0.4F), Radius = Shape->Radius * Side;
    shape_style Style = {Fill, Ink, 0.03F, 0.05F};
    v2 Center = {0, Shape->Drop * Side}, Corners[MAX_CORNERS];
    for (u32 Index = 0; Index < Shape->Corners; Index++) {
        r32 Angle = TURN * (Shape->Start + (r32)Index / (r32)Shape->Corners);
        Corners[Index] = AddV2(Center, ScaleV2((v2){cosf(Angle), sinf(Angle)}, Radius));
    }
    if (Shape->Corners > 2)
        DrawPolygon(Canvas, Corners, Shape->Corners, Style);
    else if (Shape->Corners)
        DrawBox(Canvas, Center, (v2){2 * Radius, 2 * Radius}, Style);
    else
        DrawCircle(Canvas, Center, Radius, Style);
    DrawInitials(Canvas, Enum, Type, Center, Shape->LabelSize * Side, Ink);
}

static void DrawUnknownType(canvas *Canvas, table_id Table) {
    color Ink = RGB_COLOR(0xF6D9F2);
    if (Table == Table_Chunks)
        DrawBox(Canvas, (v2){0}, (v2){0.96F, 0.96F},
                (shape_style){.Fill = RGB_COLOR(0x5C4A5E), .Rounding = 0.06F});
    else
        DrawBox(Canvas, (v2){0}, (v2){0.7F, 0.7F}, (shape_style){RGB_COLOR(0xA23C94), Ink, 0.04F, 0.1F});
    DrawLabel(Canvas, (v2){0}, 0.45F, "?", Ink);
}

void DrawPlaceholder(canvas *Canvas, const level *Level, table_id Table, const u8 *Row) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    const enum_definition *Enum = Layout->Type->Type.Enum;
    const enum_entry *Type = FindEntryByValue(Enum, TypeOfRow(Layout, Row));
    if (!Type)
        DrawUnknownType(Canvas, Table);
    else if (Table == Table_Entities)
        DrawEntityPlaceholder(Canvas, Enum, Type, SizeInEffect(LayoutOf(Level, Table_Entities), Row));
    else
        DrawChunkPlaceholder(Canvas, Enum, Type);
}

color ColorOfGridValue(const level *Level, const layer *Layer, u32 Value) {
    const grid_value *Values = ListIn(Level, grid_value, Layer->Row.Values);
    for (u32 Index = 0; Index < Layer->Row.Values.Count; Index++)
        if (Values[Index].Number == Value && Values[Index].Color.A)
            return Values[Index].Color;
    return ColorOfType(Value, 0.2F, 0.6F, 0.85F);
}
