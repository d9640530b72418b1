// Auto-tiling: patterns, the engine against a plain reference, its cache, its faults and its limits.
#include "support/art.h"
#include "support/mine.h"
#include "tiles/auto_tiles.h"
#include "tiles/rule_order.h"

enum { RuleLayer = 3, NumberLayer, PoolLayer, TileLayer, YieldLayer };

#define CELL 8
#define LAYERS \
    "//ART_FRAME_CELL_PIXELS CellPixels\n8\n" \
    "//ART_LAYERS ArtLayers.ID Type Order Name\n3 Rules 1 \"R\"\n4 Grid 2 \"N\"\n5 Grid 3 \"P\"\n" \
    "6 Tiles 4 \"T\"\n7 Tiles 5 \"Y\"\n" \
    "//ART_LAYERS_GRID ArtLayers.ID Grid\n5 \"pools\"\n" \
    "//ART_LAYERS_VALUES ArtLayers.ID Values\n4 { Number: 1 Name: \"Mud\" } { Number: 2 Name: \"Deep mud\" }\n"

static history History;
static level_writer OnLevel, OnTileset;
static auto_tile_list Tiles, Wanted;
static u64 Random;

static void FreeRuleScene(void) {
    LendToTileset(OnLevel.Level->Schema, TilesetOf(OnLevel.Level, 1)->Path, NULL);
    FreeHistory(&History);
    FreeWriter(&OnLevel);
    FreeWriter(&OnTileset);
    FreeItems(&Tiles);
    FreeItems(&Wanted);
}

#define SetLayer(Member, ...) assert_true(SetArtValue(&OnLevel, Art_Layers, RuleLayer, Member, __VA_ARGS__))
#define SetRule(ID, Member, ...) assert_true(SetArtValue(&OnTileset, Art_Rules, ID, Member, __VA_ARGS__))
#define SetGroup(ID, Member, ...) \
    assert_true(SetArtValue(&OnTileset, Art_RuleGroups, ID, Member, __VA_ARGS__))

// Tiles 1 to 4 are opaque, and the value group Both has the first two values of each source.
static level *StartScene(game Game, const char *More) {
    const schema *Schema = SchemaOf(Game);
    const char *Path = PutTestTileset("a.tileset", Format("//TILESET_SHEET_OPAQUE Opaque\n1 4\n"
                                                          "//TILESET_VALUES TilesetValues.ID Name Values\n"
                                                          "1 \"Both\" \"1 2\"\n2 \"Or none\" \"2 !*\"\n%s",
                                                          More));
    OnLevel = (level_writer){.Level = Open(Schema, Literal(LAYERS ENTITIES)).Level, .History = &History};
    OnTileset = (level_writer){.Level = Open(Schema, GetFile("a.tileset")).Level};
    assert_non_null(OnLevel.Level);
    assert_non_null(OnTileset.Level);
    SetLayer("Tileset", "%u", LinkTileset(&OnLevel, TextOf(Path)));
    LendToTileset(Schema, TilesetOf(OnLevel.Level, 1)->Path, OnTileset.Level);
    AtTestEnd(FreeRuleScene);
    return OnLevel.Level;
}

static void PutRule(u32 ID, const char *Pattern, const char *Choices) {
    table_id Table = ArtTable(OnTileset.Level->Schema, Art_Rules);
    assert_true(EraseRow(&OnTileset, Table, ID));
    assert_true(RecordRow(&OnTileset, Edit_AddRow, Table, ID));
    SetRule(ID, "Pattern", "\"%s\"", Pattern);
    SetRule(ID, "Choices", "%s", Choices);
}

// A value of 0 erases the cell. Tiles get a flip, which patterns ignore.
static void PutValue(u32 Layer, cell Cell, u32 Value) {
    table_id Table;
    assert_true(RequireCells(&OnLevel, Layer, &Table));
    assert_true(EraseRow(&OnLevel, Table, KeyOfCell(Cell)));
    if (!Value)
        return;
    const struct_layout *Layout = LayoutOf(OnLevel.Level, Table);
    assert_true(RecordRow(&OnLevel, Edit_AddRow, Table, KeyOfCell(Cell)));
    assert_true(RecordValue(&OnLevel, Table, KeyOfCell(Cell),
                            (Layout->Type ? Layout->Type : Layout->Value)->Address,
                            TextOf(Format(Layer >= TileLayer ? "%uh" : "%u", Value))));
}

static layer LayerOf(const level *Level, u32 ID) {
    layer Layer;
    assert_true(FindLayer(Level, ID, &Layer));
    return Layer;
}

static b32 ListTiles(cell_range Cells) {
    layer Layer = LayerOf(OnLevel.Level, RuleLayer);
    return ListAutoTiles(OnLevel.Level, &Layer, Cells, &Tiles);
}

// Each tile as "X,Y:TILE", in pixels.
static const char *TilesIn(cell_range Cells) {
    buffer Text = {0};
    assert_true(ListTiles(Cells));
    ForEach(const auto_tile, Tile, &Tiles) {
        AppendFormat(&Text, " %d,%d:", Tile->Cell.X * CELL + Tile->Shift.X,
                     Tile->Cell.Y * CELL + Tile->Shift.Y);
        AppendTile(&Text, Tile->Tile);
    }
    const char *Copy = PushText(TestArena(), TrimSpace(BufferText(&Text))).Data;
    FreeBuffer(&Text);
    return Copy;
}

static const cell_range Near = {{-8, -8}, {8, 8}},
                        Everywhere = {{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}};

static const char *Faults(void) {
    layer Layer = LayerOf(OnLevel.Level, RuleLayer);
    const rule_fault *List;
    const char *Text = "";
    for (u32 Index = 0, Count = ListRuleFaults(OnLevel.Level, &Layer, &List); Index < Count; Index++)
        Text = Format("%s%u: %s\n", Text, List[Index].Rule, List[Index].Message);
    return Text;
}

//
// The reference: one cell and one rule at a time, as docs/rules.md describes them.
//

static s32 Wrap(r64 Number) {
    return (s32)(u32)(s64)fmod(Number, 4294967296.0);
}

static s32 Roll(r64 Seed, cell Cell, s32 Count) {
    s32 Hash = Wrap(Seed + 374761393.0 * Cell.X + 668265263.0 * Cell.Y);
    Hash = Wrap((Hash ^ ShiftDown(Hash, 13)) * 1274126177.0);
    return (Hash ^ ShiftDown(Hash, 16)) % Count;
}

#define OUTSIDE_FAILS (-1)

typedef struct {
    layer Layer, Source, Yield;
    cell_range Inside;
    b32 HasEdges;
} reference;

static s32 ValueAt(const reference *Scene, cell Cell, text Outside) {
    if (Scene->HasEdges && !RangeContains(Scene->Inside, Cell))
        return !Outside.Size              ? OUTSIDE_FAILS
               : IsDigit(Outside.Data[0]) ? Outside.Data[0] - '0'
               : Outside.Size == 1        ? 9
                                          : 0;
    const u8 *Row =
        Scene->Source.HasTable ? FindRow(OnLevel.Level, Scene->Source.Table, KeyOfCell(Cell)) : NULL;
    const struct_layout *Layout = Row ? LayoutOf(OnLevel.Level, Scene->Source.Table) : NULL;
    return Row ? Row[(Layout->Type ? Layout->Type : Layout->Value)->Offset] : 0;
}

static b32 Fits(const reference *Scene, const rule_row *Rule, const rule_pattern *Pattern, cell Cell,
                cell Sign) {
    s32 Reach = (s32)Pattern->Size / 2;
    for (s32 Y = -Reach; Y <= Reach; Y++) {
        for (s32 X = -Reach; X <= Reach; X++) {
            pattern_cell Test = Pattern->Cells[PATTERN_MIDDLE + Y][PATTERN_MIDDLE + X];
            if (!Test.Word.Size)
                continue;
            s32 Value = ValueAt(Scene, (cell){Cell.X + X * Sign.X, Cell.Y + Y * Sign.Y},
                                StringIn(OnTileset.Level, Rule->Outside));
            b32 Has = Test.Word.Data[0] == '*'   ? Value != 0
                      : Test.Word.Data[0] != '@' ? Value == Test.Word.Data[0] - '0'
                                                 : Value == 2 || Value == (Test.Word.Data[1] == 'B');
            if (Value == OUTSIDE_FAILS || Has == Test.IsForbidden)
                return false;
        }
    }
    return true;
}

static b32 IsOnModulo(const rule_row *Rule, cell Cell) {
    s32 Row = (s32)floor((r64)Cell.Y / Rule->Modulo.Y), Column = (s32)floor((r64)Cell.X / Rule->Modulo.X);
    s32 X = Rule->Checker == Checker_Horizontal ? Cell.X + (Row % 2 != 0) : Cell.X - Rule->Phase.X;
    s32 Y = Rule->Checker == Checker_Vertical ? Cell.Y + (Column % 2 != 0) : Cell.Y - Rule->Phase.Y;
    return X % Rule->Modulo.X == 0 && Y % Rule->Modulo.Y == 0;
}

// Adds the tiles of one match, and returns whether they close the cell.
static b32 Fire(const reference *Scene, u32 ID, cell Cell, u32 Flips) {
    const rule_row *Rule = FindRule(OnTileset.Level, ID);
    r64 Seed = (r64)Scene->Layer.Row.Seed + ID;
    rule_choice Choice = ListIn(OnTileset.Level, rule_choice,
                                Rule->Choices)[Roll(Seed + Flips, Cell, (s32)Rule->Choices.Count)];
    pixels Low = Rule->JitterMin, High = Rule->JitterMax, Offset = Rule->Offset;
    b32 IsPlain = Rule->Opacity == 1 && !(Low.X || Low.Y || High.X || High.Y || Offset.X || Offset.Y),
        Closes = Rule->Stops;
    Offset.X += Low.X + Roll(Seed + Flips, Cell, High.X - Low.X + 1);
    Offset.Y += Low.Y + Roll(Seed + 1, Cell, High.Y - Low.Y + 1);
    u32 Height = Choice.Tiles.Count / Choice.Width;
    v2 Shift = Choice.Tiles.Count > 1 ? Scene->Layer.Row.StampShift : (v2){0, 0};
    for (u32 Column = 0; Column < Choice.Width; Column++) {
        for (u32 Row = 0; Row < Height; Row++) {
            tabula_tile Tile =
                ListIn(OnTileset.Level, tabula_tile, Choice.Tiles)[Row * Choice.Width + Column];
            s32 X =
                (s32)(((r32)Column - Rule->Pivot.X * (r32)(Choice.Width - 1) + Shift.X) * CELL) + Offset.X;
            s32 Y = (s32)(((r32)Row - Rule->Pivot.Y * (r32)(Height - 1) + Shift.Y) * CELL) + Offset.Y;
            pixels At = {Cell.X * CELL + (Flips & 1 ? -X : X), Cell.Y * CELL + (Flips & 2 ? -Y : Y)};
            cell Own = NearestCell((point){(r64)At.X / CELL, (r64)At.Y / CELL});
            if (Tile)
                PushItem(&Wanted, (auto_tile){Tile ^ (Flips & 1 ? TABULA_TILE_FLIP_X : 0) ^
                                                  (Flips & 2 ? TABULA_TILE_FLIP_Y : 0),
                                              Own,
                                              {At.X - Own.X * CELL, At.Y - Own.Y * CELL},
                                              Rule->Opacity,
                                              ID,
                                              Cell});
            Closes |= IsPlain && Tile && TABULA_TILE_NUMBER(Tile) <= 4;
        }
    }
    return Closes;
}

static b32 TryRule(const reference *Scene, u32 ID, const rule_pattern *Pattern, cell Cell) {
    const rule_row *Rule = FindRule(OnTileset.Level, ID);
    b32 Closes = false, HasFired = false;
    if (Rule->IsOff || !IsOnModulo(Rule, Cell) || (Scene->HasEdges && !RangeContains(Scene->Inside, Cell)) ||
        TileAt(OnLevel.Level, &Scene->Yield, Cell) ||
        Roll((r64)Scene->Layer.Row.Seed + ID, Cell, 100) >= round(Rule->Chance * 10.0) * 10)
        return false;
    for (u32 Flips = 0; Flips < 4 && !(HasFired && Rule->Stops); Flips++) {
        if (((Flips & 1) && !Rule->FlipsX) || ((Flips & 2) && !Rule->FlipsY) ||
            !Fits(Scene, Rule, Pattern, Cell, (cell){Flips & 1 ? -1 : 1, Flips & 2 ? -1 : 1}))
            continue;
        HasFired = true;
        Closes |= Fire(Scene, ID, Cell, Flips);
    }
    return Closes;
}

#define RULE_COUNT 8
#define FURTHEST_TILE 4 // From the cell of any random rule.

static void CompareWithReference(cell_range Cells) {
    reference Scene = {.Layer = LayerOf(OnLevel.Level, RuleLayer)};
    Scene.Source = LayerOf(OnLevel.Level, Scene.Layer.Row.Source);
    Scene.Yield = Scene.Layer.Row.YieldsTo ? LayerOf(OnLevel.Level, YieldLayer) : (layer){0};
    Scene.HasEdges = FindFrameCells(OnLevel.Level, &Scene.Layer, &Scene.Inside);
    cell_range Origins = GrowRange(Cells, FURTHEST_TILE);
    u32 Starts[RULE_COUNT + 2] = {0}, Checked = 0;
    key_map Closed = {0};
    Wanted.Count = 0;
    for (u32 ID = 1; ID <= RULE_COUNT; Starts[++ID] = Wanted.Count) {
        rule_pattern Pattern;
        ParsePattern(StringIn(OnTileset.Level, FindRule(OnTileset.Level, ID)->Pattern), &Pattern,
                     &(problem){""});
        for (cell At = Origins.Min; At.Y <= Origins.Max.Y; At.Y++)
            for (At.X = Origins.Min.X; At.X <= Origins.Max.X; At.X++)
                if (!GetMapped(&Closed, KeyOfCell(At)) && TryRule(&Scene, ID, &Pattern, At))
                    SetMapped(&Closed, KeyOfCell(At), true);
    }
    FreeMap(&Closed);
    assert_true(ListTiles(Cells));
    for (u32 ID = RULE_COUNT; ID; ID--) {
        for (u32 Index = Starts[ID]; Index < Starts[ID + 1]; Index++) {
            if (!RangeContains(Cells, Wanted.Items[Index].Cell))
                continue;
            assert_true(Checked < Tiles.Count);
            assert_memory_equal(&Tiles.Items[Checked++], &Wanted.Items[Index], sizeof(auto_tile));
        }
    }
    assert_int_equal(Tiles.Count, Checked);
}

static s32 Between(s32 Low, s32 High) {
    return Low + (s32)(NextRandom(&Random) % (u32)(High - Low + 1));
}

#define OneOf(...) \
    ((const char *const[]){ \
        __VA_ARGS__})[Between(0, (s32)ArrayCount(((const char *const[]){__VA_ARGS__})) - 1)]

static void PutRandomRule(u32 ID) {
    rule_pattern Pattern = {.Size = (u32)Between(0, 4) * 2 + 1};
    s32 Reach = (s32)Pattern.Size / 2;
    for (s32 Left = Between(1, 3); Left; Left--) {
        pattern_cell *Row = Pattern.Cells[PATTERN_MIDDLE + Between(-Reach, Reach)];
        text Word = TextOf(OneOf("1", "2", "0", "*", "@Both", "@Or_none"));
        pattern_cell *Cell = &Row[PATTERN_MIDDLE + Between(-Reach, Reach)];
        *Cell = (pattern_cell){Word, Between(0, 2) == 0};
    }
    buffer Text = {0};
    AppendPattern(&Text, &Pattern);
    PutRule(ID, BufferString(&Text),
            OneOf("{ Tiles: 9 }", "{ Tiles: 1 } { Tiles: 7h } { Tiles: 8d }", "{ } { Tiles: 2 }",
                  "{ Width: 2 Tiles: 5 6 0 7 } { Width: 3 Tiles: 10 3 11 }", "{ Tiles: 12 13 14 }"));
    FreeBuffer(&Text);
    static const char *const Members[][4] = {{"Outside", "\"1\"", "\"*\"", "\"!*\""},
                                             {"Outside", "\"2\"", "\"0\"", "\"\""},
                                             {"Stops", "0", "0", "0"},
                                             {"FlipsX", "1", "1", "1"},
                                             {"FlipsY", "1", "1", "1"},
                                             {"Chance", "0.3", "0.6", "0"},
                                             {"Modulo", "2 2", "3 1", "2 3"},
                                             {"Phase", "1 0", "-5 2", "0 1"},
                                             {"Checker", "Horizontal", "Vertical", "None"},
                                             {"Pivot", "0.5 0.5", "1 1", "0 1"},
                                             {"Offset", "3 -4", "-8 0", "0 0"},
                                             {"JitterMin", "-3 -2", "0 -1", "0 0"},
                                             {"JitterMax", "4 1", "0 0", "0 0"},
                                             {"Opacity", "0.5", "1", "1"},
                                             {"IsOff", "1", "0", "0"}};
    for (u32 Index = 0; Index < ArrayCount(Members); Index++)
        if (Between(0, 2) == 0)
            SetRule(ID, Members[Index][0], "%s", Members[Index][Between(1, 3)]);
}

// The cells lie around the corner where four blocks meet.
static cell RandomCell(void) {
    cell Cell = {.X = Between(-7, 7)};
    Cell.Y = Between(-7, 7);
    return Cell;
}

static void EditSceneAtRandom(u32 Source) {
    s32 Kind = Between(0, 19);
    cell Cell = RandomCell();
    if (Kind == 0) {
        PutRandomRule((u32)Between(1, RULE_COUNT));
    } else if (Kind == 1) {
        assert_true(
            SetArtValue(&OnLevel, Art_Frame, SINGLE_KEY, "Size", "%s", OneOf("0 0", "80 72", "45 100")));
        assert_true(SetArtValue(&OnLevel, Art_Frame, SINGLE_KEY, "Corner", "-40 -32"));
    } else if (Kind == 2) {
        SetLayer("Seed", "%d", Between(-9999999, 9999999));
        SetLayer("YieldsTo", "%d", Between(0, 2) ? YieldLayer : 0);
        SetLayer("StampShift", "%s", OneOf("0 0", "0.5 1"));
    } else {
        PutValue(Kind < 6 ? YieldLayer : Source, Cell, (u32)Between(0, 2));
    }
}

static void SetUpRandomScene(u32 Source) {
    SetLayer("Source", "%u", Source);
    for (u32 ID = 1; ID <= RULE_COUNT; ID++)
        PutRandomRule(ID);
    for (u32 Count = 0; Count < 150; Count++)
        EditSceneAtRandom(Source);
}

TEST(RandomRulesOnEveryKindOfSourceGiveTheReferencesTilesAfterEachEdit) {
    static const u32 Sources[] = {LayerID_Chunks, NumberLayer, PoolLayer, TileLayer};
    StartScene(DescribeMine(), "");
    u32 TileCount = 0;
    for (Random = 1; TileCount < 30000;) {
        for (u32 Index = 0; Index < ArrayCount(Sources); Index++) {
            SetUpRandomScene(Sources[Index]);
            for (u32 Edit = 0; Edit < 6; Edit++) {
                EditSceneAtRandom(Sources[Index]);
                CompareWithReference(Near);
                TileCount += Tiles.Count;
            }
            cell Corner = RandomCell();
            CompareWithReference(RangeBetween(Corner, RandomCell()));
        }
        if (!TileCount)
            fail_msg("no rule has fired");
    }
}

// Whatever FindAutoTileChange does not name must be as it was.
static void CheckChangesAreNamed(const auto_tile_list *Before, u64 Revision) {
    layer Layer = LayerOf(OnLevel.Level, RuleLayer);
    cell_range Changed = NO_CELLS, Cells;
    change_walk Walk;
    if (!BeginChanges(OnLevel.Level, Revision, &Walk))
        return;
    while (NextChange(&Walk))
        if (FindAutoTileChange(OnLevel.Level, &Layer, Walk.Change, &Cells))
            Changed = JoinRanges(Changed, Cells);
    u64 Hashes[2] = {0};
    for (u32 Side = 0; Side < 2; Side++)
        ForEach(const auto_tile, Tile, Side ? &Tiles : Before)
            if (!RangeContains(Changed, Tile->Cell))
                Hashes[Side] = HashText(Hashes[Side], (text){(const char *)Tile, sizeof(*Tile)});
    assert_int_equal(Hashes[0], Hashes[1]);
}

TEST(TheKeptTilesEqualFreshOnesThroughEditsAndUndo) {
    level *Level = StartScene(DescribeMine(), "");
    Random = 2;
    for (u32 Round = 0; Round < 120; Round++) {
        if (Round % 30 == 0) {
            SetUpRandomScene(NumberLayer);
            SetRule(1, "NoiseScale", "0.3");
            assert_true(SetArtValue(&OnLevel, Art_Layers, YieldLayer, "CellSize", "%s",
                                    OneOf("4 4", "24 16", "5 13")));
            SetLayer("YieldsTo", "%d", YieldLayer);
            History.Open.Size = 0;
        }
        layer Layer = LayerOf(Level, RuleLayer);
        u64 Version = VersionOfAutoTiles(Level, &Layer), Revision = Level->Revision;
        assert_true(ListAutoTiles(Level, &Layer, GrowRange(Near, 6), &Wanted));
        if (Round % 10 == 9)
            RevertOpenStep(&History, Level);
        else
            EditSceneAtRandom(NumberLayer);
        assert_true(ListTiles(GrowRange(Near, 6)));
        Layer = LayerOf(Level, RuleLayer);
        if (VersionOfAutoTiles(Level, &Layer) == Version)
            CheckChangesAreNamed(&Wanted, Revision);
        level *Fresh = Open(Level->Schema->Original, TextOf(AsText(Level))).Level;
        Layer = LayerOf(Fresh, RuleLayer);
        assert_true(ListAutoTiles(Fresh, &Layer, GrowRange(Near, 6), &Wanted));
        assert_int_equal(Tiles.Count, Wanted.Count);
        assert_memory_equal(Tiles.Items, Wanted.Items, Tiles.Count * sizeof(auto_tile));
    }
}

// Users' levels store only a seed, so these tiles must never change.
TEST(ASeedAlwaysGivesTheSameTiles) {
    StartScene(DescribeMine(), "");
    SetLayer("Seed", "4242424");
    PutRule(77, ".", "{ Tiles: 5 } { Tiles: 6 } { Tiles: 7 }");
    SetRule(77, "Chance", "0.6");
    SetRule(77, "JitterMax", "3 3");
    assert_string_equal(TilesIn((cell_range){{20, 30}, {27, 30}}), "163,243:6 176,241:5 193,243:6 200,243:7");
    PutRule(77, ".", "{ Tiles: 5 }");
    SetRule(77, "NoiseScale", "0.3");
    assert_string_equal(TilesIn((cell_range){{-6, 3}, {6, 3}}), "-48,24:5 -8,24:5 0,24:5 40,24:5");
}

TEST(NoiseCoversAboutHalfInPatchesThatGrowAsItsScaleShrinks) {
    static const char *const Scales[] = {"1", "0.5", "0.2", "0.05"};
    StartScene(DescribeMine(), "");
    PutRule(1, ".", "{ Tiles: 5 }");
    u32 EdgesBefore = UINT32_MAX;
    for (u32 Index = 0; Index < ArrayCount(Scales); Index++) {
        SetRule(1, "NoiseScale", "%s", Scales[Index]);
        assert_true(ListTiles((cell_range){{-64, -64}, {63, 63}}));
        assert_in_range(Tiles.Count, 128 * 128 * 4 / 10, 128 * 128 * 6 / 10);
        u32 Edges = 0;
        for (u32 At = 1; At < Tiles.Count; At++)
            Edges += Tiles.Items[At].Cell.X != Tiles.Items[At - 1].Cell.X + 1 ? 1 : 0;
        assert_true(Edges < EdgesBefore || Index == 1); // The two finest are both as good as random.
        EdgesBefore = Edges;
    }
}

TEST(PatternsReadBackAndBadOnesSayWhy) {
    static const char *const Cases[][2] = {{"", "."},
                                           {"Wall", "Wall"},
                                           {" a !b  @c ", ". . . / a !b @c / . . ."},
                                           {"*/!*/.", ". * . / . !* . / . . ."},
                                           {"a b", "both must be odd"},
                                           {"a b c / a / a b c", "row 2 has 1 cell"},
                                           {"a // a", "row 2 has 0 cells"},
                                           {". ! .", "must be followed by a value"},
                                           {". . . . . . . . . . .", "larger than 9 x 9"},
                                           {"././././././././././.", "larger than 9 x 9"}};
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        rule_pattern Pattern;
        problem Problem;
        buffer Text = {0};
        assert_int_equal(ParsePattern(TextOf(Cases[Index][0]), &Pattern, &Problem), Index < 4);
        AppendPattern(&Text, &Pattern);
        assert_string_equal(BufferString(&Text), Index < 4 ? Cases[Index][1] : ".");
        FreeBuffer(&Text);
        if (Index >= 4)
            assert_contains(Problem.Text, Cases[Index][1]);
    }
}

TEST(WordsNameTypesAndAGridsValuesInAnyCase) {
    static const struct {
        u32 Source;
        const char *Word;
    } Cases[] = {{LayerID_Chunks, "granite"},
                 {PoolLayer, "Lava"},
                 {NumberLayer, "Deep_mud"},
                 {NumberLayer, "DeepMud"}};
    StartScene(DescribeMine(), "");
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        SetLayer("Source", "%u", Cases[Index].Source);
        PutValue(Cases[Index].Source, (cell){0, 0}, 1);
        PutValue(Cases[Index].Source, (cell){1, 0}, 2);
        PutRule(1, Cases[Index].Word, "{ Tiles: 5 }");
        assert_string_equal(TilesIn(Near), "8,0:5");
    }
}

TEST(GroupsRunInOrderIfTheirSetTheirSwitchAndTheBiomeAllow) {
    StartScene(DescribeGame(), "//TILESET_GROUPS TilesetGroups.ID Order RuleSet Name\n"
                               "1 2 \"\" \"A\"\n2 1 \"\" \"B\"\n3 0 \"other\" \"C\"\n");
    cell_range One = {{0, 0}, {0, 0}};
    for (u32 ID = 1; ID <= 4; ID++) {
        PutRule(ID, ".", Format("{ Tiles: %u }", 10 + ID));
        SetRule(ID, "Stops", "0");
        SetRule(ID, "Group", "%u", ID % 4);
    }
    assert_string_equal(TilesIn(One), "0,0:14 0,0:11 0,0:12");
    SetGroup(1, "IsOff", "1");
    SetGroup(2, "IsOptional", "1");
    assert_string_equal(TilesIn(One), "0,0:14");
    SetLayer("GroupsOn", "1 2");
    assert_string_equal(TilesIn(One), "0,0:14 0,0:12");
    SetLayer("RuleSet", "\"other\"");
    SetLayer("BiomeSetting", "\"Title\"");
    SetGroup(3, "Biomes", "\"Snow Rock\"");
    assert_string_equal(TilesIn(One), "");
    assert_true(RecordValue(&OnLevel, Table_Settings, SINGLE_KEY, Literal("Title"), Literal("\"rock\"")));
    assert_string_equal(TilesIn(One), "0,0:13");
    SetGroup(3, "NeedsAllBiomes", "1");
    assert_string_equal(TilesIn(One), "");
    assert_true(
        RecordValue(&OnLevel, Table_Settings, SINGLE_KEY, Literal("Title"), Literal("\"Rock|Snow\"")));
    assert_string_equal(TilesIn(One), "0,0:13");
}

TEST(ASkinGivesTheTilesAndSaysWhichAreOpaque) {
    StartScene(DescribeMine(), "");
    PutValue(LayerID_Chunks, (cell){0, 0}, 1);
    PutRule(1, "*", "{ Tiles: 1 }");
    PutRule(2, "*", "{ Tiles: 9 }");
    SetRule(1, "Stops", "0");
    assert_string_equal(TilesIn(Near), "0,0:1");
    SetLayer("Skin", "%u", LinkTileset(&OnLevel, TextOf(PutTestTileset("b.tileset", ""))));
    assert_string_equal(TilesIn(Near), "0,0:2:9 0,0:2:1");
}

TEST(FaultsAreListedAndTheOtherRulesStillRun) {
    StartScene(DescribeMine(), "");
    PutValue(LayerID_Chunks, (cell){0, 0}, 1);
    PutRule(1, "Dirt Dirt", "{ Tiles: 1 }");
    PutRule(2, "Sand", "{ Tiles: 2 }");
    PutRule(3, "@Soft", "{ Tiles: 3 }");
    PutRule(4, "Granite", "{ Tiles: 17 }");
    PutRule(5, "Granite", "{ Width: 33 Tiles: 1 }");
    PutRule(6, "Granite", "{ Tiles: 1 }");
    SetRule(6, "Offset", "0 -300");
    PutRule(7, "Sand", "{ Tiles: 99 }");
    SetRule(7, "IsOff", "1");
    PutRule(8, "Dirt", "{ Tiles: 8 }");
    SetRule(8, "Outside", "\"Sky\"");
    SetLayer("BiomeSetting", "\"Climate\"");
    assert_string_equal(Faults(), "0: the level has no setting 'Climate' to give its biome\n"
                                  "1: the pattern is 2 x 1, but both must be odd so that it has a middle\n"
                                  "2: 'Sand' is not a value of Chunks\n"
                                  "3: there is no value group 'Soft'\n"
                                  "4: a has no tile 17\n"
                                  "5: a stamp is larger than 32 x 32 tiles\n"
                                  "6: its offset and jitter move a tile by more than 32 cells\n"
                                  "8: 'Sky' is not a value of Chunks\n");
    assert_string_equal(TilesIn(Near), "0,0:8");
    SetLayer("Source", "%u", RuleLayer);
    assert_contains(Faults(), "0: its source is not the chunks, a grid or a tile layer");
    assert_string_equal(TilesIn(Near), "");
}

TEST(NumbersFromAFileMayBeAnything) {
    static const char *const Members[][2] = {
        {"Modulo", "0 -2147483648"},
        {"Phase", "-2147483648 2147483647"},
        {"Offset", "2147483647 -2147483648"},
        {"JitterMin", "2147483647 -2147483648"},
        {"JitterMax", "-2147483648 2147483647"},
        {"Pivot", "1e30 -1e30"},
        {"Chance", "1e30"},
        {"NoiseScale", "1e30"},
        {"NoiseOctaves", "4000000000"},
        {"Opacity", "-3"},
        {"Choices", "{ Width: 0 Tiles: 1 2 } { Width: 4294967295 Tiles: 1 } { Width: 2 Tiles: 1 2 3 }"}};
    StartScene(DescribeMine(), "");
    PutRule(UINT32_MAX / 2, ".", "{ Tiles: 1 2 }");
    SetLayer("Seed", "2147483647");
    for (u32 Index = 0; Index < ArrayCount(Members); Index++) {
        assert_true(RecordValue(&OnTileset, ArtTable(OnTileset.Level->Schema, Art_Rules), UINT32_MAX / 2,
                                TextOf(Members[Index][0]), TextOf(Members[Index][1])));
        assert_true(ListTiles((cell_range){{15999900, -15999910}, {15999910, -15999900}}));
        assert_int_not_equal(Tiles.Count, 0);
    }
}

TEST(EmptySpaceCostsNothingUnlessARuleFiresInIt) {
    level *Level = StartScene(DescribeMine(), "");
    PutValue(LayerID_Chunks, (cell){-MAX_COORDINATE, 31}, 1);
    PutValue(LayerID_Chunks, (cell){MAX_COORDINATE, -MAX_COORDINATE}, 1);
    PutRule(1, "Dirt / !* / .", "{ Tiles: 5 }");
    assert_string_equal(TilesIn(Everywhere), "128000000,-127999992:5 -128000000,256:5");
    layer Layer = LayerOf(Level, RuleLayer);
    cell_range Bounds;
    assert_true(FindAutoTileBounds(Level, &Layer, &Bounds));
    assert_int_equal(Bounds.Max.Y, 32);
    PutRule(2, "!*", "{ Tiles: 6 }");
    assert_false(ListTiles(Everywhere));
    assert_int_equal(Tiles.Count, 0);
    assert_true(SetArtValue(&OnLevel, Art_Frame, SINGLE_KEY, "Size", "16 8"));
    assert_string_equal(TilesIn(Everywhere), "0,0:6 8,0:6");
}

// A cell that is written to directly shows which blocks are matched again.
TEST(AnEditRedoesOnlyItsOwnBlocksAndForgettingRedoesOthers) {
    level *Level = StartScene(DescribeMine(), "");
    cell Far = {100, 0};
    cell_range Line = {{0, 0}, Far};
    PutRule(1, "Granite", "{ Tiles: 5 }");
    PutValue(LayerID_Chunks, Far, 1);
    assert_string_equal(TilesIn(Line), "");
    SetRowType(LayoutOf(Level, Table_Chunks),
               FindStoredRow(&Level->Tables[Table_Chunks].Rows, KeyOfCell(Far)), 2);
    PutValue(LayerID_Chunks, (cell){1, 0}, 2);
    assert_string_equal(TilesIn(Line), "8,0:5");
    ForgetAutoTiles(Level, (cell_range){Far, Far});
    assert_string_equal(TilesIn(Line), "8,0:5 800,0:5");
    Level->Index.IsBuilt = false; // Without it there is no feed of changes.
    PutValue(LayerID_Chunks, (cell){1, 0}, 0);
    Level->Index.IsBuilt = true;
    assert_string_equal(TilesIn(Line), "800,0:5");
}

TEST(APatternsMatchesDoNotDependOnWhetherItsRuleFires) {
    level *Level = StartScene(DescribeMine(), "");
    PutValue(LayerID_Chunks, (cell){0, 0}, 1);
    PutRule(1, ".", "{ Tiles: 5 }");
    PutRule(2, "Dirt . .", "");
    SetRule(2, "FlipsX", "1");
    SetRule(2, "Chance", "0");
    layer Layer = LayerOf(Level, RuleLayer);
    cell_list Cells = {0};
    ListPatternMatches(Level, &Layer, 2, Near, &Cells);
    assert_int_equal(Cells.Count, 2);
    assert_memory_equal(Cells.Items, ((cell[]){{-1, 0}, {1, 0}}), 2 * sizeof(cell));
    FreeItems(&Cells);
}
