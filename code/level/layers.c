#include "level/layers.h"

#include <stdlib.h>

#define CHUNKS_ORDER 0
#define ENTITIES_ORDER 1000

static const layer_row *FindLayerRow(const level *Level, u32 ID) {
    return (const layer_row *)FindArtRow(Level, Art_Layers, ID);
}

// The first two IDs keep their kinds whatever their rows say, and no other layer is of the chunks.
static b32 ReadLayerRow(const level *Level, u32 ID, layer_row *Row) {
    const layer_row *Stored = FindLayerRow(Level, ID);
    *Row =
        Stored ? *Stored : *(const layer_row *)LayoutOf(Level, ArtTable(Level->Schema, Art_Layers))->Defaults;
    if (!Stored)
        Row->Order = ID == LayerID_Chunks ? CHUNKS_ORDER : ENTITIES_ORDER;
    if (ID == LayerID_Chunks || ID == LayerID_Entities)
        Row->Kind = ID == LayerID_Chunks ? Layer_Chunks : Layer_Entities;
    else if (!Stored || Row->Kind == Layer_Chunks)
        return false;
    return true;
}

static const layer_row *FindGroupRow(const level *Level, u32 ID) {
    const layer_row *Row = ID > LayerID_Entities ? FindLayerRow(Level, ID) : NULL;
    return Row && Row->Kind == Layer_Group ? Row : NULL;
}

// 0 also if the groups around it never end.
static u32 GroupOfLayer(const level *Level, const layer_row *Row) {
    u32 Depth = 0;
    for (const layer_row *Around = Row; Around && Depth <= MAX_GROUP_DEPTH; Depth++)
        Around = FindGroupRow(Level, Around->Group);
    return Depth > 1 && Depth <= MAX_GROUP_DEPTH ? Row->Group : 0;
}

static u8 ScaleChannel(u8 Channel, r32 Factor) {
    return (u8)((r32)Channel * (Factor > 0 ? Minimum(Factor, 1) : 0) + 0.5F);
}

static void InheritFrom(layer *Layer, const layer_row *Row) {
    color Tint = Layer->Tint;
    Layer->IsHidden |= Row->IsHidden;
    Layer->IsLocked |= Row->IsLocked;
    Layer->IsEditorOnly |= Row->IsEditorOnly;
    Layer->Tint =
        (color){ScaleChannel(Tint.R, Row->Tint.R / 255.0F), ScaleChannel(Tint.G, Row->Tint.G / 255.0F),
                ScaleChannel(Tint.B, Row->Tint.B / 255.0F),
                ScaleChannel(Tint.A, Row->Tint.A / 255.0F * Row->Opacity)};
    Layer->Offset.X += Clamp(Row->Offset.X, -(r32)MAX_ART_PIXELS, (r32)MAX_ART_PIXELS);
    Layer->Offset.Y += Clamp(Row->Offset.Y, -(r32)MAX_ART_PIXELS, (r32)MAX_ART_PIXELS);
    Layer->Parallax = (v2){Layer->Parallax.X * Row->Parallax.X, Layer->Parallax.Y * Row->Parallax.Y};
}

static pixels CellSizeOfLayer(const level *Level, const layer *Layer) {
    const layer_row *Row = Layer->Kind == Layer_Rules ? FindLayerRow(Level, Layer->Row.Source) : &Layer->Row;
    pixels Size = Row && (Row->Kind == Layer_Tiles || Row->Kind == Layer_Grid) ? Row->CellSize : (pixels){0};
    return (pixels){Size.X > 0 ? Minimum(Size.X, MAX_CELL_PIXELS) : (s32)Layer->CellPixels,
                    Size.Y > 0 ? Minimum(Size.Y, MAX_CELL_PIXELS) : (s32)Layer->CellPixels};
}

static const struct_layout *CellKindOfLayer(const level *Level, const layer_row *Row) {
    const struct_layout *Kinds = Level->Schema->CellKinds;
    if (Row->Kind != Layer_Grid)
        return Row->Kind == Layer_Tiles ? &Kinds[CellKind_Tiles] : NULL;
    const struct_layout *Named = FindCellKind(Level->Schema, StringIn(Level, Row->Grid));
    return !Row->Grid.Count ? &Kinds[CellKind_Numbers] : Named == &Kinds[CellKind_Tiles] ? NULL : Named;
}

b32 FindLayer(const level *Level, u32 ID, layer *Layer) {
    *Layer = (layer){ID, .Tint = {255, 255, 255, 255}, .Parallax = {1, 1},
                     .CellPixels = Clamp(FrameOf(Level)->CellPixels, 1, MAX_CELL_PIXELS)};
    if (!ReadLayerRow(Level, ID, &Layer->Row))
        return false;
    const layer_row *Row = &Layer->Row;
    const enum_definition *Kinds = LayoutOf(Level, ArtTable(Level->Schema, Art_Layers))->Type->Type.Enum;
    Layer->Kind = Row->Kind;
    Layer->Name = Row->Name.Count ? StringIn(Level, Row->Name).Data
                                  : FormatEnumValue(&Level->Pool, Kinds, Row->Kind).Data;
    Layer->Group = GroupOfLayer(Level, Row);
    InheritFrom(Layer, Row);
    for (Row = FindGroupRow(Level, Layer->Group); Row; Row = FindGroupRow(Level, Row->Group), Layer->Depth++)
        InheritFrom(Layer, Row);
    Layer->CellSize = CellSizeOfLayer(Level, Layer);
    Layer->CellKind = CellKindOfLayer(Level, &Layer->Row);
    Layer->HasTable = ID == LayerID_Chunks || FindLayerTable(Level, Layer->CellKind, ID, &Layer->Table);
    Layer->Table = ID == LayerID_Chunks ? Table_Chunks : Layer->Table;
    if (ID == LayerID_Chunks) // The chunks define the board.
        Layer->Offset = (v2){0, 0};
    return true;
}

b32 FindLayerOfTable(const level *Level, table_id Table, layer *Layer) {
    u32 ID = Table == Table_Chunks ? LayerID_Chunks : LayoutOf(Level, Table)->LayerID;
    return FindLayer(Level, ID, Layer) && Layer->HasTable && Layer->Table == Table;
}

// The layers of each group come together.
static int CompareLayers(const void *First, const void *Second) {
    const layer *A = First, *B = Second;
    if (A->Group != B->Group)
        return A->Group < B->Group ? -1 : 1;
    if (A->Row.Order != B->Row.Order)
        return A->Row.Order < B->Row.Order ? -1 : 1;
    return A->ID < B->ID ? -1 : 1;
}

static void ListLayersIn(const layer_list *Sorted, u32 Group, layer_list *Out) {
    u32 Index = 0;
    for (u32 End = Sorted->Count; Index < End;) {
        u32 Middle = (Index + End) / 2;
        if (Sorted->Items[Middle].Group < Group)
            Index = Middle + 1;
        else
            End = Middle;
    }
    for (; Index < Sorted->Count && Sorted->Items[Index].Group == Group; Index++) {
        const layer *Layer = &Sorted->Items[Index];
        PushItem(Out, *Layer);
        if (Layer->Kind == Layer_Group)
            ListLayersIn(Sorted, Layer->ID, Out);
    }
}

void ListLayers(const level *Level, layer_list *Out) {
    layer Layer;
    b32 HasGroups = false;
    Out->Count = 0;
    for (u32 ID = LayerID_Chunks; ID <= LayerID_Entities; ID++)
        if (FindLayer(Level, ID, &Layer))
            PushItem(Out, Layer);
    const row_store *Rows = &Level->Tables[ArtTable(Level->Schema, Art_Layers)].Rows;
    for (row_walk Walk = BeginUnorderedWalk(Rows); NextRow(&Walk);) {
        if (Walk.Key > LayerID_Entities && FindLayer(Level, (u32)Walk.Key, &Layer)) {
            PushItem(Out, Layer);
            HasGroups |= Layer.Kind == Layer_Group;
        }
    }
    qsort(Out->Items, Out->Count, sizeof(layer), CompareLayers);
    if (!HasGroups)
        return;
    layer_list Sorted = *Out;
    *Out = (layer_list){0};
    ListLayersIn(&Sorted, 0, Out);
    FreeItems(&Sorted);
}

point CornerOfLayerCell(const layer *Layer, cell Cell) {
    return (point){((r64)Cell.X * Layer->CellSize.X + Layer->Offset.X) / Layer->CellPixels - 0.5,
                   ((r64)Cell.Y * Layer->CellSize.Y + Layer->Offset.Y) / Layer->CellPixels - 0.5};
}

cell LayerCellAt(const layer *Layer, point At) {
    return NearestCell(
        (point){((At.X + 0.5) * Layer->CellPixels - Layer->Offset.X) / Layer->CellSize.X - 0.5,
                ((At.Y + 0.5) * Layer->CellPixels - Layer->Offset.Y) / Layer->CellSize.Y - 0.5});
}

#define JUST_INSIDE 1e-6 // Of a cell. It keeps an edge that lies on the grid out of the next cell.

cell_range BoardCellsUnder(const layer *Layer, cell_range LayerCells) {
    point Min = CornerOfLayerCell(Layer, LayerCells.Min);
    point Max = CornerOfLayerCell(Layer, (cell){LayerCells.Max.X + 1, LayerCells.Max.Y + 1});
    return (cell_range){NearestCell((point){Min.X + JUST_INSIDE, Min.Y + JUST_INSIDE}),
                        NearestCell((point){Max.X - JUST_INSIDE, Max.Y - JUST_INSIDE})};
}

cell_range LayerCellsUnder(const layer *Layer, cell_range BoardCells) {
    r64 Reach = 0.5 - JUST_INSIDE;
    return (cell_range){LayerCellAt(Layer, (point){BoardCells.Min.X - Reach, BoardCells.Min.Y - Reach}),
                        LayerCellAt(Layer, (point){BoardCells.Max.X + Reach, BoardCells.Max.Y + Reach})};
}

b32 IsOnBoardGrid(const layer *Layer) {
    return Layer->CellSize.X == (s32)Layer->CellPixels && Layer->CellSize.Y == (s32)Layer->CellPixels &&
           Layer->Offset.X == 0 && Layer->Offset.Y == 0;
}

static cell CellOfPixel(const layer *Layer, r64 X, r64 Y) {
    return NearestCell((point){(X + 0.5) / Layer->CellSize.X - 0.5, (Y + 0.5) / Layer->CellSize.Y - 0.5});
}

b32 FindFrameCells(const level *Level, const layer *Layer, cell_range *Cells) {
    pixels Corner = FrameOf(Level)->Corner, Size = FrameOf(Level)->Size;
    *Cells = (cell_range){CellOfPixel(Layer, Corner.X, Corner.Y),
                          CellOfPixel(Layer, (r64)Corner.X + Size.X - 1, (r64)Corner.Y + Size.Y - 1)};
    return Size.X > 0 && Size.Y > 0;
}

tabula_tile TileAt(const level *Level, const layer *Layer, cell Cell) {
    b32 HasTiles = Layer->Kind == Layer_Tiles && Layer->HasTable;
    const u8 *Row = HasTiles ? FindRow(Level, Layer->Table, KeyOfCell(Cell)) : NULL;
    return Row ? (tabula_tile)LoadBits(Row, sizeof(tabula_tile)) : 0;
}

static text ReservedValue(const level *Level, u32 ID, text Column) {
    const kept_column *Kept = FindKeptColumn(Level, Table_Entities, Column);
    return Kept ? GetKeptValue(Level, Kept, ID) : DefaultValue;
}

tabula_tile PictureOfEntity(const level *Level, u32 ID) {
    tabula_tile Tile;
    text Value = ReservedValue(Level, ID, Literal(PICTURE_COLUMN));
    return Value.Size && ParseTile(Value, &Tile) ? Tile : 0;
}

u32 LayerOfEntity(const level *Level, u32 ID) {
    s32 Layer;
    text Value = ReservedValue(Level, ID, Literal(LAYER_COLUMN));
    b32 IsNamed = Value.Size && ParseIntegerBetween(Value, LayerID_Entities, UINT16_MAX, &Layer);
    const layer_row *Row = IsNamed ? FindLayerRow(Level, (u32)Layer) : NULL;
    return Row && Row->Kind == Layer_Entities ? (u32)Layer : LayerID_Entities;
}
