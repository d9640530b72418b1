// Tables, value types and fixed arrays beyond those of the `game` struct, in each of the formats.
#include "format/binary/binary.h"
#include "format/io/formats.h"
#include "format/io/saving.h"
#include "support/extensions.h"

#define CASTLE "//CHUNKS X Y Type\n0 0 Grass\n0 1 Stone\n\n" ENTITIES "0.0 0.0 1.0 1.0 Knight 1\n"
#define VERSION_2 "//FORMAT Version\n2\n\n"
#define ZONES "\n//ZONES Pos Zones.ID\n// The keep\n1.5 2.0 3\n"
#define EVERYTHING \
    VERSION_2 CASTLE \
        "\n//PATROL ID Patrol\n1 3 18446744073709551615\n" \
        "\n//KEYS ID Keys\n1 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16\n" \
        "\n//WAVES Waves.ID\n7\n// The last\n4000000000\n" \
        "\n//WAVES_SPAWN Waves.ID Spawn\n7 4 5\n\n//WAVES_COUNTS Waves.ID Counts\n4000000000 0 0 9\n" \
        "\n//WAVES_GUARDS Waves.ID Guards\n7 0 1\n" \
        "\n//DECALS Decals.X Decals.Y... Type\n-1 0 Moss Moss\n-1 2 Crack // Old\n0 0 Moss\n" \
        "\n//DECALS_TINT Decals.X Decals.Y Tint\n0 0 #102030\n" \
        "\n//WEATHER_WIND Wind\n1.0 -2.0\n" ZONES "\n//ZONES_LABEL Zones.ID Label\n3 \"Keep\"\n"

static level *OpenCastle(text Bytes) {
    opened_level Opened = Open(CastleSchema(), Bytes);
    assert_string_equal(Opened.Messages, "");
    return Opened.Level;
}

TEST(TheyComeBackThroughTextAndBinary) {
    level *Level = OpenCastle(Literal(EVERYTHING));
    assert_int_equal(CountRows(Level, Table_Waves), 2);
    assert_int_equal(CountRows(Level, Table_Decals), 4);
    assert_string_equal(AsText(Level), EVERYTHING);
    assert_string_equal(AsText(OpenCastle(Encode(Level, BinaryFormat()))), EVERYTHING);
}

TEST(UnusedTablesLeaveNoTraceInAFile) {
    schema_extensions NoTables = CastleExtensions();
    NoTables.TableCount = 0;
    level *Plain = Open(ExtendedSchemaOf(DescribeCastle(), NoTables), Literal(CASTLE)).Level;
    assert_string_equal(AsText(OpenCastle(Literal(CASTLE))), CASTLE);
    assert_same_bytes(Encode(OpenCastle(Literal(CASTLE)), BinaryFormat()), Encode(Plain, BinaryFormat()));
}

TEST(ABinaryFileDoesNotDependOnTheOrderOfTheGamesTables) {
    schema_extensions Reversed = CastleExtensions();
    table_definition *Tables = PushArray(TestArena(), table_definition, Reversed.TableCount);
    for (u32 Index = 0; Index < Reversed.TableCount; Index++)
        Tables[Index] = Reversed.Tables[Reversed.TableCount - 1 - Index];
    Reversed.Tables = Tables;
    text Bytes = Encode(OpenCastle(Literal(CASTLE ZONES)), BinaryFormat());
    assert_string_equal(AsText(Open(ExtendedSchemaOf(DescribeCastle(), Reversed), Bytes).Level),
                        VERSION_2 CASTLE ZONES);
}

TEST(TheirUnknownColumnsAndStrayRowsAreKept) {
    const char *Text = VERSION_2 CASTLE
        "\n//WAVES Waves.ID\n1\n\n//WAVES_SPAWN Waves.ID Spawn\n9 4 5\n\n//WAVES_MUSIC Waves.ID Music\n1 drums\n";
    opened_level Opened = Open(CastleSchema(), TextOf(Text));
    assert_int_equal(Opened.Warnings, 1);
    assert_int_equal(Opened.Findings, 1);
    assert_non_null(FindKeptColumn(Opened.Level, Table_Waves, Literal("Music")));
    assert_string_equal(AsText(Open(CastleSchema(), Encode(Opened.Level, BinaryFormat())).Level), Text);
}

TEST(TheirErrorsNameTheLine) {
    static const char *const Cases[][2] = {
        {"//WAVES ID\n7\n7\n", "f:3: duplicate ID 7; the first is on line 2"},
        {"//DECALS X Y Type\n0 0 Moss\n0 1 Moss\n0 0 Moss\n", "f:4: duplicate decal (0, 0)"},
        {"//ZONES ID\n3\n", "f:1: the header of ZONES lacks the column Pos"},
        {"//WAVES ID Spawn\n7 5 4\n", "f:2: Spawn: a span is two rising numbers"},
        {"//WAVES ID Counts\n7 1 2 3 4\n", "f:2: Counts: "},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        opened_level Opened = Open(CastleSchema(), TextOf(Cases[Index][0]));
        assert_null(Opened.Level);
        assert_contains(Opened.Messages, Cases[Index][1]);
    }
}

TEST(TheStandaloneReaderGivesARegisteredTypeAsText) {
    text Bytes = Encode(OpenCastle(Literal(EVERYTHING)), BinaryFormat());
    tabula_level Level;
    assert_true(TabulaOpenLevel(&Level, Bytes.Data, Bytes.Size));
    tabula_table Waves = TabulaFindTable(&Level, "WAVES");
    tabula_column Spawn = TabulaFindColumn(&Waves, "Spawn");
    tabula_item Item;
    assert_true(TabulaGetItem(&Spawn, 0, &Item));
    assert_true(TabulaTextIs(Item.Text, "4 5"));
}

TEST(TheyAppearInJson) {
    const char *Json = Encode(OpenCastle(Literal(EVERYTHING)), JsonFormat()).Data;
    assert_contains(Json, "\"waves\": [\n    {\"ID\": 7, \"Delay\": 0.0, \"Leader\": 0, \"Spawn\": \"4 5\", "
                          "\"Counts\": [5, 6, 0], \"Guards\": [0, 1]},\n");
    assert_contains(Json, "\"decals\": [\n    {\"X\": -1, \"Y\": 0, \"Type\": \"Moss\", ");
    assert_contains(Json, "\"weather\": {\"Wind\": {\"X\": 1.0, \"Y\": -2.0}},\n");
}

TEST(ClassicHoldsAGameWithoutMainTypeAndListsTheRestAsLost) {
    static const classic_actor Actors[] = {{.Number = 1, .EntityType = "Knight"}};
    game Game = DescribeCastle();
    Game.ClassicActors = Actors;
    Game.ClassicActorCount = ArrayCount(Actors);
    Game.ClassicGround = "Stone";
    const schema *Schema = ExtendedSchemaOf(Game, CastleExtensions());
    const char *Fits = Replace(CASTLE, "Grass", "Stone");
    assert_string_equal(AsText(Open(Schema, Encode(Open(Schema, TextOf(Fits)).Level, ClassicFormat())).Level),
                        Fits);

    diagnostics Losses = {0};
    buffer Messages = {0};
    assert_false(EncodeLevel(Open(Schema, Literal(EVERYTHING)).Level, ClassicFormat(), Enums_AsNames,
                             &Messages, &Losses));
    AppendDiagnostics(&Messages, &Losses, Literal("f"));
    assert_contains(BufferString(&Messages), "would lose the Patrol of Knight 1");
    assert_contains(BufferString(&Messages), "would lose the Keys of Knight 1");
    assert_contains(BufferString(&Messages), "would lose the table WAVES");
    assert_contains(BufferString(&Messages), "would lose the table WEATHER");
    FreeBuffer(&Messages);
    FreeDiagnostics(&Losses);
}
