// Reads LDtk's lists of tiles, and spreads one over as many tile layers as it needs.
#include "import/ldtk/art_parts.h"

#define MAX_COVERED_CELLS 4 // Along each axis. A larger tile keeps its order only within so many.

layer_row *AddLdtkLayerRow(level *Data, const node *From, u32 ID, layer_row Row, const char *Name) {
    layer_row *Added = (layer_row *)AddImportedRow(Data, Art_Layers, ID, From);
    Row.ID = (u16)ID;
    Row.Name = ImportString(Data, Name, From);
    if (Added)
        *Added = Row;
    return Added;
}

static pixels ReadLdtkTilePoint(const node *Tile, const char *Name) {
    node *Node = RequireChild(Tile, Name);
    number_list Pair = NumbersOfNode(Node);
    if (Pair.Count == 2 && fabs(Pair.Items[0]) <= MAX_COORDINATE && fabs(Pair.Items[1]) <= MAX_COORDINATE)
        return (pixels){(s32)Pair.Items[0], (s32)Pair.Items[1]};
    if (Node)
        FailAt(Node, "'%s' must be two numbers, of %d at most", Name, MAX_COORDINATE);
    return (pixels){0, 0};
}

// The oldest projects have only the tile's place on the sheet.
static u32 ReadLdtkTileNumber(const ldtk_tileset *Tileset, const node *Tile) {
    node *ID = GetChild(Tile, "t");
    if (ID)
        return NumberOfLdtkTile(Tileset, ID, RealOfNode(ID, -HUGE_VAL, HUGE_VAL, 0));
    const tileset_sheet *Sheet = &Tileset->Sheet;
    pixels At = ReadLdtkTilePoint(Tile, "src");
    r64 Step = (r64)Sheet->TileSize.X + Sheet->Spacing;
    return NumberOfLdtkTile(Tileset, Tile,
                            floor((At.Y - (r64)Sheet->Margin) / Step) * Sheet->Columns +
                                floor((At.X - (r64)Sheet->Margin) / Step));
}

void ReadLdtkTiles(ldtk_art *Art, import_level *Level, const ldtk_instance *Instance, const char *List,
                   ldtk_tiles *Out) {
    const node *Tile = FirstItem(Instance->From, List, NULL);
    SkipNode(GetChild(Instance->From, List));
    if (Tile && !Instance->Tileset)
        WarnAt(Tile->Parent, "the tiles of %s are not imported, as it has no tileset with an image",
               Instance->Layer->Name);
    u32 Link = Tile && Instance->Tileset ? LinkLdtkTileset(Art, Level, Instance->Tileset) : 0;
    for (; Link && Tile && !HasLdtkArtFailed(Art); Tile = NextItem(Tile)) {
        s64 Flips = GetInteger(Tile, "f", 0, 3, 0);
        tabula_tile Shown = TABULA_TILE(Link, ReadLdtkTileNumber(Instance->Tileset, Tile)) |
                            (Flips & 1 ? TABULA_TILE_FLIP_X : 0) | (Flips & 2 ? TABULA_TILE_FLIP_Y : 0);
        PushItem(Out, (ldtk_tile){Shown, ReadLdtkTilePoint(Tile, "px"), (r32)GetReal(Tile, "a", 0, 1, 1)});
    }
}

// What the tiles of one layer have in common.
typedef struct {
    pixels Shift;
    r32 Opacity;
    keyed_array Cells; // From the key of a cell to its tile.
} stacked_layer;

typedef struct {
    stacked_layer Layers[MAX_STACKED_LAYERS];
    u32 Count;
    key_map Heights; // From a cell to the number of layers up to the last that covers it.
    s32 Cell, Reach; // The size of a cell, and the pixels of a tile that count as covered.
} tile_stack;

// Finds the lowest layer that suits the tile and lies above all earlier tiles that it covers.
static b32 PutInTileStack(tile_stack *Stack, ldtk_tile Tile) {
    r64 Size = Stack->Cell;
    cell Cell = {(s32)floor(Tile.At.X / Size), (s32)floor(Tile.At.Y / Size)};
    pixels Shift = {Tile.At.X - Cell.X * Stack->Cell, Tile.At.Y - Cell.Y * Stack->Cell};
    cell Last = {Cell.X + (Shift.X + Stack->Reach - 1) / Stack->Cell,
                 Cell.Y + (Shift.Y + Stack->Reach - 1) / Stack->Cell};
    u32 Index = 0;
    for (s32 X = Cell.X; X <= Last.X; X++) {
        for (s32 Y = Cell.Y; Y <= Last.Y; Y++) {
            u32 Height = GetMapped(&Stack->Heights, KeyOfCell((cell){X, Y}));
            Index = Maximum(Index, Height);
        }
    }
    stacked_layer *Layer = &Stack->Layers[Index];
    while (Index < Stack->Count &&
           (Layer->Shift.X != Shift.X || Layer->Shift.Y != Shift.Y || Layer->Opacity != Tile.Opacity))
        Layer = &Stack->Layers[++Index];
    if (Index == MAX_STACKED_LAYERS)
        return false;
    if (Index == Stack->Count)
        Stack->Layers[Stack->Count++] = (stacked_layer){Shift, .Opacity = Tile.Opacity};
    PushItem(&Layer->Cells, (keyed_value){KeyOfCell(Cell), Tile.Tile});
    for (s32 X = Cell.X; X <= Last.X; X++)
        for (s32 Y = Cell.Y; Y <= Last.Y; Y++)
            SetMapped(&Stack->Heights, KeyOfCell((cell){X, Y}), Index + 1);
    return true;
}

void AddLdtkCells(level *Data, const node *From, u32 ID, u32 Kind, keyed_array *Cells) {
    const struct_layout *Layout = &Data->Schema->CellKinds[Kind];
    const member *Value = Layout->Value;
    problem Problem;
    table_id Table;
    SortByKey(Cells);
    b32 Ok = !Cells->Count || RequireLayerTable(Data, Layout, ID, &Table, &Problem);
    for (u32 Index = 0; Ok && Index < Cells->Count; Index++) {
        u8 *Row = AddRow(Data, Table, Cells->Items[Index].Key, &Problem);
        if (Row)
            StoreBits(Row + Value->Offset, Value->Type.ItemSize, Cells->Items[Index].Value);
        Ok = Row != NULL;
    }
    if (!Ok)
        FailAt(From, "%s", Problem.Text);
}

u32 NextLdtkLayerID(const ldtk_art *Art, const level *Data) {
    u32 ID = Data->Tables[ArtTable(Data->Schema, Art_Layers)].HighestID + 1;
    return Maximum(ID, Art->FirstExtraLayerID);
}

// LDtk mirrors a tile across its cell, which moves one of another size.
static ldtk_tile MirrorLdtkTile(const ldtk_instance *Instance, v2 Pivot, ldtk_tile Tile) {
    s32 Shift = Instance->Layer->Cell - Instance->Tileset->Sheet.TileSize.X;
    Tile.At.X += Tile.Tile & TABULA_TILE_FLIP_X && Pivot.X == 0 ? Shift : 0;
    Tile.At.Y += Tile.Tile & TABULA_TILE_FLIP_Y && Pivot.Y == 0 ? Shift : 0;
    return Tile;
}

b32 AddLdtkTileLayers(ldtk_art *Art, level *Data, const ldtk_instance *Instance, const ldtk_tiles *Tiles,
                      u32 First, layer_row Row) {
    const ldtk_layer *Layer = Instance->Layer;
    tile_stack Stack = {{{.Opacity = 1}}, 1, .Cell = Layer->Cell, .Reach = Layer->Cell};
    if (Layer->Kind != LdtkLayer_Tiles) // Painted tiles are drawn row by row, in LDtk as here.
        Stack.Reach = Minimum(Instance->Tileset->Sheet.TileSize.X, MAX_COVERED_CELLS * Layer->Cell);
    b32 Fits = true;
    for (u32 Index = 0; Fits && Index < Tiles->Count; Index++)
        Fits = PutInTileStack(&Stack, MirrorLdtkTile(Instance, Row.TilePivot, Tiles->Items[Index]));
    for (u32 Index = 0; Index < Stack.Count; Index++) {
        stacked_layer *Stacked = &Stack.Layers[Index];
        layer_row Own = Row;
        Own.Kind = Layer_Tiles;
        Own.Order += Index / (2.0 * MAX_STACKED_LAYERS);
        Own.Opacity *= Stacked->Opacity;
        Own.Offset = (v2){Row.Offset.X + (r32)Stacked->Shift.X, Row.Offset.Y + (r32)Stacked->Shift.Y};
        u32 ID = Index ? NextLdtkLayerID(Art, Data) : First;
        const char *Name = Layer->Kind == LdtkLayer_Tiles ? Layer->Name : "Saved";
        if (Fits && AddLdtkLayerRow(Data, Instance->From, ID, Own,
                                    Index ? PushFormat(&Art->Import->Arena, "%s %u", Name, Index + 1) : Name))
            AddLdtkCells(Data, Instance->From, ID, CellKind_Tiles, &Stacked->Cells);
        FreeItems(&Stacked->Cells);
    }
    FreeMap(&Stack.Heights);
    return Fits;
}
