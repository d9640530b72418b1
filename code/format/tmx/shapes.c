// Writes an object's place and shape, for entities and for the collision shapes of tiles.
#include "format/tmx/tmx.h"

#include "base/turning.h"
#include "meta/tokens.h"

#define MOST_TMX_DECIMALS 6

tiled_shape TmxShapeNamed(text Name) {
    tiled_shape Shape = 0;
    while (Shape < TiledShape_Count && !TextsMatchAnyCase(Name, TextOf(NamesOfShape(Shape).Tag)))
        Shape++;
    return Shape;
}

static b32 HasTmxPoints(const tmx_object *Object) {
    return Object->Shape == TiledShape_Polygon || Object->Shape == TiledShape_Polyline;
}

// A level stores positions as r32s, often in cells. So the shortest number is meant among those that differ
// by no more than the rounding of numbers as large as Scale.
static r64 TidyTmxNumber(r64 Number, r64 Scale) {
    r64 Error = (fabs(Number) + Scale) * FLT_EPSILON / 2, Factor = 1;
    for (u32 Digits = 0; Digits < MOST_TMX_DECIMALS && fabs(round(Number * Factor) / Factor - Number) > Error;
         Digits++)
        Factor *= 10;
    return round(Number * Factor) / Factor;
}

static r64 ScaleOfTmxObject(const tmx_writer *Writer, const tmx_object *Object) {
    return fabs(Object->Size.X) + fabs(Object->Size.Y) +
           fmax(fabs((r64)Writer->Origin.X), fabs((r64)Writer->Origin.Y));
}

// Tiled turns an object about its position: its first point, its top left, or a picture's bottom left.
static point PositionOfTmxObject(const tmx_writer *Writer, const tmx_object *Object) {
    if (HasTmxPoints(Object))
        return Writer->Points.Count ? Writer->Points.Items[0] : Object->Middle;
    if (Object->Shape == TiledShape_Point)
        return Object->Middle;
    r64 X = -Object->Size.X / 2, Y = (Object->Gid ? Object->Size.Y : -Object->Size.Y) / 2;
    point Turned = TurnByDegrees((point){X, Y}, Object->Degrees);
    return (point){Object->Middle.X + Turned.X, Object->Middle.Y + Turned.Y};
}

void BeginTmxObject(tmx_writer *Writer, const tmx_object *Object) {
    point At = PositionOfTmxObject(Writer, Object);
    r64 Scale = ScaleOfTmxObject(Writer, Object);
    b32 HasSize = !HasTmxPoints(Object) && Object->Shape != TiledShape_Point;
    BeginTmxTag(Writer, "object");
    AddTmxInteger(Writer, "id", Object->ID);
    if (Object->Name.Size)
        AddTmxText(Writer, "name", Object->Name);
    if (Object->Class.Size) // Every version of Tiled reads this name for it.
        AddTmxText(Writer, "type", Object->Class);
    AddTmxNumber(Writer, "gid", Object->Gid, 0);
    AddTmxNumber(Writer, "x", TidyTmxNumber(At.X, Scale), NAN);
    AddTmxNumber(Writer, "y", TidyTmxNumber(At.Y, Scale), NAN);
    AddTmxNumber(Writer, "width", HasSize ? TidyTmxNumber(Object->Size.X, 0) : 0, 0);
    AddTmxNumber(Writer, "height", HasSize ? TidyTmxNumber(Object->Size.Y, 0) : 0, 0);
    AddTmxNumber(Writer, "rotation", TidyTmxNumber(Object->Degrees, fabs(Object->Degrees)), 0);
    AddTmxNumber(Writer, "visible", !Object->IsHidden, 1);
}

static void AddTmxPoints(const tmx_writer *Writer, r64 Scale) {
    const point *First = Writer->Points.Items;
    AppendText(Writer->Out, Literal(" points=\""));
    ForEach(const point, Point, &Writer->Points) {
        AppendText(Writer->Out, TextOf(Point == First ? "" : " "));
        AppendTmxNumber(Writer->Out, TidyTmxNumber(Point->X - First->X, Scale));
        AppendByte(Writer->Out, ',');
        AppendTmxNumber(Writer->Out, TidyTmxNumber(Point->Y - First->Y, Scale));
    }
    AppendByte(Writer->Out, '"');
}

void EndTmxObject(tmx_writer *Writer, const tmx_object *Object) {
    if (Object->Shape != TiledShape_Rectangle && Object->Shape != TiledShape_Text) {
        BeginTmxTag(Writer, NamesOfShape(Object->Shape).Tag);
        if (HasTmxPoints(Object))
            AddTmxPoints(Writer, ScaleOfTmxObject(Writer, Object));
        EndTmxTag(Writer, NamesOfShape(Object->Shape).Tag);
    }
    EndTmxTag(Writer, "object");
}

static void ReadTmxCollisionPoints(tmx_writer *Writer, token_run Items) {
    text Name;
    for (token_run Members, Value; TakeStructItem(&Items, &Members);) {
        point Point = {0, 0};
        while (TakeStructMember(&Members, &Name, &Value))
            *(NamesMatch(Name, Literal("X")) ? &Point.X : &Point.Y) = TmxNumberIn(TextOfRun(Value));
        PushItem(&Writer->Points, Point);
    }
}

// False if the member is one of the shape's own properties.
static b32 ReadTmxCollisionMember(tmx_writer *Writer, tmx_object *Shape, text Name, token_run Value) {
    const struct {
        const char *Name;
        r64 *Number;
    } Numbers[] = {{"CenterX", &Shape->Middle.X},
                   {"CenterY", &Shape->Middle.Y},
                   {"Width", &Shape->Size.X},
                   {"Height", &Shape->Size.Y},
                   {"Rotation", &Shape->Degrees}};
    for (u32 Index = 0; Index < ArrayCount(Numbers); Index++) {
        if (TextsMatch(Name, TextOf(Numbers[Index].Name))) {
            *Numbers[Index].Number = TmxNumberIn(TextOfRun(Value));
            return true;
        }
    }
    if (TextsMatch(Name, Literal("Shape")))
        Shape->Shape = TmxShapeNamed(UnquoteForTmx(Writer, TextOfRun(Value)));
    else if (TextsMatch(Name, Literal("Points")))
        ReadTmxCollisionPoints(Writer, Value);
    else if (TextsMatch(Name, Literal("Name")))
        Shape->Name = UnquoteForTmx(Writer, TextOfRun(Value));
    else if (TextsMatch(Name, Literal("Class")))
        Shape->Class = UnquoteForTmx(Writer, TextOfRun(Value));
    else
        return false;
    return true;
}

// Properties gets the names and values of the other members, in turn.
static tmx_object ReadTmxCollisionShape(tmx_writer *Writer, token_run Members, text_array *Properties) {
    tmx_object Shape = {0};
    text Name;
    Writer->Points.Count = Properties->Count = 0;
    for (token_run Value; TakeStructMember(&Members, &Name, &Value);) {
        if (!ReadTmxCollisionMember(Writer, &Shape, Name, Value)) {
            PushItem(Properties, Name);
            PushItem(Properties, TextOfRun(Value));
        }
    }
    return Shape;
}

b32 AreTmxCollisionShapes(tmx_writer *Writer, text Value) {
    text_array Tokens = {0}, Properties = {0};
    b32 Are = SplitStructTokens(Value, &Tokens, &(problem){0});
    token_run Items = {Tokens.Items, Tokens.Count}, Members;
    while (Are && TakeStructItem(&Items, &Members)) {
        tmx_object Shape = ReadTmxCollisionShape(Writer, Members, &Properties);
        b32 IsPlaced = Shape.Size.X > 0 || Shape.Size.Y > 0 || Shape.Middle.X != 0 || Shape.Middle.Y != 0;
        Are = HasTmxPoints(&Shape) ? Writer->Points.Count > 0
                                   : Shape.Shape != TiledShape_Count && (IsPlaced || Shape.Shape);
    }
    FreeItems(&Tokens);
    FreeItems(&Properties);
    return Are && !Items.Count;
}

void AddTmxCollisionShapes(tmx_writer *Writer, text Value) {
    text_array Tokens = {0}, Properties = {0};
    if (!Value.Size)
        return;
    SplitStructTokens(Value, &Tokens, &(problem){0});
    BeginTmxTag(Writer, "objectgroup");
    AddTmxText(Writer, "draworder", Literal("index"));
    token_run Items = {Tokens.Items, Tokens.Count}, Members;
    for (u32 ID = 1; TakeStructItem(&Items, &Members); ID++) {
        tmx_object Shape = ReadTmxCollisionShape(Writer, Members, &Properties);
        Shape.ID = ID;
        BeginTmxObject(Writer, &Shape);
        for (u32 Index = 0; Index < Properties.Count; Index += 2)
            AddTmxUnknownValue(Writer, Literal(""), Properties.Items[Index], Properties.Items[Index + 1]);
        EndTmxProperties(Writer);
        EndTmxObject(Writer, &Shape);
    }
    EndTmxTag(Writer, "objectgroup");
    FreeItems(&Tokens);
    FreeItems(&Properties);
}
