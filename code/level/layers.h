// A level's layers, as rows of the table Art_Layers.
//
// The chunks and the entities are layers too, with the IDs below. They get a row only when one of their
// properties is changed, so a level without tile art has no trace of layers.
//
// The cells of a tile or grid layer are a table of their own, named after their kind and the layer's ID:
// TILES7. A level gains such a table when it is first needed and never loses it, so a table_id stays valid.
// An empty one is not saved. Two levels agree on these table_ids only if one was made from the other's
// schema.
#pragma once

#include "level/edit.h"

enum { LayerID_Chunks = 1, LayerID_Entities = 2 };

#define MAX_LAYER_TABLES (4 * MAX_LAYERS) // Deleted layers leave empty tables until the level is closed.
#define MAX_GROUP_DEPTH 16

static inline const art_frame *FrameOf(const level *Level) {
    return (const art_frame *)FindRow(Level, ArtTable(Level->Schema, Art_Frame), SINGLE_KEY);
}

static inline const u8 *FindArtRow(const level *Level, art_table Table, u64 ID) {
    return FindRow(Level, ArtTable(Level->Schema, Table), ID);
}

static inline text StringIn(const level *Level, string String) {
    return LoadString(&Level->Pool, (const u8 *)&String);
}

// The items of a list, which are valid until the level is next edited.
#define ListIn(Level, type, List) ((const type *)((List).Count ? (Level)->Pool.Bytes.Data + (List).At : NULL))

// Whether these rows are those of a tileset file. A level stays a level if a tileset's table is put in it.
static inline b32 IsTileset(const level *Level) {
    return ((const tileset_sheet *)FindArtRow(Level, Art_Sheet, SINGLE_KEY))->TileSize.X > 0 &&
           !CountRows(Level, Table_Chunks) && !CountRows(Level, Table_Entities) &&
           !CountRows(Level, ArtTable(Level->Schema, Art_Layers));
}

// A layer, with what it inherits from its groups. It is valid until the level is next edited.
typedef struct {
    u32 ID;
    layer_kind Kind;
    const char *Name;
    layer_row Row; // Its own values.
    u32 Group;     // The ID of the group that it is in, or 0.
    u32 Depth;     // How many groups it is in.

    const struct_layout *CellKind; // Null unless it has cells that this game knows. Null for the chunks.
    b32 HasTable;                  // False until a cell has been painted. Always true for the chunks.
    table_id Table;

    b32 IsHidden, IsLocked, IsEditorOnly;
    color Tint; // Its alpha includes the opacity.
    v2 Offset, Parallax;
    pixels CellSize; // Never 0. A rule layer has its source's.
    u32 CellPixels;  // The board's.
} layer;

typedef array_of(layer) layer_list;

// Replaces Out with all layers, from the bottom up. A group comes before the layers in it. A layer whose
// group is missing, is in a loop or is too deep is listed outside any group.
internal void ListLayers(const level *Level, layer_list *Out);
internal b32 FindLayer(const level *Level, u32 ID, layer *Layer);
internal b32 FindLayerOfTable(const level *Level, table_id Table, layer *Layer); // False if it has lost it.

static inline b32 HasLayerRows(const level *Level) {
    return CountRows(Level, ArtTable(Level->Schema, Art_Layers)) > 0;
}

// These map between a layer's cells and the board, with its offset but without its parallax.
internal point CornerOfLayerCell(const layer *Layer, cell Cell); // The top left.
internal cell LayerCellAt(const layer *Layer, point At);
internal cell_range BoardCellsUnder(const layer *Layer, cell_range LayerCells);
internal cell_range LayerCellsUnder(const layer *Layer, cell_range BoardCells);
internal b32 IsOnBoardGrid(const layer *Layer); // Its cells are the board's.
// The layer's cells that the level's rectangle covers, whatever its offset. False if there is no rectangle.
internal b32 FindFrameCells(const level *Level, const layer *Layer, cell_range *Cells);

internal tabula_tile TileAt(const level *Level, const layer *Layer, cell Cell); // Of a tile layer.
internal tabula_tile PictureOfEntity(const level *Level, u32 ID);               // 0 if it has none.
internal u32 LayerOfEntity(const level *Level, u32 ID); // LayerID_Entities unless it is in another.

// layer_tables.c
internal const struct_layout *FindCellKind(const schema *Schema, text Name); // "tiles", "grid" or the game's.
internal b32 IsLayerTableName(const schema *Schema, text Name);
internal b32 FindLayerTable(const level *Level, const struct_layout *Kind, u32 LayerID, table_id *Table);
// These two add the table if it is a layer's and is missing. That moves the level's Tables.
internal b32 RequireLayerTable(level *Level, const struct_layout *Kind, u32 LayerID, table_id *Table,
                               problem *Problem);
internal b32 RequireTableNamed(level *Level, text Name, table_id *Table);
