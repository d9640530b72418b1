// Relational text, folders and Sokoban text for a game's own structs and tables, and for a game that lacks
// them.
#include "base/hash.h"
#include "format/binary/binary.h"
#include "fuzz/harness.h"
#include "merge/diff.h"
#include "support/dungeon.h"
#include "support/extensions.h"
#include "support/programs.h"
#include "support/variants.h"

#define VERSION_2 "//FORMAT Version\n2\n\n"
#define HERO "//CHUNKS X Y Type\n\n" ENTITIES "0 0 16 16 Hero 1\n"
#define CASTLE "//CHUNKS X Y Type\n\n" ENTITIES
#define DECALS "\n//DECALS Decals.X Decals.Y... Type\n"

static const schema *Dungeon(void) {
    return SchemaOf(DescribeDungeon());
}

// A copy of the members, without those that have one of the words in their type or as their name.
static struct_definition Without(struct_definition Struct, const char *First, const char *Second) {
    member_definition *Members = PushArray(TestArena(), member_definition, Struct.MemberCount);
    u32 Count = 0;
    for (u32 Index = 0; Index < Struct.MemberCount; Index++) {
        const member_definition *Member = &Struct.Members[Index];
        const char *Words = Format("%s <%s>", Member->Type, Member->Name);
        if (!strstr(Words, First) && !strstr(Words, Second))
            Members[Count++] = *Member;
    }
    Struct.Members = Members;
    Struct.MemberCount = Count;
    return Struct;
}

static const schema *DungeonWithoutTables(void) {
    game Game = DescribeDungeon();
    Game.TableCount = 0;
    Game.Entity = Without(Game.Entity, "(waves)", "(lines)");
    Game.Settings = Without(Game.Settings, "(waves)", "(lines)");
    return SchemaOf(Game);
}

static game DungeonWithoutSize(void) {
    game Game = DescribeDungeon();
    Game.Entity = Without(Game.Entity, "<w>", "<h>");
    Game.Roles.Dim = NULL;
    return Game;
}

// The game with one of its entity's members described anew.
static game DungeonWith(member_definition Member) {
    game Game = DescribeDungeon();
    member_definition *Members = PushArray(TestArena(), member_definition, Game.Entity.MemberCount);
    for (u32 Index = 0; Index < Game.Entity.MemberCount; Index++)
        Members[Index] = DoStringsMatch(Game.Entity.Members[Index].Name, Member.Name)
                             ? Member
                             : Game.Entity.Members[Index];
    Game.Entity.Members = Members;
    return Game;
}

static const char *Saved(const schema *Schema, const char *Text) {
    opened_level Opened = Open(Schema, TextOf(Text));
    if (!Opened.Level)
        fail_msg("%s", Opened.Messages);
    const char *Result = AsText(Opened.Level);
    assert_string_equal(AsText(Open(Schema, Encode(Opened.Level, BinaryFormat())).Level), Result);
    assert_string_equal(AsText(Open(Schema, TextOf(Result)).Level), Result);
    return Result;
}

static const char *Refusal(const schema *Schema, const char *Text) {
    opened_level Opened = Open(Schema, TextOf(Text));
    assert_null(Opened.Level);
    return Opened.Messages;
}

static void SaveAsFolder(const schema *Schema, const char *Text) {
    diagnostics Diagnostics = {0};
    if (!SaveLevelAt(Open(Schema, TextOf(Text)).Level, (level_address){"L", 0}, FolderFormat(), Enums_AsNames,
                     &Diagnostics))
        fail_msg("%s", FirstError(&Diagnostics)->Message);
    FreeDiagnostics(&Diagnostics);
}

static const char *FolderAsText(const schema *Schema) {
    diagnostics Diagnostics = {0};
    level *Level = LoadLevel(Schema, "L", &Diagnostics).Level;
    const char *Text = AsText(Level);
    FreeLevel(Level);
    FreeDiagnostics(&Diagnostics);
    return Text;
}

static const char *Frozen(void) {
    return GetFile(InProject("tests/fixtures/text-2.omm")).Data;
}

TEST(TheFrozenTextOfVersionTwoComesBackUnchanged) {
    assert_string_equal(Saved(Dungeon(), Frozen()), Frozen());
    opened_level Opened = Open(Dungeon(), TextOf(Frozen()));
    assert_int_equal(CountRows(Opened.Level, Dungeon_Waves), 2);
    assert_int_equal(Opened.Warnings, 1);
    assert_contains(Opened.Messages, "warning: unknown table TILES7_TINT: kept");
}

TEST(TheFrozenFolderOfVersionTwoHoldsTheSameLevel) {
    ShellOk(Format("cp -r '%s' L", InProject("tests/fixtures/folder-2")));
    assert_string_equal(FolderAsText(Dungeon()), Frozen());
    SaveAsFolder(Dungeon(), Frozen());
    ShellOk(Format("diff -r '%s' L", InProject("tests/fixtures/folder-2")));
}

TEST(OnlyAFurtherTableNeedsVersionTwo) {
    const char *WithoutRows =
        Format("%.*s", (int)(strstr(DungeonLevel, "\n//WAVES ") - DungeonLevel), DungeonLevel);
    assert_string_equal(Saved(Dungeon(), WithoutRows), Replace(WithoutRows, VERSION_2, ""));
    assert_string_equal(Saved(Dungeon(), "// Top\n\n" HERO "//WAVES ID\n1\n"),
                        "// Top\n\n" VERSION_2 HERO "\n//WAVES Waves.ID\n1\n");
    const char *OfVersionOne =
        HERO "\n//CAMERA_X Camera.X\n5\n\n//WAVES ID\n1\n2\n\n//OWNER_ID Owner.ID ID\n4 1\n";
    assert_string_equal(Saved(DungeonWithoutTables(), OfVersionOne), OfVersionOne);
}

TEST(AFolderIsOfVersionTwoWhileItHasSuchATable) {
    SaveAsFolder(Dungeon(), HERO "//WAVES ID delay\n7 2\n");
    assert_string_equal(GetFile("L/level.tabula").Data, "TABULA FOLDER 2\n");
    assert_contains(GetFile("L/tables/waves-7.row").Data, "7 title\n\n7 delay = 2.0\n\n");
    SaveAsFolder(DungeonWithoutTables(), HERO);
    assert_string_equal(GetFile("L/level.tabula").Data, "TABULA FOLDER 1\n");
    assert_false(FileExists("L/tables/waves-7.row"));
}

TEST(AGameThatLacksTheTablesKeepsThemInText) {
    const char *Kept = Saved(DungeonWithoutTables(), Frozen());
    assert_string_equal(strstr(Kept, "//WAVES "), strstr(Frozen(), "//WAVES "));
    assert_string_equal(Saved(Dungeon(), Kept), Frozen());
}

TEST(AGameThatLacksTheTablesKeepsThemInBinary) {
    const level *Kept =
        Open(DungeonWithoutTables(), Encode(Open(Dungeon(), TextOf(Frozen())).Level, BinaryFormat())).Level;
    assert_string_equal(AsText(Kept), Saved(DungeonWithoutTables(), Frozen()));
    assert_string_equal(AsText(Open(Dungeon(), Encode(Kept, BinaryFormat())).Level), Frozen());
}

// What a hot reload does to a level. The caller frees the result.
static level *Reloaded(const level *Level, const schema *Schema) {
    buffer Snapshot = {0};
    diagnostics Diagnostics = {0};
    level *New = NewLevel(Schema);
    WriteBinaryLevel(Level, Binary_Snapshot, &Snapshot);
    ReadBinaryLevel(New, BufferText(&Snapshot), &Diagnostics);
    assert_false(HasErrors(&Diagnostics));
    FreeDiagnostics(&Diagnostics);
    FreeBuffer(&Snapshot);
    return New;
}

TEST(TablesComeBackAfterAReloadWithoutThem) {
    level *Without = Reloaded(Open(Dungeon(), TextOf(Frozen())).Level, DungeonWithoutTables());
    level *With = Reloaded(Without, Dungeon());
    assert_string_equal(AsText(With), Frozen());
    FreeLevel(Without);
    FreeLevel(With);
}

TEST(AGameThatLacksTheTablesKeepsThemInAFolder) {
    SaveAsFolder(Dungeon(), Frozen());
    const char *Row = GetFile("L/tables/waves-2.row").Data, *Kept = FolderAsText(DungeonWithoutTables());
    SaveAsFolder(DungeonWithoutTables(), Kept);
    assert_string_equal(GetFile("L/tables/waves-2.row").Data, Row);
    assert_string_equal(FolderAsText(Dungeon()), Frozen());
    ShellOk("rm -r L");
    SaveAsFolder(DungeonWithoutTables(), Kept);
    assert_contains(GetFile("L/tables/waves-2.row").Data, "2 title = \"The chief\"\n");
    assert_string_equal(FolderAsText(Dungeon()), Frozen());
}

TEST(ADamagedFileOfARowIsLeftOutAndLeftAlone) {
    SaveAsFolder(Dungeon(), HERO "//WAVES ID\n7\n8\n");
    PutFile("L/tables/waves-7.row", Literal("7 delay = soon\nend\n"));
    const char *Rest = FolderAsText(Dungeon());
    assert_contains(
        Rest,
        "//WAVES Waves.ID\n8\n\n// Left out of this level, as it could not be read: tables/waves-7.row");
    SaveAsFolder(Dungeon(), Rest);
    assert_string_equal(GetFile("L/tables/waves-7.row").Data, "7 delay = soon\nend\n");
}

TEST(ALackedTableIsNotTakenForAMembers) {
    const char *Text =
        VERSION_2 HERO "\n//NAME Name.ID\n1\n\n//NAME_HEALTH Name.ID health\n1 5\n\n//GRID Grid.ID\n1\n";
    assert_string_equal(Saved(Dungeon(), Text), Text);
    assert_contains(Open(Dungeon(), Literal(HERO "//HEALTH\n// orcs_health orcs.id health\n1 5\n")).Messages,
                    "f:6: warning: read as a comment");
}

TEST(AKeptTableThatNoLongerFitsIsRefused) {
    text Kept = Encode(Open(DungeonWithoutTables(), TextOf(Replace(DungeonLevel, "2 30.0", "2 soon"))).Level,
                       BinaryFormat());
    assert_contains(Open(Dungeon(), Kept).Messages, "in a table that was kept as text: delay: 'soon'");
}

// Puts one of the text's words or lines in the place of another.
static const char *Shuffled(const char *Text, u64 *Random) {
    const char *Ends = NextRandom(Random) % 3 ? " \n" : "\n", *Parts[2];
    for (u32 Index = 0; Index < 2; Index++) {
        Parts[Index] = Text + NextRandom(Random) % strlen(Text);
        while (Parts[Index] > Text && !strchr(Ends, Parts[Index][-1]))
            Parts[Index]--;
    }
    return Format("%.*s%.*s%s", (int)(Parts[0] - Text), Text, (int)strcspn(Parts[1], Ends), Parts[1],
                  Parts[0] + strcspn(Parts[0], Ends));
}

TEST(ASeededFuzzPassOverVersionTwoFindsNothing) {
    const schema *Schemas[] = {Dungeon(), DungeonWithoutTables()};
    u64 Random = 2;
    for (u32 Round = 0; Round < 200; Round++) {
        text Text = TextOf(Shuffled(Frozen(), &Random));
        TryAsLevel(Schemas[Round % 2], Text);
        const level *Level = Open(Schemas[0], Text).Level;
        if (!Level)
            continue;
        const level *Kept = Open(Schemas[1], Encode(Level, Round % 2 ? TextFormat() : BinaryFormat())).Level;
        level_diff Diff = DiffLevels(
            Level, Open(Schemas[0], Encode(Kept, Round % 4 < 2 ? TextFormat() : BinaryFormat())).Level);
        assert_int_equal(Diff.Rows.Count, 0);
        FreeDiff(&Diff);
    }
}

TEST(CellsAreWrittenInRuns) {
    assert_string_equal(
        Saved(CastleSchema(),
              CASTLE "//DECALS X Y Type\n0 -1 Moss\n0 0 Moss\n0 3 Crack\n0 31 Moss\n0 32 Moss\n"
                     "// Above\n0 33 Moss\n0 34 Moss\n1 34 Crack // After\n1 35 Moss\n"),
        VERSION_2 CASTLE DECALS
        "0 -1 Moss\n0 0 Moss - - Crack - - - - - - - - - - - - - - - - - - - - - - - - - - - Moss\n"
        "0 32 Moss\n// Above\n0 33 Moss Moss\n1 34 Crack // After\n1 35 Moss\n");
}

TEST(RunsAreReadAlongEitherAxisAndForAnyMember) {
    assert_string_equal(
        Saved(CastleSchema(), CASTLE "//DECALS Decals.X... Decals.Y Type\n4 7 Moss - Crack // Last\n"
                                     "//DECALS_TINT Decals.X... Decals.Y Tint\n4 7 #010203 - #040506\n"),
        VERSION_2 CASTLE DECALS "4 7 Moss\n6 7 Crack // Last\n"
                                "\n//DECALS_TINT Decals.X Decals.Y Tint\n4 7 #010203\n6 7 #040506\n");
}

TEST(AGameWithoutTheTableKeepsItsRunsFromABinaryFile) {
    const char *Text = VERSION_2 CASTLE DECALS "0 0 Moss - Crack\n// Far\n9 9 Moss\n";
    schema_extensions NoTables = CastleExtensions();
    NoTables.TableCount = 0;
    text Bytes = Encode(Open(CastleSchema(), TextOf(Text)).Level, BinaryFormat());
    assert_string_equal(AsText(Open(ExtendedSchemaOf(DescribeCastle(), NoTables), Bytes).Level), Text);
}

TEST(ABadRunNamesItsLine) {
    static const char *const Cases[][2] = {
        {DECALS "0 0\n", "f:3: the run is too short"},
        {DECALS "0 0 Moss Moss\n0 1 Crack\n", "f:4: duplicate decal (0, 1)"},
        {DECALS "0 16000000 Moss Moss\n", "f:3: (0, 16000001) is out of range"},
        {"//DECALS Decals.X Decals.Y... Type Tint\n0 0 Moss #010203 Moss\n",
         "f:2: the run's last cell needs 2 values, found 1"},
        {"//DECALS Decals.X... Decals.Y... Type\n", "f:1: runs need X and Y first"},
        {"//DECALS Type Decals.X Decals.Y...\n", "f:1: runs need X and Y first"},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++)
        assert_contains(Refusal(CastleSchema(), Cases[Index][0]), Cases[Index][1]);
}

TEST(RoleColumnsMayHaveTheGamesOwnNames) {
    assert_string_equal(Saved(Dungeon(),
                              "//chunks x y kind\n1 2 floor\n//entities handle kind x y w h\n1 hero 3 4 5 6\n"
                              "//NAME handle name\n1 Ayla the Bold\n"),
                        "//CHUNKS X Y Type\n1 2 Floor\n\n" ENTITIES
                        "3 4 5 6 Hero 1\n\n//NAME ID name\n1 \"Ayla the Bold\"\n");
}

TEST(AGameWithoutASizeKeepsTheDimColumn) {
    const schema *Schema = SchemaOf(DungeonWithoutSize());
    const char *Sized = Saved(Dungeon(), HERO "8 8 32 48 Door 2\n");
    const char *Kept =
        Saved(Schema, "//ENTITIES Pos Dim Type ID name\n0 0 16 16 Hero 1 \"\"\n8 8 32 48 Door 2 \"\"\n");
    assert_string_equal(Kept, "//CHUNKS X Y Type\n\n//ENTITIES Pos Type ID\n0 0 Hero 1\n8 8 Door 2\n"
                              "\n//DIM ID Dim\n1 16 16\n2 32 48\n");
    assert_string_equal(Saved(Dungeon(), Kept), Sized);
    assert_string_equal(
        AsText(Open(Dungeon(), Encode(Open(Schema, TextOf(Kept)).Level, BinaryFormat())).Level), Sized);
    SaveAsFolder(Schema, Kept);
    assert_string_equal(FolderAsText(Dungeon()), Sized);
}

TEST(AGameWithoutChunksWritesNoTableOfThem) {
    game Game = DescribeDungeon();
    Game.Chunk = (struct_definition){0};
    Game.Roles.ChunkType = NULL;
    assert_string_equal(Saved(SchemaOf(Game), HERO), ENTITIES "0 0 16 16 Hero 1\n");
    assert_contains(Saved(SchemaOf(Game), DungeonLevel), "//CHUNKS X Y Type\n0 0 Floor\n");
}

TEST(AnUnknownDottedMemberFollowsItsEntity) {
    opened_level Opened = Open(
        Dungeon(), Literal(HERO "// shield_time id shield.time\n1 4\n//WAVES_LEFT ID Waves.Left\n1 3\n"));
    assert_non_null(FindKeptColumn(Opened.Level, Table_Entities, Literal("shield.time")));
    assert_non_null(FindKeptColumn(Opened.Level, Table_Entities, Literal("Waves.Left")));
    const level *Again = Open(Dungeon(), TextOf(AsText(Opened.Level))).Level;
    assert_int_equal(Again->Tables[Table_Entities].Kept.Count, 2);
}

TEST(AMemberThatAStructItemLacksIsKeptAndTakenBack) {
    game Game = DescribeDungeon();
    struct_definition *Structs = PushArray(TestArena(), struct_definition, Game.StructCount);
    for (u32 Index = 0; Index < Game.StructCount; Index++)
        Structs[Index] = Without(Game.Structs[Index], "<amount>", "<leader>");
    Game.Structs = Structs;
    const char *Kept = Saved(SchemaOf(Game), DungeonLevel);
    assert_contains(Kept, " Waves.ID squads.leader\n1 { leader: 2 } { }\n");
    assert_string_equal(Saved(Dungeon(), Kept), DungeonLevel);
    SaveAsFolder(SchemaOf(Game), DungeonLevel);
    assert_string_equal(FolderAsText(Dungeon()), DungeonLevel);
}

TEST(ValuesMayBeTypedLoosely) {
    assert_string_equal(
        Saved(Dungeon(), HERO "//RESISTS\n1 poison | fire\n//AS_CHEST_DROPS\n1 {item:\"a b\", amount:2},{}\n"
                              "//STOPS ID weights stops\n1 3 2 1 1 1\n"),
        HERO
        "\n//RESISTS ID resists\n1 Fire|Poison\n\n//WEIGHTS ID weights\n1 3.0 2.0 1.0\n\n//STOPS ID stops\n1 1 1\n"
        "\n//AS_CHEST_DROPS ID as.chest.drops\n1 { item: \"a b\" amount: 2 } { }\n");
}

TEST(TheFlatFormFillsACountedArray) {
    const schema *Schema = SchemaOf(DungeonWith(
        (member_definition)TABULA_MEMBER_AS(dungeon_actor, stops, "ref_to(entities)[4]",
                                            .CountMember = "stop_count", .Flags = Member_TrailsRow)));
    assert_contains(Saved(Schema, HERO "0 0 16 16 Goblin 2 1 2\n"), "//STOPS ID stops\n2 1 2\n");
    assert_contains(Refusal(Schema, HERO "0 0 16 16 Goblin 2 1 2 1 2 1\n"), "f:5: stops: ");
}

TEST(AnEmptyCountedArrayIsNotTakenForItsDefault) {
    const schema *Schema = SchemaOf(DungeonWith((member_definition)TABULA_MEMBER_AS(
        dungeon_actor, patrol, "v2[]", .CountMember = "patrol_count", .Default = "1 2")));
    const char *Text = HERO "0 0 16 16 Goblin 2\n\n//PATROL ID patrol\n2\n";
    assert_string_equal(Saved(Schema, Text), Text);
    SaveAsFolder(Schema, Text);
    assert_contains(GetFile("L/entities/2.entity").Data, "2 patrol =\n");
    assert_string_equal(FolderAsText(Schema), Text);
}

TEST(AValueThatDoesNotFitNamesItsLine) {
    static const char *const Cases[][2] = {
        {"//NAME\n1 \"Sixteen letters.\"\n", "f:6: name: "},
        {"//WEIGHTS\n1 1 2 3 4\n", "f:6: weights: "},
        {"//STOPS\n1 1 1 1 1 1\n", "f:6: stops: "},
        {"//AS_CHEST_DROPS\n1 {} {} {} {}\n", "f:6: as.chest.drops: "},
        {"//AS_CHEST_DROPS\n1 { amount: 40000 }\n", "f:6: as.chest.drops: item 1: amount: "},
        {"//AS_CHEST_DROPS\n1 { amount: 4\n", "f:6: as.chest.drops: "},
        {"0.5 0 16 16 Door 2\n", "f:5: Pos: '0.5' is not a whole number"},
        {"0 0 16 16 Door 65536\n", "f:5: the ID 65536 is out of range"},
        {"//WAVES ID\n1\n//WAVES_TITLE\n1 More words than a title has room for\n", "f:8: title: "},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++)
        assert_contains(Refusal(Dungeon(), Format(HERO "%s", Cases[Index][0])), Cases[Index][1]);
}

static const schema *DungeonAsSokoban(void) {
    game Game = DungeonWithoutSize();
    Game.Roles.CellSize = 15;
    Game.Roles.Pivot = (v2){0.5F, 0.5F};
    Game.Sokoban = (sokoban_legend){
        .Floor = "Floor", .Player = "Hero", .Box = "Chest", .Goal = "Door", .Title = "title"};
    return SchemaOf(Game);
}

#define PUZZLE "#####\n#@$.#\n#####\n"

TEST(SokobanTextHoldsPixelPositionsAndATitleInPlace) {
    const char *Text = Saved(DungeonAsSokoban(), PUZZLE "Title: The Cellar\n");
    assert_contains(Text, "//ENTITIES Pos Type ID\n23 23 Hero 1\n38 23 Chest 2\n53 23 Door 3\n");
    assert_contains(Text, "//TITLE title\n\"The Cellar\"\n");
    assert_string_equal(Encode(Open(DungeonAsSokoban(), TextOf(Text)).Level, SokobanFormat()).Data,
                        PUZZLE "Title: The Cellar\n");
    assert_contains(Refusal(DungeonAsSokoban(), PUZZLE "Title: A title of more than thirty-one letters\n"),
                    "f:4: title: ");
}

TEST(SokobanTextListsWhatItWouldLoseOfSuchAGame) {
    const char *Text = Replace(Saved(DungeonAsSokoban(), PUZZLE), "23 23 Hero", "24 23 Hero");
    diagnostics Losses = {0};
    buffer Messages = {0};
    assert_false(
        EncodeLevel(Open(DungeonAsSokoban(), TextOf(Format("%s//STOPS\n1 2\n//WAVES\n1\n", Text))).Level,
                    SokobanFormat(), Enums_AsNames, &Messages, &Losses));
    AppendDiagnostics(&Messages, &Losses, Literal("f"));
    assert_int_equal(Losses.Counts[Severity_Error], 3);
    assert_contains(BufferString(&Messages), "would lose the position of Hero 1");
    assert_contains(BufferString(&Messages), "would lose the stops of Hero 1");
    assert_contains(BufferString(&Messages), "would lose the table WAVES");
    FreeBuffer(&Messages);
    FreeDiagnostics(&Losses);
}

TEST(AFixedArrayOfAnotherLengthIsReadWithAWarning) {
    const char *Text = HERO "0 0 16 16 Hero 2\n//WEIGHTS ID weights\n1 4 5\n2 6\n";
    assert_string_equal(Open(Dungeon(), TextOf(Text)).Messages,
                        "f:7: warning: weights: too few values for the array; the rest have their default\n");
    assert_contains(Open(Dungeon(), Literal(HERO "//WEIGHTS ID weights\n1 4 5 6 0\n")).Messages,
                    "f:6: warning: weights: too many values for the array");
    assert_string_equal(Open(Dungeon(), Literal(HERO "//WEIGHTS ID weights\n1 4 5 6\n")).Messages, "");

    SaveAsFolder(Dungeon(), HERO "//WEIGHTS ID weights\n1 4 5 6\n");
    PutFile("L/entities/1.entity", TextOf(Replace(GetFile("L/entities/1.entity").Data, " 5.0 6.0", "")));
    diagnostics Diagnostics = {0};
    FreeLevel(LoadLevel(Dungeon(), "L", &Diagnostics).Level);
    assert_int_equal(Diagnostics.List.Count, 1);
    assert_contains(Diagnostics.List.Items[0].Message, "weights: too few values");
    FreeDiagnostics(&Diagnostics);
}

TEST(ADottedNameHeadsItsMembersTable) {
    const char *Clean = Saved(Dungeon(), HERO "//HEALTH ID health\n//TIMER_PERIOD ID timer.period\n1 7\n");
    assert_contains(Clean, "//TIMER_PERIOD ID timer.period\n1 7.0\n");
    assert_string_equal(Saved(Dungeon(), HERO "//HEALTH ID health\n//Timer.Period ID Timer.Period\n1 7\n"),
                        Clean);
    assert_contains(Saved(Dungeon(), HERO "// timer.period is in seconds\n"),
                    "\n// timer.period is in seconds\n");
}

#define BIG (1 << 20)
#define BIG_HEAD "//ENTITIES Pos Type ID\n"

// Its entities, its chunks and the items of its list take a mebibyte each.
static const schema *BigGame(void) {
    static const member_definition Page[] = {{.Type = "char[1048576]", .Name = "Words"}};
    static const struct_definition Structs[] = {{BIG, Page, 1, "page"}};
    static const member_definition Members[] = {{.Type = "u8", .Name = "Type"},
                                                {.Type = "v2", .Name = "Pos", .Offset = 8},
                                                {.Type = "list_of(page)", .Name = "Pages", .Offset = 16},
                                                {.Type = "u8[1000000]", .Name = "Bytes", .Offset = 24}};
    static const classic_actor Actor = {1, "1", NULL};
    return SchemaOf((game){.Entity = {BIG, Members, 4, NULL},
                           .Chunk = {BIG, Members, 1, NULL},
                           .Structs = Structs,
                           .StructCount = 1,
                           .ClassicActors = &Actor,
                           .ClassicActorCount = 1,
                           .ClassicGround = "1"});
}

// The numbers from 1 to Count, each between the two texts.
static const char *Numbered(const char *Before, const char *After, u32 Count) {
    buffer Lines = {0};
    for (u32 Number = 1; Number <= Count; Number++)
        AppendFormat(&Lines, "%s%u%s", Before, Number, After);
    const char *Result = PushText(TestArena(), BufferText(&Lines)).Data;
    FreeBuffer(&Lines);
    return Result;
}

TEST(AFewRowsOfAHugeStructAreRefusedBeforeTheyTakeMemory) {
    const char *Text = Format(BIG_HEAD "%s", Numbered("0 0 Bird ", "\n", 4097));
    assert_string_equal(Refusal(BigGame(), Text),
                        "f:1: ENTITIES passes the limit of 4 GiB, which is 4096 rows of 1048576 bytes\n");
    text Binary = Encode(Open(VariantSchema(.ID = "u32"), TextOf(Text)).Level, BinaryFormat());
    assert_contains(Open(BigGame(), Binary).Messages, "ENTITIES passes the limit of 4 GiB");
    assert_contains(Open(BigGame(), Literal("\1\377\377\0\0\0\0")).Messages,
                    "f: byte 1: CHUNKS passes the limit of 4 GiB");
}

TEST(AListOfHugeItemsIsRefusedBeforeItTakesMemory) {
    // Were the items gathered first, the first one's mistake would be found.
    const char *Text =
        Format(BIG_HEAD "0 0 1 1\n//PAGES ID Pages\n1 { Words: } %s\n", Numbered("{ Words: ", " }", 3072));
    assert_string_equal(Refusal(BigGame(), Text), "f:4: Pages: " POOL_IS_FULL "\n");
}

TEST(ShortArraysForMissingRowsCannotGrowWithoutBound) {
    assert_contains(Refusal(BigGame(), Format(BIG_HEAD "//BYTES ID Bytes\n%s", Numbered("", " 1\n", 99))),
                    "f:11: Bytes: the short arrays of rows that do not exist pass the limit of 16 MiB");
}

TEST(ARefusedConversionNamesTheArraysLength) {
    text Binary = Encode(Open(VariantSchema(.Entity = {ROW("u8[3]", "A")}),
                              Literal(BIG_HEAD "0 0 Bird 1\n//A ID A\n1 1 2 3\n"))
                             .Level,
                         BinaryFormat());
    assert_contains(Open(VariantSchema(.Entity = {ROW("short[]", "A", .Size = 4)}), Binary).Messages,
                    "to short[2]: ");
}
