// Writes entities as objects. What an import made of an object's name, shape and text becomes those again.
#include "format/tmx/tmx.h"

#include "base/color.h"
#include "base/turning.h"
#include "meta/sizes.h"
#include "meta/tokens.h"

typedef enum {
    TmxField_Name,
    TmxField_Shape,
    TmxField_Points,
    TmxField_Angle,
    TmxField_IsHidden,
    TmxField_Opacity,
    TmxField_Dim, // Unknown data, in a game whose entities have no size.
    TmxField_Text,
    TmxField_FirstStyle,
} tmx_field_id;

typedef enum {
    TmxStyle_Text,
    TmxStyle_Word,
    TmxStyle_Number,
    TmxStyle_Color,
    TmxStyle_On,
    TmxStyle_Off
} tmx_style;

static const struct {
    const char *Name, *Attribute;
    tmx_style Style;
    const char *Default; // That of its member in a game that was started from a map.
} TmxFields[] = {
    {.Name = "Name"},
    {.Name = "Shape"},
    {.Name = "Points"},
    {.Name = "Angle"},
    {.Name = "IsHidden"},
    {.Name = "Opacity", .Default = "1"},
    {.Name = "Dim"},
    {.Name = "Text"},
    {"FontFamily", "fontfamily", TmxStyle_Text, NULL},
    {"FontSize", "pixelsize", TmxStyle_Number, "16"},
    {"Wraps", "wrap", TmxStyle_On, NULL},
    {"TextColor", "color", TmxStyle_Color, "#000000"},
    {"IsBold", "bold", TmxStyle_On, NULL},
    {"IsItalic", "italic", TmxStyle_On, NULL},
    {"IsUnderlined", "underline", TmxStyle_On, NULL},
    {"IsStruckOut", "strikeout", TmxStyle_On, NULL},
    {"HasNoKerning", "kerning", TmxStyle_Off, NULL},
    {"TextAlignX", "halign", TmxStyle_Word, NULL},
    {"TextAlignY", "valign", TmxStyle_Word, NULL},
};

// Where entities of one type have those.
typedef struct {
    tmx_field Fields[ArrayCount(TmxFields)];
} tmx_class;

typedef struct {
    tmx_writer *Writer;
    const struct_layout *Layout;
    array_of(tmx_class) Classes;
    key_map ClassByType; // To an index plus one.

    // The entity that is being written.
    tmx_row Row;
    const u8 *Entity;
    const tmx_field *Fields;
    text_array Excluded;
} tmx_entities;

static text ClassOfTmxEntity(const tmx_entities *Entities) {
    const struct_layout *Layout = Entities->Layout;
    return FormatEnumValue(&Entities->Writer->Level->Pool, Layout->Type->Type.Enum,
                           TypeOfRow(Layout, Entities->Entity));
}

static const tmx_field *FindTmxEntityFields(tmx_entities *Entities) {
    const struct_layout *Layout = Entities->Layout;
    u32 Type = TypeOfRow(Layout, Entities->Entity);
    if (AddMapped(&Entities->ClassByType, Type, Entities->Classes.Count + 1)) {
        tmx_class Class;
        for (u32 Index = 0; Index < ArrayCount(TmxFields); Index++)
            Class.Fields[Index] = FindTmxField(Entities->Writer->Level, Table_Entities,
                                               ClassOfTmxEntity(Entities), TmxFields[Index].Name);
        ForEachMember(Member, Layout) { // The first angle turns an entity's picture, whatever it is called.
            if (IsAngleMember(Member) && Member->Type.Shape == Shape_One && IsSaved(Member) &&
                IsAmongTypes(Layout, Member->Definition->AppliesTo, Entities->Entity)) {
                Class.Fields[TmxField_Angle] = (tmx_field){Member, NULL};
                break;
            }
        }
        PushItem(&Entities->Classes, Class);
    }
    return Entities->Classes.Items[GetMapped(&Entities->ClassByType, Type) - 1].Fields;
}

static text PeekTmxField(const tmx_entities *Entities, u32 Field) {
    return ReadTmxField(Entities->Writer, Entities->Row, Entities->Fields[Field]);
}

// It is then not written as a property.
static text TakeTmxField(tmx_entities *Entities, u32 Field) {
    ExcludeTmxField(&Entities->Excluded, Entities->Fields[Field]);
    return PeekTmxField(Entities, Field);
}

static b32 IsTmxTrue(text Value) {
    return TextsMatch(Value, Literal("true")) || TextsMatch(Value, Literal("1"));
}

// Takes two numbers in the game's units, and gives pixels.
static point TakeTmxLengths(const tmx_entities *Entities, text *Words) {
    const r64 *Unit = Entities->Layout->Units.CellSize;
    r64 Pixels = Clamp(FrameOf(Entities->Writer->Level)->CellPixels, 1, MAX_CELL_PIXELS);
    r64 X = TmxNumberIn(TakeWord(Words)), Y = TmxNumberIn(TakeWord(Words));
    return (point){X / Unit[0] * Pixels, Y / Unit[1] * Pixels};
}

// The map's pixel for the entity's Pos, or for the game's 0. Cells is added to it.
static point TmxPixelOfPos(const tmx_entities *Entities, b32 IsPos, point Cells) {
    const struct_layout *Layout = Entities->Layout;
    const tmx_writer *Writer = Entities->Writer;
    r64 Pixels = Clamp(FrameOf(Writer->Level)->CellPixels, 1, MAX_CELL_PIXELS), At[2] = {Cells.X, Cells.Y};
    for (u32 Axis = 0; Axis < 2; Axis++) {
        r64 Pos = IsPos ? LoadNumber(&Layout->Pos->Type, Entities->Entity + Layout->Pos->Offset, Axis) : 0;
        At[Axis] += Pos / Layout->Units.CellSize[Axis] + Layout->Units.Origin + 0.5;
    }
    return (point){At[0] * Pixels - Writer->Origin.X, At[1] * Pixels - Writer->Origin.Y};
}

static void ReadTmxPoints(const tmx_entities *Entities) {
    tmx_writer *Writer = Entities->Writer;
    const member *Member = Entities->Fields[TmxField_Points].Member;
    point From =
        TmxPixelOfPos(Entities, !Member || !(Member->Definition->Flags & Member_IsPoint), (point){0, 0});
    if (Member && AxisCount(&Member->Type) != 2)
        return;
    for (text Words = PeekTmxField(Entities, TmxField_Points); SkipSpace(Words).Size;) {
        point Offset = TakeTmxLengths(Entities, &Words);
        PushItem(&Writer->Points, (point){From.X + Offset.X, From.Y + Offset.Y});
    }
}

// A member that only has the name of one of these fields stays a property.
static tiled_shape TakeTmxShape(tmx_entities *Entities, b32 HasPicture) {
    tmx_writer *Writer = Entities->Writer;
    tiled_shape Shape = TmxShapeNamed(UnquoteForTmx(Writer, PeekTmxField(Entities, TmxField_Shape)));
    b32 HasPoints = Shape == TiledShape_Polygon || Shape == TiledShape_Polyline;
    Writer->Points.Count = 0;
    if (HasPoints)
        ReadTmxPoints(Entities);
    if (Shape == TiledShape_Count || (HasPicture && Shape) || (HasPoints && !Writer->Points.Count))
        return TiledShape_Rectangle;
    TakeTmxField(Entities, TmxField_Shape);
    if (HasPoints || !PeekTmxField(Entities, TmxField_Points).Size)
        TakeTmxField(Entities, TmxField_Points);
    if (Shape == TiledShape_Capsule)
        WarnOfTmx(Writer, "a version of Tiled that has no capsules shows those objects as rectangles");
    return Shape;
}

static r64 TakeTmxAngle(tmx_entities *Entities) {
    const member *Member = Entities->Fields[TmxField_Angle].Member;
    text Value = PeekTmxField(Entities, TmxField_Angle);
    if (Member ? !IsAngleMember(Member) : ParseDouble(Value, &(r64){0}, NULL) != Number_Ok)
        return 0;
    if (!Member || NamesMatch(Member->Name, Literal("Angle")))
        TakeTmxField(Entities, TmxField_Angle);
    return TmxNumberIn(Value) * (Member ? 360 / FullTurnOf(Member) : 1);
}

static void PlaceTmxEntity(tmx_entities *Entities, tmx_object *Object, pixels Picture) {
    const struct_layout *Layout = Entities->Layout;
    r64 Pixels = Clamp(FrameOf(Entities->Writer->Level)->CellPixels, 1, MAX_CELL_PIXELS);
    v2 Stored = RowSize(Layout, Entities->Entity), Size = SizeInEffect(Layout, Entities->Entity);
    const r64 *Share = Layout->Units.ToCenter;
    Object->Middle = TmxPixelOfPos(Entities, true, (point){Share[0] * Stored.X, Share[1] * Stored.Y});
    Object->Size = (point){Size.X * Pixels, Size.Y * Pixels};
    text Kept = Layout->Dim ? Literal("") : TakeTmxField(Entities, TmxField_Dim);
    if (Kept.Size)
        Object->Size = TakeTmxLengths(Entities, &Kept);
    else if (Picture.X && (!Layout->Dim || !(Size.X > 0 && Size.Y > 0)))
        Object->Size = (point){Picture.X, Picture.Y};
}

// An object has no diagonal flip, and Tiled would move its picture by the tileset's offset.
static void AdaptTmxPicture(tmx_writer *Writer, tmx_object *Object, tabula_tile Tile) {
    if (Tile & TABULA_TILE_FLIP_DIAGONAL) {
        Object->Gid = (Object->Gid & ~TABULA_TILE_FLIPS) |
                      (Tile & TABULA_TILE_FLIP_Y ? TABULA_TILE_FLIP_X : 0) |
                      (Tile & TABULA_TILE_FLIP_X ? 0 : TABULA_TILE_FLIP_Y);
        Object->Size = (point){Object->Size.Y, Object->Size.X};
        Object->Degrees += 90;
    }
    pixel_rect Part = PictureOfTmxTile(Writer, Tile).Part;
    pixels Offset = SheetOf(TilesetOf(Writer->Level, TABULA_TILESET_OF(Tile)))->Offset;
    r64 X = Offset.X * Object->Size.X / Part.W, Y = Offset.Y * Object->Size.Y / Part.H;
    point Turned = TurnByDegrees((point){X, Y}, Object->Degrees);
    Object->Middle = (point){Object->Middle.X - Turned.X, Object->Middle.Y - Turned.Y};
}

// In a game that was started from a map, each object has members for what only some of them use.
static void ExcludeIdleTmxFields(tmx_entities *Entities, tiled_shape Shape) {
    const member *HasShapes = Entities->Fields[TmxField_Shape].Member;
    for (u32 Field = TmxField_Angle; Field < ArrayCount(TmxFields); Field++) {
        const member *Member = Entities->Fields[Field].Member;
        b32 IsIdle = HasShapes && Member && TextsMatch(Member->Name, TextOf(TmxFields[Field].Name)) &&
                     TextsMatch(TextOf(Member->Definition->Default), TextOf(TmxFields[Field].Default)) &&
                     IsDefault(Entities->Writer->Level, Table_Entities, Member, Entities->Entity);
        if (IsIdle || (Shape == TiledShape_Text && Field >= TmxField_Text))
            ExcludeTmxField(&Entities->Excluded, Entities->Fields[Field]);
    }
}

// An import copies a tile's unknown data to its objects, which in Tiled inherit it. A Class is no property.
static void ExcludeInheritedTmxData(tmx_entities *Entities, tabula_tile Tile) {
    const level *Level = Entities->Writer->Level, *Data = TilesetOf(Level, TABULA_TILESET_OF(Tile))->Data;
    table_id Table = ArtTable(Data->Schema, Art_TileData);
    keyed_array Columns = {0};
    ListKeptColumns(Data, Table, TABULA_TILE_NUMBER(Tile), &Columns);
    ForEach(const keyed_value, Place, &Columns) {
        const kept_column *Tiles = &Data->Tables[Table].Kept.Items[Place->Key];
        const kept_column *Own = FindKeptColumn(Level, Table_Entities, Tiles->Name);
        if (Own && !NamesMatch(Own->Name, Literal("Class")) &&
            TextsMatch(GetKeptValue(Level, Own, Entities->Row.Key),
                       GetKeptValue(Data, Tiles, TABULA_TILE_NUMBER(Tile))))
            PushItem(&Entities->Excluded, Own->Name);
    }
    FreeItems(&Columns);
}

static tmx_object ReadTmxEntity(tmx_entities *Entities) {
    tmx_writer *Writer = Entities->Writer;
    u32 ID = (u32)Entities->Row.Key;
    tabula_tile Tile = PictureOfEntity(Writer->Level, ID);
    tmx_object Object = {ID, GidOfTmxTile(Writer, Tile, (pixels){0, 0}), .Class = ClassOfTmxEntity(Entities)};
    if (TextsMatch(Object.Class, Literal("Object"))) // An import gives that to objects without a class.
        Object.Class = Literal("");
    if (IsQuoted(PeekTmxField(Entities, TmxField_Name)))
        Object.Name = UnquoteForTmx(Writer, TakeTmxField(Entities, TmxField_Name));
    text Hidden = PeekTmxField(Entities, TmxField_IsHidden);
    if (IsTmxTrue(Hidden) || TextsMatch(Hidden, Literal("false")) || TextsMatch(Hidden, Literal("0")))
        Object.IsHidden = IsTmxTrue(TakeTmxField(Entities, TmxField_IsHidden));
    Object.Shape = TakeTmxShape(Entities, Object.Gid != 0);
    Object.Degrees = Writer->Points.Count ? 0 : TakeTmxAngle(Entities);
    pixel_rect Part = Object.Gid ? PictureOfTmxTile(Writer, Tile).Part : (pixel_rect){0};
    PlaceTmxEntity(Entities, &Object,
                   Tile & TABULA_TILE_FLIP_DIAGONAL ? (pixels){Part.H, Part.W} : (pixels){Part.W, Part.H});
    if (Object.Gid) {
        AdaptTmxPicture(Writer, &Object, Tile);
        ExcludeInheritedTmxData(Entities, Tile);
    }
    ExcludeIdleTmxFields(Entities, Object.Shape);
    return Object;
}

static void AddTmxStyle(tmx_writer *Writer, const char *Attribute, tmx_style Style, text Value) {
    color Color;
    if (Style == TmxStyle_Word) {
        Writer->Value.Size = 0;
        for (size_t At = 0; At < Value.Size; At++)
            AppendByte(&Writer->Value, ToLower(Value.Data[At]));
        Value = BufferText(&Writer->Value);
    }
    if (Value.Size && (Style == TmxStyle_Text || Style == TmxStyle_Word))
        AddTmxText(Writer, Attribute, Value);
    else if (Style == TmxStyle_Number)
        AddTmxNumber(Writer, Attribute, round(TmxNumberIn(Value)), 0);
    else if (Style == TmxStyle_Color && ParseHexColor(Value, &Color, &(problem){0}))
        AddTmxColor(Writer, Attribute, Color);
    else if (IsTmxTrue(Value))
        AddTmxInteger(Writer, Attribute, Style == TmxStyle_On);
}

static void AddTmxLettering(const tmx_entities *Entities) {
    tmx_writer *Writer = Entities->Writer;
    BeginTmxTag(Writer, "text");
    for (u32 Field = TmxField_FirstStyle; Field < ArrayCount(TmxFields); Field++)
        AddTmxStyle(Writer, TmxFields[Field].Attribute, TmxFields[Field].Style,
                    UnquoteForTmx(Writer, PeekTmxField(Entities, Field)));
    BeginTmxContent(Writer);
    AppendTmxEscaped(Writer, UnquoteForTmx(Writer, PeekTmxField(Entities, TmxField_Text)));
    EndTmxContent(Writer, "text");
}

static void AddTmxEntity(tmx_entities *Entities, u32 ID) {
    tmx_writer *Writer = Entities->Writer;
    ResetArena(&Writer->Texts);
    Entities->Excluded.Count = 0;
    Entities->Row = (tmx_row){Writer->Level, Table_Entities, ID, .Excluded = &Entities->Excluded};
    Entities->Entity = FindRow(Writer->Level, Table_Entities, ID);
    Entities->Fields = FindTmxEntityFields(Entities);
    tmx_object Object = ReadTmxEntity(Entities);
    BeginTmxObject(Writer, &Object);
    AddTmxMembers(Writer, Entities->Row);
    EndTmxProperties(Writer);
    if (Object.Shape == TiledShape_Text)
        AddTmxLettering(Entities);
    EndTmxObject(Writer, &Object);
}

void AddTmxObjectLayer(tmx_writer *Writer, const layer *Layer, const u32_array *IDs) {
    tmx_entities Entities = {Writer, .Layout = LayoutOf(Writer->Level, Table_Entities)};
    BeginTmxLayer(Writer, "objectgroup", PlainTmxLayer(Layer));
    AddTmxText(Writer, "draworder", Literal("index"));
    AddTmxLayerProperties(Writer, Layer);
    ForEach(const u32, ID, IDs)
        if (Writer->Out->Size <= MAX_FILE_SIZE)
            AddTmxEntity(&Entities, *ID);
    EndTmxTag(Writer, "objectgroup");
    FreeItems(&Entities.Classes);
    FreeMap(&Entities.ClassByType);
    FreeItems(&Entities.Excluded);
}
