// Making tilesets from images, and editing them as documents beside the level.
#include "editor/entry.h"
#include "editor/tilesets/tileset_panel.h"
#include "scene/tile_art.h"
#include "support/art.h"
#include "support/driver.h"
#include "support/mine.h"

#define TILESET "data/tilesets/a.tileset"
#define SHEET "data/tilesets/a.png"
#define MAGENTA ((color){255, 0, 255, 255})

static board *Board(void) {
    return &RunningEditor()->Board;
}

static const char *TilesetNow(void) {
    return AsText(CurrentTileset(Board())->Data);
}

static const char *Run(const char *Command) {
    QueueCommand(&RunningEditor()->Gui.UI, Command);
    return Do("frames 1");
}

static void StartEmpty(game Game) {
    StartEditorAt(Game, PutFile("data/levels/a.omm", Literal(ENTITIES)), 1000, 900);
}

static void StartWithTileset(const char *More) {
    PutTestTileset(TILESET, More);
    StartEmpty(DescribeMine());
    Do(Format("drop %s\nkey ctrl+s", InSandbox(TILESET)));
    Run("Edit Tileset");
}

// Moves the mouse to a point of a tile, from 0 to 1.
static void PointAt(u32 Number, r32 X, r32 Y) {
    const sheet_view *View = &((tileset_panel *)FindPanelByTitle(&RunningEditor()->Panels, "Tileset"))->View;
    cell Place;
    assert_true(FindPlaceOfTile(View, Number, &Place));
    rect Rect = PlacesOnScreen(View, (cell_range){Place, Place});
    Do(Format("mouse %d %d", (int)(Rect.X + X * Rect.W), (int)(Rect.Y + Y * Rect.H)));
}

static void SelectTiles(u32 From, u32 To) {
    PointAt(From, 0.5F, 0.5F);
    Do("press");
    PointAt(To, 0.5F, 0.5F);
    Do("release");
}

// Each tile has a colour that follows from its place. Between them, and in the first tile, is Between.
static const char *PutSheet(const char *Name, pixels Places, sheet_grid Grid, color Between) {
    pixel_rect Last = PartAtPlace(Grid, (cell){Places.X - 1, Places.Y - 1});
    s32 Width = Last.X + Last.W + Grid.Margin, Height = Last.Y + Last.H + Grid.Margin;
    color *Pixels = PushArray(TestArena(), color, (size_t)(Width * Height));
    for (s32 At = 0; At < Width * Height; At++) {
        pixels In = {At % Width - Grid.Margin, At / Width - Grid.Margin};
        s32 Pitch = Grid.TileSize.X + Grid.Spacing, X = In.X / Pitch, Y = In.Y / Pitch;
        b32 IsTile = In.X >= 0 && In.Y >= 0 && In.X % Pitch < Last.W && In.Y % Pitch < Last.H &&
                     X < Places.X && Y < Places.Y && X + Y;
        Pixels[At] = IsTile ? (color){(u8)(90 * X + In.X % 3), (u8)(70 * Y + In.Y % 5), 50, 255} : Between;
    }
    return PutImage(Name, (u32)Width, (u32)Height, Pixels);
}

static const char *PutPlainSheet(const char *Name, s32 Columns, s32 Rows) {
    return PutSheet(Name, (pixels){Columns, Rows}, (sheet_grid){{8, 8}, 0, 0}, (color){1, 2, 3, 255});
}

static void NoticeDisk(void) {
    Do("frames 2");
}

static void ChangeTilesetFile(const char *Old, const char *New) {
    PutFile(TILESET, TextOf(Replace(GetFile(TILESET).Data, Old, New)));
    NoticeDisk();
}

TEST(GridsAreGuessedFromThePixels) {
    StartEmpty(DescribeMine());
    static const sheet_grid Grids[] = {{{8, 8}, 0, 0},   {{16, 16}, 0, 0}, {{24, 24}, 0, 0},
                                       {{32, 32}, 1, 1}, {{16, 16}, 0, 1}, {{18, 18}, 2, 4}};
    for (u32 Index = 0; Index < ArrayCount(Grids); Index++) {
        const char *Path = PutSheet(Format("%u.bmp", Index), (pixels){6, 4}, Grids[Index], MAGENTA);
        const art_image *Image = LoadArtImage(Path, (color){0});
        sheet_grid Guess = GuessGrid(Image, Literal("sheet"), 0);
        assert_memory_equal(&Guess, &Grids[Index], sizeof(Guess));
        assert_int_equal(GuessColorKey(Image).B, 255);
        assert_int_equal(GuessGrid(Image, Literal("v2_12x20"), 0).TileSize.Y, 20);
    }
    assert_int_equal(GuessColorKey(LoadArtImage(PutPlainSheet("plain.bmp", 2, 2), (color){0})).A, 0);
}

TEST(BlocksOfTilesAreNotTakenForTiles) {
    StartEmpty(DescribeMine());
    const art_image *Meadow = LoadArtImage(InProject("data/tilesets/meadow.bmp"), (color){0});
    assert_int_equal(GuessGrid(Meadow, Literal("meadow"), 0).TileSize.X, 16);
    const char *Large = PutSheet("large.bmp", (pixels){4, 2}, (sheet_grid){{64, 64}, 0, 0}, MAGENTA);
    assert_int_equal(GuessGrid(LoadArtImage(Large, (color){0}), Literal("large"), 0).TileSize.X, 64);
}

static sheet_grid GuessEnlarged(const art_image *Image, s32 Scale, const char *Name) {
    art_image Large = {.Width = Image->Width * Scale, .Height = Image->Height * Scale};
    color *Pixels = Allocate(color, (size_t)(Large.Width * Large.Height));
    for (s32 At = 0; At < Large.Width * Large.Height; At++)
        Pixels[At] = Image->Pixels[At / Large.Width / Scale * Image->Width + At % Large.Width / Scale];
    Large.Pixels = Pixels;
    sheet_grid Grid = GuessGrid(&Large, TextOf(Name), 0);
    Release(Pixels);
    return Grid;
}

TEST(AnEnlargedSheetHasItsGridEnlarged) {
    StartEmpty(DescribeMine());
    const art_image *Meadow = LoadArtImage(InProject("data/tilesets/meadow.bmp"), (color){0});
    assert_int_equal(GuessEnlarged(Meadow, 2, "sheet").TileSize.X, 32);
    assert_int_equal(GuessEnlarged(Meadow, 3, "sheet").TileSize.X, 48);
    assert_int_equal(GuessEnlarged(Meadow, 3, "sheet_16x16").TileSize.X, 16);
    const char *Gaps = PutSheet("gaps.bmp", (pixels){6, 4}, (sheet_grid){{16, 16}, 1, 2}, MAGENTA);
    sheet_grid Guess = GuessEnlarged(LoadArtImage(Gaps, (color){0}), 4, "sheet");
    assert_memory_equal(&Guess, (&(sheet_grid){{64, 64}, 4, 8}), sizeof(Guess));
}

// Two textures meet in the middle of tiles, as those of terrains do, and never at a tile's edge.
TEST(SeamlessTilesAreFoundByTheirTexture) {
    enum { Side = 192 };
    static color Pixels[Side * Side];
    for (s32 Tile = 16; Tile <= 32; Tile += 16) {
        for (s32 At = 0; At < Side * Side; At++) {
            s32 X = At % Side, Y = At / Side;
            u64 Corner = MixBits((u64)((X + Tile / 2) / Tile) << 32 | (u64)((Y + Tile / 2) / Tile));
            u8 Grain = (u8)(MixBits((u64)(X % Tile) << 32 | (u64)(Y % Tile + 1)) % 32);
            Pixels[At] = Corner % 2 ? (color){40, (u8)(160 + Grain), 40, 255}
                                    : (color){(u8)(200 + Grain), 180, 90, 255};
        }
        sheet_grid Guess =
            GuessGrid(&(art_image){Pixels, "", .Width = Side, .Height = Side}, Literal("ground"), 0);
        assert_memory_equal(&Guess, (&(sheet_grid){{Tile, Tile}, 0, 0}), sizeof(Guess));
    }
}

// The History panel's lines, with > before the present one.
static const char *HistoryLines(void) {
    const char *Lines = "";
    ForEach(const ui_element, Line, &RunningEditor()->Gui.UI.Elements)
        if (Line->Command && StartsWith(TextOf(Line->Command), Literal("Move In History")))
            Lines = Format("%s%s%.*s%s%s\n", Lines, Line->IsSelected ? ">" : "", Spread(Line->Shown),
                           Line->Aside ? ": " : "", Line->Aside ? Line->Aside : "");
    return Lines;
}

TEST(TheHistoryPanelListsAndUndoesTheTilesetsSteps) {
    StartWithTileset("");
    const char *Level = LevelNow(), *Tileset = TilesetNow();
    Enter("Tileset/Margin", "1");
    const char *WithMargin = TilesetNow();
    Do("click Tiles/Sheet");
    Run("Choose Tiles: 2");
    Do("click-cell 0 0");
    Run("Edit Tileset");
    Enter("Tileset/Spacing", "1");
    const char *LastLevel = LevelNow(), *LastTileset = TilesetNow();
    Do("key ctrl+h");
    assert_string_equal(HistoryLines(), ">Set Spacing, in a.tileset\nPaint tile 2\n"
                                        "Set Margin, in a.tileset\nUse the tileset a: saved\nOpened\n");
    Do("hover History/Opened\npress right\nrelease right\nclick \"Menu/Go to the Last Save\"");
    assert_string_equal(LevelNow(), Level);
    assert_string_equal(TilesetNow(), Tileset);
    assert_string_equal(HistoryLines(),
                        "Set Spacing, in a.tileset: undone\nPaint tile 2: undone\n"
                        "Set Margin, in a.tileset: undone\n>Use the tileset a: saved\nOpened\n");
    Do("click \"History/Set Spacing\"");
    assert_string_equal(LevelNow(), LastLevel);
    assert_string_equal(TilesetNow(), LastTileset);
    Do("key ctrl+z"); // The steps that one click has redone are still undone one by one.
    assert_string_equal(LevelNow(), LastLevel);
    assert_string_equal(TilesetNow(), WithMargin);
}

TEST(TheLevelsCellsCanFollowASheetThatIsCutAnew) {
    StartWithTileset("");
    assert_lacks(Screen(), "Fit Cells to Tiles");
    Enter("\"TileSize X\"", "16");
    Do("click \"Fit Cells to Tiles\"");
    assert_int_equal(FrameOf(ShownLevel(Board()))->CellPixels, 16);
    assert_lacks(Screen(), "Fit Cells to Tiles");
    Do("key ctrl+z");
    assert_int_equal(FrameOf(ShownLevel(Board()))->CellPixels, TEST_TILE_SIZE);
}

TEST(TheTilesPanelListsTheGamesTilesetsAndMarksUnsavedOnes) {
    PutTestTileset("data/tilesets/b.tileset", "");
    StartWithTileset("");
    Enter("Tileset/Margin", "1");
    assert_string_equal(ValueOf("Tiles/Tileset"), "a •");
    Do("click Tiles/Tileset\nclick \"Options/b (not used yet)\"");
    assert_lacks(LevelNow(), "b.tileset");
    Do("click Tiles/Sheet");
    Run("Choose Tiles: 2");
    Do("click-cell 0 0");
    assert_contains(LevelNow(), "b.tileset");
    assert_string_equal(ValueOf("Tiles/Tileset"), "b");
}

TEST(ADroppedImageLeavesTheLevelReadyToPaint) {
    StartEmpty(DescribeGame());
    const char *Empty = LevelNow(),
               *Image = PutSheet("out/cave.png", (pixels){5, 3}, (sheet_grid){{24, 24}, 1, 1}, MAGENTA);
    PutFile("data/tilesets/cave.png", Literal("someone else's"));
    Do(Format("drop %s\nkey escape", Image));
    assert_int_equal(CountFiles("data/tilesets"), 1);
    Do(Format("drop %s", Image));
    ReloadWith(DescribeGame());
    Do("click \"Color Key Picker\"\nkey escape");
    assert_contains(Screen(), "5 × 3 tiles");
    Do("click \"Add Art/Add\"");
    assert_string_equal(GetFile("data/tilesets/cave.png").Data, "someone else's");
    assert_same_bytes(GetFile("data/tilesets/cave2.png"), GetFile("out/cave.png"));
    assert_string_equal(GetFile("data/tilesets/cave.tileset").Data, TilesetNow());
    assert_contains(TilesetNow(), "ColorKey\n#ff00ff");
    assert_contains(TilesetNow(), "Opaque\n2 15\n");
    assert_int_equal(FrameOf(ShownLevel(Board()))->CellPixels, 24);
    layer Layer;
    assert_true(FindLayer(ShownLevel(Board()), OpenDocument(Board())->ActiveLayer, &Layer));
    assert_int_equal(Layer.Kind, Layer_Tiles);
    Do("click-cell 2 1");
    assert_true(FindLayer(ShownLevel(Board()), Layer.ID, &Layer));
    assert_int_not_equal(TileAt(ShownLevel(Board()), &Layer, (cell){2, 1}), 0);
    Do("key ctrl+z");
    const char *Ready = LevelNow();
    Do(Format("drop %s", Image));
    assert_string_equal(LevelNow(), Ready);
    Do("key ctrl+z");
    assert_string_equal(LevelNow(), Empty);
    Do(Format("drop %s", Image));
    assert_int_equal(CountFiles("data/tilesets"), 3);
    assert_contains(LevelNow(), "cave.tileset");
}

TEST(OddNamesAndBadImagesDoNoHarm) {
    StartEmpty(DescribeMine());
    Do(Format("drop %s", PutFile("out/cut.png", Literal("\x89PNG\r\n"))));
    assert_contains(TakeErrors(), "cut.png");
    assert_lacks(Screen(), IMPORT_TITLE);
    Send((input_event){.Kind = Event_DropFile, .Text = TextOf(PutPlainSheet("out/é\xFF: .png", 3, 3))});
    Send((input_event){.Kind = Event_DropFile, .Text = TextOf(PutPlainSheet("out/.\"%s\\\n%n.png", 3, 2))});
    Enter("\"Tileset Name\"", "../../x: %s");
    assert_true(FileExists("data/tilesets/_._.._x_ %s.tileset"));
    assert_non_null(LookOfTile(CurrentTileset(Board()), 1)->Image);
    assert_non_null(LookOfTile(CurrentTileset(Board()), 2)->Image);
    Run(Format("Import File: %s", PutPlainSheet("out/small.png", 2, 2)));
    Enter("\"Tile Width\"", "99");
    Do("click \"Add Art/Add\"");
    assert_contains(TakeErrors(), "No such tile fits");
    assert_false(FileExists("data/tilesets/small.tileset"));
    assert_false(FileExists("data/tilesets/small.png"));
}

TEST(AnImageCanBecomeALayerThroughTheFileChoice) {
    StartEmpty(DescribeMine());
    PutPlainSheet("data/levels/deep/sky.png", 3, 2);
    Run("Tool: Brush");
    Run("New Tileset");
    Do("click deep/\ntype sky\nkey enter\nclick \"Image layer\"\nclick Preview\nkey enter");
    layer_list Layers = {0};
    ListLayers(ShownLevel(Board()), &Layers);
    layer Lowest = Layers.Items[0];
    FreeItems(&Layers);
    assert_int_equal(Lowest.Kind, Layer_Image);
    assert_int_equal(Lowest.Row.ColorKey.A, 255);
    assert_int_equal(ImageNamedIn(ShownLevel(Board()), Lowest.Row.Image, (color){0})->Width, 24);
    assert_false(FileExists("data/images/sky.png"));
    assert_true(IsToolChosen(FindPanelByTitle(&RunningEditor()->Panels, "Layers")->Tools, "Offset"));
}

TEST(ACollectionNeverReusesANumber) {
    StartEmpty(DescribeMine());
    PutPlainSheet("props/b10.png", 2, 1);
    PutPlainSheet("props/b2.png", 1, 1);
    Do(Format("drop %s\nkey enter", InSandbox("props")));
    assert_contains(TilesetNow(), "1 \"props/b2.png\"\n2 \"props/b10.png\"");
    Run("Edit Tileset");
    SelectTiles(2, 2);
    Do("click Tileset/Remove");
    Do(Format("drop %s\ndrop %s\nkey enter", PutPlainSheet("c.png", 1, 2), InSandbox("props/b2.png")));
    assert_contains(TilesetNow(), "1 \"props/b2.png\"\n3 \"props/c.png\"");
}

TEST(UndoTakesTheLatestStepOfTheLevelOrATileset) {
    StartWithTileset("");
    const char *Levels[2] = {LevelNow()}, *Tilesets[3] = {TilesetNow()};
    Enter("\"Tileset/Offset X\"", "3");
    Tilesets[1] = TilesetNow();
    Run("Add Layer: Group");
    Levels[1] = LevelNow();
    Run("Edit Tileset");
    Enter("\"Tileset/Offset Y\"", "4");
    Tilesets[2] = TilesetNow();
    ReloadWith(DescribeMine());
    for (u32 Step = 1; Step <= 6; Step++) {
        u32 Done = Step <= 3 ? 3 - Step : Step - 3;
        Do(Step <= 3 ? "key ctrl+z" : "key ctrl+y");
        assert_string_equal(LevelNow(), Levels[Done / 2]);
        assert_string_equal(TilesetNow(), Tilesets[(Done + 1) / 2]);
    }
    assert_contains(Screen(), "Redone: Set Offset, in a.tileset");
    Do("key ctrl+s");
    assert_contains(Screen(), "Saved a.omm, a.tileset");
    assert_string_equal(GetFile(TILESET).Data, Tilesets[2]);
}

TEST(UnsavedEditsOutliveACrashAndAreAskedAboutOnQuitting) {
    StartWithTileset("");
    Enter("\"Tileset/Offset X\"", "3");
    const char *Edited = TilesetNow();
    assert_contains(ValueOf("Tileset/Tileset"), "a •");
    CrashEditor();
    StartEditorAt(DescribeMine(), "data/levels/a.omm", 1000, 900);
    Do("click Recover");
    assert_string_equal(TilesetNow(), Edited);
    assert_string_equal(OpenDocument(Board())->Name.Data, "a.omm");
    Do("key ctrl+q");
    assert_contains(Screen(), "a.tileset has unsaved edits");
    Do("key enter");
    assert_string_equal(GetFile(TILESET).Data, Edited);
}

TEST(AChangedFileIsReloadedOrMergedAndABrokenOneIsLeftAlone) {
    StartWithTileset("//TILESET_SHEET_OFFSET Offset\n1 1\n");
    ChangeTilesetFile("Offset\n1 1", "Offset\n2 20");
    assert_int_equal(SheetOf(CurrentTileset(Board()))->Offset.Y, 20);
    Enter("\"Tileset/Offset X\"", "3");
    ChangeTilesetFile("Offset\n2 20", "Offset\n<<<<<<<");
    assert_contains(TakeErrors(), "a.tileset:10:");
    text Broken = GetFile(TILESET);
    Do("key ctrl+s");
    assert_contains(Screen(), "The file is left as it is");
    assert_same_bytes(GetFile(TILESET), Broken);
    Do("key escape");
    Run("New Terrain Set");
    assert_contains(TakeErrors(), "cannot be edited");
    ChangeTilesetFile("<<<<<<<", "9 20\n//TILESET_SHEET_CAN_TURN CanTurn\n1");
    Do("click Merge");
    assert_contains(TakeErrors(), "1 merge conflict");
    assert_true(SheetOf(CurrentTileset(Board()))->CanTurn);
    Do("click \"Tileset/Keep Theirs\"\nkey ctrl+s");
    assert_contains(GetFile(TILESET).Data, "Offset\n9 20");
    assert_lacks(Screen(), "Conflict in");
}

TEST(AMissingTilesetIsRelinkedAndOnlyUnusedOnesAreUnlinked) {
    StartWithTileset("");
    table_id Table;
    level_writer *Writer = BeginStep(Board(), "Paint");
    assert_true(RequireCells(Writer, OpenDocument(Board())->ActiveLayer, &Table));
    assert_true(PutTiles(Writer, Table, BatchOfKey(KeyOfCell((cell){0, 0})), TABULA_TILE(1, 2)));
    Do(Format("drop %s\nkey ctrl+s", PutTestTileset("data/tilesets/b.tileset", "")));
    Run("Unlink Unused Tilesets");
    assert_lacks(LevelNow(), "b.tileset");
    Platform()->Files.Remove(InSandbox(TILESET));
    NoticeDisk();
    Run("Edit Tileset");
    Do("click Tileset/Unlink");
    assert_contains(Screen(), "The level still uses a");
    Do("click Tileset/Relink…\nclick b.tileset");
    assert_true(HasTile(TilesetOf(ShownLevel(Board()), 1), 2));
    Do("key ctrl+s");
    assert_false(FileExists(TILESET));
}

TEST(TilesKeepTheirPicturesAsTheImageGrows) {
    StartWithTileset("");
    PutPlainSheet(SHEET, 4, 4); // The tileset did not fit before, so it waits for the user.
    NoticeDisk();
    Do("click \"Follow Images\"");
    static const pixels Sizes[] = {{4, 5}, {6, 5}, {6, 6}};
    pixel_rect Parts[37];
    for (u32 Round = 0, Known = 0; Round < ArrayCount(Sizes); Round++) {
        PutPlainSheet(SHEET, Sizes[Round].X, Sizes[Round].Y);
        NoticeDisk();
        u32 Count = (u32)(Sizes[Round].X * Sizes[Round].Y);
        for (u32 Number = 1; Number <= Count; Number++) {
            const tile_look *Look = LookOfTile(CurrentTileset(Board()), Number);
            assert_non_null(Look->Image);
            Parts[Number] = Number > Known ? Look->Part : Parts[Number];
            assert_memory_equal(&Parts[Number], &Look->Part, sizeof(pixel_rect));
            assert_true(IsTileOpaque(CurrentTileset(Board()), Number));
        }
        assert_false(HasTile(CurrentTileset(Board()), Count + 1));
        Known = Count;
    }
    Do("click Tileset/Tiles");
    SelectTiles(4, 21); // These are neighbours in the image.
    assert_contains(Screen(), "2 tiles");
    Do("click Tileset/Sheet");
    Enter("\"TileSize X\"", "16");
    assert_contains(TilesetNow(), "Columns\n3\n");
    assert_lacks(TilesetNow(), "Part");
    Do("click \"Pick Color Key\"");
    SelectTiles(1, 1);
    assert_false(IsTileOpaque(CurrentTileset(Board()), 1));
    assert_true(IsTileOpaque(CurrentTileset(Board()), 2));
    const char *Before = TilesetNow();
    Enter("\"TileSize X\"", "0");
    assert_string_equal(TilesetNow(), Before);
}

TEST(TileDataIsSetForSeveralTilesAndDefaultsLeaveNoRow) {
    StartWithTileset("");
    const char *Plain = TilesetNow();
    Do("click Tileset/Tiles");
    SelectTiles(1, 6);
    rect Sheet = RectOf("Tileset/Sheet View");
    u64 Unmarked = HashPixels(Sheet);
    Do("click Tileset/IsSolid");
    const level *Data = CurrentTileset(Board())->Data;
    assert_int_equal(CountRows(Data, ArtTable(Data->Schema, Art_TileData)), 4);
    assert_int_not_equal(HashPixels(Sheet), Unmarked);
    Enter("Tileset/Weight", "2");
    assert_true(RowOfTile(CurrentTileset(Board()), 5)->Weight == 2);
    Enter("Tileset/Weight", "1");
    Do("click Tileset/IsSolid");
    assert_string_equal(TilesetNow(), Plain);
    assert_int_equal(CountRows(Data, ArtTable(Data->Schema, Art_TileData)), 0);

    Enter("Tileset/Damage", "7");
    game Changed = DescribeMine();
    Changed.TileData.MemberCount = 1;
    ReloadWith(Changed);
    assert_lacks(Screen(), "Tileset/Damage");
    ReloadWith(DescribeMine());
    assert_int_equal(((const mine_tile *)FindArtRow(CurrentTileset(Board())->Data, Art_TileData, 6))->Damage,
                     7);
    Do("key ctrl+z");
    assert_string_equal(TilesetNow(), Plain);
}

TEST(AnimationsAreMadeFromTheSelection) {
    StartWithTileset("");
    const char *Plain = TilesetNow();
    Do("click Tileset/Animation");
    SelectTiles(2, 3);
    Do("click Tileset/Animate");
    Enter("\"All Frames\"", "250");
    SelectTiles(9, 9);
    Do("click \"Add Frames\"\ndrag \"Move Frame 3\" 0 -70");
    Enter("\"Frame 2\"", "1000");
    Do("click \"Remove Frame 3\"");
    static const u32 Shown[] = {9, 2, 2, 2, 2, 9};
    for (u32 Index = 0; Index < ArrayCount(Shown); Index++)
        assert_int_equal(FrameOfTile(CurrentTileset(Board()), 2, 0.1 + 0.25 * Index), Shown[Index]);
    Do("click \"Remove Animation\"");
    assert_string_equal(TilesetNow(), Plain);
}

static const char *MarksNow(u32 Number) {
    const tileset *Tileset = CurrentTileset(Board());
    const tile_terrain *Item = ListIn(Tileset->Data, tile_terrain, RowOfTile(Tileset, Number)->Terrains);
    const u8 *Marks = Item ? ListIn(Tileset->Data, u8, Item->Marks) : NULL;
    char *Digits = PushArray(TestArena(), char, 9);
    for (u32 Place = 0; Marks && Place < 8; Place++)
        Digits[Place] = (char)('0' + Marks[Place]);
    return Digits;
}

TEST(TerrainsAreMarkedByPainting) {
    StartWithTileset("");
    const char *Plain = TilesetNow();
    r32 Top = RectOf("Tileset/Sheet View").Y;
    Do("click Tileset/Terrains\nclick \"New Terrain Set\"");
    assert_true(RectOf("Tileset/Sheet View").Y == Top); // Becoming unsaved must not move it under the mouse.
    Enter("\"Terrain Name\"", "\"Grass\" }");
    const char *Unmarked = TilesetNow();
    for (u32 Try = 0; Try < 2; Try++) {
        PointAt(1, 0.8F, 0.2F);
        Do("press");
        ReloadWith(DescribeMine());
        Do("key ctrl+z"); // It must wait until the stroke has ended.
        PointAt(3, 0.2F, 0.2F);
        assert_string_equal(MarksNow(2), "01000001");
        Do(Try ? "release\nkey ctrl+z" : "key escape\nrelease");
        assert_string_equal(TilesetNow(), Unmarked);
    }
    Do("key ctrl+y\nclick \"New Terrain\"\nhold shift");
    SelectTiles(3, 3);
    Do("hold none");
    PointAt(3, 0.2F, 0.8F);
    Do("press\nrelease");
    assert_string_equal(MarksNow(3), "02020002");
    Do("click \"Remove Terrain 1\"");
    assert_string_equal(MarksNow(2), "");
    assert_string_equal(MarksNow(3), "01010001");
    Do("click Tileset/Kind\nclick Edges");
    PointAt(5, 0.9F, 0.4F);
    Do("press\nrelease");
    assert_string_equal(MarksNow(5), "00100000");
    Do("click \"Remove Terrain Set\"");
    assert_string_equal(TilesetNow(), Plain);
}
