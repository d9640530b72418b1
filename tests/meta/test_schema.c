// How a game's offset tables become layouts, and what is said about their mistakes.
#include "support/dungeon.h"
#include "support/levels.h"

static const struct_layout *Actors(void) {
    return &SchemaOf(DescribeDungeon())->Tables[Table_Entities];
}

static const member *Named(const struct_layout *Layout, const char *Name) {
    const member *Member = FindMember(Layout, TextOf(Name));
    assert_non_null(Member);
    return Member;
}

static u8 *NewRow(const struct_layout *Layout) {
    return memcpy(PushBytes(TestArena(), Layout->Size), Layout->Defaults, Layout->Size);
}

// For values that need no pool.
static void Set(const struct_layout *Layout, u8 *Row, const char *Name, const char *Value) {
    const member *Member = Named(Layout, Name);
    value_pool Pool = {0};
    value_parser Parser = {.Pool = &Pool};
    assert_true(ParseValue(&Parser, &Member->Type, TextOf(Value), Row + Member->Offset));
    FreeParser(&Parser);
    MirrorToStruct(Layout, Row);
}

static const char *Get(const struct_layout *Layout, const u8 *Row, const char *Name) {
    const member *Member = Named(Layout, Name);
    buffer Value = {0};
    AppendValue(&Value, &(value_pool){0}, &Member->Type, Row + Member->Offset, Enums_AsNames);
    const char *Result = Format("%s", BufferString(&Value));
    FreeBuffer(&Value);
    return Result;
}

static const char *Spell(v2 Vector) {
    return Format("%g %g", Vector.X, Vector.Y);
}

TEST(TheDungeonsLevelIsWrittenAsItWasRead) {
    opened_level Opened = Open(SchemaOf(DescribeDungeon()), TextOf(DungeonLevel));
    assert_string_equal(Opened.Messages, "");
    assert_string_equal(AsText(Opened.Level), DungeonLevel);
}

TEST(RolesHaveTheirUsualNamesAndAnswerToTheGames) {
    const struct_layout *Layout = Actors();
    assert_string_equal(Layout->Keys[0]->Name.Data, "ID");
    assert_ptr_equal(Named(Layout, "handle"), Layout->Keys[0]);
    assert_ptr_equal(Named(Layout, "kind"), Layout->Type);
    assert_string_equal(Layout->Type->Alias.Data, "kind");
    assert_string_equal(Layout->Pos->Alias.Data, "x y");
    assert_null(FindMember(Layout, Literal("y")));
    assert_int_equal(Layout->MaxID, UINT16_MAX);
}

TEST(NewIDsFitTheNarrowestReference) {
    const schema *Schema = SchemaOf(DescribeDungeon());
    assert_int_equal(Schema->Tables[Dungeon_Waves].MaxID, INT32_MAX);
    assert_int_equal(Schema->Tables[Dungeon_Waves].MaxNewID, UINT16_MAX);
    assert_int_equal(Schema->Tables[Dungeon_Lines].MaxNewID, UINT32_MAX);
    assert_null(Schema->Tables[Dungeon_Lines].Keys[0]);
}

TEST(ANestedStructBecomesDottedMembersThatInherit) {
    const struct_layout *Layout = Actors();
    const member *Period = Named(Layout, "timer.period");
    assert_int_equal(Period->Offset, offsetof(dungeon_actor, timer.period));
    assert_string_equal(Period->TableName.Data, "TIMER_PERIOD");
    assert_string_equal(Period->Definition->AppliesTo, "Goblin Spawner");
    assert_string_equal(Get(Layout, Layout->Defaults, "timer.period"), "1.0");
    assert_string_equal(FindGroup(Layout, Literal("timer"))->Help, "When it acts.");
    assert_non_null(FindGroup(Layout, Literal("as.door")));
    assert_false(IsSaved(Named(Layout, "timer.elapsed")));
}

TEST(TheGameSeesTheUnionMemberOfTheRowsType) {
    const struct_layout *Layout = Actors();
    u8 *Row = NewRow(Layout);
    const dungeon_actor *Actor = (const dungeon_actor *)Row;
    Set(Layout, Row, "as.door.key", "70000");
    Set(Layout, Row, "as.wave", "9");
    assert_int_equal(Actor->as.door.key, 0);
    Set(Layout, Row, "Type", "Door");
    assert_int_equal(Actor->as.door.key, 70000);
    assert_true(Actor->as.door.locked);
    Set(Layout, Row, "Type", "Spawner");
    assert_int_equal(Actor->as.wave, 9);
    assert_false(Actor->as.door.locked);
    assert_string_equal(Get(Layout, Row, "as.door.key"), "70000");
}

TEST(WhatTheGameWritesToAUnionReachesOnlyTheMemberInUse) {
    const struct_layout *Layout = Actors();
    u8 *Row = NewRow(Layout);
    Set(Layout, Row, "Type", "Door");
    ((dungeon_actor *)Row)->as.door.key = 4;
    MirrorFromStruct(Layout, Row);
    assert_string_equal(Get(Layout, Row, "as.door.key"), "4");
    assert_string_equal(Get(Layout, Row, "as.wave"), "0");
}

TEST(ACountFollowsItsArrayBothWaysAndStaysInRange) {
    const struct_layout *Layout = Actors();
    u8 *Row = NewRow(Layout);
    dungeon_actor *Actor = (dungeon_actor *)Row;
    assert_null(FindMember(Layout, Literal("stop_count")));
    assert_int_equal(Named(Layout, "stops")->Alias.Size, 0);
    Set(Layout, Row, "stops", "7 8 9");
    assert_int_equal(Actor->stop_count, 3);
    assert_int_equal(Actor->stops[2], 9);
    const struct {
        int Count;
        const char *Stops;
    } Cases[] = {{1, "7"}, {99, "7 8 9 0"}, {-1, ""}};
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        Actor->stop_count = Cases[Index].Count;
        MirrorFromStruct(Layout, Row);
        assert_string_equal(Get(Layout, Row, "stops"), Cases[Index].Stops);
    }
}

TEST(PixelsAtACornerConvertToACentreInCellsAndBack) {
    const struct_layout *Layout = Actors();
    u8 *Row = NewRow(Layout);
    const dungeon_actor *Actor = (const dungeon_actor *)Row;
    assert_string_equal(Spell(RowSize(Layout, Row)), "1 1");
    assert_string_equal(Spell(RowPosition(Layout, Row)), "0 0");
    assert_true(SetRowSize(Layout, Row, (v2){1, 2}));
    assert_true(SetRowPosition(Layout, Row, (v2){-2, 3.5F}));
    MirrorToStruct(Layout, Row);
    assert_string_equal(Format("%d %d %d %d", Actor->x, Actor->y, Actor->w, Actor->h), "-32 48 16 32");
    assert_string_equal(Spell(RowPosition(Layout, Row)), "-2 3.5");
    assert_false(SetRowSize(Layout, Row, (v2){5000, 1}));
    assert_int_equal(Actor->w, INT16_MAX);
}

TEST(APointIsAPlaceAndAnOffsetStartsAtThePos) {
    const struct_layout *Layout = Actors();
    const member *Home = Named(Layout, "home"), *Muzzle = Named(Layout, "muzzle");
    u8 *Row = NewRow(Layout);
    Set(Layout, Row, "Pos", "32 16");
    assert_true(StoreBoardPoint(Layout, Row, Home, (v2){3, 1}, Row + Home->Offset));
    assert_true(StoreBoardPoint(Layout, Row, Muzzle, (v2){3, 1}, Row + Muzzle->Offset));
    assert_string_equal(Get(Layout, Row, "home"), "56.0 24.0");
    assert_string_equal(Get(Layout, Row, "muzzle"), "24.0 8.0");
    assert_string_equal(Spell(PointOnBoard(Layout, Row, Muzzle, Row + Muzzle->Offset)), "3 1");
}

typedef struct {
    float Period;
    int Laps;
} lap_timer;

// It has room for whatever a test describes.
typedef struct {
    u8 type;
    v2 pos;
    float Height;
    bool Flag;
    char Small;
    int Count, Other;
    int Stops[200];
    float Weights[4];
    char Name[8];
    lap_timer Timer, Timers[2];
    union {
        int A;
        float B;
    };
} thing;

#define THING(...) TABULA_MEMBER_OF(thing, __VA_ARGS__)
#define THING_AS(...) TABULA_MEMBER_AS(thing, __VA_ARGS__)
#define BY_HAND(TypeName, MemberName, At) \
    { .Type = (TypeName), .Name = (MemberName), .Offset = (At) }
#define TABLE_OF(type, ...) \
    ((struct_definition){sizeof(type), (const member_definition[]){__VA_ARGS__}, \
                         sizeof((const member_definition[]){__VA_ARGS__}) / sizeof(member_definition), \
                         #type})

static const member_definition TimerMembers[] = {TABULA_MEMBER_OF(lap_timer, Period, .FormerName = "Time"),
                                                 TABULA_MEMBER_OF(lap_timer, Laps, .Default = "3")};
static const struct_definition ThingStructs[] = {TABULA_STRUCT(lap_timer, TimerMembers)};

// A game with no chunks, no IDs, no sizes and no enums.
#define GAME_WITH(...) \
    ((game){.Entity = TABLE_OF(thing, THING(type, .Max = 9), THING(pos), __VA_ARGS__), \
            .Structs = ThingStructs, \
            .StructCount = 1})

static const struct_layout *ThingsOf(game Game) {
    return &SchemaOf(Game)->Tables[Table_Entities];
}

static const char *MistakesIn(game Game) {
    schema Schema;
    buffer List = {0};
    if (!BuildSchema(&Schema, &Game, &(problem){""}))
        AppendMistakes(&List, &Schema);
    const char *Result = Format("%s", BufferString(&List));
    FreeBuffer(&List);
    FreeSchema(&Schema);
    return Result;
}

#define ExpectOneMistake(Game, Words) \
    do { \
        const char *Mistakes = MistakesIn(Game); \
        assert_contains(Mistakes, "1 mistake in the game's tables:\n"); \
        assert_contains(Mistakes, Words); \
    } while (0)

TEST(TheSmallestGameNeedsOnlyATypeAndAPosition) {
    const schema *Schema = SchemaOf(GAME_WITH(THING(Flag)));
    const char *Text = "//ENTITIES Pos Type ID\n1.0 2.0 7 40\n\n//FLAG ID Flag\n40 1\n";
    opened_level Opened = Open(Schema, TextOf(Text));
    assert_string_equal(Opened.Messages, "");
    assert_string_equal(AsText(Opened.Level), Text);
    assert_int_equal(((const thing *)FindRow(Opened.Level, Table_Entities, 40))->type, 7);
    assert_int_equal(Schema->Tables[Table_Entities].Type->Type.Enum->EntryCount, 10);
    assert_false(HasChunks(Schema));
}

TEST(AGameWithoutChunksKeepsThoseOfAFile) {
    opened_level Opened = Open(SchemaOf(GAME_WITH(THING(Flag))), Literal("//CHUNKS X Y Type\n1 2 Grass\n"));
    assert_contains(AsText(Opened.Level), "1 2 Grass\n");
}

TEST(APivotAtTheFeetAndAnOddCellSizeGiveRoundNumbersBack) {
    game Game = GAME_WITH(THING(Flag));
    Game.Roles = (tabula_roles){.CellSize = 24, .Pivot = {0.5F, 1}};
    const struct_layout *Layout = ThingsOf(Game);
    u8 *Row = NewRow(Layout);
    Set(Layout, Row, "Pos", "12 24");
    assert_string_equal(Spell(RowPosition(Layout, Row)), "0 0");
    Set(Layout, Row, "Pos", "100 2005");
    assert_true(SetRowPosition(Layout, Row, AddV2(RowPosition(Layout, Row), (v2){1, 0})));
    assert_string_equal(Get(Layout, Row, "Pos"), "124.0 2005.0");
}

TEST(AThirdAxisIsLeftAlone) {
    const struct_layout *Layout =
        ThingsOf((game){.Entity = TABLE_OF(thing, THING(type), BY_HAND("v3", "pos", offsetof(thing, pos)))});
    u8 *Row = NewRow(Layout);
    Set(Layout, Row, "Pos", "1 2 3");
    assert_true(SetRowPosition(Layout, Row, (v2){4, 5}));
    assert_string_equal(Get(Layout, Row, "Pos"), "4.0 5.0 3.0");
}

TEST(ARoleMayNameAStructOfTwoNumbers) {
    game Game = {.Entity = TABLE_OF(thing, THING(type), THING(pos.X, .Default = "2"), THING(pos.Y))};
    const struct_layout *Layout = ThingsOf(Game);
    assert_string_equal(Get(Layout, Layout->Defaults, "Pos"), "2.0 0.0");
    assert_true(Layout->HasPlainPlacement);
    assert_int_equal(Layout->Size, sizeof(thing));
}

TEST(ASizeStartsAtOneCellUnlessItIsAVectorCalledDim) {
    const struct_layout *New = ThingsOf(GAME_WITH(BY_HAND("v2", "dim", offsetof(thing, Weights))));
    assert_string_equal(Get(New, New->Defaults, "Dim"), "1.0 1.0");
    const struct_layout *Old = ThingsOf(GAME_WITH(BY_HAND("v2", "Dim", offsetof(thing, Weights))));
    assert_string_equal(Get(Old, Old->Defaults, "Dim"), "0.0 0.0");
}

TEST(AStructsOptionsReachItsMembers) {
    const struct_layout *Layout = ThingsOf(GAME_WITH(THING_AS(
        Timer, "lap_timer", .Default = "{ Period: 2 }", .FormerName = "Clock", .Flags = Member_IsRadians)));
    assert_string_equal(Get(Layout, Layout->Defaults, "Timer.Period"), "2.0");
    assert_string_equal(Get(Layout, Layout->Defaults, "Timer.Laps"), "3");
    assert_ptr_equal(Named(Layout, "Clock.Time"), Named(Layout, "Timer.Period"));
    assert_ptr_equal(Named(Layout, "Clock.Laps"), Named(Layout, "Timer.Laps"));
    assert_int_equal(Named(Layout, "Timer.Period")->Definition->Flags, Member_IsRadians);
    assert_int_equal(Named(Layout, "Timer.Laps")->Definition->Flags, 0);
}

TEST(TheItemsOfAFixedArrayOfStructsStartAtTheirDefaults) {
    const struct_layout *Layout = ThingsOf(GAME_WITH(THING_AS(Timers, "lap_timer[]")));
    assert_int_equal(((const thing *)Layout->Defaults)->Timers[1].Laps, 3);
}

TEST(RowsOfAnOddSizeLieWhereTheGameCanReadThem) {
    const schema *Schema = SchemaOf(DescribeDungeon());
    const level *Level = Open(Schema, TextOf(DungeonLevel)).Level;
    assert_int_equal(Schema->Tables[Table_Chunks].Size, 1);
    assert_int_equal(((const dungeon_tile *)FindChunk(Level, 2, 1))->kind, Tile_Lava);
    for (u32 ID = 1; ID <= 5; ID++)
        assert_int_equal((uintptr_t)FindEntity(Level, ID) % _Alignof(dungeon_actor), 0);
}

TEST(ATypeOfTheWrongSizeIsRefused) {
    ExpectOneMistake(GAME_WITH(THING_AS(Flag, "b32")),
                     "thing member Flag: the type 'b32' takes 4 bytes, but the member has 1");
    ExpectOneMistake(GAME_WITH(THING(Small), BY_HAND("b32", "Flag", offsetof(thing, Flag))),
                     "thing member Flag: it overlaps Small; check their types");
    ExpectOneMistake(GAME_WITH(BY_HAND("double", "A", offsetof(thing, A))), "-byte struct; check its type");
    ExpectOneMistake(GAME_WITH(BY_HAND("int", "A", SIZE_MAX - 1)), "-byte struct; check its type");
    ExpectOneMistake(GAME_WITH(THING(Timer)), "as in TABULA_MEMBER_AS(thing, Timer, \"TYPE\")");
}

static const enum_entry Teams[] = {TABULA_ENUM_ENTRY("Neutral", -1, "Nobody's."),
                                   TABULA_ENUM_ENTRY("Red", 0)};

static game WithTeams(game Game, size_t Size) {
    enum_definition *Enum = PushArray(TestArena(), enum_definition, 1);
    *Enum = (enum_definition){"team", Teams, ArrayCount(Teams), Size};
    Game.Enums = Enum;
    Game.EnumCount = 1;
    return Game;
}

TEST(AnEnumOfOneByteMayHaveNegativeEntries) {
    const schema *Schema = SchemaOf(WithTeams(GAME_WITH(THING_AS(Small, "team")), 1));
    const char *Text = "//ENTITIES Pos Type ID\n1.0 2.0 7 40\n\n//SMALL ID Small\n40 Neutral\n";
    opened_level Opened = Open(Schema, TextOf(Replace(Text, "Neutral", "-1")));
    assert_string_equal(Opened.Messages, "");
    assert_string_equal(AsText(Opened.Level), Text);
    assert_int_equal((s8)((const thing *)FindRow(Opened.Level, Table_Entities, 40))->Small, -1);
    ExpectOneMistake(WithTeams(GAME_WITH(THING_AS(Small, "team")), 0), "give the enum the member's size");
}

TEST(AMistakeAboutASizeNamesTheMemberThatIsTooWide) {
    ExpectOneMistake(GAME_WITH(BY_HAND("b32", "Flag", offsetof(thing, Flag)), THING(Small)),
                     "as Flag takes 4 bytes as a 'b32'");
    ExpectOneMistake(WithTeams(GAME_WITH(BY_HAND("team", "Flag", offsetof(thing, Flag)), THING(Small)), 0),
                     "unless its line has a .Size");
    ExpectOneMistake(WithTeams(GAME_WITH(THING_AS(Small, "team")), 4), "correct that Size, or make it 0");
    game Game = WithTeams(GAME_WITH(THING(Flag)), 0);
    Game.Chunk = TABLE_OF(u8, BY_HAND("team", "Type", 0));
    ExpectOneMistake(Game, "give this line the member's .Size");
}

TEST(AMisspeltEntryIsAnsweredWithTheRightOnes) {
    ExpectOneMistake(WithTeams(GAME_WITH(THING_AS(Count, "team", .Default = "Team_Red")), 0),
                     "'Team_Red' is not in team, whose entries are Neutral, Red\n");
    ExpectOneMistake(GAME_WITH(THING(Count, .AppliesTo = "Hero")), ": 0, 1, 2, 3, 4, 5 and so on\n");
}

TEST(AnIntegerWithTheOptionsOfAReferenceIsToldItsType) {
    ExpectOneMistake(GAME_WITH(THING(Count, .RefersTo = "1")), "give it the type \"entity_ref\"");
    ExpectOneMistake(GAME_WITH(THING_AS(Stops, "u32[200]", .Creates = "1")), "\"entity_ref[200]\"");
    ExpectOneMistake(GAME_WITH(THING_AS(Small, "uint8_t", .RefersTo = "1")), "\"ref_to(entities)\"");
    assert_string_equal(MistakesIn(GAME_WITH(THING_AS(Count, "u32", .RefersTo = "1"))), "");
}

TEST(MistakesAboutCountsAreNamed) {
    ExpectOneMistake(GAME_WITH(THING(Stops, .CountMember = "Count")), "'Count' is not in the table");
    ExpectOneMistake(GAME_WITH(THING(Stops, .CountMember = "Height"), THING(Height)), "name an integer");
    ExpectOneMistake(GAME_WITH(THING(Stops, .CountMember = "Small"), THING_AS(Small, "s8")),
                     "cannot count to 200");
    ExpectOneMistake(GAME_WITH(THING(Other, .CountMember = "Count"), THING(Count)),
                     "CountMember needs an array");
    ExpectOneMistake(GAME_WITH(THING(Name, .CountMember = "Count"), THING(Count)), "ends at its zero byte");
    ExpectOneMistake(GAME_WITH(THING(Stops, .CountMember = "Count"), THING(Count, .Default = "2")),
                     "give Stops a Default");
    ExpectOneMistake(
        GAME_WITH(THING(Stops, .CountMember = "Count"), THING(Weights, .CountMember = "Count"), THING(Count)),
        "thing member Weights: Count already counts Stops");
}

TEST(AUnionNeedsTypesThatTellItsMembersApart) {
    assert_string_equal(MistakesIn(GAME_WITH(THING(A, .AppliesTo = "1 2"), THING(B, .AppliesTo = "3"))), "");
    ExpectOneMistake(GAME_WITH(THING(A), THING(B, .AppliesTo = "3")),
                     "thing member A: it overlaps B; give each member of the union an AppliesTo");
    ExpectOneMistake(GAME_WITH(THING(A, .AppliesTo = "1 2"), THING(B, .AppliesTo = "3 2")),
                     "both apply to 2");
    ExpectOneMistake(GAME_WITH(THING(pos.Y, .AppliesTo = "1")), "a member with a role cannot be in a union");
    game Game = GAME_WITH(THING(Flag));
    Game.Settings = TABLE_OF(thing, THING(A), THING(B));
    ExpectOneMistake(Game, "only an entity or a chunk has a type");
}

TEST(FlagsAndOptionsMustFitTheirType) {
    ExpectOneMistake(GAME_WITH(THING(Height, .Flags = Member_IsPoint)), "a point must be a vector");
    ExpectOneMistake(GAME_WITH(THING_AS(Timer, "lap_timer", .Flags = Member_IsOffset)),
                     "a point must be a vector");
    ExpectOneMistake(GAME_WITH(THING(Count, .Flags = Member_IsRadians)), "needs a float or a double");
    ExpectOneMistake(GAME_WITH(THING(Flag, .Flags = Member_IsDegrees)), "needs a number");
    ExpectOneMistake(GAME_WITH(THING(Height, .Flags = Member_IsDegrees | Member_IsRadians)), "keep one");
    ExpectOneMistake(GAME_WITH(THING(Count, .FileTypes = "png")), "FileTypes needs a string");
    ExpectOneMistake(GAME_WITH(THING(Name, .FileTypes = "*.png")), "without dots");
    ExpectOneMistake(GAME_WITH(THING_AS(Timer, "lap_timer", .Max = 3)),
                     "put them on the members of lap_timer");
    game Game = GAME_WITH(THING(Flag));
    Game.Settings = TABLE_OF(thing, THING(pos, .Flags = Member_IsOffset));
    ExpectOneMistake(Game, "the level has no position");
}

static game WithRoles(game Game, tabula_roles Roles) {
    Game.Roles = Roles;
    return Game;
}

TEST(AnAxisOfANestedStructIsLabelledWithoutItsName) {
    game Game = {.Entity = TABLE_OF(thing, THING(type), THING(pos.X, .Label = "East"), THING(pos.Y)),
                 .Roles.Pos = "pos.X pos.Y"};
    assert_string_equal(ThingsOf(Game)->Pos->Definition->Label, "East, Y");
}

TEST(NamesWithCommasBetweenThemAreToldSo) {
    ExpectOneMistake(GAME_WITH(THING(Count, .AppliesTo = "1, 2, 3")), "put only spaces between the types");
    ExpectOneMistake(WithRoles(GAME_WITH(THING(Count), THING(Other)), (tabula_roles){.Dim = "Count, Other"}),
                     "put only a space between two names");
}

TEST(MistakesAboutRolesAreNamed) {
    game Game = GAME_WITH(THING(Count), THING(Height), THING(Name), THING(Other, .Flags = Member_NotSaved));
    ExpectOneMistake(WithRoles(Game, (tabula_roles){.ID = "Nope"}),
                     "Roles.ID: 'Nope' is not in the table of thing");
    ExpectOneMistake(WithRoles(Game, (tabula_roles){.ID = "Name"}), "ID must be an integer");
    ExpectOneMistake(WithRoles(Game, (tabula_roles){.ID = "Other"}), "ID must be saved");
    ExpectOneMistake(WithRoles(Game, (tabula_roles){.Dim = "Count Height"}), "it needs the type of Count");
    ExpectOneMistake(WithRoles(Game, (tabula_roles){.Dim = "Count Count"}), "has another role");
    ExpectOneMistake(WithRoles(Game, (tabula_roles){.Type = "Count"}),
                     "thing member type: in files, Type is the name of Count");
    ExpectOneMistake(WithRoles(Game, (tabula_roles){.Pivot = {0.5F, 1}}), "it needs a CellSize");
    ExpectOneMistake(WithRoles(Game, (tabula_roles){.CellSize = -1}), "must be above 0");
    ExpectOneMistake(((game){.Entity = TABLE_OF(thing, THING(type))}), "no member is called Pos");
    ExpectOneMistake((game){.Entity = TABLE_OF(thing, THING(type, .Min = -1, .Max = 1), THING(pos))},
                     "start at 0 or above");
}

// Structs[0] holds a list of Structs[1], and so on. The last holds a list of Last.
static game GameWithChain(u32 Length, const char *Last) {
    struct_definition *Structs = PushArray(TestArena(), struct_definition, Length);
    member_definition *Members = PushArray(TestArena(), member_definition, Length);
    for (u32 Index = 0; Index < Length; Index++) {
        Members[Index] = (member_definition){.Type = Index + 1 < Length ? Format("list_of(link%u)", Index + 1)
                                                                        : Format("list_of(%s)", Last),
                                             .Name = "Next"};
        Structs[Index] =
            (struct_definition){sizeof(list_handle), &Members[Index], 1, Format("link%u", Index)};
    }
    static const member_definition Things[] = {
        THING(type),
        THING(pos),
        {.Type = "list_of(link0)", .Name = "Chain", .Offset = offsetof(thing, Stops)}};
    return (game){.Entity = TABULA_STRUCT(thing, Things), .Structs = Structs, .StructCount = Length};
}

TEST(AStructMayNotContainItselfOrNestTooDeeply) {
    assert_string_equal(MistakesIn(GameWithChain(MAX_STRUCT_DEPTH, "int")), "");
    ExpectOneMistake(GameWithChain(MAX_STRUCT_DEPTH + 1, "int"), "nested more than 8 deep");
    ExpectOneMistake(GameWithChain(5 * MAX_STRUCT_DEPTH, "int"), "nested more than 8 deep");
    ExpectOneMistake(GameWithChain(3, "link0"), "link2 member Next: it makes link0 contain itself");
}

TEST(MistakesInTheGamesOwnTablesAreNamed) {
    game Game = GAME_WITH(THING_AS(Count, "ref_to(waves)"));
    tabula_table_definition Tables[] = {{.Name = "waves"}, {.Name = "waves_left"}};
    ExpectOneMistake(Game, "ref_to names 'waves'");
    Game.Tables = Tables;
    Game.TableCount = 1;
    assert_string_equal(SchemaOf(Game)->Tables[BUILT_IN_TABLE_COUNT].Noun, "wave");
    Tables[0].Struct = TABLE_OF(thing, THING(A, .AppliesTo = "1"));
    ExpectOneMistake(Game, "AppliesTo names types, and the wave has none");
    Tables[0].Struct = (struct_definition){0};
    Game.TableCount = 2;
    ExpectOneMistake(Game, "text files could not tell it from waves");
}

TEST(EveryMistakeIsListedOnceAndCausesNoOther) {
    static const member_definition BadTimer[] = {TABULA_MEMBER_AS(lap_timer, Period, "real"),
                                                 TABULA_MEMBER_OF(lap_timer, Laps, .Default = "many")};
    game Game = {.Entity = TABLE_OF(thing, THING_AS(type, "kind"), THING(pos),
                                    THING_AS(Timer, "lap_timer", .AppliesTo = "Door"),
                                    THING_AS(Timers, "lap_timer[]", .Default = "{ Period: 1 }"),
                                    THING(Stops, .CountMember = "Count"), THING_AS(Count, "short"),
                                    THING(Height, .Min = 1)),
                 .Structs = &(struct_definition)TABULA_STRUCT(lap_timer, BadTimer),
                 .StructCount = 1,
                 .Presets = &(entity_preset){"Door", "Count", "1"},
                 .PresetCount = 1};
    const char *Mistakes = MistakesIn(Game);
    assert_contains(Mistakes, "5 mistakes in the game's tables:\n");
    assert_contains(Mistakes, "\n  lap_timer member Period: the type 'real'");
    assert_contains(Mistakes, "\n  lap_timer member Laps: its Default: 'many'");
    assert_contains(Mistakes, "\n  thing member type: the type 'kind'");
    assert_contains(Mistakes, "\n  thing member Count: the type 'short' takes 2 bytes");
    assert_contains(Mistakes, "\n  thing member Height: Min is above Max");
}

TEST(AnEmptyOrHalfFilledGameIsRefusedWithoutACrash) {
    assert_contains(MistakesIn((game){0}), "entity: no member is called Type");
    ExpectOneMistake(((game){.Entity = {.MemberCount = 3}}), "needs Members, and a Size");
    game Game = GAME_WITH(THING(Flag));
    Game.EnumCount = 2;
    ExpectOneMistake(Game, "Enums: the game gives their count, but not the array");
    Game = GAME_WITH(THING(Flag));
    Game.PaletteGroups = &(tabula_palette_group){"All", "*"};
    ExpectOneMistake(Game, "PaletteGroups: the game gives the array, but no PaletteGroupCount");
    Game = GAME_WITH(THING_AS(Count, "kind", .Default = "A"));
    Game.Enums = &(enum_definition){.Name = "kind", .EntryCount = 2};
    Game.EnumCount = 1;
    ExpectOneMistake(Game, "enum kind: an enum needs");
}
