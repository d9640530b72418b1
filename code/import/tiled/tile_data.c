#include "import/tiled/tile_data.h"

static point ReadObjectAlignment(node *Node) {
    static const char *const Names[] = {"unspecified", "topleft",     "top",   "topright",
                                        "left",        "center",      "right", "bottomleft",
                                        "bottom",      "bottomright", NULL};
    u32 Choice = ChoiceOfNode(Node, Names), Column = (Choice + 2) % 3, Row = (Choice + 2) / 3;
    return Choice ? (point){Column * 0.5, (Row - 1) * 0.5} : (point){0, 1};
}

static tile_defaults *RequireTileDefaults(tile_properties *Tiles, u32 Number, const node *Node) {
    if (AddMapped(&Tiles->TileByNumber, Number, Tiles->Tiles.Count + 1))
        PushItem(&Tiles->Tiles, (tile_defaults){.Number = Number, .Class = "", .Node = Node});
    return &Tiles->Tiles.Items[GetMapped(&Tiles->TileByNumber, Number) - 1];
}

// Before Tiled 1.2, JSON had the tiles' properties apart from the tiles, in objects whose names are IDs.
static void ReadOldTileProperties(tiled_types *Types, const tiled_tileset *Tileset, tile_properties *Tiles) {
    key_map TypesByID = {0};
    array_of(const node *) TypeNodes = {0};
    for (node *Node = FirstChild(GetChild(Tileset->Root, "tilepropertytypes")); Node; Node = Node->Next) {
        SkipNode(Node);
        PushItem(&TypeNodes, Node);
        SetMapped(&TypesByID, HashText(0, TextOf(Node->Name)), TypeNodes.Count);
    }
    for (node *Node = FirstChild(GetChild(Tileset->Root, "tileproperties")); Node; Node = Node->Next) {
        s32 ID = 0;
        if (!ParseIntegerBetween(TextOf(Node->Name), 0, TABULA_MAX_TILE_NUMBER - 1, &ID) ||
            Node->Kind != Node_Object) {
            FailAt(Node, "'tileproperties' must have an object for each tile's ID");
            break;
        }
        Node->IsRead = true;
        u32 Number = GetMapped(&TypesByID, HashText(0, TextOf(Node->Name)));
        tile_defaults *Tile = RequireTileDefaults(Tiles, (u32)ID + 1, Node);
        tiled_fields Fields = BeginFields(Types);
        InheritFields(&Fields, Tile->Properties);
        ReadOldProperties(&Fields, Node, Number ? TypeNodes.Items[Number - 1] : NULL);
        Tile->Properties = EndFields(&Fields, Node);
        if (!SpendValues(Types, Tile->Properties, Node))
            break;
    }
    FreeMap(&TypesByID);
    FreeItems(&TypeNodes);
}

const tile_properties *PropertiesOfTiles(tiled_types *Types, const tiled_tileset *Tileset) {
    while (Types->Tiles.Count <= Tileset->Index)
        PushItem(&Types->Tiles, NULL);
    if (Types->Tiles.Items[Tileset->Index])
        return Types->Tiles.Items[Tileset->Index];
    tile_properties *Tiles = PushArray(&Types->Import->Arena, tile_properties, 1);
    Tiles->Alignment = ReadObjectAlignment(GetChild(Tileset->Root, "objectalignment"));
    for (u32 Index = 0; Index < Tileset->TileCount && !HasTiledFailed(Types); Index++) {
        const node *Node = Tileset->Tiles[Index].Node;
        tile_defaults *Tile = RequireTileDefaults(Tiles, Tileset->Tiles[Index].Number, Node);
        tiled_fields Fields = BeginFields(Types);
        ReadTiledProperties(&Fields, Node);
        Tile->Properties = EndFields(&Fields, Node);
        Tile->Class = TiledClassOfNode(Node);
        Tile->Collision = GetChild(Node, "objectgroup");
    }
    ReadOldTileProperties(Types, Tileset, Tiles);
    ForEach(const tile_defaults, Tile, &Tiles->Tiles)
        for (u32 Index = 0; Index < Tile->Properties.Count; Index++)
            Tile->Properties.Items[Index].IsOfTile = true;
    return Types->Tiles.Items[Tileset->Index] = Tiles;
}

tile_defaults DefaultsOfTile(const tile_properties *Tiles, u32 Number) {
    u32 Found = GetMapped(&Tiles->TileByNumber, Number);
    return Found ? Tiles->Tiles.Items[Found - 1] : (tile_defaults){.Class = ""};
}

static import_value BuiltInStruct(const char *TypeName, import_values Fields, const node *From) {
    return (import_value){
        .Type = {Import_Struct, false, TypeName}, .IsBuiltIn = true, .From = From, .Items = Fields};
}

static void AddStructList(tiled_fields *Fields, const char *Name, import_values Items, const node *From) {
    if (!Items.Count)
        return;
    import_value *List = AddBuiltInField(Fields, Name, Import_Struct, From);
    List->Type = (import_type){Import_Struct, true, Items.Items[0].Type.TypeName};
    List->Items = Items;
}

static import_values ListCollisionPoints(tiled_types *Types, const tiled_object *Shape, const node *From) {
    import_values Points = {PushArray(&Types->Import->Arena, import_value, Shape->PointCount),
                            Shape->PointCount};
    for (u32 Index = 0; Index < Points.Count; Index++) {
        point At = PlaceOfTiledPoint(Shape, Index);
        tiled_fields Fields = BeginFields(Types);
        AddBuiltInField(&Fields, "X", Import_Real, From)->Real = At.X;
        AddBuiltInField(&Fields, "Y", Import_Real, From)->Real = At.Y;
        Points.Items[Index] = BuiltInStruct("CollisionPoint", EndFields(&Fields, From), From);
    }
    return Points;
}

// Its numbers are plain ones, in the tile's own pixels, as a tile has no place on the board.
static import_value ReadCollisionShape(tiled_reader *Reader, const node *Node) {
    tiled_types *Types = Reader->Types;
    tiled_object Shape = ReadTiledObject(Reader, (tileset_ranges){0}, Node);
    object_box Box = BoxOfTiledObject(&Shape, (point){0, 1});
    SkipChildren(Node, "id");
    tiled_fields Fields = BeginFields(Types);
    AddShapeField(&Fields, Shape.Shape, Node);
    AddBuiltInField(&Fields, "CenterX", Import_Real, Node)->Real = Box.Middle.X;
    AddBuiltInField(&Fields, "CenterY", Import_Real, Node)->Real = Box.Middle.Y;
    AddBuiltInField(&Fields, "Width", Import_Real, Node)->Real = Box.Size.X;
    AddBuiltInField(&Fields, "Height", Import_Real, Node)->Real = Box.Size.Y;
    if (Box.Angle != 0)
        AddBuiltInField(&Fields, "Rotation", Import_Real, Node)->Real = Box.Angle;
    AddStructList(&Fields, "Points", ListCollisionPoints(Types, &Shape, Node), Node);
    AddTextField(&Fields, "Name", Shape.Name, Node);
    AddTextField(&Fields, "Class", Shape.Class, Node);
    if (Shape.Opacity != 1)
        AddBuiltInField(&Fields, "Opacity", Import_Real, Node)->Real = Shape.Opacity;
    if (Shape.IsHidden)
        AddBuiltInField(&Fields, "IsHidden", Import_Bool, Node)->Integer = true;
    AddBuiltInFields(&Fields, Shape.Text);
    InheritFields(&Fields, DefaultsOfClass(Types, FindTiledType(Types, Shape.Class, ClassUse_Object)));
    InheritFields(&Fields, Shape.TemplateProperties);
    ReadTiledProperties(&Fields, Node);
    return BuiltInStruct("CollisionShape", EndFields(&Fields, Node), Node);
}

static import_values ReadCollisionShapes(tiled_reader *Reader, const node *Group) {
    tiled_types *Types = Reader->Types;
    if (Group->Kind != Node_Element && Group->Kind != Node_Object)
        FailAt(Group, "'objectgroup' must be %s", Group->Line ? "an element" : "an object");
    SkipChildren(Group, "id name draworder type x y width height opacity visible color");
    tiled_fields Shapes = BeginFields(Types);
    ForEachItem(Node, Group, "objects", "object") {
        import_value Shape = ReadCollisionShape(Reader, Node);
        if (!SpendValues(Types, Shape.Items, Node) || HasTiledFailed(Types))
            break;
        PushItem(&Types->Stack, Shape);
    }
    return EndFields(&Shapes, Group);
}

void ReadTileData(tiled_reader *Reader, const tiled_tileset *Tileset) {
    tiled_types *Types = Reader->Types;
    ForEach(const tile_defaults, Tile, &PropertiesOfTiles(Types, Tileset)->Tiles) {
        tiled_fields Fields = BeginFields(Types);
        if (Tile->Class[0])
            AddBuiltInEnum(&Fields, "Class", BuiltIn_TileClass, Tile->Class, Tile->Node);
        const node *Group = Tile->Collision;
        if (Group)
            AddStructList(&Fields, "Collision", ReadCollisionShapes(Reader, Group), Group);
        InheritFields(&Fields, DefaultsOfClass(Types, FindTiledType(Types, Tile->Class, ClassUse_Tile)));
        InheritFields(&Fields, Tile->Properties);
        import_values Values = EndFields(&Fields, Tile->Node);
        if (!SpendValues(Types, Values, Tile->Node) || HasTiledFailed(Types))
            return;
        if (Values.Count && !Tileset->IsCollection && Tile->Number > Tileset->Count)
            WarnAt(Tile->Node, "tile %u is past the end of its tileset, so its data is not kept",
                   Tile->Number - 1);
        else if (Values.Count)
            PushItem(&Types->Import->Tilesets.Items[Tileset->Index].Tiles,
                     (import_object){.ID = Tile->Number,
                                     .Class = Tile->Class,
                                     .Fields = ResolveReferences(Types, Values, NULL),
                                     .From = Tile->Node});
    }
}

void FreeTileProperties(tiled_types *Types) {
    for (u32 Index = 0; Index < Types->Tiles.Count; Index++) {
        tile_properties *Tiles = Types->Tiles.Items[Index];
        if (Tiles) {
            FreeItems(&Tiles->Tiles);
            FreeMap(&Tiles->TileByNumber);
        }
    }
    FreeItems(&Types->Tiles);
}
