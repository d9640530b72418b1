// LDtk's tilesets, layers and rules, against the tiles that its files store.
#include "format/io/formats.h"
#include "import/reading.h"
#include "import/writing.h"
#include "scene/layer_art.h"
#include "support/art.h"
#include "support/programs.h"
#include "tiles/art_check.h"
#include "tiles/rule_program.h"

static import_job Project;

static void ForgetProject(void) {
    FreeImport(&Project);
    Project = (import_job){0};
}

static const char *Said(void) {
    buffer Out = {0};
    AppendImportReport(&Out, &Project.Report);
    const char *Text = PushText(TestArena(), BufferText(&Out)).Data;
    FreeBuffer(&Out);
    return Text;
}

static b32 ReadProject(const char *Path) {
    ForgetProject();
    AtTestEnd(ForgetProject);
    Project = (import_job){PuzzleSchema(), .Path = Path};
    return ReadImport(&Project);
}

static const char *Fixture(void) {
    return GetFile(InProject("tests/fixtures/ldtk/rules.ldtk")).Data;
}

// The second sheet has padding and spacing, and ends inside its fifth row. No two of its pixels are alike.
static const char *PutProject(const char *Text) {
    color Ice[40 * 45];
    for (u32 Index = 0; Index < ArrayCount(Ice); Index++)
        Ice[Index] = (color){(u8)(Index % 40 * 6), (u8)(Index / 40 * 5), 200, Index % 7 ? 255 : 0};
    if (!FileExists("ice.png")) {
        PutImage("ice.png", 40, 45, Ice);
        PutTestSheet("cave.png");
    }
    return PutFile("rules.ldtk", TextOf(Text));
}

static level *HoldFirstLevel(const char *Text) {
    assert_true(ReadProject(PutProject(Text)));
    assert_true(HoldImport(&Project));
    return Project.Levels.Items[0].Data;
}

static layer LayerNamed(const level *Level, const char *Name) {
    layer_list Layers = {0};
    layer Found = {0};
    ListLayers(Level, &Layers);
    ForEach(const layer, Layer, &Layers)
        Found = DoStringsMatch(Layer->Name, Name) ? *Layer : Found;
    FreeItems(&Layers);
    return Found;
}

// From the bottom up. A hidden one is in brackets.
static const char *NameLayers(const level *Level) {
    layer_list Layers = {0};
    const char *Names = "";
    ListLayers(Level, &Layers);
    ForEach(const layer, Layer, &Layers)
        Names = Format(Layer->IsHidden ? "%s[%s]," : "%s%s,", Names, Layer->Name);
    FreeItems(&Layers);
    return Names;
}

#define NumberAt(Node, Name) ((s32)GetInteger(Node, Name, INT32_MIN, INT32_MAX, 0))
#define ItemAt(Node, Name, Index) ((s32)NumbersOfNode(GetChild(Node, Name)).Items[Index])

static const node *ContentOfLevel(u32 Index) {
    const node *Level = Project.Levels.Items[Index].From;
    const char *File = GetText(Level, "externalRelPath", NULL);
    return File ? OpenTree(&Project.Files, ResolveSourcePath(Level, File), NULL) : Level;
}

// Leaves out the cells in which a rule with noise fired, here or in LDtk. Returns how many tiles it compared.
static u32 CompareRuleLayer(const level *Level, const layer *Layer, const node *Instance) {
    const level *Rules = TilesetOf(Level, Layer->Row.Tileset)->Data;
    s32 Width = NumberAt(Instance, "__cWid");
    auto_tile_list Given = {0};
    key_map Noisy = {0};
    cell_range Cells = NO_CELLS;
    FindAutoTileBounds(Level, Layer, &Cells);
    assert_true(ListAutoTiles(Level, Layer, Cells, &Given));
    ForEach(const auto_tile, Tile, &Given)
        if (FindRule(Rules, Tile->Rule)->NoiseScale > 0)
            SetMapped(&Noisy, (u32)(Tile->Origin.Y * Width + Tile->Origin.X), true);
    ForEachItem(Saved, Instance, "autoLayerTiles", NULL)
        if (FindRule(Rules, (u32)ItemAt(Saved, "d", 0))->NoiseScale > 0)
            SetMapped(&Noisy, (u32)ItemAt(Saved, "d", 1), true);
    u32 Count = 0;
    ForEach(const auto_tile, Tile, &Given)
        if (!GetMapped(&Noisy, (u32)(Tile->Origin.Y * Width + Tile->Origin.X)))
            Given.Items[Count++] = *Tile;
    const auto_tile *Tile = Given.Items;
    ForEachItem(Saved, Instance, "autoLayerTiles", NULL) {
        if (GetMapped(&Noisy, (u32)ItemAt(Saved, "d", 1)))
            continue;
        assert_true(Tile < Given.Items + Count);
        assert_int_equal(Tile->Rule, ItemAt(Saved, "d", 0));
        assert_int_equal(Tile->Cell.X * Layer->CellSize.X + Tile->Shift.X, ItemAt(Saved, "px", 0));
        assert_int_equal(Tile->Cell.Y * Layer->CellSize.Y + Tile->Shift.Y, ItemAt(Saved, "px", 1));
        assert_int_equal(TABULA_TILE_NUMBER(Tile->Tile), NumberAt(Saved, "t") + 1);
        assert_int_equal(Tile->Tile >> 31 | (Tile->Tile >> 29 & 2), NumberAt(Saved, "f"));
        assert_true(Tile->Opacity == (r32)GetReal(Saved, "a", 0, 1, 1));
        Tile++;
    }
    assert_ptr_equal(Tile, Given.Items + Count);
    FreeItems(&Given);
    FreeMap(&Noisy);
    return Count;
}

static u32 CompareRuleLayers(const level *Level, const node *Content) {
    u32 Count = 0;
    ForEachItem(Instance, Content, "layerInstances", NULL) {
        const char *Name = GetText(Instance, "__identifier", "");
        layer Layer = LayerNamed(Level, Name);
        Layer = Layer.Kind == Layer_Grid ? LayerNamed(Level, Format("%s tiles", Name)) : Layer;
        if (Layer.Kind == Layer_Rules)
            Count += CompareRuleLayer(Level, &Layer, Instance);
        else
            assert_null(FirstItem(Instance, "autoLayerTiles", NULL));
    }
    return Count;
}

// Writes every level as text, and compares what that gives, and then its binary form.
static u32 CompareProject(const char *Path, const char *Folder) {
    written_import Written = {0};
    assert_true(ReadProject(Path));
    assert_lacks(Said(), "do not give");
    assert_true(WriteImport(&Project, &(import_target){.LevelFolder = InSandbox(Folder)}, &Written));
    u32 Count = 0;
    for (u32 Index = 0; Index < Written.Levels.Count; Index++) {
        const char *File = Written.Levels.Items[Index].Path;
        level *Text = Open(PuzzleSchema(), GetFile(File)).Level;
        level *Binary = Open(PuzzleSchema(), Encode(Text, FindFormatByExtension(Literal("a.bin")))).Level;
        SetLevelAddress(Text, TextOf(File), 0);
        SetLevelAddress(Binary, TextOf(File), 0);
        Count += CompareRuleLayers(Text, ContentOfLevel(Index));
        CompareRuleLayers(Binary, ContentOfLevel(Index));
    }
    FreeWrittenImport(&Written);
    return Count;
}

static void BlendSavedTile(const art_image *Sheet, s32 Size, const node *Instance, const node *Tile,
                           pixels Area, r64 (*Pixels)[4]) {
    r64 Opacity = GetReal(Instance, "__opacity", 0, 1, 1) * GetReal(Tile, "a", 0, 1, 1);
    s32 Flips = NumberAt(Tile, "f");
    pixels From = {ItemAt(Tile, "src", 0), ItemAt(Tile, "src", 1)};
    pixels To = {ItemAt(Tile, "px", 0) + NumberAt(Instance, "__pxTotalOffsetX"),
                 ItemAt(Tile, "px", 1) + NumberAt(Instance, "__pxTotalOffsetY")};
    s32 Cell = (s32)GetInteger(Instance, "__gridSize", 1, MAX_CELL_PIXELS, Size);
    for (s32 Index = 0; Index < Size * Size; Index++) {
        s32 X = To.X + (Flips & 1 ? Cell - 1 - Index % Size : Index % Size);
        s32 Y = To.Y + (Flips & 2 ? Cell - 1 - Index / Size : Index / Size);
        color Color = Sheet->Pixels[(From.Y + Index / Size) * Sheet->Width + From.X + Index % Size];
        r64 Channels[4] = {Color.R, Color.G, Color.B, 255}, Alpha = Color.A / 255.0 * Opacity;
        for (u32 At = 0; At < 4 && X >= 0 && Y >= 0 && X < Area.X && Y < Area.Y; At++)
            Pixels[Y * Area.X + X][At] += (Channels[At] - Pixels[Y * Area.X + X][At]) * Alpha;
    }
}

// The list has the top layer first.
static void BlendSavedLayers(const node *Defs, const node *Instance, pixels Area, r64 (*Pixels)[4]) {
    if (Instance->Next)
        BlendSavedLayers(Defs, Instance->Next, Area, Pixels);
    ForEachItem(Tileset, Defs, "tilesets", NULL) {
        if (NumberAt(Tileset, "uid") != NumberAt(Instance, "__tilesetDefUid") ||
            !GetBool(Instance, "visible", true))
            continue;
        const art_image *Sheet =
            LoadArtImage(ResolveSourcePath(Tileset, GetText(Tileset, "relPath", "")), (color){0});
        ForEachItem(Tile, Instance, "gridTiles", NULL)
            BlendSavedTile(Sheet, NumberAt(Tileset, "tileGridSize"), Instance, Tile, Area, Pixels);
        ForEachItem(Tile, Instance, "autoLayerTiles", NULL)
            BlendSavedTile(Sheet, NumberAt(Tileset, "tileGridSize"), Instance, Tile, Area, Pixels);
    }
}

// Whether `render --art` gives the picture that the stored tiles make, but for rounding where they blend.
static b32 LooksAsSaved(const char *Path, u32 Index) {
    static u32 Count;
    const char *Out = Format("picture%u.png", ++Count);
    ShellOk(Format("$T render '%s' %s --art --index %u", Path, Out, Index + 1));
    assert_true(ReadProject(Path));
    const node *Level = ContentOfLevel(Index);
    pixels Area = {NumberAt(Level, "pxWid"), NumberAt(Level, "pxHei")};
    r64(*Wanted)[4] = (r64(*)[4])PushArray(TestArena(), r64, 4 * Area.X * Area.Y);
    BlendSavedLayers(GetChild(OpenTree(&Project.Files, Path, NULL), "defs"),
                     FirstItem(Level, "layerInstances", NULL), Area, Wanted);
    const art_image *Drawn = LoadArtImage(InSandbox(Out), (color){0});
    b32 IsSame = Drawn->Width == Area.X && Drawn->Height == Area.Y;
    for (s32 At = 0; IsSame && At < Area.X * Area.Y; At++) {
        color Color = Drawn->Pixels[At];
        r64 Channels[4] = {Color.R, Color.G, Color.B, 255};
        for (u32 Channel = 0; Channel < 4; Channel++)
            IsSame &= fabs(Channels[Channel] * Color.A / 255 - Wanted[At][Channel]) < 4;
    }
    return IsSame;
}

TEST(RulesGiveTheSavedTilesAfterTextAndBinary) {
    assert_int_equal(CompareProject(PutProject(Fixture()), "out"), 47);
    assert_true(LooksAsSaved(InSandbox("rules.ldtk"), 0));
    assert_true(LooksAsSaved(InSandbox("rules.ldtk"), 1));
}

TEST(TheSamplesRulesGiveTheirSavedTiles) {
    static const char *const Samples[] = {"AutoLayers_1_basic",
                                          "AutoLayers_2_stamps",
                                          "AutoLayers_5_Advanced",
                                          "AutoLayers_6_OptionalRules",
                                          "AutoLayers_7_Biomes",
                                          "Entities",
                                          "Typical_2D_platformer_example",
                                          "WorldMap_Free_layout"};
    if (!FileExists(InProject("../shared/maps/ldtk")))
        SkipBecause("../shared/maps is missing");
    for (u32 Index = 0; Index < ArrayCount(Samples); Index++) {
        const char *Path = InProject(Format("../shared/maps/ldtk/%s.ldtk", Samples[Index]));
        assert_true(CompareProject(Path, Samples[Index]) > 100);
        if (!strstr(Said(), "noise"))
            assert_true(LooksAsSaved(Path, 0));
    }
}

TEST(LayersKeepTheirOrderAndLook) {
    const level *Level = HoldFirstLevel(Fixture());
    assert_string_equal(NameLayers(Level), "Chunks,Sky,Walls tiles,Walls,Moss,Things,Props,Props 2,Props 3,");
    assert_contains(NameLayers(Project.Levels.Items[1].Data), ",[Sky],");
    layer Moss = LayerNamed(Level, "Moss"), Walls = LayerNamed(Level, "Walls");
    assert_true(Moss.Parallax.X == 0.75F);
    assert_true(Moss.Row.ScalesWithParallax);
    assert_true(FrameOf(Level)->ParallaxOrigin.X == 24);
    assert_int_equal(LayerNamed(Level, "Sky").CellSize.X, 16);
    assert_int_equal(LayerNamed(Level, "Things").ID, LayerID_Entities);
    const grid_value *Values = ListIn(Level, grid_value, Walls.Row.Values);
    assert_string_equal(StringIn(Level, Values[1].Name).Data, "brick");
    assert_int_equal(Values[1].Number, 5);
    assert_int_equal(Values[1].Color.R, 0xC0);
    const import_enum *Enum = Project.Enums.Items;
    assert_true(Enum->IsOfGrid);
    assert_string_equal(Enum->Entries[2].Name, "Value2");
    assert_int_equal(Enum->Entries[1].Number, 5);
    findings Findings = CheckArt(Project.Levels.Items[1].Data, ImageNamedIn);
    assert_string_equal(Findings.Count ? Findings.List.Items->Message : "", "");
    FreeFindings(&Findings);
}

TEST(AClearGridShowsOnlyWhileItIsActive) {
    const level *Level = HoldFirstLevel(Fixture());
    layer_list Shown = {0};
    ListLayersToPaint(&(scene){0}, Level, &Shown);
    u32 Usual = Shown.Count, Grid = LayerNamed(Level, "Walls").ID;
    ListLayersToPaint(&(scene){.ActiveLayer = Grid}, Level, &Shown);
    assert_int_equal(Shown.Count, Usual + 1);
    ListLayersToPaint(&(scene){.ActiveLayer = Grid, .IsPlaying = true}, Level, &Shown);
    assert_int_equal(Shown.Count, Usual);
    FreeItems(&Shown);
}

TEST(TagsAndCustomDataAreFieldsOfTiles) {
    assert_true(ReadProject(PutProject(Replace(Fixture(), "[2, 5]", "[2, 5, 16]"))));
    assert_contains(Said(), "tiles that Cave no longer has");
    const import_objects *Tiles = &Project.Tilesets.Items[0].Tiles;
    assert_int_equal(Tiles->Count, 2);
    assert_int_equal(Tiles->Items[0].ID, 3);
    assert_string_equal(Tiles->Items[0].Fields.Items[0].Name, "Climate");
    assert_string_equal(Tiles->Items[0].Fields.Items[0].Items.Items[1].Text, "Wet");
    assert_string_equal(Tiles->Items[1].Fields.Items[1].Text, "lava");
}

TEST(OlderAndNewerSpellingsGiveTheSameTiles) {
    static const char *const Changes[][2] = {
        {"\"tileRectsIds\": [[4], [5]]", "\"tileIds\": [4, null, 5]"},
        {"\"tileRectsIds\": [[2, 6, 7]]", "\"tileIds\": [2, 6, 7]"},
        {"\"tilesetDefUid\": 1,\n    \"autoSource", "\"autoTilesetDefUid\": 1, \"autoSource"},
        {"\"autoTilesKilledByOtherLayerUid\": 10", "\"layerUidsPreventingAutoTilingHere\": [10]"},
        {"\"intGridCsv\": [0, 0, 0, 0, 5, 0, 1, 1, 0, 2, 5, 0, 1, 1, 2, 2, 1, 1]",
         "\"intGrid\": [{\"coordId\": 4, \"v\": 4}, {\"coordId\": 6, \"v\": 0}, {\"coordId\": 7, \"v\": 0},"
         "{\"coordId\": 9, \"v\": 1}, {\"coordId\": 10, \"v\": 4}, {\"coordId\": 12, \"v\": 0},"
         "{\"coordId\": 13, \"v\": 0}, {\"coordId\": 14, \"v\": 1}, {\"coordId\": 15, \"v\": 1},"
         "{\"coordId\": 16, \"v\": 0}, {\"coordId\": 17, \"v\": 0}]"},
    };
    for (u32 Index = 0; Index < ArrayCount(Changes); Index++) {
        const level *Level = HoldFirstLevel(Replace(Fixture(), Changes[Index][0], Changes[Index][1]));
        assert_true(CompareRuleLayers(Level, ContentOfLevel(0)) > 20);
    }
    const level *Level = HoldFirstLevel(Replace(Fixture(), "\"1100000000001000\"", "null"));
    assert_true(IsTileOpaque(TilesetOf(Level, 1), 16));
}

// The tiles that one rule gives in a layer of a level: "tile x y; ".
static const char *ShowTilesOfRule(const level *Level, const char *Name, u32 Rule) {
    layer Layer = LayerNamed(Level, Name);
    auto_tile_list Given = {0};
    const char *Text = "";
    assert_true(ListAutoTiles(Level, &Layer, (cell_range){{-4, -4}, {9, 9}}, &Given));
    ForEach(const auto_tile, Tile, &Given)
        if (Tile->Rule == Rule)
            Text = Format("%s%u %d %d; ", Text, TABULA_TILE_NUMBER(Tile->Tile),
                          Tile->Cell.X * 8 + Tile->Shift.X, Tile->Cell.Y * 8 + Tile->Shift.Y);
    FreeItems(&Given);
    return Text;
}

TEST(AStampOfOneTileFollowsTheLayersPivot) {
    const char *Stamp = Replace(Fixture(), "[[2, 6, 7]]", "[[2]]");
    assert_string_equal(ShowTilesOfRule(HoldFirstLevel(Stamp), "Moss", 21), "3 36 0; 3 36 8; ");
    const char *Single = Replace(Stamp, "\"Stamp\"", "\"Single\"");
    assert_string_equal(ShowTilesOfRule(HoldFirstLevel(Single), "Moss", 21), "3 32 0; 3 32 8; ");
}

TEST(ALevelSwitchesOnAnInactiveGroupWhateverItsBiomes) {
    const char *Text =
        Replace(Fixture(), "\"active\": true, \"isOptional\": true, \"requiredBiomeValues\": []",
                "\"active\": false, \"isOptional\": true, \"requiredBiomeValues\": [\"Dark\"]");
    assert_contains(ShowTilesOfRule(HoldFirstLevel(Text), "Moss", 21), "3 36 -8; ");
    assert_string_equal(ShowTilesOfRule(Project.Levels.Items[1].Data, "Moss", 21), "");
    Text = Replace(Text, "\"active\": false, \"isOptional\": true", "\"active\": true, \"isOptional\": true");
    assert_string_equal(ShowTilesOfRule(HoldFirstLevel(Text), "Moss", 21), "");
}

TEST(APaintedTileOfAnotherSizeIsMirroredAcrossItsCell) {
    const level *Level = HoldFirstLevel(
        Replace(Fixture(), "[16, 8], \"f\": 0, \"t\": 6, \"a\": 1}], \"autoLayerTiles\": []}]},",
                "[16, 8], \"f\": 1, \"t\": 6, \"a\": 1}], \"autoLayerTiles\": []}]},"));
    layer Shifted = LayerNamed(Level, "Sky 2");
    assert_true(Shifted.Offset.X == 8);
    assert_int_equal(TileAt(Level, &Shifted, (cell){1, 0}), TABULA_TILE(1, 7) | TABULA_TILE_FLIP_X);
}

// Its one rule flips both ways, and gives the sheet's first tile wherever a wall has none to the left and
// above.
static const char *ProjectWithFlips(u32 TileSize, const char *Stops) {
    const char *Tiles = "";
    for (u32 Flips = 0; Flips < 4; Flips++)
        Tiles = Format("%s%s{'px':[%u,%u],'src':[0,0],'t':0,'f':%u}", Tiles, Flips ? "," : "",
                       Flips & 1 ? 31 : 9, Flips & 2 ? 32 : 8, Flips);
    char *Text = (char *)Format(
        "{'jsonVersion':'1.5.3','defs':{'tilesets':[{'identifier':'Ice','uid':1,'relPath':'ice.png',"
        "'pxWid':40,'pxHei':45,'tileGridSize':%u,'cachedPixelData':{'opaqueTiles':'%u'}}],"
        "'layers':[{'identifier':'Walls','uid':2,'type':'IntGrid','gridSize':8,'tilesetDefUid':1,"
        "'autoRuleGroups':[{'uid':3,'rules':[{'uid':4,'size':3,'pattern':[0,-1,0,-1,1,0,0,0,0],"
        "'tileRectsIds':[[0]],'flipX':true,'flipY':true,'tileXOffset':1,'breakOnMatch':%s}]}]}]},"
        "'levels':[{'identifier':'A','uid':5,'pxWid':48,'pxHei':48,'layerInstances':[{'layerDefUid':2,"
        "'__gridSize':8,'__tilesetDefUid':1,'autoLayerTiles':[%s],"
        "'intGridCsv':[0,0,0,0,0,0, 0,1,1,1,1,0, 0,1,1,1,1,0, 0,1,1,1,1,0, 0,1,1,1,1,0, 0,0,0,0,0,0]}]}]}",
        TileSize, TileSize == 6, Stops, Tiles);
    for (char *At = strchr(Text, '\''); At; At = strchr(At, '\''))
        *At = '"';
    return Text;
}

TEST(ARulesTileOfAnotherSizeIsMirroredAcrossItsCell) {
    static const u32 Sizes[] = {4, 6, 14};
    for (u32 Index = 0; Index < ArrayCount(Sizes); Index++) {
        assert_true(LooksAsSaved(PutProject(ProjectWithFlips(Sizes[Index], "true")), 0));
        assert_string_equal(Said(), "");
    }
    const char *Stale = Replace(Replace(ProjectWithFlips(14, "true"), "1.5.3", "1.1.3"), "[9,8]", "[1,0]");
    assert_true(LooksAsSaved(PutProject(Stale), 0));
    assert_contains(Said(), "Walls as saved");
    HoldFirstLevel(ProjectWithFlips(5, "true"));
    assert_contains(Said(), "the tiles of Walls are not the size of its cells");
    HoldFirstLevel(ProjectWithFlips(6, "false"));
    assert_contains(Said(), "the tiles of Walls are not the size of its cells");
}

TEST(OnlyAnAutoLayerWithRulesNeedsASource) {
    const char *Added =
        "\"layers\": [{\"identifier\": \"New\", \"uid\": 99, \"type\": \"AutoLayer\", \"gridSize\": 8},";
    HoldFirstLevel(Replace(Fixture(), "\"layers\": [", Added));
    assert_lacks(Said(), "source");
    HoldFirstLevel(Replace(Fixture(), "\"autoSourceLayerDefUid\": 13", "\"autoSourceLayerDefUid\": null"));
    assert_contains(Said(), "the rules of Moss are not imported, as they have no source layer");
}

TEST(ADeletedLayerBlocksNoRules) {
    const level *Level = HoldFirstLevel(Replace(Fixture(), "OtherLayerUid\": 10", "OtherLayerUid\": 99"));
    assert_int_equal(LayerNamed(Level, "Walls tiles").Row.YieldsTo, 0);
}

TEST(NoiseHasOneWarning) {
    const char *Text = Replace(Fixture(), "0, \"perlinActive\": false", "0, \"perlinActive\": true");
    assert_true(
        ReadProject(PutProject(Replace(Text, "1, \"perlinActive\": false", "1, \"perlinActive\": true"))));
    assert_int_equal(Project.Report.Warnings.Count, 1);
    assert_int_equal(Project.Report.Warnings.Items->Count, 1);
    assert_contains(Said(), "Tabula's own noise");
    assert_true(ReadProject(PutProject(Fixture())));
    assert_string_equal(Said(), "");
}

TEST(SavedTilesThatTheRulesDoNotGiveAreKept) {
    const char *Stale = Replace(Replace(Fixture(), "1234579", "7"), "1234580", "8");
    assert_contains(NameLayers(HoldFirstLevel(Stale)), ",Walls tiles,[Walls as saved],[Saved],");
    assert_contains(Said(), "the rules of Moss do not give the tiles that LDtk saved");
    assert_false(LooksAsSaved(InSandbox("rules.ldtk"), 0));
    assert_contains(NameLayers(HoldFirstLevel(Replace(Stale, "1.5.3", "1.1.3"))),
                    ",[Moss],Moss as saved,Saved,");
    assert_true(LooksAsSaved(InSandbox("rules.ldtk"), 0));
}

TEST(AnAsepriteFileIsReadFromThePngBesideIt) {
    PutProject(Replace(Fixture(), "cave.png", "art/rock.aseprite"));
    PutFile("art/rock.aseprite", Literal("?"));
    outcome Before = Shell("$T convert rules.ldtk warm.omm --index 1");
    assert_int_equal(Before.Status, 0);
    assert_contains(Before.Err, "art/rock.aseprite: export it as rock.png");
    outcome New = Shell("$T new g --from rules.ldtk");
    assert_contains(New.Err, "rock.aseprite: export it as a PNG over the game's stand-in");
    assert_lacks(New.Err, "in the same folder");
    PutTestSheet("art/rock.png");
    ShellOk("$T render warm.omm warm.png --art");
    assert_true(ReadProject(InSandbox("rules.ldtk")));
    assert_string_equal(Said(), "");
}

TEST(LdtksOwnIconsAreKeptOnlyForALayerThatUsesThem) {
    const char *Text = Replace(Fixture(), "\"relPath\": \"ice.png\"", "\"embedAtlas\": \"LdtkIcons\"");
    assert_true(ReadProject(PutProject(Replace(Text, "\"Ice\"", "\"Icons\""))));
    assert_contains(Said(), "save them as Icons.png");
    assert_non_null(Project.Tilesets.Items[1].Data);
    ForgetProject();
    Project = (import_job){PuzzleSchema(), InSandbox("rules.ldtk"), .WantedLevel = 1};
    assert_true(ReadImport(&Project));
    assert_string_equal(Said(), "");
    assert_null(Project.Tilesets.Items[1].Data);
}

TEST(BrokenArtIsRefusedWithItsPlace) {
    static const char *const Cases[][3] = {
        {"\"t\": 12", "\"t\": 16", "gridTiles[0].t: the tileset Cave has no tile 16"},
        {"\"t\": 8", "\"t\": -1", "autoLayerTiles[0].t: the tileset Cave has no tile -1"},
        {"[[2, 6, 7]]", "[[2, 1e9]]", "rules[0].tileRectsIds[0]: the tileset Cave has no tile 1000000000"},
        {"[[2, 6, 7]]", "[2]", "'tileRectsIds' must be a list of lists"},
        {"\"px\": [0, 16]", "\"px\": [0]", "gridTiles[0].px: 'px' must be two numbers"},
        {"\"f\": 3", "\"f\": 4", "'f' must be a whole number from 0 to 3"},
        {"[0, 0, 0, 0, 5,", "[0, 0, 0, 5,", "intGridCsv: a grid of 6 x 3 needs 18 values, not 17"},
        {"[0, 0, 0, 0, 5,", "[0, 0, 0, 0, -5,", "the cell (4, 0) must have a whole number"},
        {"[0, 0, 0, 0, 5,", "[0, 0, 0, 0, \"5\",", "'intGridCsv' must be a list of numbers"},
        {"\"IntGrid\", \"__cWid\": 6, \"__cHei\": 3", "\"IntGrid\", \"__cWid\": 65536, \"__cHei\": 65536",
         "passes the limit"},
        {"\"pattern\": [5]", "\"pattern\": [5, 5]", "a pattern of size 1 needs 1 value, not 2"},
        {"\"pattern\": [5]", "\"pattern\": [1e10]", "a pattern cannot have the value"},
        {"\"size\": 3", "\"size\": 4", "a pattern's size must be odd"},
        {"\"xModulo\": 3", "\"xModulo\": 0", "'xModulo' must be a whole number from 1"},
        {"\"Horizontal\"", "\"Round\"", "'checker' must be None, Horizontal or Vertical"},
        {"\"uid\": 23", "\"uid\": 21", "another rule has the uid 21 too"},
        {"DefUid\": 13, \"display", "DefUid\": 99, \"display", "there is no layer with the uid 99"},
        {"DefUid\": 13, \"display", "DefUid\": 12, \"display",
         "must be an IntGrid layer, but is that layer itself"},
        {"\"layerDefUid\": 14", "\"layerDefUid\": 10", "the level has the layer Props twice"},
        {"\"tilesetDefUid\": 1", "\"tilesetDefUid\": 9", "there is no tileset with the uid 9"},
        {"\"pxWid\": 32", "\"pxWid\": 64", "'__cWid' is 4, but 'pxWid' leaves room for 8 tiles"},
        {"\"pxWid\": 32, \"pxHei\": 32", "\"pxWid\": 1e9, \"pxHei\": 1e9", "leaves room for 125000000"},
        {"\"tileGridSize\": 8", "\"tileGridSize\": 0", "'tileGridSize' must be a whole number from 1"},
        {"\"#806040\"", "7", "intGridValues[0].color: 'color' must be text"},
        {"{\"value\": 5", "{\"value\": 1", "another of the layer's values is 1 too"},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        assert_false(ReadProject(PutProject(Replace(Fixture(), Cases[Index][0], Cases[Index][1]))));
        assert_contains(Said(), Cases[Index][2]);
    }
}
