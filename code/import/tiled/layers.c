// A map's layers of every kind, and their groups.
#include "import/tiled/objects.h"

typedef struct {
    tiled_map *Map;
    const node *Main; // The object layer that becomes the level's own layer of entities.
    u32 MainSize;
    u32 LastID, Count;
} layer_reader;

static const layer_kind TiledLayerKinds[] = {Layer_Tiles, Layer_Entities, Layer_Image, Layer_Group};

// XML has its layers among other elements, and their order counts. False for any other node.
static b32 FindTiledLayerKind(const node *Node, layer_kind *Kind) {
    static const char *const Elements[] = {"layer", "objectgroup", "imagelayer", "group"};
    static const char *const Types[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};
    if (Node->Kind == Node_Object)
        *Kind = TiledLayerKinds[ChoiceOfNode(RequireChild(Node, "type"), Types)];
    for (u32 Index = 0; Node->Kind == Node_Element && Index < ArrayCount(Elements); Index++) {
        *Kind = TiledLayerKinds[Index];
        if (DoStringsMatch(Node->Name, Elements[Index]))
            return true;
    }
    return Node->Kind == Node_Object;
}

#define ForEachTiledLayer(Layer, Parent) \
    for (node *Layer = (Parent)->Kind == Node_Element ? FirstChild(Parent) \
                                                      : FirstItem(Parent, "layers", NULL); \
         Layer; Layer = (Parent)->Kind == Node_Element ? Layer->Next : NextItem(Layer))

// Objects are the last children of their parent, so this need not visit them.
static u32 CountTiledObjects(const node *Layer) {
    const node *First = FirstItem(Layer, "objects", "object");
    u32 Count = First ? First->Parent->Count : 0;
    for (const node *Before = First ? First->Parent->First : NULL; Before != First; Before = Before->Next)
        Count--;
    return Count;
}

// Counts the cells, and finds the layer with the most objects, as new entities go into the level's own layer.
// NOLINTNEXTLINE(misc-no-recursion): MAX_SOURCE_DEPTH limits it.
static void SurveyTiledLayers(layer_reader *Reader, const node *Parent) {
    ForEachTiledLayer(Layer, Parent) {
        layer_kind Kind;
        if (!FindTiledLayerKind(Layer, &Kind))
            continue;
        if (Kind == Layer_Group)
            SurveyTiledLayers(Reader, Layer);
        if (Kind == Layer_Tiles)
            CountTiledCells(Reader->Map, Layer);
        if (Kind != Layer_Entities)
            continue;
        u32 Size = CountTiledObjects(Layer);
        if (Size >= Reader->MainSize) {
            Reader->Main = Layer;
            Reader->MainSize = Size;
        }
    }
}

static r32 GetTiledLength(const node *Node, const char *Name, r64 Default) {
    return (r32)GetReal(Node, Name, -MAX_ART_PIXELS, MAX_ART_PIXELS, Default);
}

static void ReadLayerLook(const tiled_map *Map, const node *Layer, layer_row *Row) {
    Row->Name = ImportString(Map->Level->Data, GetText(Layer, "name", ""), Layer);
    Row->IsHidden = !GetBool(Layer, "visible", true);
    Row->IsLocked = GetBool(Layer, "locked", false);
    r64 Opacity = GetReal(Layer, "opacity", -DBL_MAX, DBL_MAX, 1);
    Row->Opacity = (r32)Clamp(Opacity, 0, 1);
    Row->Tint = TiledColorOfNode(GetChild(Layer, "tintcolor"), Row->Tint);
    Row->Offset = (v2){GetTiledLength(Layer, "offsetx", 0), GetTiledLength(Layer, "offsety", 0)};
    Row->Parallax = (v2){GetTiledLength(Layer, "parallaxx", 1), GetTiledLength(Layer, "parallaxy", 1)};
    if (Row->Kind == Layer_Tiles && Map->TileSize.X != Map->TileSize.Y)
        Row->CellSize = Map->TileSize;
    const char *Mode = GetText(Layer, "mode", "normal");
    if (!DoStringsMatch(Mode, "normal"))
        WarnAt(Layer, "the blend mode '%.*s' is not imported, so its layer is drawn as usual",
               Quoted(TextOf(Mode)));
}

static void ReadLayerImage(const tiled_map *Map, const node *Layer, layer_row *Row) {
    tiled_image Image = ReadTiledImage(Map->Reader, Layer);
    if (Image.Path)
        Row->Image = ImportString(Map->Level->Data, Image.Path, Layer);
    Row->ColorKey = Image.Key;
    Row->RepeatsX = GetBool(Layer, "repeatx", false);
    Row->RepeatsY = GetBool(Layer, "repeaty", false);
    if (Row->Offset.X == 0 && Row->Offset.Y == 0) // Before Tiled 0.15, x and y were the offset.
        Row->Offset = (v2){GetTiledLength(Layer, "x", 0), GetTiledLength(Layer, "y", 0)};
}

// NOLINTNEXTLINE(misc-no-recursion): MAX_GROUP_DEPTH limits it.
static void ReadLayersIn(layer_reader *Reader, const node *Parent, u32 Group, u32 Depth) {
    tiled_map *Map = Reader->Map;
    ForEachTiledLayer(Layer, Parent) {
        layer_kind Kind;
        if (!FindTiledLayerKind(Layer, &Kind))
            continue;
        Layer->IsRead = true;
        if (Depth == MAX_GROUP_DEPTH)
            FailAt(Layer, "groups of layers are nested more than %d deep", MAX_GROUP_DEPTH - 1);
        if (Reader->Count == MAX_LAYERS - LayerID_Entities) // The chunks and the entities may need rows too.
            FailAt(Layer, "the map has more than %u layers", Reader->Count);
        u32 ID = Layer == Reader->Main ? LayerID_Entities : ++Reader->LastID;
        layer_row *Row = (layer_row *)AddImportedRow(Map->Level->Data, Art_Layers, ID, Layer);
        if (!Row || Map->Reader->Import->Report.HasFailed)
            return;
        Row->Kind = Kind;
        Row->Order = ++Reader->Count;
        Row->Group = Group;
        ReadLayerLook(Map, Layer, Row);
        ReadLayerFields(Map, Layer, ID, Row);
        SkipChildren(Layer, "id x y width height color");
        if (Kind == Layer_Tiles)
            ReadTiledCells(Map, Layer, ID);
        else if (Kind == Layer_Image)
            ReadLayerImage(Map, Layer, Row);
        else if (Kind == Layer_Entities)
            ReadTiledObjects(Map, Layer, ID, &Reader->LastID);
        else
            ReadLayersIn(Reader, Layer, ID, Depth + 1);
    }
}

void ReadTiledLayers(tiled_map *Map) {
    layer_reader Reader = {.Map = Map, .LastID = LayerID_Entities};
    SurveyTiledLayers(&Reader, Map->Root);
    ReadLayersIn(&Reader, Map->Root, 0, 0);
}
