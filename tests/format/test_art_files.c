// Layers and tilesets in every format, and in the commands that convert and check them.
#include "base/hash.h"
#include "document/saving.h"
#include "format/binary/binary.h"
#include "format/folder/files.h"
#include "format/text/text.h"
#include "fuzz/harness.h"
#include "support/art.h"
#include "support/mine.h"
#include "support/programs.h"
#include "support/variants.h"
#include "tiles/tileset.h"

#define LAYERS(Rows) ENTITIES "//ART_LAYERS ArtLayers.ID Type\n" Rows
#define TILES3 "//TILES3 Tiles3.X Tiles3.Y... Tile\n"

static const schema *Mine(void) {
    return SchemaOf(DescribeMine());
}

static const schema *MineWithoutGrids(void) {
    game Game = DescribeMine();
    Game.GridCount = 0;
    return SchemaOf(Game);
}

static const char *Fixture(const char *Name) {
    return InProject(Format("tests/fixtures/%s", Name));
}

static const char *FrozenLevel(void) {
    return GetFile(Fixture("layers-1.omm")).Data;
}

static const char *FrozenTileset(void) {
    return GetFile(Fixture("tileset-1.tileset")).Data;
}

static level *Read(const schema *Schema, const char *Text) {
    opened_level Opened = Open(Schema, TextOf(Text));
    if (!Opened.Level)
        fail_msg("%s", Opened.Messages);
    return Opened.Level;
}

static void SaveFolder(const level *Level, const char *Path) {
    diagnostics Diagnostics = {0};
    if (!SaveLevelAt(Level, (level_address){Path, 0}, FolderFormat(), Enums_AsNames, &Diagnostics))
        fail_msg("%s", FirstError(&Diagnostics)->Message);
    FreeDiagnostics(&Diagnostics);
}

// The level's text, after a line for each message.
static const char *Loaded(const schema *Schema, const char *Path) {
    diagnostics Diagnostics = {0};
    buffer Messages = {0};
    level *Level = LoadLevel(Schema, Path, &Diagnostics).Level;
    AppendDiagnostics(&Messages, &Diagnostics, Literal("f"));
    const char *Text = Format("%s%s", BufferString(&Messages), Level ? AsText(Level) : "");
    FreeLevel(Level);
    FreeBuffer(&Messages);
    FreeDiagnostics(&Diagnostics);
    return Text;
}

TEST(TheFrozenLevelWithLayersIsTheSameInEveryFormat) {
    static const char *const Names[] = {"layers-1.omm", "layers-1.bin", "folder-3"};
    ShellOk(Format("cp -r '%s' L", Fixture("folder-3")));
    for (u32 Index = 0; Index < ArrayCount(Names); Index++)
        assert_string_equal(Loaded(Mine(), Fixture(Names[Index])), FrozenLevel());
    level *Level = Read(Mine(), FrozenLevel());
    layer Layer;
    assert_true(FindLayer(Level, 3, &Layer));
    assert_int_equal(TileAt(Level, &Layer, (cell){-9, -9}), TABULA_TILE(2, 3) | TABULA_TILE_FLIPS);
    assert_string_equal(AsText(Open(Mine(), Encode(Level, BinaryFormat())).Level), FrozenLevel());
    SaveFolder(Level, "L");
    ShellOk(Format("diff -r '%s' L", Fixture("folder-3")));
    SaveFolder(Level, "M");
    assert_string_equal(Loaded(Mine(), "M"), FrozenLevel());
}

// The release before tile art made these from layers-1.omm and layers-1.bin, and knew none of their layers.
TEST(WhatAReleaseWithoutTileArtWroteReadsBackWhole) {
    static const char *const Names[] = {"layers-1-kept.omm", "layers-1-kept.bin", "layers-1-kept"};
    const char *Frame = strstr(FrozenLevel(), "//ART_FRAME"), *Cells = strstr(Frame, "//TILES3");
    for (u32 Index = 0; Index < ArrayCount(Names); Index++) {
        const char *Text = Loaded(Mine(), Fixture(Names[Index]));
        assert_contains(Text, Format("%.*s", Spread(TextBetween(Frame, Cells))));
        assert_contains(Text, Cells);
        assert_contains(Text, "//TILE_PICTURE ID TilePicture\n1 2h\n");
        assert_lacks(Text, "table ART");
    }
}

TEST(AGridThatTheGameLacksComesBack) {
    const char *Sources[] = {"layers-1.omm", "layers-1.bin", "folder-3"};
    for (u32 Index = 0; Index < ArrayCount(Sources); Index++) {
        const char *Kept = Loaded(MineWithoutGrids(), Fixture(Sources[Index]));
        assert_contains(Kept, "unknown table POOLS7: kept");
        level *Level = Read(MineWithoutGrids(), strstr(Kept, "// A level"));
        assert_string_equal(AsText(Read(Mine(), AsText(Level))), FrozenLevel());
        assert_string_equal(AsText(Open(Mine(), Encode(Level, BinaryFormat())).Level), FrozenLevel());
        SaveFolder(Level, "L");
        assert_contains(GetFile("L/layers/pools7-0_0.cells").Data, "7: 6 7 = Lava\n7: 6 7 Depth = 9\n");
        assert_string_equal(Loaded(Mine(), "L"), FrozenLevel());
    }
}

TEST(TheOrderInWhichALevelGainedItsTablesDoesNotShow) {
    const char *Tiles = TILES3 "0 0 1\n", *Grid = "//GRID4 X Y... Value\n0 0 1\n";
    level *A = Read(Mine(), Format(ENTITIES "%s%s", Tiles, Grid));
    level *B = Read(Mine(), Format(ENTITIES "%s%s", Grid, Tiles));
    assert_int_equal(LayoutOf(B, FirstLayerTable(B->Schema))->LayerID, 4);
    assert_string_equal(AsText(A), AsText(B));
    assert_same_bytes(Encode(A, BinaryFormat()), Encode(B, BinaryFormat()));
}

TEST(CellsAreReadAsPeopleTypeThem) {
    static const char *const Forms[] = {
        "//TILES3 X Y... Tile\n0 0 1 2H\n", "//tiles3 x y tile\n0 1 1:2h\r\n0 0 +1\r\n",
        "//TILES3 Tiles3.X... Tiles3.Y Tile\n0 0 1\n0 1 2147483650\n", "//TILES3 Tile Y X\n1 0 0\n2h 1 0\n"};
    for (u32 Index = 0; Index < ArrayCount(Forms); Index++)
        assert_contains(AsText(OpenCleanly(Format(ENTITIES "%s", Forms[Index]))), TILES3 "0 0 1 2h\n");
    assert_contains(Open(Mine(), Literal("//CHUNKS\n//GRID2 A B\n1 2\n")).Messages, "unknown table GRID2");
    assert_contains(Open(Mine(), Literal("//CHUNKS\n" TILES3 "0 0 1\n0 1 2,3\n")).Messages,
                    "f:4: Tile: '2,3' is not a tile");
}

static void AppendRandomRuns(buffer *Text, u64 *Random, const char *const *Words, u32 Choices) {
    for (s32 Line = 0; Line < 120; Line++) {
        s32 Y = Line % 6 * 32 - 64 + (NextRandom(Random) % 9 ? 0 : 3);
        AppendFormat(Text, "%d %d", Line / 6 - 3, Y - (Choices > 6 && NextRandom(Random) % 60 == 0 ? 40 : 0));
        for (u64 Left = Y % 32 ? 1 + NextRandom(Random) % 20 : 32; Left; Left--)
            AppendFormat(Text, " %s", Words[NextRandom(Random) % (NextRandom(Random) % 300 ? 4 : Choices)]);
        AppendText(Text, TextOf(NextRandom(Random) % 30 ? "\n" : " // why\n/// above\n"));
    }
}

// A tab at the start of a line means nothing, but the fast path skips such a line.
TEST(PlainRunsReadAsAnyOthers) {
    static const char *const Kinds[][9] = {
        {"TILES3 X Y... Tile", "7", "-", "2:483hv", "512:1048575hvd", "+1", "0", "-1", "1hh"},
        {"GRID3 X Y... Value", "0", "1", "65535", "-", "0x10", "1.0", "65536", "1,5"},
        {"POOLS3 X Y... Type", "Water", "lava", "2", "-", "Mud", "9", "-x", "\""}};
    u64 Random = 1;
    u32 Refused = 0;
    buffer Text = {0}, Indented = {0};
    const schema *Schema = Mine();
    for (u32 Round = 0; Round < 12; Round++) {
        Text.Size = Indented.Size = 0;
        AppendFormat(&Text, "//CHUNKS\n//%s\n", Kinds[Round % 3][0]);
        AppendRandomRuns(&Text, &Random, Kinds[Round % 3] + 1, Round % 2 ? 8 : 6);
        for (text Rest = BufferText(&Text); Rest.Size;)
            AppendFormat(&Indented, "\t%s\n", PushText(TestArena(), TakeUntil(&Rest, '\n')).Data);
        opened_level Quick = Open(Schema, BufferText(&Text)), Full = Open(Schema, BufferText(&Indented));
        assert_string_equal(Quick.Messages, Full.Messages);
        Refused += !Quick.Level;
        if (!Quick.Level)
            continue;
        text Binary = Encode(Full.Level, BinaryFormat());
        assert_same_bytes(Encode(Quick.Level, BinaryFormat()), Binary);
        // The writers' fast paths lose nothing either. JSON has none.
        level *Again = Read(Schema, AsText(Open(Schema, Binary).Level));
        assert_same_bytes(Encode(Again, JsonFormat()), Encode(Full.Level, JsonFormat()));
    }
    assert_int_equal(Refused, 6);
    FreeBuffers(&Text, &Indented);
}

TEST(TooManyLayersAreRefusedWithTheirLine) {
    buffer Text = {0};
    SetBuffer(&Text, Literal(LAYERS("")));
    for (u32 ID = 1; ID <= MAX_LAYERS + 1; ID++)
        AppendFormat(&Text, "%u Tiles\n", ID);
    assert_contains(Open(PuzzleSchema(), BufferText(&Text)).Messages,
                    "f:2: ART_LAYERS passes the limit of 1024");
    SetBuffer(&Text, Literal(ENTITIES));
    for (u32 ID = 1; ID <= MAX_LAYER_TABLES + 1; ID++)
        AppendFormat(&Text, "//GRID%u X Y Value\n", ID);
    assert_contains(Open(PuzzleSchema(), BufferText(&Text)).Messages,
                    "f:4098: the level passes the limit of 4096 tables of cells");
    FreeBuffer(&Text);
}

typedef void level_filler(level *Level, text Bytes, diagnostics *Diagnostics);

// Reads into a level whose other layers are said to leave room for only so many cells. Returns the first
// error.
static const char *ReadWithRoomFor(u32 Cells, level_filler *Fill, text Bytes) {
    level *Level = NewLevel(PuzzleSchema());
    diagnostics Diagnostics = {0};
    Level->LayerCellCount = MAX_LAYER_CELLS - Cells;
    Fill(Level, Bytes, &Diagnostics);
    const char *Error = Format("%s", HasErrors(&Diagnostics) ? FirstError(&Diagnostics)->Message : "");
    FreeDiagnostics(&Diagnostics);
    FreeLevel(Level);
    return Error;
}

static void ReadFileOfGrid4(level *Level, text Bytes, diagnostics *Diagnostics) {
    table_id Table;
    assert_true(RequireTableNamed(Level, Literal("GRID4"), &Table));
    ParseFolderFile(Level, FileOfRow(Table, KeyKind_Cell, KeyOfCell((cell){0, 0})), Bytes, Diagnostics);
}

TEST(EveryReaderLimitsTheCellsOfAllLayersTogether) {
    const char *Text =
        LAYERS("3 Tiles\n4 Grid\n") TILES3 "0 0 1 2\n1 0 3\n//GRID4 X Y... Value\n0 0 1 2 - 3\n";
    const char *Refusal = "GRID4 passes the limit of 67108864 cells in all layers together";
    text Binary = Encode(OpenCleanly(Text), BinaryFormat());
    text Region = Literal("4: 0 0 = 1\n4: 0 1 = 2\nend\n");
    assert_string_equal(ReadWithRoomFor(6, ReadTextLevel, TextOf(Text)), "");
    assert_contains(ReadWithRoomFor(5, ReadTextLevel, TextOf(Text)), Refusal);
    assert_contains(ReadWithRoomFor(2, ReadTextLevel, TextOf(Text)), Refusal); // By counting the lines.
    assert_string_equal(ReadWithRoomFor(6, ReadBinaryLevel, Binary), "");
    assert_contains(ReadWithRoomFor(5, ReadBinaryLevel, Binary), Refusal);
    assert_string_equal(ReadWithRoomFor(2, ReadFileOfGrid4, Region), "");
    assert_contains(ReadWithRoomFor(1, ReadFileOfGrid4, Region), Refusal);
}

// A command maps a file of this size, where the tests and the editor read it.
TEST(ABigFileConvertsToTheSameBytesAndOntoItself) {
    buffer Text = {0};
    SetBuffer(&Text, Literal(LAYERS("3 Tiles\n") TILES3));
    for (u32 Line = 0; Line < 9000; Line++)
        AppendFormat(&Text, "%u %d %.*s\n", Line / 9, (s32)(Line % 9 * 32) - 96, 32 * 4 - 1,
                     "101 102 103 104 105 106 107 108 109 110 111 112 113 114 115 116 "
                     "17h 18h 19h 20h 21v 22v 23v 24v 2:1 2:2 2:3 2:4 2:5 2:6 2:7 2:8");
    PutFile("a.omm", BufferText(&Text));
    const char *Cells = strstr(BufferString(&Text), TILES3);
    ShellOk("\"$T\" convert a.omm a.omm && \"$T\" convert a.omm a.bin && \"$T\" convert a.bin b.omm");
    assert_true(GetFile("a.bin").Size > 1 << 20);
    assert_same_bytes(TextOf(strstr(GetFile("b.omm").Data, TILES3)), TextOf(Cells));
    FreeBuffer(&Text);
}

static void CommitFolder(const char *Branch, const char *Text) {
    ShellOk(Format("git checkout -q -B %s base 2>/dev/null || git checkout -q -b base", Branch));
    SaveFolder(OpenCleanly(Format(CHUNKS "0 0 1 1\n40 0 1 1\n%s", Text)), "L");
    ShellOk("git add L && git -c user.name=a -c user.email=a@a commit -qm a");
}

TEST(PlainGitMergesTheLayersOfAFolder) {
    ShellOk("git init -q .");
    CommitFolder("base", LAYERS("3 Tiles\n"));
    CommitFolder("ours", LAYERS("3 Tiles\n4 Image\n") TILES3 "20 5 1\n");
    CommitFolder("theirs", LAYERS("3 Tiles\n5 Group\n") TILES3 "21 5 2h\n");
    ShellOk("git -c user.name=a -c user.email=a@a merge -q --no-edit ours");
    assert_contains(Loaded(PuzzleSchema(), "L"),
                    "3 Tiles 0.0 \"\"\n4 Image 0.0 \"\"\n5 Group 0.0 \"\"\n\n" TILES3 "20 5 1\n21 5 2h\n");

    PutFile("L/layers/tiles3-16_0.cells", Literal("3: 20 5 = 1\n4: 21 5 = 2\nend\n"));
    const char *Damaged = Loaded(PuzzleSchema(), "L");
    assert_contains(Damaged, "layers/tiles3-16_0.cells:2: warning: a line must start with the layer's ID");
    assert_lacks(Damaged, TILES3);
    ShellOk("rm L/layers/tiles3-16_0.cells");
    SaveFolder(OpenCleanly(ENTITIES), "L");
    assert_string_equal(ShellOk("cat L/level.tabula; find L/layers L/tables -type f"), "TABULA FOLDER 1\n");
}

static void PutFrozenArt(const char *Folder) {
    PutFile(Format("%s/a.omm", Folder), TextOf(FrozenLevel()));
    PutFile(Format("%s/tileset-1.tileset", Folder), TextOf(FrozenTileset()));
    PutTestSheet(Format("%s/sheet.png", Folder));
    PutTestSheet(Format("%s/sky.png", Folder));
}

TEST(ATilesetConvertsAndIsCheckedButIsNoLevel) {
    level *Tileset = Read(Mine(), FrozenTileset());
    assert_string_equal(AsText(Tileset), FrozenTileset());
    assert_string_equal(AsText(Open(Mine(), Encode(Tileset, BinaryFormat())).Level), FrozenTileset());
    assert_string_equal(Loaded(Mine(), Fixture("tileset-1.bin")), FrozenTileset());

    PutTestTileset("art/a.tileset", "");
    ShellOk("$T convert art/a.tileset art/a.tileset && $T convert art/a.tileset art/b.bin && "
            "$T convert art/b.bin art/b.tileset && cmp art/a.tileset art/b.tileset");
    assert_lacks(GetFile("art/b.tileset").Data, "//ENTITIES");
    assert_string_equal(ShellOk("$T check --strict art"),
                        "art/a.tileset: ok\nart/b.bin: ok\nart/b.tileset: ok\n");
    assert_contains(Shell("$T solve art/b.bin").Err, "not a level: this is a tileset");
    assert_contains(Shell("$T convert art/a.tileset a.omm").Err, "a tileset is written to a .tileset");
    PutFile("l.omm", Literal(ENTITIES));
    assert_contains(Shell("$T convert l.omm l.tileset").Err, "a level cannot become a tileset");
}

TEST(CheckFindsWhatItCanInATilesetByItself) {
#define RULE "//TILESET_RULES ID Pattern Choices\n1 "
#define MARKS \
    "//TILESET_TERRAINS ID\n1\n//TILESET_TILES ID\n2\n//TILESET_TILES_TERRAINS ID Terrains\n2 { Set: 1 Marks: "
    static const char *const Cases[][2] = {
        {RULE "\"AnyWord\" { Tiles: 16 }\n", ".tileset: ok"},
        {RULE "\". . / .\" { Tiles: 1 }\n", "rule 1: the pattern's rows differ in length"},
        {RULE "\"@Solid\" { Tiles: 1 }\n", "rule 1: there is no value group 'Solid'"},
        {RULE "\"*\" { Tiles: 17 }\n", "rule 1: it has no tile 17"},
        {MARKS "0 1 }\n", "tile 2 is marked with terrain 1, which its set lacks"},
        {MARKS "0 0 0 0 0 0 0 0 0 }\n", "tile 2 has 9 terrain marks"},
        {"//TILESET_SHEET_SPACING Spacing\n1\n", "need 35 x 35 pixels, but its image has 32 x 32"},
        {CHUNKS "0 0 Light Light\n", "not a tileset: it has chunks, entities or layers"},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++)
        PutTestTileset(Format("art/%u.tileset", Index), Cases[Index][0]);
    PutFile("art/set.omm", GetFile("art/0.tileset"));
    const char *Said = Shell("$T check art 2>&1").Out;
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++)
        assert_contains(Said, Cases[Index][1]);
    assert_contains(Said, "set.omm: not a level: this is a tileset");
}

TEST(StrayTablesOfArtLeaveALevelUsable) {
    PutFile("a.omm", Literal(CHUNKS "0 0 Light Light\n//TILESET_SHEET_TILE_SIZE TileSize\n8 8\n"
                                    "//TILES7 Tiles7.X Tiles7.Y... Tile\n0 0 12\n"));
    const char *Said = ShellOk("$T convert a.omm b.omm && $T check b.omm 2>&1");
    assert_contains(Said, "belongs in a .tileset file");
    assert_contains(Said, "TILES7 has 1 cell that nothing shows");
    assert_contains(GetFile("b.omm").Data, "0 0 Light Light");
}

TEST(ConvertingToAnotherFolderKeepsTheArtWithinReach) {
    PutFrozenArt("game");
    ShellOk("mkdir out game/deep && $T convert game/a.omm game/deep/a.omm && $T convert game/a.omm out/a/ && "
            "$T convert out/a game/back.omm && $T convert game/tileset-1.tileset out/t.tileset");
    assert_contains(GetFile("game/deep/a.omm").Data, "1 \"tileset-1.tileset\"");
    assert_contains(GetFile("out/a/tables/art_tilesets-2.row").Data, "\"../game/tileset-1.tileset\"");
    assert_contains(GetFile("game/back.omm").Data, "5 \"../game/sky.png\"");
    assert_contains(GetFile("out/t.tileset").Data, "\"../game/sheet.png\"");
    assert_contains(GetFile("out/t.tileset").Data, "3 \"../game/sky.png\"");
    // Another file of the same name would be found first.
    ShellOk("cp game/sheet.png game/deep/sky.png && $T convert game/a.omm game/deep/a.omm");
    assert_contains(GetFile("game/deep/a.omm").Data, "5 \"../sky.png\"");
}

static save_outcome SaveAs(document_list *List, const char *Name, b32 BecomesFile) {
    save_request Request = {.Format = TextFormat(), .BecomesFile = BecomesFile};
    SetBuffer(&Request.Path, TextOf(InSandbox(Name)));
    save_result Result = SaveDocument(List, List->Open, &Request, TestArena());
    FreeDiagnostics(&Result.Diagnostics);
    FreeBuffer(&Request.Path);
    return Result.Outcome;
}

TEST(SaveAsChangesTheOpenLevelsPathsOnlyIfItMovesThere) {
    PutFrozenArt("game");
    PutFile("out/taken.omm", Literal(ENTITIES));
    document_list List = {.Schema = Mine()};
    document *Document = NewDocument(List.Schema, TextOf(InSandbox("game/a.omm")));
    diagnostics Diagnostics = {0};
    assert_true(LoadDocument(Document, &Diagnostics));
    SwitchToDocument(&List, Document);
    assert_int_equal(SaveAs(&List, "out/taken.omm", true), Save_FileExists);
    assert_int_equal(SaveAs(&List, "out/copy.omm", false), Save_Done);
    assert_string_equal(AsText(Document->Level), FrozenLevel());
    assert_true(IsTileset(TilesetOf(Document->Level, 1)->Data));
    assert_int_equal(SaveAs(&List, "out/a.omm", true), Save_Done);
    assert_contains(AsText(Document->Level), "1 \"../game/tileset-1.tileset\"");
    assert_string_equal(AsText(Document->Level), GetFile("out/a.omm").Data);
    assert_string_equal(GetFile("out/copy.omm").Data, GetFile("out/a.omm").Data);
    assert_true(IsTileset(TilesetOf(Document->Level, 1)->Data));
    assert_false(IsUnsaved(Document));
    FreeDocuments(&List);
    FreeDiagnostics(&Diagnostics);
}

TEST(JsonHasAllThatIsNeededToDrawTheLevel) {
    PutFrozenArt("game");
    PutFile("game/levels/a.omm", Literal(""));
    level *Level = Read(Mine(), FrozenLevel());
    SetBuffer(&Level->Folder, TextOf(InSandbox("game/levels/")));
    static const char *const Parts[] = {"{\"ID\": 1, \"File\": \"../tileset-1.tileset\"}",
                                        "\"tileset-sheet\": {\"Image\": \"../sheet.png\"",
                                        "\"Loot\": [7, 8]",
                                        "\"layer-order\": [5, 1, 3, 4, 6, 7, 2, 8, 9, 10]",
                                        "[4, 4, [1,2147483650]],\n        [4, 7, [4]]\n",
                                        "[5, 5, [1,65535]]",
                                        "{\"X\": 6, \"Y\": 7, \"Type\": \"Lava\", \"Depth\": 9",
                                        "[0, 0, 2147483653]",
                                        "[1, 0, 6, 0, 0, 0.5]"};
    const char *Json = Encode(Level, JsonFormat()).Data;
    for (u32 Index = 0; Index < ArrayCount(Parts); Index++)
        assert_contains(Json, Parts[Index]);
    assert_lacks(Encode(OpenCleanly(ENTITIES), JsonFormat()).Data, "art-");
    assert_lacks(Encode(Read(Mine(), FrozenTileset()), JsonFormat()).Data, "\"entities\"");
}

TEST(FormatsWithoutLayersSayWhatTheyWouldLose) {
    PutFile("a.omm",
            Literal(CHUNKS "0 0 1 1\n" ENTITIES "0 0 1 1 Player 1\n//TILE_PICTURE ID TilePicture\n1 5\n"
                           "//ART_LAYERS ArtLayers.ID Type\n3 Tiles\n" TILES3 "0 0 1 2\n"));
    static const char *const Targets[] = {"a.sok", "a.bin --classic"};
    for (u32 Index = 0; Index < ArrayCount(Targets); Index++) {
        const char *Refusal = Shell(Format("$T convert a.omm %s", Targets[Index])).Err;
        assert_contains(Refusal, "would lose the layers");
        assert_contains(Refusal, "would lose 2 painted cells");
        assert_contains(Refusal, "would lose the entities' tile pictures");
    }
}

static const schema *GameWithIcons(const char *One, const char *Several) {
    return VariantSchema(.Entity = {ROW(One, "Icon"), ROW(Several, "Icons")});
}

TEST(AGamesTileMembersConvertExactlyAndLeaveNoTraceWhenUnused) {
    const schema *Tiles = GameWithIcons("tabula_tile", "list_of(tabula_tile)");
    const schema *Numbers = GameWithIcons("u32", "list_of(s64)"),
                 *Narrow = GameWithIcons("u16", "list_of(u16)");
    const char *Plain = "//ENTITIES Pos Type ID\n0 0 Rock 1\n";
    level *Level = Read(Tiles, Format("%s//ICON\n1 2:12h\n//ICONS\n1 3 0 4v\n", Plain));
    SaveFolder(Level, "L");
    assert_string_equal(Loaded(Tiles, "L"), AsText(Level));
    level *AsNumbers = Open(Numbers, Encode(Level, BinaryFormat())).Level;
    assert_contains(AsText(AsNumbers), "1 2148532236\n\n//ICONS ID Icons\n1 3 0 1073741828\n");
    assert_string_equal(AsText(Open(Tiles, Encode(AsNumbers, BinaryFormat())).Level), AsText(Level));
    assert_string_equal(AsText(Read(Tiles, AsText(AsNumbers))), AsText(Level));
    assert_contains(Open(Numbers, TextOf(AsText(Level))).Messages, "'2:12h' is not a number");
    assert_contains(Open(Narrow, Encode(Level, BinaryFormat())).Messages, "does not convert exactly");
    level *Negative = Read(Numbers, Format("%s//ICONS\n1 -1\n", Plain));
    assert_contains(Open(Tiles, Encode(Negative, BinaryFormat())).Messages, "does not convert exactly");
    assert_contains(Encode(Level, JsonFormat()).Data, "\"Icon\": 2148532236, \"Icons\": [3, 0, 1073741828]");

    level *Without = Read(VariantSchema(.ID = "u32"), Plain);
    assert_string_equal(AsText(Read(Tiles, Plain)), AsText(Without));
    assert_same_bytes(Encode(Read(Tiles, Plain), BinaryFormat()), Encode(Without, BinaryFormat()));
}

TEST(DamagedFilesWithArtAreRefusedOrSurvive) {
    const schema *Schemas[] = {Mine(), MineWithoutGrids()};
    text Seeds[] = {TextOf(FrozenLevel()), TextOf(FrozenTileset()), GetFile(Fixture("layers-1.bin"))};
    u64 Random = 1;
    for (u32 Round = 0; Round < 120; Round++) {
        text Bytes = PushText(TestArena(), Seeds[Round % 3]);
        ((char *)Bytes.Data)[NextRandom(&Random) % Bytes.Size] = "019- \n:/h"[NextRandom(&Random) % 9];
        if (Round % 3 == 2)
            TryAsBinarySections(Schemas[Round % 2],
                                TextFrom(TextBefore(Bytes, Bytes.Size - 4), BINARY_HEADER_SIZE));
        else
            TryAsLevel(Schemas[Round % 2], Bytes);
    }
}
