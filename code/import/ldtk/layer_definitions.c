// Reads what an LDtk project says of each layer for all its levels.
#include "import/ldtk/art_parts.h"

#include "base/color.h"

#define FIRST_LDTK_LAYER_ID 4     // The one before it is for a level's background.
#define MAX_LDTK_GRID_VALUES 4096 // Each level gets a copy of them.
#define MAX_LDTK_LAYERS (MAX_LAYERS / 2 - FIRST_LDTK_LAYER_ID)

static ldtk_layer *LdtkLayerWithUid(const ldtk_art *Art, const node *From, s64 Uid) {
    u32 Number = GetMapped(&Art->LayerByUid, (u64)Uid);
    if (!Number)
        FailAt(From, "there is no layer with the uid %lld", (long long)Uid);
    return Number ? Art->Layers.Items[Number - 1] : NULL;
}

ldtk_layer *FindLdtkLayer(const ldtk_art *Art, node *Uid) {
    return Uid ? LdtkLayerWithUid(Art, Uid, IntegerOfNode(Uid, 0, MAX_LDTK_UID, 0)) : NULL;
}

static ldtk_layer_kind ReadLdtkLayerKind(const node *Node) {
    static const char *const Kinds[] = {"IntGrid", "Entities", "Tiles", "AutoLayer"};
    const char *Type = GetText(Node, "type", NULL), *Copy = GetText(Node, "__type", NULL);
    Type = Type ? Type : Copy ? Copy : TextOfNode(RequireChild(Node, "type"), "");
    for (u32 Kind = 0; Kind < ArrayCount(Kinds); Kind++)
        if (DoStringsMatch(Type, Kinds[Kind]))
            return (ldtk_layer_kind)Kind;
    FailAt(Node, "a layer's type must be IntGrid, Entities, Tiles or AutoLayer, not '%.*s'",
           Quoted(TextOf(Type)));
    return LdtkLayer_Entities;
}

// In old projects a value has no number, and counts by its place in the list.
static ldtk_grid_value ReadLdtkGridValue(ldtk_art *Art, const node *Node, u32 Place) {
    ldtk_grid_value Value = {(u32)GetInteger(Node, "value", 1, UINT16_MAX, Place),
                             (u32)GetInteger(Node, "groupUid", 0, MAX_LDTK_UID, 0),
                             .Name = GetName(Node, "identifier", "")};
    problem Problem;
    if (!ParseHexColor(TextOf(GetText(Node, "color", "#00000000")), &Value.Color, &Problem))
        FailAt(GetChild(Node, "color"), "%s", Problem.Text);
    if (GetChild(Node, "tile"))
        NoteLdtkLoss(Art, LdtkLoss_Aid, "the icons of IntGrid values");
    SkipChildren(Node, "tile");
    return Value;
}

static void ReadLdtkGridValues(ldtk_art *Art, ldtk_layer *Layer) {
    arena *Arena = &Art->Import->Arena;
    const node *List = GetChild(Layer->From, "intGridValues");
    u32 Count = FirstItem(Layer->From, "intGridValues", NULL) ? List->Count : 0;
    if (Count > MAX_LDTK_GRID_VALUES) {
        FailAt(List, "it has %u values, and the limit is %d", Count, MAX_LDTK_GRID_VALUES);
        return;
    }
    ldtk_grid_value *Values = PushArray(Arena, ldtk_grid_value, Count);
    import_entry *Entries = PushArray(Arena, import_entry, Count);
    key_map Numbers = {0};
    ForEachItem(Node, Layer->From, "intGridValues", NULL) {
        ldtk_grid_value Value = ReadLdtkGridValue(Art, Node, Layer->ValueCount + 1);
        if (!AddMapped(&Numbers, Value.Number, true))
            FailAt(Node, "another of the layer's values is %u too", Value.Number);
        Entries[Layer->ValueCount] = (import_entry){
            Value.Name[0] ? Value.Name : PushFormat(Arena, "Value%u", Value.Number), .Number = Value.Number};
        Values[Layer->ValueCount++] = Value;
    }
    Layer->Values = Values;
    FreeMap(&Numbers);
    if (Count)
        PushItem(&Art->Import->Enums, (import_enum){PushFormat(Arena, "%s value", Layer->Name), Entries,
                                                    Layer->ValueCount, .IsOfGrid = true});
}

// LDtk's factor is the share of the view's movement that a layer does not follow.
static r32 ReadLdtkParallax(const node *Node, const char *Name) {
    return (r32)(1 - GetReal(Node, Name, -100, 100, 0));
}

static void ReadLdtkLayerLook(const ldtk_art *Art, ldtk_layer *Layer) {
    const schema *Schema = Art->Import->Schema;
    const node *Node = Layer->From;
    layer_row *Row = &Layer->Row;
    *Row = *(const layer_row *)Schema->Tables[ArtTable(Schema, Art_Layers)].Defaults;
    Row->Opacity = (r32)GetReal(Node, "displayOpacity", 0, 1, 1);
    Row->Offset = (v2){(r32)GetInteger(Node, "pxOffsetX", -MAX_ART_PIXELS / 2, MAX_ART_PIXELS / 2, 0),
                       (r32)GetInteger(Node, "pxOffsetY", -MAX_ART_PIXELS / 2, MAX_ART_PIXELS / 2, 0)};
    Row->Parallax =
        (v2){ReadLdtkParallax(Node, "parallaxFactorX"), ReadLdtkParallax(Node, "parallaxFactorY")};
    Row->ScalesWithParallax = GetBool(Node, "parallaxScaling", true) && Row->Parallax.X != 1;
    v2 Pivot = {(r32)GetReal(Node, "tilePivotX", 0, 1, 0), (r32)GetReal(Node, "tilePivotY", 0, 1, 0)};
    Row->TilePivot = Layer->Kind == LdtkLayer_Entities ? Row->TilePivot : Pivot;
}

static void ReadLdtkLayerDefinition(ldtk_art *Art, const node *Node) {
    s64 Uid = IntegerOfNode(RequireChild(Node, "uid"), 0, MAX_LDTK_UID, 0);
    if (Art->Layers.Count >= MAX_LDTK_LAYERS)
        FailAt(Node, "the project passes the limit of %d layers", MAX_LDTK_LAYERS);
    else if (!AddMapped(&Art->LayerByUid, (u64)Uid, Art->Layers.Count + 1))
        FailAt(Node, "another layer has the uid %lld too", (long long)Uid);
    ldtk_layer *Layer = PushArray(&Art->Import->Arena, ldtk_layer, 1);
    *Layer = (ldtk_layer){ReadLdtkLayerKind(Node), NameOfNode(RequireChild(Node, "identifier"), ""),
                          FIRST_LDTK_LAYER_ID + 2 * Art->Layers.Count, .From = Node};
    ForEach(ldtk_layer *, Other, &Art->Layers) // The name tells the layer's rules from those of others.
        if (DoStringsMatch((*Other)->Name, Layer->Name))
            FailAt(Node, "another layer is called '%.*s' too", Quoted(TextOf(Layer->Name)));
    PushItem(&Art->Layers, Layer);
    Layer->Cell = (s32)IntegerOfNode(RequireChild(Node, "gridSize"), 1, MAX_CELL_PIXELS, 1);
    node *Tileset = GetChild(Node, "tilesetDefUid"), *Older = GetChild(Node, "autoTilesetDefUid");
    if (Layer->Kind != LdtkLayer_Entities)
        Layer->Tileset = FindLdtkTileset(Art, Tileset || Layer->Kind == LdtkLayer_Tiles ? Tileset : Older);
    ReadLdtkLayerLook(Art, Layer);
    if (Layer->Kind == LdtkLayer_IntGrid)
        ReadLdtkGridValues(Art, Layer);
    if (FirstChild(GetChild(Node, "requiredTags")) || FirstChild(GetChild(Node, "excludedTags")))
        NoteLdtkLoss(Art, LdtkLoss_Limit, "the tags that a layer requires or excludes");
    if (GetText(Node, "doc", "")[0])
        NoteLdtkLoss(Art, LdtkLoss_Aid, "the docs of layers");
    // Old projects give every layer one IntGrid value.
    SkipChildren(Node,
                 "intGridValues intGridValuesGroups requiredTags excludedTags uiColor uiFilterTags "
                 "guideGridWid guideGridHei guideColor guideOpacity inactiveOpacity fadeInactive hideInList "
                 "hideFieldsWhenInactive canSelectWhenInactive renderInWorldView useAsyncRender "
                 "autoSourceLayerDefUid autoTilesKilledByOtherLayerUid biomeFieldUid "
                 "layerUidsPreventingAutoTilingHere");
}

static const ldtk_layer *FindLdtkRuleSource(const ldtk_art *Art, const ldtk_layer *Layer) {
    node *Uid = GetChild(Layer->From, "autoSourceLayerDefUid");
    const ldtk_layer *Source = Layer->Kind == LdtkLayer_IntGrid ? Layer : FindLdtkLayer(Art, Uid);
    if (!Source || Source->Kind == LdtkLayer_IntGrid)
        return Source;
    FailAt(Uid, "the source of %.*s must be an IntGrid layer, but is %.*s", Quoted(TextOf(Layer->Name)),
           Quoted(TextOf(Source == Layer ? "that layer itself" : Source->Name)));
    return NULL;
}

// The layer in whose cells no rule fires. After LDtk 1.5.3 there may be several, and IntGrids among them.
static const ldtk_layer *FindLdtkBlocker(const ldtk_art *Art, const ldtk_layer *Layer) {
    // A layer that has been deleted blocks nothing.
    s64 Uid = GetInteger(Layer->From, "autoTilesKilledByOtherLayerUid", 0, MAX_LDTK_UID, INT32_MAX);
    u32 Number = GetMapped(&Art->LayerByUid, (u64)Uid);
    const ldtk_layer *Other = Number ? Art->Layers.Items[Number - 1] : NULL;
    node *List = GetChild(Layer->From, "layerUidsPreventingAutoTilingHere");
    number_list Uids = NumbersOfNode(List);
    if (!Uids.Count)
        return Other && Other->Kind == LdtkLayer_Tiles ? Other : NULL;
    Other = LdtkLayerWithUid(Art, List, (s64)Clamp(Uids.Items[0], -1, INT32_MAX));
    if (Other && Uids.Count > 1)
        WarnAt(List, "the rules of %s can yield to only one layer, which is %s", Layer->Name, Other->Name);
    return Other && (Other->Kind == LdtkLayer_Tiles || Other->Kind == LdtkLayer_IntGrid) ? Other : NULL;
}

static void ConnectLdtkRules(ldtk_art *Art, const node *Defs, ldtk_layer *Layer) {
    const node *Node = Layer->From;
    const ldtk_layer *Source = FindLdtkRuleSource(Art, Layer);
    b32 HasRules = FirstItem(Node, "autoRuleGroups", NULL) != NULL;
    if (!Source || !Layer->Tileset || !Layer->Tileset->Sheet.Count) {
        if (HasRules)
            WarnAt(Node, "the rules of %s are not imported, as they have no %s", Layer->Name,
                   Source ? "tileset with an image" : "source layer");
        SkipChildren(Node, "autoRuleGroups");
        return;
    }
    if (!HasRules && Layer->Kind == LdtkLayer_IntGrid)
        return;
    Layer->Source = Source;
    Layer->YieldsTo = FindLdtkBlocker(Art, Layer);
    s64 Field = GetInteger(Node, "biomeFieldUid", 0, MAX_LDTK_UID, -1);
    if (Field >= 0)
        Layer->BiomeField = GetText(FindLdtkDefinition(Defs, "levelFields", Field), "identifier", NULL);
    ReadLdtkRules(Art, Layer);
}

void ReadLdtkArt(ldtk_art *Art, const node *Defs) {
    ForEachItem(Node, Defs, "tilesets", NULL)
        if (!HasLdtkArtFailed(Art))
            ReadLdtkTileset(Art, Defs, Node);
    ForEachItem(Node, Defs, "layers", NULL)
        if (!HasLdtkArtFailed(Art))
            ReadLdtkLayerDefinition(Art, Node);
    ldtk_layer *Lowest = NULL;
    ForEach(ldtk_layer *, Layer, &Art->Layers) {
        ldtk_layer_kind Kind = (*Layer)->Kind;
        if (!HasLdtkArtFailed(Art) && (Kind == LdtkLayer_IntGrid || Kind == LdtkLayer_Auto))
            ConnectLdtkRules(Art, Defs, *Layer);
        Lowest = Kind == LdtkLayer_Entities ? *Layer : Lowest;
    }
    if (Lowest)
        Lowest->ID = LayerID_Entities;
    Art->FirstExtraLayerID = FIRST_LDTK_LAYER_ID + 2 * Art->Layers.Count;
}

void FreeLdtkArt(ldtk_art *Art) {
    ForEach(ldtk_tileset *, Item, &Art->Tilesets) {
        const ldtk_tileset *Tileset = *Item;
        if (Tileset->IsLinked || (Tileset->Sheet.Count && !Tileset->LacksIcons))
            continue;
        FreeLevel(Tileset->Data);
        Art->Import->Tilesets.Items[Tileset->Index].Data = NULL;
    }
    FreeBuffers(&Art->Losses[LdtkLoss_Limit], &Art->Losses[LdtkLoss_Aid]);
    FreeMap(&Art->TilesetByUid);
    FreeMap(&Art->LayerByUid);
    FreeMap(&Art->TileByPart);
    FreeMap(&Art->ValueGroupByUid);
    FreeItems(&Art->Tilesets);
    FreeItems(&Art->Layers);
}
