// Layers as rows and tables, the text of a tile, how tilesets are found, and the assistant.
#include "level/table_order.h"
#include "support/levels.h"
#include "tiles/assistant.h"
#include "tiles/auto_tiles.h"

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

TEST(EditsStopAtTheLimitOfAllLayersCellsUntilSomeAreErased) {
    level *Level = Edit(ENTITIES);
    table_id Lower, Upper;
    key_batch Three = BatchOfRun(KeyOfCell((cell){0, 0}), 3);
    assert_true(RequireCells(&Writer, AddLayer(&Writer, Layer_Tiles, Literal("Lower"), 0), &Lower));
    assert_true(RequireCells(&Writer, AddLayer(&Writer, Layer_Tiles, Literal("Upper"), 0), &Upper));
    Level->LayerCellCount = MAX_LAYER_CELLS - 3;
    assert_true(PutTiles(&Writer, Lower, Three, 1));
    assert_true(PutTiles(&Writer, Lower, Three, 2));
    assert_false(PutTiles(&Writer, Upper, BatchOfKey(LowestKey(Three)), 1));
    assert_contains(Writer.Problem.Text, "passes the limit of 67108864 cells in all layers together");
    Writer.Problem.Text[0] = 0;
    assert_true(PutTiles(&Writer, Lower, Three, 0));
    assert_true(PutTiles(&Writer, Upper, Three, 1));
    RevertOpenStep(&History, Level);
    assert_int_equal(Level->LayerCellCount, MAX_LAYER_CELLS - 3);
}

TEST(ALayersTableIsFoundByItsIDOrNameAfterTablesMove) {
    level *Level = OpenCleanly(ENTITIES), *Leader = OpenCleanly(ENTITIES);
    const struct_layout *Tiles = &Level->Schema->CellKinds[CellKind_Tiles];
    table_id Table, Named;
    for (u32 ID = 3; ID < 40; ID++) {
        assert_true(RequireLayerTable(Level, Tiles, ID, &Table, &(problem){""}));
        assert_true(RequireLayerTable(Leader, Tiles, 44 - ID, &Table, &(problem){""}));
    }
    FollowTables(Level, Leader);
    for (u32 ID = 3; ID <= 41; ID++) {
        assert_true(FindLayerTable(Level, Tiles, ID, &Table));
        assert_int_equal(LayoutOf(Level, Table)->LayerID, ID);
        assert_true(FindTable(Level->Schema, TextOf(Format("tiles_%u", ID)), &Named));
        assert_int_equal(Named, Table);
        assert_true(FindTableByPrefix(Level->Schema, TextOf(Format("TILES%u_WET_FLOOR", ID)), &Named));
        assert_int_equal(Named, Table);
        assert_false(FindLayerTable(Level, &Level->Schema->CellKinds[CellKind_Numbers], ID, &Table));
    }
    assert_false(FindTable(Level->Schema, Literal("TILES42"), &Named));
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

#define SIDE 24 // Of the random ground below.

static b32 IsGround(s32 X, s32 Y) {
    return X >= 0 && Y >= 0 && X < SIDE && Y < SIDE && MixBits((u64)X * SIDE + (u64)Y + 1) % 10 < 7;
}

// What the tile in a cell should look like, or NO_SHAPE.
static s32 ShapeOfGround(shape_matching Matching, s32 X, s32 Y) {
    if (Matching == Matching_Corners) {
        s32 Shape = IsGround(X - 1, Y - 1) * Joins_TopLeft | IsGround(X, Y - 1) * Joins_TopRight |
                    IsGround(X - 1, Y) * Joins_BottomLeft | IsGround(X, Y) * Joins_BottomRight;
        return Shape ? Shape : NO_SHAPE;
    }
    b32 Top = IsGround(X, Y - 1), Right = IsGround(X + 1, Y), Bottom = IsGround(X, Y + 1),
        Left = IsGround(X - 1, Y), IgnoresCorners = Matching != Matching_Blob;
    if (Matching == Matching_OpenSides) { // What is one cell thin gets the top or the left side.
        Bottom |= !Top;
        Right |= !Left;
    }
    s32 Shape = Top * Joins_Top | Right * Joins_Right | Bottom * Joins_Bottom | Left * Joins_Left |
                (Top && Right && (IgnoresCorners || IsGround(X + 1, Y - 1))) * Joins_TopRight |
                (Bottom && Right && (IgnoresCorners || IsGround(X + 1, Y + 1))) * Joins_BottomRight |
                (Bottom && Left && (IgnoresCorners || IsGround(X - 1, Y + 1))) * Joins_BottomLeft |
                (Top && Left && (IgnoresCorners || IsGround(X - 1, Y - 1))) * Joins_TopLeft;
    return IsGround(X, Y) ? Shape : NO_SHAPE;
}

static level *OpenRandomGround(const char *Tileset) {
    const char *Chunks = "";
    for (s32 Cell = 0; Cell < SIDE * SIDE; Cell++)
        if (IsGround(Cell / SIDE, Cell % SIDE))
            Chunks = Format("%s%d %d Light Light\n", Chunks, Cell / SIDE, Cell % SIDE);
    return OpenCleanly(Format(CHUNKS "%s//ART_LAYERS Type ArtLayers.ID\nRules 5\n"
                                     "//ART_LAYERS_TILESET ArtLayers.ID Tileset\n5 1\n"
                                     "//ART_TILESETS ArtTilesets.ID\n1\n"
                                     "//ART_TILESETS_FILE ArtTilesets.ID File\n1 \"%s\"\n",
                              Chunks, Tileset));
}

#define WIDE_SHEET SHEET "//TILESET_SHEET_COLUMNS Columns\n20\n//TILESET_SHEET_COUNT Count\n200\n"

TEST(TheAssistantsRulesGiveEachCellTheTileOfItsShape) {
    u32 Count;
    const tile_layout *Layouts = ListSheetLayouts(&Count);
    for (const tile_layout *Layout = Layouts; Layout < Layouts + Count; Layout++) {
        FreeEditing();
        level *Data = Edit(WIDE_SHEET);
        assistant_request Request = {Layout, .FirstTile = 23, .Value = Literal("Light")};
        assert_int_not_equal(AddRulesForLayout(&Writer, &Request), 0);
        level *Level =
            OpenRandomGround(PutFile(Format("%d.tileset", (int)(Layout - Layouts)), TextOf(AsText(Data))));
        layer Layer;
        auto_tile_list Tiles = {0};
        assert_true(FindLayer(Level, 5, &Layer));
        assert_true(ListAutoTiles(Level, &Layer, (cell_range){{-3, -3}, {SIDE + 3, SIDE + 3}}, &Tiles));
        u32 Expected = 0;
        for (s32 Cell = 0; Cell < (SIDE + 1) * (SIDE + 1); Cell++)
            Expected += ShapeOfGround(Layout->Matching, Cell / (SIDE + 1), Cell % (SIDE + 1)) != NO_SHAPE;
        assert_int_equal(Tiles.Count, Expected);
        ForEach(const auto_tile, Tile, &Tiles) {
            u32 Place = (Tile->Tile - 23) / 20 * Layout->Width + (Tile->Tile - 23) % 20;
            assert_int_equal(Layout->Shapes[Place],
                             ShapeOfGround(Layout->Matching, Tile->Origin.X, Tile->Origin.Y));
            assert_int_equal((Tile->Cell.X - Tile->Origin.X) * 16 + Tile->Shift.X,
                             Layout->Matching == Matching_Corners ? -4 : 0);
        }
        FreeItems(&Tiles);
    }
}

TEST(TheAssistantRefusesALayoutThatLeavesTheSheet) {
    Edit(WIDE_SHEET);
    const tile_layout *Box = ListSheetLayouts(&(u32){0});
    static const u32 Outside[] = {0, 19, 161, 4000000000U};
    for (u32 Index = 0; Index < ArrayCount(Outside); Index++) {
        assert_int_equal(AddRulesForLayout(&Writer, &(assistant_request){Box, .FirstTile = Outside[Index]}),
                         0);
        assert_contains(Writer.Problem.Text, "does not fit on the sheet");
    }
    assert_int_equal(History.Open.Size, 0);
}
