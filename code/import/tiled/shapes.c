#include "import/tiled/shapes.h"

#include "base/turning.h"

#define MAX_TEMPLATE_DEPTH 16
#define GetPixels(Node, Name) GetReal(Node, Name, -MAX_ART_PIXELS, MAX_ART_PIXELS, 0)

void AddShapeField(tiled_fields *Fields, tiled_shape Shape, const node *From) {
    AddBuiltInEnum(Fields, "Shape", BuiltIn_Shape, NamesOfShape(Shape).Entry, From);
}

// Words are in the order of the enum's entries.
static void ReadTextAlignment(tiled_fields *Fields, const char *Name, built_in_enum Which, node *Node,
                              const char *const *Words) {
    u32 Choice = ChoiceOfNode(Node, Words);
    if (Choice)
        AddBuiltInEnum(Fields, Name, Which,
                       RequireBuiltInEnum(Fields->Types, Which)->Entries.Items[Choice].Name, Node);
}

static import_values ReadTextFields(tiled_types *Types, const node *Text) {
    static const struct {
        const char *Attribute, *Field;
        b32 Usual;
    } Switches[] = {{"bold", "IsBold", false},
                    {"italic", "IsItalic", false},
                    {"underline", "IsUnderlined", false},
                    {"strikeout", "IsStruckOut", false},
                    {"wrap", "Wraps", false},
                    {"kerning", "HasNoKerning", true}};
    if (Text->Kind != Node_Element && Text->Kind != Node_Object)
        FailAt(Text, "'text' must be %s", Text->Line ? "an element" : "an object");
    tiled_fields Fields = BeginFields(Types);
    const char *Content = GetText(Text, Text->Kind == Node_Element ? ELEMENT_TEXT : "text", "");
    AddBuiltInField(&Fields, "Text", Import_Text, Text)->Text = Content;
    Types->ValuesLeft += (s64)(strlen(Content) / sizeof(import_value));
    AddBuiltInField(&Fields, "FontSize", Import_Integer, Text)->Integer =
        GetInteger(Text, "pixelsize", -1, MAX_ART_PIXELS, 16);
    AddBuiltInField(&Fields, "TextColor", Import_Color, Text)->Color =
        TiledColorOfNode(GetChild(Text, "color"), (color){0, 0, 0, 255});
    AddTextField(&Fields, "FontFamily", GetText(Text, "fontfamily", ""), Text);
    for (u32 Index = 0; Index < ArrayCount(Switches); Index++)
        if (GetBool(Text, Switches[Index].Attribute, Switches[Index].Usual) != Switches[Index].Usual)
            AddBuiltInField(&Fields, Switches[Index].Field, Import_Bool, Text)->Integer = true;
    ReadTextAlignment(&Fields, "TextAlignX", BuiltIn_TextAlignX, GetChild(Text, "halign"),
                      (const char *[]){"left", "center", "right", "justify", NULL});
    ReadTextAlignment(&Fields, "TextAlignY", BuiltIn_TextAlignY, GetChild(Text, "valign"),
                      (const char *[]){"top", "center", "bottom", NULL});
    return EndFields(&Fields, Text);
}

static b32 ParsePointCoordinate(text Text, r64 *Number) {
    return FindByte(Text, ',') == Text.Size && ParseDouble(Text, Number, NULL) == Number_Ok &&
           fabs(*Number) <= MAX_ART_PIXELS;
}

// XML has the text "0,0 16,8", and JSON has an array of objects.
static void ReadOutlinePoints(tiled_types *Types, const node *Owner, const node *Outline,
                              tiled_object *Object) {
    array_of(point) Points = {0};
    ForEachItem(Item, Owner, Outline->Name, NULL)
        PushItem(&Points, (point){GetPixels(Item, "x"), GetPixels(Item, "y")});
    for (text Rest = TextOf(GetText(Outline, "points", "")); Rest.Size && !HasTiledFailed(Types);) {
        text Pair = TakeUntil(&Rest, ' '), Y = Pair, X = TakeUntil(&Y, ',');
        point Point;
        if (ParsePointCoordinate(X, &Point.X) && ParsePointCoordinate(Y, &Point.Y))
            PushItem(&Points, Point);
        else if (Pair.Size)
            FailAt(Outline, "a point of a %s must be two numbers such as 16,-8, not '%.*s'", Outline->Name,
                   Quoted(Pair));
    }
    point *Copy = PushArray(&Types->Import->Arena, point, Points.Count);
    for (u32 Index = 0; Index < Points.Count; Index++)
        Copy[Index] = Points.Items[Index];
    Object->Points = Copy;
    Object->PointCount = Points.Count;
    Types->ValuesLeft += 3 * (s64)Points.Count;
    FreeItems(&Points);
}

static void ReadObjectShape(tiled_types *Types, const node *Node, tiled_object *Object) {
    b32 HasShape = false;
    for (tiled_shape Shape = TiledShape_Ellipse; Shape < TiledShape_Count; Shape++) {
        node *Child = GetChild(Node, NamesOfShape(Shape).Tag);
        b32 IsOutline = Shape == TiledShape_Polygon || Shape == TiledShape_Polyline;
        b32 IsSwitch = Child && Child->Kind != Node_Element && !IsOutline && Shape != TiledShape_Text;
        if (!Child || (IsSwitch && !BoolOfNode(Child, false)))
            continue;
        if (HasShape)
            WarnAt(Child, "an object has two shapes, and only its %s is kept", Child->Name);
        HasShape = true;
        Object->Shape = Shape;
        Object->PointCount = 0;
        Object->Text = Shape == TiledShape_Text ? ReadTextFields(Types, Child) : (import_values){0};
        if (IsOutline)
            ReadOutlinePoints(Types, Node, Child, Object);
    }
}

static const tiled_object *ReadTiledTemplate(tiled_reader *Reader, node *Root, const node *From) {
    tiled_types *Types = Reader->Types;
    node *Node = GetChild(Root, "object");
    if (!Node || (Node->Kind != Node_Element && Node->Kind != Node_Object)) {
        FailAt(From, "'%.*s' is no template, as it has no object", Quoted(TextOf(From->Text)));
        return NULL;
    }
    SkipChildren(Root, "type version tiledversion");
    SkipChildren(Node, "id");
    tiled_object *Template = PushArray(&Types->Import->Arena, tiled_object, 1);
    *Template = ReadTiledObject(Reader, ReadTilesetRanges(Reader, Root), Node);
    tiled_fields Fields = BeginFields(Types);
    InheritFields(&Fields, Template->TemplateProperties);
    ReadTiledProperties(&Fields, Node);
    Template->TemplateProperties = EndFields(&Fields, Node);
    return SpendValues(Types, Template->TemplateProperties, Node) ? Template : NULL;
}

// Many objects spell the same path, so that is looked up first. MAX_TEMPLATE_DEPTH limits the recursion.
static const tiled_object *FindTiledTemplate(tiled_reader *Reader, node *Path) {
    tiled_types *Types = Reader->Types;
    const char *Relative = TextOfNode(Path, "");
    if (!Relative[0] || HasTiledFailed(Types))
        return NULL;
    u64 Spelling = HashText((uintptr_t)FileOfNode(Path), TextOf(Relative));
    u32 Number = GetMapped(&Types->TemplateByKey, Spelling);
    node *Root = Number ? NULL : OpenTree(&Types->Import->Files, ResolveSourcePath(Path, Relative), Path);
    if (Root && AddMapped(&Types->TemplateByKey, (uintptr_t)Root, Types->Templates.Count + 1)) {
        u32 Index = Types->Templates.Count;
        PushItem(&Types->Templates, NULL);
        if (++Types->TemplateDepth > MAX_TEMPLATE_DEPTH)
            FailAt(Path, "templates are nested more than %d deep", MAX_TEMPLATE_DEPTH);
        const tiled_object *Template = HasTiledFailed(Types) ? NULL : ReadTiledTemplate(Reader, Root, Path);
        Types->Templates.Items[Index] = Template;
        Types->TemplateDepth--;
    }
    if (Root) {
        Number = GetMapped(&Types->TemplateByKey, (uintptr_t)Root);
        SetMapped(&Types->TemplateByKey, Spelling, Number);
    }
    if (Number && !Types->Templates.Items[Number - 1])
        FailAt(Path, "the template '%.*s' is made from itself", Quoted(TextOf(Relative)));
    return Number ? Types->Templates.Items[Number - 1] : NULL;
}

// An empty name, class, size or tile does not override the template's.
tiled_object ReadTiledObject(tiled_reader *Reader, tileset_ranges Tilesets, const node *Node) {
    const tiled_object *Template = FindTiledTemplate(Reader, GetChild(Node, "template"));
    tiled_object Object = Template ? *Template : (tiled_object){.Name = "", .Class = "", .Opacity = 1};
    const char *Name = GetText(Node, "name", ""), *Class = TiledClassOfNode(Node);
    Object.Name = Name[0] ? Name : Object.Name;
    Object.Class = Class[0] ? Class : Object.Class;
    Object.Position = (point){GetPixels(Node, "x"), GetPixels(Node, "y")};
    point Size = {GetPixels(Node, "width"), GetPixels(Node, "height")};
    if (!Template || (Size.X > 0 && Size.Y > 0))
        Object.Size = Size;
    else if (Size.X != 0 || Size.Y != 0)
        WarnAt(Node,
               "an object keeps its template's size unless it has both a width and a height, as in Tiled");
    Object.Angle = GetReal(Node, "rotation", -1e9, 1e9, Object.Angle);
    Object.Opacity = GetReal(Node, "opacity", 0, 1, Object.Opacity);
    Object.IsHidden = !GetBool(Node, "visible", !Object.IsHidden);
    node *GlobalID = GetChild(Node, "gid");
    // Some writers store the flips in the sign of an int.
    u32 ID = (u32)IntegerOfNode(GlobalID, INT32_MIN, UINT32_MAX, 0);
    if (ID)
        Object.Tile = FindTiledTile(Tilesets, ID, GlobalID);
    ReadObjectShape(Reader->Types, Node, &Object);
    return Object;
}

static point PlaceInTiledObject(const tiled_object *Object, point Offset) {
    point Turned = TurnByDegrees(Offset, Object->Angle);
    return (point){Object->Position.X + Turned.X, Object->Position.Y + Turned.Y};
}

point PlaceOfTiledPoint(const tiled_object *Object, u32 Index) {
    return PlaceInTiledObject(Object, Object->Points[Index]);
}

static object_box BoxOfOutline(const tiled_object *Object) {
    point Min = Object->PointCount ? PlaceOfTiledPoint(Object, 0) : Object->Position, Max = Min;
    for (u32 Index = 1; Index < Object->PointCount; Index++) {
        point At = PlaceOfTiledPoint(Object, Index);
        Min = (point){Minimum(Min.X, At.X), Minimum(Min.Y, At.Y)};
        Max = (point){Maximum(Max.X, At.X), Maximum(Max.Y, At.Y)};
    }
    return (object_box){.Middle = {(Min.X + Max.X) / 2, (Min.Y + Max.Y) / 2},
                        .Size = {Max.X - Min.X, Max.Y - Min.Y}};
}

// The tileset's offset is scaled with the picture, but is not flipped with it.
static object_box BoxOfTileObject(const tiled_object *Object, point Alignment) {
    const found_tile *Tile = &Object->Tile;
    point Own = {Maximum(Tile->Size.X, 1), Maximum(Tile->Size.Y, 1)};
    point Size = {Object->Size.X != 0 ? Object->Size.X : Own.X, Object->Size.Y != 0 ? Object->Size.Y : Own.Y};
    point Scale = {Size.X / Own.X, Size.Y / Own.Y}, Drawn = Size;
    if (Tile->Tileset->KeepsAspect) {
        Scale.X = Scale.Y = Minimum(Scale.X, Scale.Y);
        Drawn = (point){Own.X * Scale.X, Own.Y * Scale.Y};
    }
    point Middle = {(0.5 - Alignment.X) * Size.X + Tile->Tileset->Offset.X * Scale.X,
                    (0.5 - Alignment.Y) * Size.Y + Tile->Tileset->Offset.Y * Scale.Y};
    if (Tile->Flips & TABULA_TILE_FLIP_DIAGONAL) { // The bottom left corner stays where it is.
        Middle = (point){Middle.X + (Size.Y - Size.X) / 2, Middle.Y + (Size.Y - Size.X) / 2};
        Drawn = (point){Drawn.Y, Drawn.X};
    }
    tabula_tile Mirrored = (Drawn.X < 0 ? TABULA_TILE_FLIP_X : 0) | (Drawn.Y < 0 ? TABULA_TILE_FLIP_Y : 0);
    return (object_box){PlaceInTiledObject(Object, Middle),
                        {fabs(Drawn.X), fabs(Drawn.Y)},
                        Object->Angle,
                        Tile->Flips ^ Mirrored};
}

object_box BoxOfTiledObject(const tiled_object *Object, point Alignment) {
    if (Object->Tile.Tileset)
        return BoxOfTileObject(Object, Alignment);
    if (Object->Shape == TiledShape_Polygon || Object->Shape == TiledShape_Polyline)
        return BoxOfOutline(Object);
    point Size = Object->Shape == TiledShape_Point ? (point){0, 0} : Object->Size;
    return (object_box){.Middle = PlaceInTiledObject(Object, (point){Size.X / 2, Size.Y / 2}),
                        .Size = {fabs(Size.X), fabs(Size.Y)},
                        .Angle = Object->Angle};
}
