// Writes the chunks and each grid as a hidden tile layer, with a tileset of its own. That has a coloured tile
// for each different cell, with the cell's members as properties.
#include "format/tmx/tmx.h"

#include "base/color.h"

#define TMX_HUES 24

typedef struct {
    const level *Level;
    const layer *Layer;
    tmx_tileset Tileset;
    key_map IDs; // The hash of a cell's values to its tile's ID, plus one.
    u32 Count;   // Above all IDs.
    buffer Text;
} tmx_grid;

static u64 HashTmxCell(tmx_grid *Grid, u64 Key, const u8 *Row) {
    const level *Level = Grid->Level;
    u64 Hash = 0;
    ForEachMember(Member, LayoutOf(Level, Grid->Layer->Table)) {
        text Value = {(const char *)Row + Member->Offset, ValueSize(&Member->Type)};
        if (Member->Role == Role_Key || !IsSaved(Member))
            continue;
        if (IsPooled(&Member->Type)) {
            Grid->Text.Size = 0;
            AppendValue(&Grid->Text, &Level->Pool, &Member->Type, Row + Member->Offset, Enums_AsNames);
            Value = BufferText(&Grid->Text);
        }
        Hash = HashText(Hash, Value);
    }
    for (kept_walk Walk = BeginKeptWalk(Level, Grid->Layer->Table, Key); NextKeptValue(&Walk);)
        Hash += HashText(Walk.Column->NameHash, Walk.Value);
    return Hash;
}

// A plain number is its own tile's ID, so an engine needs no look-up.
static u32 IDOfTmxCell(tmx_grid *Grid, u64 Key, const u8 *Row) {
    const level_table *Table = &Grid->Level->Tables[Grid->Layer->Table];
    const member *Number = Table->Kept.Count ? NULL : Table->Layout->Value;
    u64 Hash = Number ? LoadBits(Row + Number->Offset, Number->Type.ItemSize) : HashTmxCell(Grid, Key, Row);
    u32 Known = GetMapped(&Grid->IDs, Hash), ID = Number ? (u32)Hash : Grid->Count;
    if (Known)
        return Known - 1;
    SetMapped(&Grid->IDs, Hash, ID + 1);
    PushItem(&Grid->Tileset.Values, (keyed_value){Key, ID});
    Grid->Count = Maximum(Grid->Count, ID + 1);
    return ID;
}

// The map's cells whose middles are in one of the layer's.
static cell_range TmxCellsInGridCell(const tmx_writer *Writer, const layer *Layer, cell Cell) {
    point Offset = Layer->Kind == Layer_Chunks ? (point){0, 0} : PointOf(Layer->Row.Offset);
    point Size = {(r64)Layer->CellSize.X / Writer->CellSize.X, (r64)Layer->CellSize.Y / Writer->CellSize.Y};
    point Min = {Cell.X * Size.X + (Offset.X - Writer->Origin.X) / Writer->CellSize.X,
                 Cell.Y * Size.Y + (Offset.Y - Writer->Origin.Y) / Writer->CellSize.Y};
    cell Next = NearestCell((point){Min.X + Size.X, Min.Y + Size.Y});
    return (cell_range){NearestCell(Min), {Next.X - 1, Next.Y - 1}};
}

static b32 IsTmxGridAligned(const tmx_writer *Writer, const layer *Layer) {
    point Offset = Layer->Kind == Layer_Chunks ? (point){0, 0} : PointOf(Layer->Row.Offset);
    pixels Size = Writer->CellSize;
    return Layer->CellSize.X % Size.X == 0 && Layer->CellSize.Y % Size.Y == 0 &&
           fmod(Offset.X - Writer->Origin.X, Size.X) == 0 && fmod(Offset.Y - Writer->Origin.Y, Size.Y) == 0;
}

// Returns how many of the grid's cells lie outside the map.
static u64 ListTmxGridCells(const tmx_writer *Writer, tmx_grid *Grid, keyed_array *Cells) {
    u64 Outside = 0;
    for (row_walk Walk = BeginWalk(&Grid->Level->Tables[Grid->Layer->Table].Rows); NextRowOrEnd(&Walk);) {
        cell_range Range = TmxCellsInGridCell(Writer, Grid->Layer, CellOfKey(Walk.Key));
        u32 Gid = Writer->NextGid + IDOfTmxCell(Grid, Walk.Key, Walk.Row), Before = Cells->Count;
        for (s32 Y = Range.Min.Y; Y <= Range.Max.Y; Y++)
            for (s32 X = Range.Min.X; X <= Range.Max.X; X++)
                if (Writer->IsInfinite || RangeContains(Writer->Area, (cell){X, Y}))
                    PushItem(Cells, (keyed_value){KeyOfTmxCell((cell){X, Y}), Gid});
        Outside += Cells->Count == Before;
    }
    return Outside;
}

void AddTmxGridLayer(tmx_writer *Writer, const layer *Layer) {
    tmx_grid Grid = {Writer->Level, Layer, .Tileset = {.GridLayer = Layer->ID}};
    keyed_array Cells = {0};
    u32 Count = Layer->HasTable ? CountRows(Writer->Level, Layer->Table) : 0;
    if (Count * CountCells(TmxCellsInGridCell(Writer, Layer, (cell){0, 0})) > MAX_LAYER_CELLS) {
        WarnOfTmx(Writer, "the cells of the layer %s are left out, as they cover too many of the map's",
                  Layer->Name);
    } else if (Count) {
        WarnOfTmxCellsOutside(Writer, Layer, ListTmxGridCells(Writer, &Grid, &Cells));
        Grid.Tileset.FirstGid = TakeTmxGids(Writer, Grid.Count);
        PushItem(&Writer->Tilesets, Grid.Tileset);
        if (!IsTmxGridAligned(Writer, Layer))
            WarnOfTmx(Writer, "the cells of the layer %s are moved to the nearest of the map's", Layer->Name);
    }
    AddTmxCellLayer(Writer, (tmx_layer){Layer, .Opacity = 1, .IsHidden = true}, &Cells);
    FreeItems(&Cells);
    FreeMap(&Grid.IDs);
    FreeBuffer(&Grid.Text);
}

// Named has the layer's Values by their numbers, as an index plus one.
static void AddTmxGridTile(tmx_writer *Writer, const layer *Layer, const key_map *Named, keyed_value Cell) {
    const level *Level = Writer->Level;
    const struct_layout *Layout = LayoutOf(Level, Layer->Table);
    const u8 *Row = FindRow(Level, Layer->Table, Cell.Key);
    u32 Number = Layout->Value  ? (u32)LoadBits(Row + Layout->Value->Offset, Layout->Value->Type.ItemSize)
                 : Layout->Type ? TypeOfRow(Layout, Row)
                                : 0;
    u32 Index = GetMapped(Named, Number);
    const grid_value *Values = ListIn(Level, grid_value, Layer->Row.Values);
    grid_value Value = Values && Index ? Values[Index - 1] : (grid_value){0};
    text Name = Layout->Type ? TypeNameOf(Level, Layer->Table, Row) : StringIn(Level, Value.Name);
    if (!Value.Color.A)
        Value.Color = ColorOfHSV((hsv){(r32)(Number * 7 % TMX_HUES) * 360 / TMX_HUES, 0.55F, 0.85F}, 0xFF);
    BeginTmxTag(Writer, "tile");
    AddTmxInteger(Writer, "id", Cell.Value);
    if (Name.Size)
        AddTmxText(Writer, "type", Name);
    AddTmxMembers(Writer, (tmx_row){Level, Layer->Table, .Key = Cell.Key});
    EndTmxProperties(Writer);
    text Path = SaveTmxSwatch(Writer, Value.Color, Writer->CellSize);
    if (Path.Size)
        AddTmxImage(Writer, Path, Writer->CellSize, (color){0});
    EndTmxTag(Writer, "tile");
}

void AddTmxGridTileset(tmx_writer *Writer, const tmx_tileset *Tileset) {
    layer Layer;
    key_map Named = {0};
    keyed_array ByID = {0};
    FindLayer(Writer->Level, Tileset->GridLayer, &Layer);
    for (u32 Index = 0; Index < Layer.Row.Values.Count; Index++)
        AddMapped(&Named, ListIn(Writer->Level, grid_value, Layer.Row.Values)[Index].Number, Index + 1);
    for (u32 Index = 0; Index < Tileset->Values.Count; Index++)
        PushItem(&ByID, (keyed_value){Tileset->Values.Items[Index].Value, Index});
    SortByKey(&ByID);
    BeginTmxTag(Writer, "tileset");
    AddTmxInteger(Writer, "firstgid", Tileset->FirstGid);
    AddTmxText(Writer, "name", TextOf(Layer.Name));
    AppendFormat(Writer->Out, " tilewidth=\"%d\" tileheight=\"%d\" tilecount=\"%u\" columns=\"0\"",
                 Writer->CellSize.X, Writer->CellSize.Y, ByID.Count);
    ForEach(const keyed_value, Place, &ByID)
        AddTmxGridTile(Writer, &Layer, &Named, Tileset->Values.Items[Place->Value]);
    EndTmxTag(Writer, "tileset");
    FreeItems(&ByID);
    FreeMap(&Named);
}
