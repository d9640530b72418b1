#include "import/tiled/objects.h"

#include "import/model/art.h"
#include "import/tiled/definitions.h"
#include "import/tiled/object_ids.h"

void BeginTiledTypes(tiled_reader *Reader, const node *Root) {
    Reader->Types = PushArray(&Reader->Import->Arena, tiled_types, 1);
    *Reader->Types = (tiled_types){.Import = Reader->Import, .ValuesLeft = MAX_INHERITED_VALUES};
    FindTiledDefinitions(Reader->Types, Root);
}

void ReadMapFields(tiled_map *Map) {
    tiled_types *Types = Map->Reader->Types;
    FindTiledDefinitions(Types, Map->Root);
    const char *Class = GetText(Map->Root, "class", "");
    tiled_fields Fields = BeginFields(Types);
    AddTextField(&Fields, "Class", Class, Map->Root);
    InheritFields(&Fields, DefaultsOfClass(Types, FindTiledType(Types, Class, ClassUse_Level)));
    ReadTiledProperties(&Fields, Map->Root);
    Map->Level->Fields = EndFields(&Fields, Map->Root);
    SpendValues(Types, Map->Level->Fields, Map->Root);
}

void ReadLayerFields(tiled_map *Map, const node *Layer, u32 ID, layer_row *Row) {
    tiled_types *Types = Map->Reader->Types;
    const char *Class = GetText(Layer, "class", "");
    tiled_fields Fields = BeginFields(Types);
    AddTextField(&Fields, "class", Class, Layer);
    InheritFields(&Fields, DefaultsOfClass(Types, FindTiledType(Types, Class, CLASS_USE_LAYER)));
    ReadTiledProperties(&Fields, Layer);
    import_value *EditorOnly = FindCustomField(&Fields, "EditorOnly"); // As an export writes it.
    if (EditorOnly && EditorOnly->Type.Kind == Import_Bool && !EditorOnly->Type.IsList &&
        EditorOnly->Integer) {
        Row->IsEditorOnly = true;
        *EditorOnly = Types->Stack.Items[--Types->Stack.Count];
    }
    import_values Values = EndFields(&Fields, Layer);
    if (Values.Count && SpendValues(Types, Values, Layer))
        PushItem(&Map->Level->Layers, (import_art_row){Art_Layers, ID, .Fields = Values});
}

// The field "speed" of the layer Clouds is the level's "Clouds: speed". Layers may share a name, so a field
// whose name is taken gets a number: "Clouds 2: speed".
static void AddSettingOfLayer(tiled_fields *Fields, text Layer, import_value Value, key_map *Repeats) {
    arena *Arena = &Fields->Types->Import->Arena;
    const char *Own = Value.Name;
    Value.Name = PushFormat(Arena, "%.*s: %s", Quoted(Layer), Own);
    Value.IsBuiltIn = false;
    for (u64 Key = HashText(0, TextOf(Value.Name)); FindCustomField(Fields, Value.Name);) {
        SetMapped(Repeats, Key, GetMapped(Repeats, Key) + 1);
        Value.Name = PushFormat(Arena, "%.*s %u: %s", Quoted(Layer), GetMapped(Repeats, Key) + 1, Own);
    }
    PutCustomField(Fields, Value);
}

static void AddLayerFields(tiled_map *Map) {
    tiled_types *Types = Map->Reader->Types;
    key_map Repeats = {0};
    tiled_fields Fields = BeginFields(Types);
    import_values Own = Map->Level->Fields;
    u32 BuiltIn = Own.Count && Own.Items[0].IsBuiltIn;
    AddBuiltInFields(&Fields, (import_values){Own.Items, BuiltIn});
    for (u32 Index = BuiltIn; Index < Own.Count; Index++)
        PutCustomField(&Fields, Own.Items[Index]);
    ForEach(import_art_row, Layer, &Map->Level->Layers) {
        level *Data = Map->Level->Data;
        text Name = StringIn(Data, ((layer_row *)ChangeImportedRow(Data, Art_Layers, Layer->Key))->Name);
        Layer->FirstSetting = Types->Stack.Count - Fields.Start;
        for (u32 Index = 0; Index < Layer->Fields.Count; Index++)
            AddSettingOfLayer(&Fields, Name.Size ? Name : Literal("layer"), Layer->Fields.Items[Index],
                              &Repeats);
    }
    Map->Level->Fields = EndFields(&Fields, Map->Root);
    FreeMap(&Repeats);
}

static void AddPointsField(tiled_fields *Fields, const tiled_object *Object, point Middle, const node *From) {
    import_value *Points = PushArray(&Fields->Types->Import->Arena, import_value, Object->PointCount);
    for (u32 Index = 0; Index < Object->PointCount; Index++) {
        point At = PlaceOfTiledPoint(Object, Index);
        Points[Index] = (import_value){.Type = {.Kind = Import_Offset},
                                       .IsBuiltIn = true,
                                       .From = From,
                                       .Point = {At.X - Middle.X, At.Y - Middle.Y}};
    }
    import_value *List = AddBuiltInField(Fields, "Points", Import_Offset, From);
    List->Type.IsList = true;
    List->Items = (import_values){Points, Object->PointCount};
}

static void AddObjectBuiltIns(tiled_fields *Fields, const tiled_object *Object, object_box Box,
                              const node *From) {
    AddTextField(Fields, "Name", Object->Name, From);
    if (Object->Shape != TiledShape_Rectangle)
        AddShapeField(Fields, Object->Shape, From);
    if (Object->PointCount)
        AddPointsField(Fields, Object, Box.Middle, From);
    if (Box.Angle != 0)
        AddBuiltInField(Fields, "Angle", Import_Angle, From)->Real = Box.Angle;
    if (Object->IsHidden)
        AddBuiltInField(Fields, "IsHidden", Import_Bool, From)->Integer = true;
    if (Object->Opacity != 1)
        AddBuiltInField(Fields, "Opacity", Import_Real, From)->Real = Object->Opacity;
    AddBuiltInFields(Fields, Object->Text);
}

// Its own properties come before its template's, those before its tile's, and those before its class's.
static import_object ImportTiledObject(tiled_map *Map, const node *Node, tiled_object Object) {
    tiled_types *Types = Map->Reader->Types;
    const tile_properties *Tiles = Object.Tile.Tileset ? PropertiesOfTiles(Types, Object.Tile.Tileset) : NULL;
    tile_defaults Tile = Tiles ? DefaultsOfTile(Tiles, Object.Tile.Number) : (tile_defaults){.Class = ""};
    object_box Box = BoxOfTiledObject(&Object, Tiles ? Tiles->Alignment : (point){0, 0});
    const char *Class = Object.Class[0] ? Object.Class : Tile.Class;
    tiled_type *Definition = FindTiledType(Types, Class, ClassUse_Object);
    if (!Definition)
        Definition = FindTiledType(Types, Class, CLASS_USE_ANY_CASE);
    if (Definition)
        Class = Definition->Name;

    tiled_fields Fields = BeginFields(Types);
    AddObjectBuiltIns(&Fields, &Object, Box, Node);
    InheritFields(&Fields, DefaultsOfClass(Types, Definition));
    InheritFields(&Fields, Tile.Properties);
    InheritFields(&Fields, Object.TemplateProperties);
    ReadTiledProperties(&Fields, Node);

    Object.Tile.Flips = Box.Flips;
    return (import_object){.ID = (u32)GetInteger(Node, "id", 0, INT32_MAX, 0),
                           .Class = Class[0] ? Class : "Object",
                           .Middle = Box.Middle,
                           .Size = Box.Size,
                           .Picture = Tiles ? TileInMap(Map, Object.Tile) : 0,
                           .Fields = EndFields(&Fields, Node),
                           .From = Node};
}

// A key that sorts as the number does.
static u64 SortKeyOfReal(r64 Number) {
    u64 Bits;
    Number += 0.0; // Makes -0 a 0.
    memcpy(&Bits, &Number, sizeof(Bits));
    return Bits >> 63 ? ~Bits : Bits | (u64)1 << 63;
}

// The board shows entities without their layer's offset, so that goes into their positions. The layer is
// left with an offset that cancels those of its groups.
static layer TakeOffsetOfLayer(const tiled_map *Map, u32 LayerID) {
    layer Layer;
    FindLayer(Map->Level->Data, LayerID, &Layer);
    layer_row *Row = (layer_row *)ChangeImportedRow(Map->Level->Data, Art_Layers, LayerID);
    Layer.Row.Offset = Row->Offset = SubtractV2(Row->Offset, Layer.Offset);
    return Layer;
}

// An entity's picture is drawn whatever its members say, so only a layer can hide it.
static u32 AddHiddenTwinOfLayer(const tiled_map *Map, const node *Node, layer_row Twin, u32 ID) {
    level *Data = Map->Level->Data;
    Twin.ID = (u16)ID;
    Twin.IsHidden = true;
    Twin.Order += 0.5;
    Twin.Name = ImportString(
        Data, PushFormat(&Map->Reader->Import->Arena, "%s (hidden)", GetText(Node, "name", "")), Node);
    layer_row *Row = (layer_row *)AddImportedRow(Data, Art_Layers, ID, Node);
    if (Row)
        *Row = Twin;
    return ID;
}

void ReadTiledObjects(tiled_map *Map, node *Layer, u32 LayerID, u32 *LastLayerID) {
    tiled_types *Types = Map->Reader->Types;
    import_objects *Objects = &Map->Level->Objects;
    b32 IsTopDown = !ChoiceOfNode(GetChild(Layer, "draworder"), (const char *[]){"topdown", "index", NULL});
    layer Own = TakeOffsetOfLayer(Map, LayerID);
    u32 HiddenID = Own.Row.IsHidden ? LayerID : 0;
    keyed_array Pictures = {0};
    u32 Done = 0,
        Count = (GetChild(Layer, "objects") ? GetChild(Layer, "objects") : Layer)->Count; // Roughly.
    ReserveItems(Objects, Objects->Count + Count);
    ForEachItem(Node, Layer, "objects", "object") {
        ReportProgress("Reading the objects", Done++, Count);
        tiled_object Source = ReadTiledObject(Map->Reader, Map->Tilesets, Node);
        Source.Position = (point){Source.Position.X + Own.Offset.X, Source.Position.Y + Own.Offset.Y};
        import_object Object = ImportTiledObject(Map, Node, Source);
        if (!SpendValues(Types, Object.Fields, Node) || HasTiledFailed(Types))
            break;
        if (Object.Picture && Source.IsHidden && !HiddenID)
            HiddenID = AddHiddenTwinOfLayer(Map, Layer, Own.Row, ++*LastLayerID);
        Object.Layer = Object.Picture && Source.IsHidden ? HiddenID : LayerID;
        if (Object.Picture && Object.Layer == LayerID)
            PushItem(&Pictures, (keyed_value){SortKeyOfReal(Source.Position.Y), Objects->Count});
        PushItem(Objects, Object);
    }
    if (IsTopDown)
        SortByKey(&Pictures);
    ForEach(const keyed_value, Picture, &Pictures)
        PushItem(&Types->Pictures, Picture->Value);
    FreeItems(&Pictures);
}

void FinishTiledObjects(tiled_map *Map) {
    tiled_types *Types = Map->Reader->Types;
    if (!HasTiledFailed(Types)) {
        key_map IDs = NumberTiledObjects(Map, &Types->Pictures);
        ForEach(import_object, Object, &Map->Level->Objects)
            Object->Fields = ResolveReferences(Types, Object->Fields, &IDs);
        AddLayerFields(Map);
        Map->Level->Fields = ResolveReferences(Types, Map->Level->Fields, &IDs);
        FreeMap(&IDs);
    }
    Types->Pictures.Count = 0;
}

void FreeTiledTypes(tiled_reader *Reader) {
    tiled_types *Types = Reader->Types;
    FreeTiledDefinitions(Types);
    FreeTileProperties(Types);
    FreeItems(&Types->Stack);
    FreeItems(&Types->Templates);
    FreeMap(&Types->TemplateByKey);
    FreeItems(&Types->Pictures);
}
