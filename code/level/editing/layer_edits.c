#include "level/editing/layer_edits.h"

#include "base/hash.h"
#include "meta/tokens.h"

static b32 SetArtText(level_writer *Writer, art_table Table, u64 ID, const char *Name, buffer *Value) {
    table_id Index = ArtTable(Writer->Level->Schema, Table);
    const member *Member = FindMember(LayoutOf(Writer->Level, Index), TextOf(Name));
    b32 Ok = SetValue(Writer, Index, ID, Member, BufferText(Value));
    FreeBuffer(Value);
    return Ok;
}

b32 SetArtValue(level_writer *Writer, art_table Table, u64 ID, const char *Member, const char *Format, ...) {
    buffer Value = {0};
    va_list Arguments;
    va_start(Arguments, Format);
    AppendFormatList(&Value, Format, Arguments);
    va_end(Arguments);
    return SetArtText(Writer, Table, ID, Member, &Value);
}

b32 SetArtString(level_writer *Writer, art_table Table, u64 ID, const char *Member, text String) {
    buffer Value = {0};
    AppendQuoted(&Value, String);
    return SetArtText(Writer, Table, ID, Member, &Value);
}

static b32 AddLayerRow(level_writer *Writer, u32 ID, layer_kind Kind, r64 Order) {
    return RecordRow(Writer, Edit_AddRow, ArtTable(Writer->Level->Schema, Art_Layers), ID) &&
           SetArtValue(Writer, Art_Layers, ID, "Type", "%d", Kind) &&
           SetArtValue(Writer, Art_Layers, ID, "Order", "%.17g", Order);
}

b32 RequireLayerRow(level_writer *Writer, u32 ID) {
    layer Layer;
    if (!FindLayer(Writer->Level, ID, &Layer))
        return Fail(&Writer->Problem, "there is no layer %u", ID);
    return FindArtRow(Writer->Level, Art_Layers, ID) || AddLayerRow(Writer, ID, Layer.Kind, Layer.Row.Order);
}

b32 RequireCells(level_writer *Writer, u32 LayerID, table_id *Table) {
    layer Layer;
    if (!FindLayer(Writer->Level, LayerID, &Layer) || (!Layer.HasTable && !Layer.CellKind))
        return Fail(&Writer->Problem, "that layer has no cells to paint");
    *Table = Layer.Table;
    return Layer.HasTable ||
           RequireLayerTable(Writer->Level, Layer.CellKind, LayerID, Table, &Writer->Problem);
}

// A scattered number comes from the path, so two branches that link the same file agree on it. The first
// tileset is always 1, whose tiles have the shortest text.
u32 LinkTileset(level_writer *Writer, text File) {
    const level *Level = Writer->Level;
    b32 Scatters = Writer->ScattersArtIDs && CountRows(Level, ArtTable(Level->Schema, Art_Tilesets));
    u32 Free = 0, First = Scatters ? Crc32(File) % TABULA_MAX_TILESETS : 0;
    for (u32 Left = TABULA_MAX_TILESETS; Left; Left--) {
        u32 ID = (First + Left - 1) % TABULA_MAX_TILESETS + 1;
        const tileset_link *Link = (const tileset_link *)FindArtRow(Level, Art_Tilesets, ID);
        if (Link && TextsMatch(StringIn(Level, Link->File), File))
            return ID;
        Free = Link ? Free : ID;
    }
    if (!Free)
        SetProblem(&Writer->Problem, "a level can use at most %u tilesets", TABULA_MAX_TILESETS);
    b32 Ok = Free && RecordRow(Writer, Edit_AddRow, ArtTable(Level->Schema, Art_Tilesets), Free) &&
             SetArtString(Writer, Art_Tilesets, Free, "File", File);
    return Ok ? Free : 0;
}

b32 PutTiles(level_writer *Writer, table_id Table, key_batch Cells, tabula_tile Tile) {
    if (!TABULA_TILE_NUMBER(Tile))
        return EraseBatch(Writer, Table, Cells);
    Writer->Copied.Size = 0;
    AppendTile(&Writer->Copied, Tile);
    return AddMissingRows(Writer, Table, Cells) &&
           RecordBatch(Writer, Edit_Set, Table, Cells, LayoutOf(Writer->Level, Table)->Value->Address,
                       BufferText(&Writer->Copied));
}
