// Layers as rows and tables, the text of a tile, and how tilesets are found.
#include "support/levels.h"
#include "tiles/tileset.h"

static history History;
static level_writer Writer;
static layer_list Layers;

static void FreeEditing(void) {
    FreeHistory(&History);
    FreeWriter(&Writer);
    FreeItems(&Layers);
}

static level *Edit(const char *Text) {
    AtTestEnd(FreeEditing);
    Writer = (level_writer){.Level = OpenCleanly(Text), .History = &History, .Random = 1};
    BuildEntityIndex(Writer.Level);
    return Writer.Level;
}

static const char *NamesFromBottom(const level *Level) {
    const char *Names = "";
    ListLayers(Level, &Layers);
    ForEach(const layer, Layer, &Layers)
        Names = Format("%s%.*s%s ", Names, (int)Layer->Depth, ">>>>", Layer->Name);
    return Names;
}

TEST(ATilesTextReadsBackAndBadOnesAreRefused) {
    static const char *const Good[] = {"0", "12", "12h", "2:12hvd", "512:1048575d"};
    static const char *const Bad[] = {"",      "h",         "-1",   "12hh",      "0:1",
                                      "513:1", "2:1048576", "0x1d", "4294967296"};
    tabula_tile Tile;
    for (u32 Index = 0; Index < ArrayCount(Good); Index++) {
        buffer Out = {0};
        assert_true(ParseTile(TextOf(Good[Index]), &Tile));
        AppendTile(&Out, Tile);
        assert_string_equal(BufferString(&Out), Good[Index]);
        FreeBuffer(&Out);
    }
    for (u32 Index = 0; Index < ArrayCount(Bad); Index++)
        assert_false(ParseTile(TextOf(Bad[Index]), &Tile));
    assert_true(ParseTile(Literal("2148532236"), &Tile));
    assert_int_equal(Tile, TABULA_TILE(2, 12) | TABULA_TILE_FLIP_X);
}

TEST(LayersAreInOneOrderAndInheritFromTheirGroups) {
    level *Level = Edit(ENTITIES);
    assert_string_equal(NamesFromBottom(Level), "Chunks Entities ");
    u32 Front = AddLayer(&Writer, Layer_Group, Literal("Front"), LayerID_Entities);
    u32 Leaves = AddLayer(&Writer, Layer_Tiles, Literal("Leaves"), 0);
    AddLayer(&Writer, Layer_Tiles, Literal("Ground"), LayerID_Chunks);
    assert_string_equal(NamesFromBottom(Level), "Chunks Ground Leaves Entities Front ");
    assert_true(SetArtValue(&Writer, Art_Layers, Leaves, "Group", "%u", Front));
    assert_true(SetArtValue(&Writer, Art_Layers, Leaves, "Opacity", "0.5"));
    assert_true(SetArtValue(&Writer, Art_Layers, Front, "Opacity", "0.5"));
    assert_string_equal(NamesFromBottom(Level), "Chunks Ground Entities Front >Leaves ");
    assert_int_equal(LastItem(&Layers)->Tint.A, 64);
    assert_true(SetArtValue(&Writer, Art_Layers, Front, "Group", "%u", Front));
    assert_string_equal(NamesFromBottom(Level), "Chunks Ground Leaves Entities Front ");
}

TEST(EditsOfCellsReplayInALevelThatLacksTheirTable) {
    level *Level = Edit(ENTITIES), *Other = OpenCleanly(ENTITIES);
    const char *Before = AsText(Level);
    u32 ID = AddLayer(&Writer, Layer_Tiles, Literal("Ground"), 0);
    table_id Table;
    assert_true(SetArtValue(&Writer, Art_Layers, ID, "CellSize", "8 8"));
    assert_true(RequireCells(&Writer, ID, &Table));
    assert_true(PutTiles(&Writer, Table, BatchOfKey(KeyOfCell((cell){5, -1})), 12 | TABULA_TILE_FLIP_X));
    assert_contains(AsText(Level), Format("//TILES%u Tiles%u.X Tiles%u.Y... Tile\n5 -1 12h\n", ID, ID, ID));
    cell_range Bounds;
    assert_true(TrackBounds(Level, &Bounds));
    assert_memory_equal(&Bounds, (&(cell_range){{2, -1}, {2, -1}}), sizeof(Bounds));

    history Replayed = {0};
    assert_true(ReplayOldEdits(&Replayed, Other, BufferText(&History.Open), &Writer.Problem));
    FreeHistory(&Replayed);
    assert_string_equal(AsText(Other), AsText(Level));
    RevertOpenStep(&History, Level);
    assert_string_equal(AsText(Level), Before);
}

#define SHEET "//TILESET_SHEET_TILE_SIZE TileSize\n8 8\n//TILESET_SHEET_IMAGE Image\n\"a.png\"\n" ENTITIES

TEST(ATilesetIsFoundAboveItsLevelAndKeepsItsRowsIfItGoesBad) {
    level *Level = Edit(ENTITIES);
    PutFile("game/levels/deep/a.omm", Literal(""));
    SetBuffer(&Level->Folder, TextOf(InSandbox("game/levels/deep/")));
    u32 Number = LinkTileset(&Writer, Literal("art/a.tileset"));
    assert_contains(TilesetOf(Level, Number)->Problem.Text, "a.tileset");

    const char *Path = PutFile("game/art/a.tileset", Literal(SHEET));
    ReloadChangedTilesets(Level->Schema);
    const tileset *Tileset = TilesetOf(Level, Number);
    assert_string_equal(Tileset->Path, Path);
    assert_string_equal(Tileset->Problem.Text, "");

    u64 Version = VersionOfArt(Level);
    PutFile("game/art/a.tileset", Literal(SHEET "//TILESET_SHEET_MARGIN Margin\nwide\n"));
    assert_true(ReloadChangedTilesets(Level->Schema));
    assert_contains(Tileset->Problem.Text, "a.tileset:7");
    assert_int_equal(SheetOf(Tileset)->TileSize.X, 8);
    assert_int_not_equal(VersionOfArt(Level), Version);
}
