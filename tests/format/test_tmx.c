// The export to Tiled. Pictures are compared through our own importer and, where it is installed, Tiled.
#include "format/tmx/link_names.h"
#include "import/reading.h"
#include "import/writing.h"
#include "support/art.h"
#include "support/dungeon.h"
#include "support/levels.h"
#include "support/manor.h"
#include "support/mine.h"
#include "support/programs.h"
#include "world/world.h"

#include "level/editing/layer_edits.h"

#include <stdlib.h>

#define LINKS \
    "//ART_FRAME_CELL_PIXELS CellPixels\n8\n//ART_TILESETS ArtTilesets.ID File\n1 \"art/a.tileset\"\n"
#define TILES "//ART_LAYERS ArtLayers.ID Type Name\n3 Tiles \"Ground\"\n//TILES3 Tiles3.X Tiles3.Y... Tile\n"
#define RASTERIZE "QT_QPA_PLATFORM=offscreen tmxrasterizer --no-smoothing "
#define PICTURE_TOLERANCE 5 // Tiled rounds each blend of translucent layers in its own way.

static const char *Warnings;

static level *OpenHere(const schema *Schema, const char *Text) {
    opened_level Opened = Open(Schema, TextOf(Text));
    if (!Opened.Level)
        fail_msg("%s", Opened.Messages);
    SetLevelAddress(Opened.Level, TextOf(InSandbox("level.omm")), 0);
    return Opened.Level;
}

static const char *ExportTo(const level *Level, const char *Name) {
    diagnostics Diagnostics = {0};
    buffer Lines = {0};
    b32 Ok =
        SaveLevelAt(Level, (level_address){InSandbox(Name), 0}, TmxFormat(), Enums_AsNames, &Diagnostics);
    AppendDiagnostics(&Lines, &Diagnostics, Literal("f"));
    Warnings = Format("%s", BufferString(&Lines));
    FreeBuffer(&Lines);
    FreeDiagnostics(&Diagnostics);
    if (!Ok)
        fail_msg("%s", Warnings);
    return GetFile(Name).Data;
}

static const char *Export(const char *Text) {
    return ExportTo(OpenHere(PuzzleSchema(), Text), "a.tmx");
}

static void AssertHasAll(const char *Text, const char *const *Pieces) {
    for (; *Pieces; Pieces++)
        assert_contains(Text, *Pieces);
}

#define assert_has_all(Text, ...) AssertHasAll(Text, (const char *const[]){__VA_ARGS__, NULL})

TEST(ATilesetKeepsAllThatTiledHasAPlaceFor) {
    PutTestTileset(
        "art/a.tileset",
        "//TILESET_SHEET_COLOR_KEY ColorKey\n#ff00ff\n//TILESET_SHEET_OFFSET Offset\n1 -2\n"
        "//TILESET_SHEET_CAN_TURN CanTurn\n1\n"
        "//TILESET_TILES TilesetTiles.ID Name Weight\n2 \"Lava\" 0.25\n"
        "//TILESET_TILES_FRAMES TilesetTiles.ID Frames\n2 { Tile: 2 } { Tile: 7 Milliseconds: 40 }\n"
        "//TILESET_TILES_TERRAINS TilesetTiles.ID Terrains\n2 { Set: 1 Marks: 1 0 9 0 1 }\n"
        "//TILESET_TERRAINS TilesetTerrains.ID Name Kind\n1 \"Roads\" Edges\n"
        "//TILESET_TERRAINS_TERRAINS TilesetTerrains.ID Terrains\n1 { Name: \"Tar\" Color: #102030 }\n"
        "//TILESET_DATA TilesetData.ID IsSolid\n2 1\n");
    PutFile("out/keep", Literal(""));
    const char *Level = ENTITIES LINKS "//ART_FRAME_SIZE Size\n24 16\n" TILES "0 0 1 2h\n2 1 16d\n";
    assert_has_all(
        ExportTo(OpenHere(SchemaOf(DescribeMine()), Level), "out/a.tmx"),
        "width=\"3\" height=\"2\" tilewidth=\"8\" tileheight=\"8\" infinite=\"0\"",
        "<tileset firstgid=\"1\" name=\"a\" tilewidth=\"8\" tileheight=\"8\" tilecount=\"16\" columns=\"4\">",
        "<image source=\"../art/a.png\" trans=\"ff00ff\" width=\"32\" height=\"32\"/>",
        "<tileoffset x=\"1\" y=\"-2\"/>", "hflip=\"0\" vflip=\"0\" rotate=\"1\"",
        "<tile id=\"1\" type=\"Lava\" probability=\"0.25\">", "<frame tileid=\"6\" duration=\"40\"/>",
        "name=\"IsSolid\" type=\"bool\" value=\"true\"", "name=\"Damage\" type=\"int\" value=\"1\"",
        "<wangset name=\"Roads\" type=\"edge\"", "<wangcolor name=\"Tar\" color=\"#102030\"",
        "<wangtile tileid=\"1\" wangid=\"1,0,0,0,1,0,0,0\"/>", ">\n1,0,0,\n2147483650,0,536870928\n</data>");
    assert_string_equal(Warnings, "");
    assert_int_equal(CountFiles("out"), 2);
}

TEST(AnyGamesMembersAreTypedProperties) {
    const char *Map = ExportTo(OpenHere(SchemaOf(DescribeDungeon()), DungeonLevel), "a.tmx");
    assert_has_all(
        Map, "<object id=\"3\" type=\"Door\" x=\"32\" y=\"0\" width=\"16\" height=\"32\">",
        "<object id=\"2\" name=\"Snag\" type=\"Goblin\" x=\"32\" y=\"0\" width=\"16\" height=\"16\" rotation=\"90\">",
        "name=\"health\" type=\"float\" value=\"0.1\"", "name=\"asleep\" type=\"bool\" value=\"true\"",
        "name=\"resists\" propertytype=\"element\" value=\"Fire,Poison\"",
        "name=\"timer.period\" type=\"float\" value=\"2.5\"", "name=\"stops\" value=\"3 4\"",
        "name=\"title\" value=\"The Cellar\"", "name=\"waves.2.spawner\" type=\"object\" value=\"5\"",
        "name=\"lines.1.words\" value=\"Who goes there?\"", "name=\"Chunks\" visible=\"0\"",
        "<tile id=\"2\" type=\"Lava\">", ">\n1,1,1,1,\n1,2,3,1\n</data>");
    assert_lacks(strstr(strstr(Map, "as.door.key") + 1, "</object>"), "as.door.key");
    assert_string_equal(Warnings, "");
}

TEST(UnknownDataIsKeptOrListed) {
    const char *Map =
        Export("// Mind the gap.\n" ENTITIES "0 0 1 1 Dragon 1\n//A ID A\n1 -7\n//B ID B\n1 2.5\n"
               "//C ID C\n1 \"5\"\n//D ID D\n1 #11223344\n//E ID E\n1 0x10\n//F ID F\n1 4000000000\n"
               "//G ID G\n1 true\n//SHAPE ID Shape\n1 Star\n//WEATHER Day Kind\n1 rain\n");
    assert_has_all(Map, "type=\"Dragon\"", "\"A\" type=\"int\" value=\"-7\"",
                   "\"B\" type=\"float\" value=\"2.5\"", "\"C\" value=\"5\"",
                   "\"D\" type=\"color\" value=\"#44112233\"", "\"E\" value=\"0x10\"",
                   "\"F\" value=\"4000000000\"", "\"G\" type=\"bool\"", "\"Shape\" value=\"Star\"");
    assert_has_all(Warnings, "comments are left out", "the table //WEATHER is left out");
}

static b32 AcceptTag(xml_visitor *Visitor, const char *Name, const char *const *Attributes) {
    return Visitor && Name && Attributes;
}

static b32 AcceptText(xml_visitor *Visitor, text Text) {
    return Visitor && Text.Data;
}

static b32 AcceptEnd(xml_visitor *Visitor, const char *Name) {
    return Visitor && Name;
}

TEST(TextStaysText) {
    level *Level = OpenHere(PuzzleSchema(), ENTITIES "0 0 1 1 Player 1\n");
    const char Odd[] = "<a b=\"&amp;\">]]>\t\r\n\x01\xff\xef\xbf\xbf Zoë";
    string *Title = (string *)(FindRow(Level, Table_Settings, SINGLE_KEY) +
                               FindMember(LayoutOf(Level, Table_Settings), Literal("Title"))->Offset);
    *Title = (string){.At = (u32)Level->Pool.Bytes.Size, .Count = sizeof(Odd) - 1};
    AppendText(&Level->Pool.Bytes, (text){Odd, sizeof(Odd)});
    const char *Map = ExportTo(Level, "a.tmx");
    assert_contains(Map,
                    "\"&lt;a b=&quot;&amp;amp;&quot;&gt;]]&gt;&#9;&#13;&#10;\\x01\\xff\\xef\\xbf\\xbf Zoë\"");
    assert_contains(Warnings, "XML cannot hold some bytes");
    assert_true(Platform()->ParseXml(TextOf(Map), &(xml_visitor){AcceptTag, AcceptText, AcceptEnd, 0},
                                     &(problem){0}));
}

TEST(TheMapCoversTheLevelWhereverItIs) {
    PutTestTileset("art/a.tileset", "");
    assert_has_all(Export(ENTITIES "-3 -1 1 1 Player 1\n" LINKS TILES "-3 -2 1\n-2 -1 2\n"),
                   ">\n1,0,\n0,2\n</data>", "\"TabulaLeft\" type=\"int\" value=\"-24\"",
                   "type=\"Player\" x=\"0\" y=\"8\"");
    assert_has_all(Export(ENTITIES LINKS TILES "-9000000 -17 1\n9000000 5 2\n"), "infinite=\"1\"",
                   "<chunk x=\"-9000000\" y=\"-32\" width=\"16\" height=\"16\">",
                   "<chunk x=\"9000000\" y=\"0\"");
    assert_contains(Export(ENTITIES LINKS "//ART_FRAME_SIZE Size\n12 8\n" TILES "0 0 1\n5 5 2 3\n"),
                    "width=\"3\" height=\"2\" tilewidth=\"4\" tileheight=\"4\"");
    assert_contains(Warnings, "the layer Ground loses 2 cells outside the map");
    Export(ENTITIES LINKS "//ART_FRAME_SIZE Size\n13 8\n" TILES "0 0 1\n");
    assert_contains(Warnings, "13 by 8 pixels are rounded up");
    assert_contains(Export(ENTITIES), "width=\"1\" height=\"1\"");
}

TEST(AGridsNumbersAreItsTilesIDs) {
    assert_has_all(
        Export(CHUNKS "0 0 Light Light\n" ENTITIES "//ART_LAYERS ArtLayers.ID Type Name CellSize Values\n"
                      "3 Grid \"Walls\" 8 16 { Number: 7 Name: \"Ice\" Color: #123456 }\n"
                      "//GRID3 Grid3.X Grid3.Y... Value\n0 0 7\n1 0 2\n"),
        "<tileset firstgid=\"2\" name=\"Walls\"", "<tile id=\"7\" type=\"Ice\">", ">\n1,1\n</data>",
        "name=\"Walls\" visible=\"0\"", ">\n9,4\n</data>", "tabula-images/123456-8x16.png");
    assert_true(FileExists("tabula-images/123456-8x16.png"));
}

TEST(MissingArtIsListed) {
    PutTestTileset("art/a.tileset", "");
    assert_contains(Export(ENTITIES LINKS TILES "0 0 1 99 2:1\n"), ">\n1,\n0,\n0\n</data>");
    assert_has_all(Warnings, "tile 99 is left out", "the tiles of tileset 2 are left out");
    PutFile("b/art/a.tileset", GetFile("art/a.tileset"));
    level *Level = OpenHere(PuzzleSchema(), ENTITIES LINKS TILES "0 0 6\n");
    SetLevelAddress(Level, TextOf(InSandbox("b/level.omm")), 0);
    assert_has_all(ExportTo(Level, "a.tmx"), "source=\"b/art/a.png\" width=\"32\"", ">\n6\n</data>");
    assert_contains(Warnings, "cannot load this image");
    PutFile("c/art/a.tileset", TextOf(Replace(GetFile("art/a.tileset").Data, "a.png", "../../gone/a.png")));
    Level = OpenHere(PuzzleSchema(), ENTITIES LINKS TILES "0 0 6\n");
    SetLevelAddress(Level, TextOf(InSandbox("c/level.omm")), 0);
    ExportTo(Level, "a.tmx");
    assert_contains(Warnings, Format("%s: cannot load this image", InSandbox("gone/a.png")));
}

TEST(AnAnimationThatLeavesTheSheetGoesToACollectionWithItsFrames) {
    PutTestTileset("art/a.tileset", "//TILESET_TILES TilesetTiles.ID Part Frames\n"
                                    "2 0 0 0 0 { Tile: 3 } { Tile: 17 }\n17 3 5 8 16\n");
    assert_has_all(Export(ENTITIES LINKS TILES "0 0 2 3\n"), "firstgid=\"17\" name=\"a pictures\"",
                   "<tile id=\"2\">\n   <image source=\"tabula-images/a-", "<frame tileid=\"16\"",
                   ">\n18,\n3\n</data>");
    assert_has_all(Warnings, "Tiled stretches the frames of tile 2", "copies of parts of a.png");
    assert_int_equal(CountFiles("tabula-images"), 3);
}

TEST(WithoutAFolderForImagesAPartIsLeftToTiled) {
    PutTestTileset("art/a.tileset", "//TILESET_TILES TilesetTiles.ID Part\n17 3 5 8 16\n");
    PutFile("tabula-images", Literal("in the way"));
    assert_contains(Export(ENTITIES LINKS TILES "0 0 17\n"),
                    "<tile id=\"16\" x=\"3\" y=\"5\" width=\"8\" height=\"16\">");
    assert_has_all(Warnings, "cannot add images to", "need Tiled 1.9 or later");
    assert_string_equal(GetFile("tabula-images").Data, "in the way");
}

#define SHAPES \
    "  <object id=\"1\" name=\"a\" type=\"Zone\" x=\"3.66667\" y=\"5\" width=\"20\" height=\"10\" rotation=\"30\" visible=\"0\">", \
        "<ellipse/>", "<object id=\"2\" x=\"7\" y=\"9\">", "<point/>", \
        "<polygon points=\"0,0 10.5,-3 4,8\"/>", "<polyline points=\"0,0 -6,2\"/>", \
        "<text fontfamily=\"Serif\" pixelsize=\"9\" wrap=\"1\" color=\"#804080c0\" bold=\"1\" kerning=\"0\" halign=\"right\">a &lt; b</text>", \
        "<object id=\"6\" type=\"Rock\" gid=\"2147483651\" x=\"8\" y=\"24\" width=\"16\" height=\"24\" rotation=\"-45\">", \
        "<tile id=\"2\" type=\"Rock\">", \
        "<object id=\"1\" type=\"Edge\" x=\"1\" y=\"2\" width=\"4\" height=\"5\">", \
        "<polygon points=\"0,0 3,0 0,3\"/>"

TEST(WhatAnImportMadeOfObjectsIsTurnedBack) {
    static const char *const Shapes[] = {SHAPES, NULL};
    PutTestSheet("a.png");
    PutFile(
        "in.tmx",
        TextOf(Format(
            "<map orientation=\"orthogonal\" width=\"4\" height=\"4\" tilewidth=\"8\" tileheight=\"8\">"
            "<tileset firstgid=\"1\" name=\"a\" tilewidth=\"8\" tileheight=\"8\"><tileoffset x=\"2\" y=\"3\"/>"
            "<image source=\"a.png\" width=\"32\" height=\"32\"/>%s<objectgroup>%s</object>"
            "<object id=\"2\" x=\"1\" y=\"1\">%s</object></objectgroup></tile></tileset>"
            "<objectgroup name=\"O\">%s%s</object>%s%s</object><object id=\"3\" x=\"1\" y=\"2\">%s</object>"
            "<object id=\"4\" x=\"9\" y=\"2\">%s</object><object id=\"5\" width=\"30\" height=\"9\">%s</object>"
            "%s</object></objectgroup></map>",
            Shapes[8], Shapes[9], Shapes[10], Shapes[0], Shapes[1], Shapes[2], Shapes[3], Shapes[4],
            Shapes[5], Shapes[6], Shapes[7])));
    ShellOk("mkdir one two && $T convert in.tmx one/a.omm && $T convert one/a.omm out.tmx && "
            "$T convert out.tmx two/a.omm");
    const char *Map = GetFile("out.tmx").Data;
    for (const char *const *Shape = Shapes; *Shape; Shape++) // A tag without children ends in "/>".
        assert_contains(Map, Format("%.*s", (int)strlen(*Shape) - 1, *Shape));
    assert_lacks(Map, "name=\"Shape\"");
    assert_string_equal(ShellOk("$T diff one/a.omm two/a.omm 2>/dev/null; diff one/a.tileset two/a.tileset"),
                        "");
}

#define WITH(Name, Value) "<properties><property name='" Name "' value='" Value "'/></properties>"

static void PutMapWithProperties(void) {
    PutTestSheet("a.png");
    // clang-format off
    PutFile("in.tmx", Literal(
        "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>" WITH("SkyMusic", "calm") "\n"
        "<tileset firstgid='1' name='a' class='Rocks' tilewidth='8' tileheight='8'>" WITH("columns", "few") "\n"
        "<image source='a.png' width='32' height='32'/><tile id='0'>" WITH("Sound", "thud") "</tile>\n"
        "<wangsets><wangset name='Land' class='Soil' type='corner'>" WITH("Depth", "low") "\n"
        "<wangcolor name='Mud' color='#102030'/><wangcolor name='Ice' class='Cold' color='#405060'><properties>"
        "<property name='Color' value='pale'/><property name='Grip' type='float' value='0.5'/>"
        "<property name='grip' value='no'/></properties></wangcolor></wangset></wangsets></tileset>\n"
        "<imagelayer name='Sky' class='Far'><image source='a.png'/><properties>"
        "<property name='Wind' type='int' value='3'/><property name='EditorOnly' type='bool' value='true'/>"
        "</properties></imagelayer><objectgroup name='O'><object id='1' gid='1' y='8'/>"
        "<object id='2' gid='1' x='8' y='8'>" WITH("Sound", "ping") "</object></objectgroup></map>"));
    // clang-format on
}

// Its lines are joined, without their indents, and its quotes are single.
static const char *GetFlatMap(const char *Name) {
    return ShellOk(Format("sed 's/^ *//' %s | tr -d '\\n' | tr '\"' \"'\"", Name));
}

#define SKY_PROPERTIES "name='Sky' class='Far'><properties>"

TEST(PropertiesComeBackWhereTheyWere) {
    PutMapWithProperties();
    ShellOk(
        "mkdir one two && $T convert in.tmx one/a.omm && $T convert one/a.omm out.tmx && $T convert out.tmx two/a.omm");
    assert_has_all(
        GetFlatMap("out.tmx"), "<property name='SkyMusic' value='calm'/></properties><tileset",
        "class='Rocks'>" WITH("ImportedColumns", "few"), "class='Soil'>" WITH("Depth", "low"),
        "color='#102030' tile='-1' probability='1'/>",
        "class='Cold'><properties><property name='ImportedColor' value='pale'/><property name='Grip' type='float' value='0.5'/>",
        "name='ImportedGrip' value='no'",
        SKY_PROPERTIES
        "<property name='EditorOnly' type='bool' value='true'/><property name='Wind' type='int' value='3'/>",
        "<tile id='0'>" WITH("Sound", "thud"), "name='Sound' value='ping'");
    assert_string_equal(ShellOk("grep -c thud out.tmx"), "1\n");
    assert_string_equal(ShellOk("$T diff one/a.omm two/a.omm 2>/dev/null; diff one/a.tileset two/a.tileset"),
                        "");
}

static level *ImportInto(const schema *Schema, const char *Name) {
    import_job Import = {.Schema = Schema, .Path = InSandbox(Name)};
    written_import Written = {0};
    assert_true(ReadImport(&Import));
    assert_true(
        WriteImport(&Import, &(import_target){.LevelFolder = InSandbox("back"), .LevelName = "a"}, &Written));
    FreeImport(&Import);
    FreeWrittenImport(&Written);
    level *Level = OpenHere(Schema, GetFile("back/a.omm").Data);
    SetLevelAddress(Level, TextOf(InSandbox("back/a.omm")), 0);
    return Level;
}

TEST(AnObjectDoesNotRepeatWhatTheGameKnowsOfItsTile) {
    PutMapWithProperties();
    const level *Level = ImportInto(SchemaOf(DescribeMine()), "in.tmx");
    const kept_column *Sound = FindKeptColumn(Level, Table_Entities, Literal("Sound"));
    assert_null(GetKeptValue(Level, Sound, 1).Data);
    assert_true(TextsMatch(GetKeptValue(Level, Sound, 2), Literal("\"ping\"")));
}

#define SKY_SETTINGS(M) \
    M(string, SkyClass, .Label = "Sky: class") M(s32, SkyWind, .Label = "Sky: wind") M(string, SkyMusic)
DESCRIBED_STRUCT(sky_settings, SKY_SETTINGS)

TEST(ASettingThatWasALayersPropertyIsOneAgain) {
    PutMapWithProperties();
    game Game = DescribeMine();
    Game.Settings = Describe_sky_settings();
    ExportTo(ImportInto(SchemaOf(Game), "in.tmx"), "out.tmx");
    assert_has_all(GetFlatMap("out.tmx"), WITH("SkyMusic", "calm"),
                   SKY_PROPERTIES "<property name='wind' type='int' value='3'/>");
}

TEST(ALinkIsAMapAndAnObject) {
    const schema *Schema = SchemaOf(DescribeManor());
    UseLevelNamerForTmx(NameOfLinkedLevel);
    PutManor();
    level *Hall = OpenHere(Schema, GetFile("levels/hall.omm").Data);
    SetLevelAddress(Hall, TextOf(InSandbox("levels/hall.omm")), 0);
    assert_has_all(ExportTo(Hall, "hall.tmx"), "name=\"To\" type=\"file\" value=\"cellar.tmx\"",
                   "name=\"To.Object\" type=\"int\" value=\"3\"", "name=\"Next\" type=\"file\" value=\"\"");
    assert_string_equal(Warnings, "");
    const level *Back = ImportInto(Schema, "hall.tmx");
    assert_memory_equal(&FindManorThing(Back, 2)->To, &FindManorThing(Hall, 2)->To,
                        sizeof(tabula_level_link));
    assert_null(FindKeptColumn(Back, Table_Entities, Literal("ToObject")));
}

//
// Pictures of random levels.
//

static u64 Random;

static s32 Between(s32 Low, s32 High) {
    return Low + (s32)(NextRandom(&Random) % (u64)(High - Low + 1));
}

static const char *OneOf(const char *Choices) {
    text Rest = TextOf(Choices), Chosen = TakeUntil(&Rest, '|');
    for (s32 Seen = 1; Rest.Size; Seen++) {
        text Next = TakeUntil(&Rest, '|');
        Chosen = Between(0, Seen) ? Chosen : Next;
    }
    return PushText(TestArena(), Chosen).Data;
}

static void PutNoise(const char *Name, u32 Width, u32 Height) {
    color *Pixels = PushArray(TestArena(), color, Width * Height);
    for (u32 Index = 0; Index < Width * Height; Index++)
        Pixels[Index] = !Between(0, 5) ? (color){255, 0, 255, 255}
                                       : (color){(u8)Between(0, 255), (u8)Between(0, 255),
                                                 (u8)Between(0, 254), Between(0, 4) ? 255 : 0};
    PutImage(Name, Width, Height, Pixels);
}

// The sheet is wider than its Columns say. 13 is a tile that it gained, 14 a part, and 15 has its own image.
static void PutRandomTileset(const char *Folder) {
    buffer Text = {0};
    PutNoise(Format("%s/art/a.png", Folder), 42, 33);
    PutNoise(Format("%s/art/b.png", Folder), 13, 19);
    AppendFormat(&Text,
                 "//TILESET_SHEET_IMAGE Image\n\"a.png\"\n//TILESET_SHEET_TILE_SIZE TileSize\n8 8\n"
                 "//TILESET_SHEET_MARGIN Margin\n1\n//TILESET_SHEET_SPACING Spacing\n2\n"
                 "//TILESET_SHEET_COLUMNS Columns\n3\n//TILESET_SHEET_COUNT Count\n12\n"
                 "//TILESET_SHEET_COLOR_KEY ColorKey\n%s\n",
                 OneOf("#ff00ff|#00000000"));
    AppendFormat(
        &Text,
        "//TILESET_SHEET_OFFSET Offset\n%s\n//TILESET_TILES TilesetTiles.ID Image Part\n"
        "2 \"\" 0 0 0 0\n13 \"\" 31 11 8 8\n14 \"\" 3 5 16 11\n15 \"b.png\" 0 0 0 0\n"
        "//TILESET_TILES_FRAMES TilesetTiles.ID Frames\n2 { Tile: 5 } { Tile: 13 }\n"
        "//TILESET_GROUPS TilesetGroups.ID\n1\n//TILESET_RULES TilesetRules.ID Group Order Pattern Stops "
        "Chance FlipsX Opacity Offset JitterMin JitterMax Pivot Choices\n",
        OneOf("0 0|0 0|3 -2"));
    for (u32 Rule = 1; Rule <= 4; Rule++) {
        AppendFormat(&Text, "%u 1 %u \"*\" 0 0.6 %d", Rule, Rule, Between(0, 1));
        static const char *const Choices[] = {
            "1|1|0.5", "0 0|0 0|0 -8|3 1", "0 0 0 0|0 0 0 0|-3 -2 3 5", "0 0|0.5 1",
            "{ Tiles: 1 } { Tiles: 2 }|{ Width: 2 Tiles: 3 4 0 6 }|{ Tiles: 14 } { Tiles: 15d } { Tiles: 7 }"};
        for (u32 Index = 0; Index < ArrayCount(Choices); Index++)
            AppendFormat(&Text, " %s", OneOf(Choices[Index]));
        AppendByte(&Text, '\n');
    }
    PutFile(Format("%s/art/a.tileset", Folder), BufferText(&Text));
    FreeBuffer(&Text);
}

static void SetOneOf(level_writer *Writer, u32 Layer, const char *Member, const char *Choices) {
    if (!SetArtValue(Writer, Layer ? Art_Layers : Art_Frame, Layer, Member, "%s", OneOf(Choices)))
        fail_msg("%s", Writer->Problem.Text);
}

// No offset that Tiled keeps is negative, as it would move the corner of its picture.
static void AddRandomLayer(level_writer *Writer, layer_kind Kind, u32 Group) {
    u32 Layer = AddLayer(Writer, Kind, Literal("A"), 0);
    table_id Table;
    SetOneOf(Writer, Layer, "Group", Format("0|%u", Group));
    SetOneOf(Writer, Layer, "Offset", "0 0|0 0|5 3|0 16");
    SetOneOf(Writer, Layer, "Opacity", "1|1|1|0.5");
    SetOneOf(Writer, Layer, "TilePivot", "0 1|0 1|0 0|0.5 0.5");
    if (Kind == Layer_Rules)
        SetOneOf(Writer, Layer, "Tileset", "1");
    if (Kind == Layer_Image) {
        SetOneOf(Writer, Layer, "Image", "\"art/a.png\"");
        SetOneOf(Writer, Layer, "ImagePart", "0 0 0 0|2 3 20 11");
        SetOneOf(Writer, Layer, "ImageScale", "1 1|1 1|2 3|1.5 0.75");
        SetOneOf(Writer, Layer, "ColorKey", "#ff00ff|#00000000");
    }
    if (Kind != Layer_Tiles)
        return;
    SetOneOf(Writer, Layer, "CellSize", "0 0|0 0|0 0|16 16|4 8|7 7");
    assert_true(RequireCells(Writer, Layer, &Table));
    for (u32 Count = 0; Count < 30; Count++) {
        cell Cell = {Between(0, 7), Between(0, 5)};
        tabula_tile Tile = (u32)Between(1, 15);
        PutTiles(Writer, Table, BatchOfKey(KeyOfCell(Cell)), Tile | (u32)Between(0, 7) << 29);
    }
}

// Writes level.omm and out.tmx in a new folder, and returns that.
static const char *ExportRandomLevel(u32 Seed) {
    const char *Folder = Format("%u", Seed), *Chunks = CHUNKS;
    Random = Seed;
    PutRandomTileset(Folder);
    for (s32 Index = 0; Index < 48; Index++)
        Chunks = Between(0, 2) ? Format("%s%d %d Light Light\n", Chunks, Index / 6, Index % 6) : Chunks;
    level_writer Writer = {.Level = OpenHere(PuzzleSchema(), Format("%s" ENTITIES LINKS, Chunks))};
    SetLevelAddress(Writer.Level, TextOf(InSandbox(Format("%s/level.omm", Folder))), 0);
    SetOneOf(&Writer, 0, "Size", "64 48|64 48|60 44");
    SetOneOf(&Writer, 0, "Corner", "0 0|0 0|-8 -16|-3 -1");
    SetOneOf(&Writer, 0, "TileOrder", "RightDown|RightDown|RightUp|LeftDown|LeftUp");
    u32 Group = AddLayer(&Writer, Layer_Group, Literal("G"), 0);
    SetOneOf(&Writer, Group, "Offset", "0 0|2 9");
    static const layer_kind Kinds[] = {Layer_Image, Layer_Tiles, Layer_Rules, Layer_Tiles};
    for (u32 Index = 0; Index < ArrayCount(Kinds); Index++)
        AddRandomLayer(&Writer, Kinds[Index], Group);
    FreeWriter(&Writer);
    PutFile(Format("%s/level.omm", Folder), TextOf(AsText(Writer.Level)));
    ExportTo(Writer.Level, Format("%s/out.tmx", Folder));
    return Folder;
}

static art_image LoadPicture(const char *Folder, const char *Name) {
    const char *Path = InSandbox(Format("%s/%s", Folder, Name));
    const art_image *Image = Platform()->Atlas.FindArtImage((text){Path, strlen(Path) + 1}, (color){0});
    assert_string_equal(Image->Problem, "");
    return *Image;
}

// Tiled's picture is larger where a layer has an offset.
static void AssertSamePicture(const char *Folder, const char *Name) {
    art_image Right = LoadPicture(Folder, "right.png"), Other = LoadPicture(Folder, Name);
    assert_true(Other.Width >= Right.Width);
    assert_true(Other.Height >= Right.Height);
    for (s32 Index = 0; Index < Right.Width * Right.Height; Index++) {
        s32 X = Index % Right.Width, Y = Index / Right.Width;
        color A = Right.Pixels[Index], B = Other.Pixels[Y * Other.Width + X];
        s32 Most = Maximum(Maximum(abs(A.R * A.A - B.R * B.A), abs(A.G * A.A - B.G * B.A)),
                           Maximum(abs(A.B * A.A - B.B * B.A), abs(A.A - B.A) * 255));
        if (Most > PICTURE_TOLERANCE * 255)
            fail_msg("seed %s: %s differs at %d, %d\n%s", Folder, Name, X, Y, Warnings);
    }
}

// TABULA_TMX_ROUNDS=300 gives a longer search.
static void CompareRandomPictures(const char *Command, u32 Usual) {
    const char *Rounds = getenv("TABULA_TMX_ROUNDS");
    for (u32 Seed = 1; Seed <= (Rounds ? strtoul(Rounds, NULL, 10) : Usual); Seed++) {
        const char *Folder = ExportRandomLevel(Seed);
        ShellOk(Format("cd %s && $T render level.omm right.png --art && %s", Folder, Command));
        AssertSamePicture(Folder, "other.png");
    }
}

TEST(ARandomLevelComesBackAsTheSamePicture) {
    CompareRandomPictures("$T render out.tmx other.png --art", 10);
}

TEST(TiledDrawsARandomLevelAsWeDo) {
    if (Shell("command -v tmxrasterizer").Status)
        SkipBecause("Tiled's tmxrasterizer is not installed");
    CompareRandomPictures(RASTERIZE "out.tmx other.png", 4);
}

TEST(JitterNeedsNoFurtherLayersAndTilesOfOneCellDo) {
    PutTestTileset("art/a.tileset",
                   "//TILESET_GROUPS TilesetGroups.ID\n1\n"
                   "//TILESET_RULES TilesetRules.ID Group Order Pattern Stops JitterMin JitterMax "
                   "Choices\n1 1 1 \"*\" 0 -7 -7 7 7 { Tiles: 1 }\n2 1 2 \"*\" 0 0 0 0 0 { Tiles: 2 }\n");
    const char *Chunks = CHUNKS;
    for (s32 Index = 0; Index < 100; Index++)
        Chunks = Format("%s%d %d Light Light\n", Chunks, Index / 10, Index % 10);
    const char *Map = Export(
        Format("%s" ENTITIES LINKS "//ART_LAYERS ArtLayers.ID Type Name Tileset\n3 Rules \"R\" 1\n", Chunks));
    assert_contains(Map, "name=\"R (2)\"");
    assert_lacks(Map, "name=\"R (3)\"");
    assert_lacks(Map, "offsetx");
    assert_contains(Warnings, "the rules of the tileset a are left out");
}

TEST(ManyEmptyLayersAreNotSpelledOut) {
    buffer Layers = {0};
    for (u32 ID = 3; ID < 103; ID++)
        AppendFormat(&Layers, "%u Tiles\n", ID);
    const char *Map = Export(Format(
        ENTITIES
        "//ART_FRAME_CELL_PIXELS CellPixels\n8\n//ART_FRAME_SIZE Size\n8000 8000\n//ART_LAYERS ArtLayers.ID Type\n%s",
        BufferString(&Layers)));
    FreeBuffer(&Layers);
    assert_in_range(strlen(Map), 1, 20000);
    assert_contains(Map, "infinite=\"1\"");
}

TEST(EachTerrainSetGetsItsOwnMarks) {
    PutTestTileset(
        "art/a.tileset",
        "//TILESET_TILES TilesetTiles.ID Weight\n2 1\n3 1\n"
        "//TILESET_TILES_TERRAINS TilesetTiles.ID Terrains\n2 { Set: 4 Marks: 1 } { Set: 1 Marks: 0 1 }\n"
        "3 { Set: 2 Marks: 1 } { Set: 4 Marks: 1 1 }\n"
        "//TILESET_TERRAINS TilesetTerrains.ID Name\n1 \"A\"\n4 \"B\"\n"
        "//TILESET_TERRAINS_TERRAINS TilesetTerrains.ID Terrains\n1 { Name: \"a\" }\n4 { Name: \"b\" }\n");
    assert_has_all(
        Export(ENTITIES LINKS),
        "\"1\"/>\n    <wangtile tileid=\"1\" wangid=\"0,1,0,0,0,0,0,0\"/>\n   </wangset>\n   <wangset name=\"B\"",
        "\"1\"/>\n    <wangtile tileid=\"1\" wangid=\"1,0,0,0,0,0,0,0\"/>\n    <wangtile tileid=\"2\" wangid=\"1,1,0,");
}
