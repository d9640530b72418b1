// Binary version 3: when it is written, what a game that has changed makes of it, and how damage is refused.
#include "format/binary/binary.h"
#include "fuzz/harness.h"
#include "support/damage.h"
#include "support/dungeon.h"
#include "support/levels.h"

// The game that wrote tests/fixtures/binary-3.bin. It must not change either.
typedef struct {
    v2 To;
    bool Waits;
} arena_step;

typedef struct {
    int Size;
    char Tag[4];
    tabula_list_of(arena_step) Route;
} arena_squad;

typedef struct {
    u32 ID, Type;
    s16 Pos[2];
    double Mass, Aim[4];
    u16 Wave;
    u8 Resists;
} arena_fighter;

typedef struct {
    double Delay;
    u32 Elements;
    tabula_list_of(arena_squad) Squads;
} arena_wave;

static game DescribeArena(void) {
    static const enum_entry Kinds[] = {{.Name = "Grass"}, {.Name = "Knight", .Value = 1}};
    static const enum_entry Elements[] = {{.Name = "Fire", .Value = 1},
                                          {.Name = "Ice", .Value = 2},
                                          {.Name = "Steam", .Value = 3},
                                          {.Name = "Air", .Value = 4}};
    static const enum_definition Enums[] = {{"kind", Kinds, 2, 4}, {"element", Elements, 4, 4}};
    static const member_definition Step[] = {TABULA_MEMBER_OF(arena_step, To),
                                             TABULA_MEMBER_OF(arena_step, Waits)};
    static const member_definition Squad[] = {TABULA_MEMBER_OF(arena_squad, Size, .Default = "1"),
                                              TABULA_MEMBER_OF(arena_squad, Tag),
                                              TABULA_MEMBER_AS(arena_squad, Route, "list_of(arena_step)")};
    static const member_definition Fighter[] = {
        TABULA_MEMBER_OF(arena_fighter, ID),
        TABULA_MEMBER_AS(arena_fighter, Type, "kind"),
        TABULA_MEMBER_AS(arena_fighter, Pos, "v2_of(short)"),
        TABULA_MEMBER_OF(arena_fighter, Mass),
        TABULA_MEMBER_AS(arena_fighter, Aim, "v4_of(double)"),
        TABULA_MEMBER_AS(arena_fighter, Wave, "ref_to(waves)"),
        TABULA_MEMBER_AS(arena_fighter, Resists, "flags_of(element)")};
    static const member_definition Wave[] = {TABULA_MEMBER_OF(arena_wave, Delay),
                                             TABULA_MEMBER_AS(arena_wave, Elements, "flags_of(element)"),
                                             TABULA_MEMBER_AS(arena_wave, Squads, "list_of(arena_squad)")};
    static const member_definition Ground[] = {{.Type = "kind", .Name = "Type"}};
    static const struct_definition Structs[] = {TABULA_STRUCT(arena_step, Step),
                                                TABULA_STRUCT(arena_squad, Squad)};
    static const tabula_table_definition Tables[] = {
        {"waves", "wave", .Struct = TABULA_STRUCT(arena_wave, Wave)}};
    return (game){.Entity = TABULA_STRUCT(arena_fighter, Fighter),
                  .Chunk = TABULA_STRUCT(u32, Ground),
                  .Enums = Enums,
                  .EnumCount = 2,
                  .Structs = Structs,
                  .StructCount = 2,
                  .Tables = Tables,
                  .TableCount = 1};
}

static const schema *ArenaSchema(void) {
    static const member_definition Tile[] = {{.Type = "kind", .Name = "Type"}};
    static const table_definition Tiles = {"tiles", "tile", KeyKind_Cell, TABULA_STRUCT(u32, Tile),
                                           .Type = "Type"};
    return ExtendedSchemaOf(DescribeArena(), (schema_extensions){&Tiles, .TableCount = 1});
}

// The same game before it had anything but positions.
static const schema *BareArenaSchema(void) {
    game Game = DescribeArena();
    Game.Entity.MemberCount = 3;
    Game.TableCount = Game.StructCount = 0;
    return SchemaOf(Game);
}

static const char ArenaLevel[] =
    "//FORMAT Version\n2\n\n//CHUNKS X Y Type\n0 0 Grass\n\n"
    "//ENTITIES Pos Type ID\n-3 32767 Knight 1\n0 0 Knight 2\n\n"
    "//MASS ID Mass\n1 0.1\n2 5e-324\n\n//AIM ID Aim\n2 1.0 -0.0 1.7976931348623157e308 0.30000000000000004\n\n"
    "//WAVE ID Wave\n1 7\n\n//RESISTS ID Resists\n1 Steam|Air\n2 Ice|Acid|64\n\n"
    "//WAVES Waves.ID\n7\n// The last\n8\n\n//WAVES_DELAY Waves.ID Delay\n8 2.5 // Slowly\n\n"
    "//WAVES_ELEMENTS Waves.ID Elements\n7 Ice\n8 Steam\n\n"
    "//WAVES_SQUADS Waves.ID Squads\n7 { } { Size: 3 Tag: \"a }\" }\n"
    "8 { Size: 2 Route: { To: 1.0 2.0 } { } { Waits: 1 } }\n\n"
    "//TILES Tiles.X Tiles.Y... Type\n-1 -1 Grass\n-1 0 Knight Grass\n4 9 Knight\n";

static text FrozenArena(void) {
    return GetFile(InProject("tests/fixtures/binary-3.bin"));
}

static text AsBinary(const schema *Schema, const char *Text) {
    opened_level Opened = Open(Schema, TextOf(Text));
    assert_string_equal(Opened.Level ? "" : Opened.Messages, "");
    return Encode(Opened.Level, BinaryFormat());
}

static const char *Reopened(const schema *Schema, text Bytes) {
    opened_level Opened = Open(Schema, Bytes);
    return Opened.Level ? AsText(Opened.Level) : Opened.Messages;
}

TEST(TheFrozenFileOpensWholeAndIsStillWhatIsWritten) {
    assert_string_equal(Reopened(ArenaSchema(), FrozenArena()), ArenaLevel);
    assert_same_bytes(AsBinary(ArenaSchema(), ArenaLevel), FrozenArena());
}

TEST(EveryKindOfMemberComesBack) {
    const schema *Schema = SchemaOf(DescribeDungeon());
    opened_level Opened = Open(Schema, AsBinary(Schema, DungeonLevel));
    assert_string_equal(Opened.Messages, "");
    assert_string_equal(AsText(Opened.Level), DungeonLevel);
    const dungeon_actor *Goblin = (const dungeon_actor *)FindRow(Opened.Level, Table_Entities, 2);
    assert_int_equal(Goblin->x, 16);
    assert_int_equal(Goblin->stop_count, 2);
}

TEST(AGameThatLacksMembersAndTablesKeepsThem) {
    opened_level Opened = Open(BareArenaSchema(), FrozenArena());
    assert_contains(Opened.Messages, "unknown entity member Aim: kept");
    assert_contains(Opened.Messages, "unknown table WAVES: kept");
    assert_int_equal(Opened.Warnings, 6);
    assert_string_equal(AsText(Opened.Level), ArenaLevel);

    text Theirs = Encode(Opened.Level, BinaryFormat());
    assert_string_equal(Reopened(BareArenaSchema(), Theirs), ArenaLevel);
    assert_string_equal(Reopened(ArenaSchema(), Theirs), ArenaLevel);
}

TEST(ALayerOfTilesTakesAByteATile) {
    const schema *Schema = ArenaSchema();
    level *Level = Open(Schema, Literal("//CHUNKS X Y Type\n")).Level;
    table_id Tiles;
    assert_true(FindTable(Schema, Literal("TILES"), &Tiles));
    for (s32 Index = 0; Index < 200 * 200; Index++)
        AddRow(Level, Tiles, KeyOfCell((cell){Index / 200 - 100, Index % 200 - 100}), &(problem){""});
    text Bytes = Encode(Level, BinaryFormat());
    assert_in_range(Bytes.Size, 200 * 200, 200 * 210);
    assert_int_equal(CountRows(Open(Schema, Bytes).Level, Tiles), 200 * 200);
}

// A game whose entities have one more member, Value, of any type. After an array, "#" makes it counted.
static const schema *SchemaWith(const char *Type) {
    static const member_definition Old[] = {{.Type = "double", .Name = "A"},
                                            {.Type = "s32", .Name = "B", .Offset = 8},
                                            {.Type = "flags_of(element)", .Name = "C", .Offset = 12}};
    static const member_definition New[] = {{.Type = "u8", .Name = "C"},
                                            {.Type = "float", .Name = "A", .Offset = 4},
                                            {.Type = "s32", .Name = "D", .Offset = 8, .Default = "9"}};
    static const struct_definition Structs[] = {{16, Old, 3, "old"}, {12, New, 3, "new"}};
    b32 IsCounted = strchr(Type, '#') != NULL;
    member_definition Members[] = {{.Type = "u32", .Name = "ID"},
                                   {.Type = "kind", .Name = "Type", .Offset = 4},
                                   {.Type = "v2", .Name = "Pos", .Offset = 8},
                                   {IsCounted ? Replace(Type, "#", "") : Type, "Value", 24,
                                    .CountMember = IsCounted ? "Count" : NULL,
                                    .Size = DoStringsMatch(Type, "ref_to(entities)") ? 1 : 0},
                                   {.Type = "u8", .Name = "Count", .Offset = 16}};
    game Game = DescribeArena();
    Game.Entity =
        (struct_definition){128, memcpy(PushBytes(TestArena(), sizeof(Members)), Members, sizeof(Members)),
                            .MemberCount = IsCounted ? 5 : 4};
    Game.Structs = Structs;
    Game.TableCount = 0;
    return SchemaOf(Game);
}

#define ONE_KNIGHT "//CHUNKS X Y Type\n\n//ENTITIES Pos Type ID\n0.0 0.0 Knight 1\n"

static const char *LevelWith(const char *Value) {
    return Format(ONE_KNIGHT "\n//VALUE ID Value\n1 %s\n", Value);
}

// Shipped games have a reader that knows only the columns on the right. These bytes are therefore theirs.
TEST(TypesThatVersion2CanHoldAreWrittenAsItsOwn) {
    static const char *const Cases[][3] = {{"int", "-5", "s32"},
                                           {"float", "0.1", "r32"},
                                           {"bool", "1", "b32"},
                                           {"char[8]", "\"seven b\"", "string"},
                                           {"u16[4]#", "1 2", "list_of(u16)"},
                                           {"char[2][4]#", "\"a\"", "list_of(string)"},
                                           {"ref_to(entities)", "1", "entity_ref"},
                                           {"v2_of(float)", "1.0 2.0", "v2"}};
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        text Bytes = AsBinary(SchemaWith(Cases[Index][0]), LevelWith(Cases[Index][1]));
        assert_int_equal(Bytes.Data[0], 2);
        assert_same_bytes(Bytes, AsBinary(SchemaWith(Cases[Index][2]), LevelWith(Cases[Index][1])));
    }
    text Array = AsBinary(SchemaWith("u8[3]"), LevelWith("1 2 3"));
    assert_int_equal(Array.Data[0], 2);
    FindPart(Array, Literal("\x0Blist_of(u8)\x05"
                            "0 0 0\0\x01\0\x03\x01\x02\x03"));
}

TEST(VersionThreeIsWrittenOnlyForAValueThatNeedsIt) {
    static const char *const Cases[][2] = {{"double", "0.5"},
                                           {"v2i", "1 2"},
                                           {"v3", "1.0 2.0 3.0"},
                                           {"flags_of(element)", "Ice"},
                                           {"list_of(old)", "{ }"}};
    game Without = SchemaWith("u8")->Game;
    Without.Entity.MemberCount--;
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        const schema *Schema = SchemaWith(Cases[Index][0]);
        assert_int_equal(AsBinary(Schema, LevelWith(Cases[Index][1])).Data[0], 3);
        assert_same_bytes(AsBinary(Schema, ONE_KNIGHT), AsBinary(SchemaOf(Without), ONE_KNIGHT));
    }
    assert_int_equal(AsBinary(SchemaOf(Without), ONE_KNIGHT).Data[0], 2);
    assert_int_equal(AsBinary(ArenaSchema(), "//CHUNKS X Y Type\n0 0 Grass\n").Data[0], 2);
    assert_int_equal(AsBinary(ArenaSchema(), "//CHUNKS X Y Type\n//WAVES ID\n1\n").Data[0], 3);
}

typedef struct {
    const char *From, *Value, *To, *Result;
} type_change;

static const char *Convert(type_change Case) {
    return Reopened(SchemaWith(Case.To), AsBinary(SchemaWith(Case.From), LevelWith(Case.Value)));
}

TEST(AChangedMemberTakesWhatConvertsExactly) {
    static const type_change Cases[] = {
        {"u8[2]", "1 2", "u8[4]", "1 2 0 0"},
        {"u8[4]", "1 2 0 0", "u8[2]", "1 2"},
        {"u8[2]", "1 2", "float[3]", "1.0 2.0 0.0"},
        {"u8[3]", "1 0 2", "list_of(s64)", "1 0 2"},
        {"list_of(u8)", "1 2", "u8[2]#", "1 2"},
        {"u8[4]#", "7", "u8[2]", "7 0"},
        {"u8", "7", "u8[2]#", "7"},
        {"string", "\"abc\"", "char[4]", "\"abc\""},
        {"char[4]", "\"a b\"", "string", "\"a b\""},
        {"char[2][4]", "\"a\" \"b\"", "char[3][2]", "\"a\" \"b\" \"\""},
        {"string", "\"a\"", "string[2]", "\"a\" \"\""},
        {"float", "0.1", "double", "0.1"},
        {"double", "0.1", "float", "0.1"},
        {"double", "0.10000000149011612", "float", "0.1"},
        {"s32", "16777217", "double", "16777217.0"},
        {"v2", "3.0 -4.0", "v2i", "3 -4"},
        {"v2i", "3 -4", "v2", "3.0 -4.0"},
        {"float[3]", "1.0 2.0 3.0", "v3", "1.0 2.0 3.0"},
        {"b32", "1", "bool", "1"},
        {"u32", "1", "bool", "1"},
        {"element", "Air", "flags_of(element)", "Air"},
        {"flags_of(element)", "Air", "element", "Air"},
        {"u8", "14", "flags_of(element)", "Ice|Air|8"},
        {"flags_of(element)", "Ice|Air|8", "u8", "14"},
        {"element", "Air", "u8", "4"},
        {"old[1]", "{ A: 0.5 C: Ice|Air }", "new[2]", "{ C: 6 A: 0.5 } { }"},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++)
        assert_string_equal(Convert(Cases[Index]), LevelWith(Cases[Index].Result));
}

TEST(AChangedMemberRefusesWhatItWouldLose) {
    static const type_change Cases[] = {
        {"u8[3]", "1 2 3", "u8[2]",
         "1 2 3 does not convert exactly from list_of(u8) to u8[2]: expected at most 2 values"},
        {"list_of(u8)", "1 2 0", "u8[2]#", "1 2 0 does not convert exactly"},
        {"list_of(u8)", "1 2", "u8", "1 2 does not convert exactly"},
        {"list_of(u8)", "1 2", "string", "1 2 does not convert exactly"},
        {"string", "\"abcd\"", "char[4]", "'abcd' has 4 bytes, but a char[4] holds at most 3"},
        {"string", "\"007\"", "u8", "\"007\" does not convert exactly"},
        {"u32", "123456", "color", "123456 does not convert exactly"},
        {"u32", "2", "bool", "2 does not convert exactly"},
        {"double", "0.123456789012", "float", "0.123456789012 does not convert exactly from r64 to float"},
        {"double", "1e300", "float", "1e300 does not convert exactly"},
        {"s64", "9007199254740993", "double", "9007199254740993 does not convert exactly"},
        {"v2", "0.5 1.0", "v2i", "0.5 1.0 does not convert exactly"},
        {"v3", "1.0 2.0 3.0", "v2", "1.0 2.0 3.0 does not convert exactly"},
        {"entity_ref", "256", "ref_to(entities)", "256 is out of range (0 to 255)"},
        {"flags_of(element)", "Ice|Air", "element", "Ice|Air does not convert exactly"},
        {"flags_of(element)", "Ice|Acid", "u32", "Acid|2 does not convert exactly"},
        {"list_of(old)", "{ A: 0.123456789012 }", "list_of(new)",
         "{ A: 0.123456789012 } does not convert exactly"},
        {"list_of(old)", "{ } { C: 256 }", "list_of(new)",
         "{ } { C: 256 } does not convert exactly from list_of(struct) to list_of(new): item 2: C:"},
        {"list_of(old)", "{ } { B: 1 }", "old[1]", "{ } { B: 1 } does not convert exactly"},
        {"list_of(old)", "{ B: 1 }", "string", "{ B: 1 } does not convert exactly"},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++)
        assert_contains(Convert(Cases[Index]), Format("column Value: Knight 1: %s", Cases[Index].Result));
}

TEST(AMemberThatAStructItemLosesComesBackWithIt) {
    const char *Text = LevelWith("{ A: 0.5 } { B: 7 }");
    opened_level Opened = Open(SchemaWith("list_of(new)"), AsBinary(SchemaWith("list_of(old)"), Text));
    assert_contains(Opened.Messages, "Value.B: kept");
    assert_int_equal(Opened.Warnings, 1);
    opened_level Back = Open(SchemaWith("list_of(old)"), Encode(Opened.Level, BinaryFormat()));
    assert_string_equal(Back.Messages, "");
    assert_string_equal(AsText(Back.Level), Text);
}

TEST(AValueForAMissingRowMustFitItsChangedMemberToo) {
    const char *Items = ONE_KNIGHT "\n//VALUE ID Value\n9 { B: 7 }\n";
    assert_string_equal(Reopened(SchemaWith("list_of(new)"), AsBinary(SchemaWith("list_of(old)"), Items)),
                        Items);
    text Numbers = AsBinary(SchemaWith("u8[3]"), ONE_KNIGHT "\n//VALUE ID Value\n9 1 2 3\n");
    assert_contains(Reopened(SchemaWith("u8[2]"), Numbers),
                    "the Value that is kept for entity 9, which does not exist: expected at most 2 values");
}

// Both the editor and the standalone reader must refuse the bytes.
static void ExpectRefusal(text Bytes, tabula_error Error, const char *Message) {
    tabula_level Level;
    TabulaOpenLevel(&Level, Bytes.Data, Bytes.Size);
    assert_int_equal(Level.Error, Error);
    const schema *Schemas[] = {ArenaSchema(), BareArenaSchema()};
    for (u32 Index = 0; Index < ArrayCount(Schemas); Index++) {
        opened_level Opened = Open(Schemas[Index], Bytes);
        assert_null(Opened.Level);
        assert_contains(Opened.Messages, "f: byte ");
        assert_contains(Opened.Messages, Message);
    }
}

static text ArenaWith(text Old, text New) {
    return Resealed(Patched(FrozenArena(), FindPart(FrozenArena(), Old), New));
}

TEST(DamageIsRefusedWithItsByte) {
    ExpectRefusal(ArenaWith(Literal("\x03TABULA"), Literal("\x02")), TabulaError_Type,
                  "unknown type 'v2_of(s16)'");
    ExpectRefusal(ArenaWith(Literal("v4_of(r64)"), Literal("v4_of(b32)")), TabulaError_Type,
                  "unknown type 'v4_of(b32)'");
    ExpectRefusal(ArenaWith(Literal("\x9A\x99\x99\x99\x99\x99\xB9\x3F"), Literal("\0\0\0\0\0\0\xF0\x7F")),
                  TabulaError_NotFinite, "column Mass: Knight 1: NaN");
    ExpectRefusal(ArenaWith(Literal("\x05TILES\0"), Literal("\x05TILES\x03")), TabulaError_KeyKind,
                  "unknown kind of key");
    ExpectRefusal(ArenaWith(Literal("\x05TILES\0"), Literal("\x05TILES\0\x80\x80\x80\x08")),
                  TabulaError_Count, "a count of 16777216 rows is larger");
    ExpectRefusal(ArenaWith(Literal("\x05TILES\0"), Literal("\x05TILES\0\x02")), TabulaError_SectionLength,
                  "does not match its content");
    ExpectRefusal(ArenaWith(Literal("list_of(struct)\0\0\x03"), Literal("list_of(struct)\0\0\x04")),
                  TabulaError_ItemCount, "do not match their count");
    ExpectRefusal(ArenaWith(Literal("NOTE"), Literal("MOTE")), TabulaError_UnexpectedSection,
                  "unexpected section 'MOTE'");
    assert_contains(Reopened(ArenaSchema(), ArenaWith(Literal("\x05TILES\0"), Literal("\x05WAVES"))),
                    "the table 'WAVES' is in the file twice");
    assert_contains(Reopened(ArenaSchema(), ArenaWith(Literal("\x05WAVES\x01"), Literal("\x05WAVES\0"))),
                    "the table 'WAVES' has another kind of key");
    assert_contains(Reopened(BareArenaSchema(), ArenaWith(Literal("\x03Tag"), Literal("\x03T }"))),
                    "member T }: not a usable name");
}

TEST(ASectionInLowerCaseIsSkipped) {
    text Bytes = ArenaWith(Literal("NOTE"), Literal("note"));
    tabula_level Level;
    assert_true(TabulaOpenLevel(&Level, Bytes.Data, Bytes.Size));
    assert_string_equal(Reopened(ArenaSchema(), Bytes),
                        Replace(Replace(ArenaLevel, "// The last\n", ""), " // Slowly", ""));
}

// Each column has one struct item, whose only member is the column before.
static text NestStructs(u32 Depth) {
    buffer Column = {0}, File = {0};
    for (u32 Level = 0; Level < Depth; Level++) {
        SetBuffer(&File, Literal("COLM\0\0\0\0\x01N\x01N\x06struct\0\0\x01"));
        AppendBlob(&File, BufferText(&Column));
        AppendText(&File, Literal("\x01\0\0"));
        PatchLittleEndian32(&File, 4, (u32)File.Size - 8);
        SetBuffer(&Column, BufferText(&File));
    }
    SetBuffer(&File, Literal("\x03TABULA\n\0\0\0\0ROWS\x0B\0\0\0\x08SETTINGS\x01\0"));
    AppendText(&File, BufferText(&Column));
    AppendLittleEndian(&File, 0, 4);
    PatchLittleEndian32(&File, 8, (u32)File.Size);
    text Bytes = Resealed(BufferText(&File));
    FreeBuffers(&Column, &File);
    return Bytes;
}

TEST(StructItemsNestOnlySoDeep) {
    assert_contains(Reopened(ArenaSchema(), NestStructs(3)), "//N N\n{ N: { N: { } } }\n");
    assert_non_null(Open(ArenaSchema(), NestStructs(TABULA_MAX_ITEM_DEPTH)).Level);
    ExpectRefusal(NestStructs(TABULA_MAX_ITEM_DEPTH + 1), TabulaError_TooDeep, "nested too deep");
}

TEST(ASeededFuzzPassFindsNothing) {
    const schema *Schemas[] = {ArenaSchema(), BareArenaSchema()};
    text Good = FrozenArena(), Sections = TextFrom(TextBefore(Good, Good.Size - 4), BINARY_HEADER_SIZE);
    u64 Random = 3;
    for (u32 Round = 0; Round < 4000; Round++)
        TryAsBinarySections(Schemas[Round % 2], Mutate(Sections, &Random));
}

TEST(JsonHasEveryNewType) {
    const level *Level = Open(ArenaSchema(), FrozenArena()).Level;
    const char *Json = Encode(Level, JsonFormat()).Data;
    assert_contains(Json,
                    "{\"ID\": 1, \"Type\": \"Knight\", \"Pos\": {\"X\": -3, \"Y\": 32767}, \"Mass\": 0.1, ");
    assert_contains(Json,
                    "\"Mass\": 5e-324, \"Aim\": {\"X\": 1.0, \"Y\": -0.0, \"Z\": 1.7976931348623157e308, "
                    "\"W\": 0.30000000000000004}, \"Wave\": 0, \"Resists\": [\"Ice\", \"Acid\", 64]}");
    assert_contains(Json,
                    "\"Elements\": [\"Ice\"], \"Squads\": [{\"Size\": 1, \"Tag\": \"\", \"Route\": []}, "
                    "{\"Size\": 3, \"Tag\": \"a }\", \"Route\": []}]}");
    assert_contains(Json, "\"Route\": [{\"To\": {\"X\": 1.0, \"Y\": 2.0}, \"Waits\": false}, ");
    assert_contains(
        Encode(Open(SchemaWith("flags_of(element)"), Literal(ONE_KNIGHT)).Level, JsonFormat()).Data,
        "\"Value\": []");
}

TEST(ATypeThatIsAPlainIntegerIsANumberInJson) {
    game Game = DescribeArena();
    Game.Chunk = (struct_definition){1, &(member_definition){.Type = "u8", .Name = "Type"}, .MemberCount = 1};
    const level *Level = Open(SchemaOf(Game), Literal("//CHUNKS X Y Type\n0 0 7\n")).Level;
    assert_contains(Encode(Level, JsonFormat()).Data, "\"Type\": 7}");
}

TEST(NoTableTakesThePlaceOfTheJsonVersion) {
    game Game = DescribeArena();
    tabula_table_definition Tables[] = {Game.Tables[0],
                                        {"version", "revision", .Struct = Game.Tables[0].Struct}};
    Game.Tables = Tables;
    Game.TableCount = ArrayCount(Tables);
    const char *Json = Encode(Open(SchemaOf(Game), Literal(ONE_KNIGHT)).Level, JsonFormat()).Data;
    assert_contains(Json, "\"VERSION\": []");
    assert_lacks(Json, "\"version\": [");
}

static const schema *ClassicSchemaOf(game Game, const char *Type, const char *Ground, const char *ExtraData) {
    classic_actor *Actor = PushArray(TestArena(), classic_actor, 1);
    *Actor = (classic_actor){1, Type, ExtraData};
    Game.ClassicActors = Actor;
    Game.ClassicActorCount = 1;
    Game.ClassicGround = Ground;
    return SchemaOf(Game);
}

#define ONE_ACTOR "\x01\0\0\x01\0\0\0\x01\0\0"

TEST(AClassicActorMayHaveArrays) {
    const schema *Counted = ClassicSchemaOf(SchemaWith("short[2]#")->Game, "Knight", "Grass", "Value");
    text Two = Literal(ONE_ACTOR "\x02\0\0\0\xFF\xFF\x07\0");
    assert_string_equal(Reopened(Counted, Two), LevelWith("-1 7"));
    assert_same_bytes(Encode(Open(Counted, Two).Level, ClassicFormat()), Two);
    assert_string_equal(Reopened(Counted, Literal(ONE_ACTOR "\x03\0\0\0\x01\0\x02\0\0\0")),
                        "f: byte 10: actor 1: Value: expected at most 2 values, found 3\n");

    const schema *Fixed = ClassicSchemaOf(SchemaWith("unsigned char[3]")->Game, "Knight", "Grass", "Value");
    text Three = Literal(ONE_ACTOR "\x01\0\xFF");
    assert_string_equal(Reopened(Fixed, Three), LevelWith("1 0 255"));
    assert_same_bytes(Encode(Open(Fixed, Three).Level, ClassicFormat()), Three);
}

TEST(AClassicLevelIsInCellsAndListsTheNewTypesAsLost) {
    const schema *Schema = ClassicSchemaOf(DescribeDungeon(), "Goblin", "Floor", NULL);
    text Bytes = Literal("\x01\0\0\x01\0\0\0\x01\x02\x03");
    assert_contains(Reopened(Schema, Bytes), "\n48 32 16 16 Goblin 1\n");
    assert_same_bytes(Encode(Open(Schema, Bytes).Level, ClassicFormat()), Bytes);

    diagnostics Losses = {0};
    buffer Messages = {0};
    assert_true(FindLosses(Open(Schema, TextOf(Replace(DungeonLevel, "16 0 16 16", "17 0 16 16"))).Level,
                           ClassicFormat(), &Losses));
    AppendDiagnostics(&Messages, &Losses, Literal("f"));
    static const char *const Lost[] = {"the position of Goblin 2",     "the health of Goblin 2",
                                       "the resists of Goblin 2",      "the stops of Goblin 2",
                                       "the timer.period of Goblin 2", "the table WAVES"};
    for (u32 Index = 0; Index < ArrayCount(Lost); Index++)
        assert_contains(BufferString(&Messages), Lost[Index]);
    FreeBuffer(&Messages);
    FreeDiagnostics(&Losses);
}
