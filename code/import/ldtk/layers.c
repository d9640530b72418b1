// Reads the layers of one LDtk level.
#include "import/ldtk/art_parts.h"

#define MAX_GRID_VALUE_MIB 64

typedef array_of(ldtk_instance) ldtk_instances;

u32 IDOfLdtkLayer(const ldtk_art *Art, const node *Instance) {
    const ldtk_layer *Layer = FindLdtkLayer(Art, RequireChild(Instance, "layerDefUid"));
    return Layer && Layer->Kind == LdtkLayer_Entities ? Layer->ID : LayerID_Entities;
}

// An old IntGrid lists its painted cells, with values that count from 0.
static void ReadOldLdtkGrid(const ldtk_instance *Instance, keyed_array *Cells) {
    s64 Width = Maximum(Instance->Size.X, 1), Count = (s64)Instance->Size.X * Instance->Size.Y;
    ForEachItem(Cell, Instance->From, "intGrid", NULL) {
        s64 At = IntegerOfNode(RequireChild(Cell, "coordId"), 0, Count - 1, 0);
        s64 Value = IntegerOfNode(RequireChild(Cell, "v"), -1, UINT16_MAX - 1, 0) + 1;
        if (Value)
            PushItem(Cells,
                     (keyed_value){KeyOfCell((cell){(s32)(At % Width), (s32)(At / Width)}), (u32)Value});
    }
}

static void ReadLdtkGridCells(ldtk_instance *Instance, keyed_array *Cells) {
    node *List = GetChild(Instance->From, "intGridCsv");
    if (!List && GetChild(Instance->From, "intGrid")) {
        ReadOldLdtkGrid(Instance, Cells);
        return;
    }
    number_list Values = NumbersOfNode(RequireChild(Instance->From, "intGridCsv"));
    u32 Width = (u32)Instance->Size.X, Height = (u32)Instance->Size.Y;
    b32 Ok =
        List && (Values.Count == Width * Height || FailAt(List, "a grid of %u x %u needs %u values, not %u",
                                                          Width, Height, Width * Height, Values.Count));
    for (u32 At = 0; Ok && At < Values.Count; At++) {
        r64 Value = Values.Items[At];
        cell Cell = {(s32)(At % Width), (s32)(At / Width)};
        Ok = (Value >= 0 && Value <= UINT16_MAX && Value == floor(Value)) ||
             FailAt(List, "the cell (%d, %d) must have a whole number from 0 to %d, not %.15g", Cell.X,
                    Cell.Y, UINT16_MAX, Value);
        if (Ok && Value > 0)
            PushItem(Cells, (keyed_value){KeyOfCell(Cell), (u32)Value});
    }
    Instance->ListedCells = Values.Count;
    SkipChildren(Instance->From, "intGrid");
}

// A grid that has rules of its own lies just above their layer, and is clear, as only their tiles show.
static void AddLdtkGrid(ldtk_art *Art, level *Data, ldtk_instance *Instance) {
    const ldtk_layer *Layer = Instance->Layer;
    layer_row Row = Instance->Row;
    Row.Kind = Layer_Grid;
    Row.TilePivot = (v2){0, 1};
    if (Layer->Source) {
        Row.Order += 0.5;
        Row.Opacity = 0;
        Row.IsEditorOnly = true;
    }
    array_of(grid_value) Values = {0};
    ReserveItems(&Values, Layer->ValueCount);
    for (; Values.Count < Layer->ValueCount; Values.Count++) {
        const ldtk_grid_value *Value = &Layer->Values[Values.Count];
        grid_value *To = memset(&Values.Items[Values.Count], 0, sizeof(grid_value));
        To->Number = (u16)Value->Number;
        To->Name = ImportString(Data, Value->Name, Instance->From);
        To->Color = Value->Color;
        Art->GridValueBytes += sizeof(*To) + To->Name.Count;
    }
    if (Art->GridValueBytes > (u64)MAX_GRID_VALUE_MIB << 20)
        FailAt(Instance->From, "the levels' copies of the IntGrid values pass the limit of %d MiB",
               MAX_GRID_VALUE_MIB);
    Row.Values = ImportItems(Data, Values.Items, Values.Count, Instance->From);
    keyed_array Cells = {0};
    ReadLdtkGridCells(Instance, &Cells);
    if (AddLdtkLayerRow(Data, Instance->From, Layer->ID, Row, Layer->Name))
        AddLdtkCells(Data, Instance->From, Layer->ID, CellKind_Numbers, &Cells);
    FreeItems(&Cells);
    FreeItems(&Values);
}

static void AddLdtkPaintedTiles(ldtk_art *Art, import_level *Level, const ldtk_instance *Instance) {
    ldtk_tiles Tiles = {0};
    if (Instance->Tileset)
        LinkLdtkTileset(Art, Level, Instance->Tileset);
    ReadLdtkTiles(Art, Level, Instance, "gridTiles", &Tiles);
    if (!HasLdtkArtFailed(Art) &&
        !AddLdtkTileLayers(Art, Level->Data, Instance, &Tiles, Instance->Layer->ID, Instance->Row))
        FailAt(Instance->From, "its stacked tiles need more than %d layers", MAX_STACKED_LAYERS);
    FreeItems(&Tiles);
}

// LDtk may still list a group that has been deleted.
static list_handle ReadLdtkGroupsOn(level *Data, const ldtk_instance *Instance) {
    number_list Uids = NumbersOfNode(GetChild(Instance->From, "optionalRules"));
    u32_array Groups = {0};
    for (u32 Index = 0; Index < Uids.Count; Index++)
        if (Uids.Items[Index] >= 1 && Uids.Items[Index] <= MAX_LDTK_UID &&
            FindArtRow(Instance->Layer->Tileset->Data, Art_RuleGroups, (u64)Uids.Items[Index]))
            PushItem(&Groups, (u32)Uids.Items[Index]);
    list_handle List = ImportItems(Data, Groups.Items, Groups.Count, Instance->From);
    FreeItems(&Groups);
    return List;
}

static const ldtk_instance *FindLdtkInstance(const ldtk_instances *Instances, const ldtk_layer *Layer) {
    ForEach(const ldtk_instance, Instance, Instances)
        if (Instance->Layer == Layer)
            return Instance;
    return NULL;
}

static void AddLdtkRuleLayer(ldtk_art *Art, import_level *Level, const ldtk_instances *All,
                             ldtk_instance *Instance) {
    const ldtk_layer *Layer = Instance->Layer;
    const ldtk_instance *Source = FindLdtkInstance(All, Layer->Source);
    const node *From = Instance->From;
    if (!Source) {
        FailAt(From, "the level lacks the layer %s, which is the source of %s", Layer->Source->Name,
               Layer->Name);
        return;
    }
    Instance->ListedCells = Source->ListedCells;
    Instance->Tileset = Instance->Tileset ? Instance->Tileset : Layer->Tileset;
    layer_row Row = Instance->Row;
    Row.Kind = Layer_Rules;
    Row.StampShift = Row.TilePivot;
    Row.TilePivot = (v2){Layer->Centring.X ? 0.5F : 0, Layer->Centring.Y ? 0.5F : 0};
    Row.CellSize = (pixels){0, 0};
    Row.Source = Layer->Source->ID;
    Row.Tileset = LinkLdtkTileset(Art, Level, Layer->Tileset);
    Row.Skin = Instance->Tileset == Layer->Tileset ? 0 : LinkLdtkTileset(Art, Level, Instance->Tileset);
    Row.RuleSet = ImportString(Level->Data, Layer->Name, From);
    Row.Seed = (s32)GetInteger(From, "seed", INT32_MIN, INT32_MAX, 0);
    Row.GroupsOn = ReadLdtkGroupsOn(Level->Data, Instance);
    Row.BiomeSetting = ImportString(Level->Data, Layer->BiomeField ? Layer->BiomeField : "", From);
    Row.YieldsTo = FindLdtkInstance(All, Layer->YieldsTo) ? Layer->YieldsTo->ID : 0;
    AddLdtkLayerRow(Level->Data, From, IDOfLdtkRules(Layer), Row,
                    PushFormat(&Art->Import->Arena, "%s%s", Layer->Name, Source == Instance ? " tiles" : ""));
}

// Returns a layer's length in cells, and adds its own offset to that of its definition.
static s32 ReadLdtkLayerAxis(const ldtk_instance *Instance, const char *OffsetName, const char *CellsName,
                             s32 LevelSize, r32 *Offset) {
    s64 Own = GetInteger(Instance->From, OffsetName, -MAX_ART_PIXELS / 2, MAX_ART_PIXELS / 2, 0);
    s64 Cell = Instance->Layer->Cell, Count = Clamp((LevelSize - Own + Cell - 1) / Cell, 0, MAX_COORDINATE);
    *Offset += (r32)Own;
    return (s32)GetInteger(Instance->From, CellsName, 0, MAX_COORDINATE, Count);
}

static ldtk_instance ReadLdtkInstance(const ldtk_art *Art, const art_frame *Frame, const ldtk_layer *Layer,
                                      const node *Node) {
    ldtk_instance Instance = {Layer, Node, .Row = Layer->Row, .Tileset = Layer->Tileset};
    layer_row *Row = &Instance.Row;
    Row->IsHidden = !GetBool(Node, "visible", true);
    Instance.Size.X = ReadLdtkLayerAxis(&Instance, "pxOffsetX", "__cWid", Frame->Size.X, &Row->Offset.X);
    Instance.Size.Y = ReadLdtkLayerAxis(&Instance, "pxOffsetY", "__cHei", Frame->Size.Y, &Row->Offset.Y);
    if (Layer->Kind == LdtkLayer_IntGrid && (s64)Instance.Size.X * Instance.Size.Y > MAX_LAYER_CELLS)
        FailAt(Node, "a grid of %d x %d passes the limit of %d cells", Instance.Size.X, Instance.Size.Y,
               MAX_LAYER_CELLS);
    if (Layer->Kind != LdtkLayer_Entities && Layer->Cell != (s32)Frame->CellPixels)
        Row->CellSize = (pixels){Layer->Cell, Layer->Cell};
    if (GetInteger(Node, "__gridSize", 1, MAX_CELL_PIXELS, Layer->Cell) != Layer->Cell)
        FailAt(GetChild(Node, "__gridSize"), "'__gridSize' differs from the layer's 'gridSize' of %d",
               Layer->Cell);
    Row->Opacity = (r32)GetReal(Node, "__opacity", 0, 1, Row->Opacity);
    node *Override = GetChild(Node, "overrideTilesetUid"), *Used = GetChild(Node, "__tilesetDefUid");
    // LDtk goes on naming a deleted tileset as the override, and then names none as the one that it uses.
    if (Override && !Used && !GetMapped(&Art->TilesetByUid, (u64)IntegerOfNode(Override, 0, MAX_LDTK_UID, 0)))
        Instance.Tileset = NULL;
    else if (Layer->Kind != LdtkLayer_Entities && (Override || Used))
        Instance.Tileset = FindLdtkTileset(Art, Override ? Override : Used);
    if (Instance.Tileset && !Instance.Tileset->Sheet.Count)
        Instance.Tileset = NULL;
    SkipChildren(Node,
                 "__identifier __type __pxTotalOffsetX __pxTotalOffsetY __tilesetRelPath iid levelId seed "
                 "optionalRules");
    return Instance;
}

static void ListLdtkInstances(const ldtk_art *Art, level *Data, const node *LevelNode, ldtk_instances *Out) {
    art_frame *Frame = (art_frame *)ChangeImportedRow(Data, Art_Frame, SINGLE_KEY);
    ForEachItem(Node, LevelNode, "layerInstances", NULL) {
        const ldtk_layer *Layer = FindLdtkLayer(Art, RequireChild(Node, "layerDefUid"));
        if (!Layer || HasLdtkArtFailed(Art))
            return;
        if (FindLdtkInstance(Out, Layer))
            FailAt(Node, "the level has the layer %s twice", Layer->Name);
        PushItem(Out, ReadLdtkInstance(Art, Frame, Layer, Node));
        LastItem(Out)->Row.Order = Node->Parent->Count - Out->Count + 1;
        if (Layer->Row.Parallax.X != 1 || Layer->Row.Parallax.Y != 1)
            Frame->ParallaxOrigin = (v2){(r32)Frame->Size.X / 2, (r32)Frame->Size.Y / 2};
    }
}

void ReadLdtkLayers(ldtk_art *Art, import_level *Level, const node *LevelNode) {
    ldtk_instances All = {0};
    ListLdtkInstances(Art, Level->Data, LevelNode, &All);
    ForEach(ldtk_instance, Instance, &All) {
        const ldtk_layer *Layer = Instance->Layer;
        if (HasLdtkArtFailed(Art))
            break;
        if (Layer->Kind == LdtkLayer_IntGrid) {
            AddLdtkGrid(Art, Level->Data, Instance);
        } else if (Layer->Kind == LdtkLayer_Tiles) {
            AddLdtkPaintedTiles(Art, Level, Instance);
        } else if (Layer->Kind == LdtkLayer_Entities) {
            Instance->Row.Kind = Layer_Entities;
            AddLdtkLayerRow(Level->Data, Instance->From, Layer->ID, Instance->Row, Layer->Name);
        }
    }
    ForEach(ldtk_instance, Instance, &All) {
        if (!Instance->Layer->Source || HasLdtkArtFailed(Art))
            continue;
        AddLdtkRuleLayer(Art, Level, &All, Instance);
        CheckLdtkSavedTiles(Art, Level, Instance);
    }
    FreeItems(&All);
}
