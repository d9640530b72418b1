// Writes tile art as JSON. Another engine can draw the level from that alone, as it includes the tilesets and
// the tiles that rules make. The names have hyphens, so that none can be that of a game's table.
#include "format/json/json.h"

#include "tiles/auto_tiles.h"
#include "tiles/tileset.h"

static void AppendJsonArtTables(json_writer *Writer, art_table First, art_table End) {
    static const char *const Names[Art_TableCount] = {
        "art-frame",        "art-layers",     "art-tilesets",  "tileset-sheet",  "tileset-tiles",
        "tileset-terrains", "tileset-groups", "tileset-rules", "tileset-values", "tileset-data"};
    for (art_table Table = First; Table < End; Table++)
        AppendJsonTable(Writer, ArtTable(Writer->Level->Schema, Table), Names[Table]);
}

static void OpenJsonOfID(json_writer *Writer, u32 ID) {
    OpenJson(Writer, NULL, '{');
    BeginJsonLine(Writer);
    AppendFormat(Writer->Out, "\"ID\": %u", ID);
}

static void AppendLinkedTilesets(json_writer *Writer, diagnostics *Warnings) {
    const level *Level = Writer->Level;
    OpenJson(Writer, "linked-tilesets", '[');
    row_walk Walk = BeginWalk(&Level->Tables[ArtTable(Level->Schema, Art_Tilesets)].Rows);
    while (NextRowOrEnd(&Walk)) {
        const tileset *Tileset = TilesetOf(Level, (u32)Walk.Key);
        if (!Tileset || !IsTileset(Tileset->Data)) {
            Report(Warnings, Severity_Warning, InFile,
                   "tileset %u is left out, with the tiles of its rules: %s", (u32)Walk.Key,
                   Tileset ? Tileset->Problem.Text : "it names no file");
            continue;
        }
        OpenJsonOfID(Writer, (u32)Walk.Key);
        Writer->Level = Tileset->Data;
        AppendJsonArtTables(Writer, Art_Sheet, Art_TableCount);
        Writer->Level = Level;
        CloseJson(Writer, '}');
    }
    CloseJson(Writer, ']');
}

// A run is [X, Y, [values]], and goes down a column.
static void AppendJsonRuns(json_writer *Writer, table_id Table) {
    const member *Value = LayoutOf(Writer->Level, Table)->Value;
    OpenJson(Writer, "Runs", '[');
    u64 Last = 0;
    for (row_walk Walk = BeginWalk(&Writer->Level->Tables[Table].Rows); NextRowOrEnd(&Walk);
         Last = Walk.Key) {
        if (Walk.Key == Last + 1) {
            Writer->Out->Size -= 2; // Opens the run again.
            AppendByte(Writer->Out, ',');
        } else {
            BeginJsonLine(Writer);
            AppendFormat(Writer->Out, "[%d, %d, [", CellOfKey(Walk.Key).X, CellOfKey(Walk.Key).Y);
        }
        AppendUnsigned(Writer->Out, LoadBits(Walk.Row + Value->Offset, Value->Type.ItemSize));
        AppendText(Writer->Out, Literal("]]"));
    }
    CloseJson(Writer, ']');
}

// Plain values are runs. Whole rows are needed for the game's structs, and for unknown members.
static void AppendLayerCells(json_writer *Writer) {
    const level *Level = Writer->Level;
    keyed_array Tables = ListTablesInOrder(Level);
    OpenJson(Writer, "layer-cells", '[');
    ForEach(const keyed_value, Listed, &Tables) {
        const level_table *Table = &Level->Tables[Listed->Value];
        if (!Table->Layout->CellKind || !Table->Rows.Keys.Count)
            continue;
        OpenJsonOfID(Writer, Table->Layout->LayerID);
        BeginJsonLine(Writer);
        AppendFormat(Writer->Out, "\"Kind\": \"%s\"", Table->Layout->CellKind->Name);
        if (Table->Layout->Value)
            AppendJsonRuns(Writer, Listed->Value);
        b32 NeedsRows = !Table->Layout->Value;
        ForEach(const kept_column, Column, &Table->Kept)
            NeedsRows |= Column->Values.Count > 0;
        if (NeedsRows)
            AppendJsonTable(Writer, Listed->Value, "Cells");
        CloseJson(Writer, '}');
    }
    CloseJson(Writer, ']');
    FreeItems(&Tables);
}

static void AppendRuleTiles(json_writer *Writer, const layer *Layer, diagnostics *Warnings) {
    auto_tile_list Tiles = {0};
    cell_range Cells;
    if (FindAutoTileBounds(Writer->Level, Layer, &Cells) &&
        !ListAutoTiles(Writer->Level, Layer, Cells, &Tiles))
        Report(Warnings, Severity_Warning, InFile,
               "the tiles of the rule layer %s are left out, as it is too large", Layer->Name);
    OpenJsonOfID(Writer, Layer->ID);
    OpenJson(Writer, "Tiles", '[');
    ForEach(const auto_tile, Tile, &Tiles) {
        BeginJsonLine(Writer);
        AppendFormat(Writer->Out, "[%d, %d, %u", Tile->Cell.X, Tile->Cell.Y, Tile->Tile);
        if (Tile->Shift.X || Tile->Shift.Y || Tile->Opacity != 1) {
            AppendFormat(Writer->Out, ", %d, %d, ", Tile->Shift.X, Tile->Shift.Y);
            AppendReal(Writer->Out, Tile->Opacity);
        }
        AppendByte(Writer->Out, ']');
    }
    CloseJson(Writer, ']');
    CloseJson(Writer, '}');
    FreeItems(&Tiles);
}

static void AppendJsonLayers(json_writer *Writer, diagnostics *Warnings) {
    layer_list Layers = {0};
    ListLayers(Writer->Level, &Layers);
    BeginJsonLine(Writer);
    AppendText(Writer->Out, Literal("\"layer-order\": ["));
    ForEach(const layer, Layer, &Layers)
        AppendFormat(Writer->Out, "%s%u", Layer == Layers.Items ? "" : ", ", Layer->ID);
    AppendByte(Writer->Out, ']');
    AppendLayerCells(Writer);
    OpenJson(Writer, "rule-tiles", '[');
    ForEach(const layer, Layer, &Layers)
        if (Layer->Kind == Layer_Rules)
            AppendRuleTiles(Writer, Layer, Warnings);
    CloseJson(Writer, ']');
    FreeItems(&Layers);
}

void AppendJsonArt(json_writer *Writer, diagnostics *Warnings) {
    const level *Level = Writer->Level;
    b32 HasLevelArt = false, HasTilesetArt = false;
    for (table_id Table = Level->Schema->FirstArtTable; Table < Level->TableCount; Table++) {
        b32 IsOfTileset = Table >= ArtTable(Level->Schema, Art_Sheet) && IsArtTable(Level->Schema, Table);
        if (IsArtTable(Level->Schema, Table) || !IsReservedTable(Level->Schema, Table))
            *(IsOfTileset ? &HasTilesetArt : &HasLevelArt) |= HasTableValues(Level, Table);
    }
    if (HasTilesetArt)
        AppendJsonArtTables(Writer, Art_Sheet, Art_TableCount);
    if (!HasLevelArt)
        return;
    AppendJsonArtTables(Writer, Art_Frame, Art_Sheet);
    AppendLinkedTilesets(Writer, Warnings);
    AppendJsonLayers(Writer, Warnings);
}
