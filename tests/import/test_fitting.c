// Imports in the rows of different games, the files that are written for them, and the commands that read
// them.
#include "import/reading.h"
#include "import/writing.h"
#include "support/art.h"
#include "support/fort.h"
#include "support/manor.h"
#include "support/mine.h"
#include "support/programs.h"
#include "tiles/auto_tiles.h"
#include "world/world.h"

// A game in pixels of its own, whose things stand on their Pos and have narrow types.
// clang-format off
#define TOWER_KINDS(E) E(Tower, KIND_OLD_BAT, 1) E(Tower, KIND_DOOR, 2)
#define TOWER_MOODS(E) E(Tower, Calm, 0) E(Tower, VeryCross, 1)
#define TOWER_POWERS(E) E(Tower, Fire, 1) E(Tower, Ice, 2)
#define TOWER_TIMER(M) M(r32, Period) M(bool, Repeats)
#define TOWER_THING(M) \
    M(u8, ID) M(tower_kind, Type) M(v2_of(s32), Pos) M(v2_of(s32), Dim, .Default = "32 64") \
    M(s8, MaxHp, .FormerName = "Life") M(char[4], Tag) M(r32, Facing, .Flags = Member_IsRadians) \
    M(list_of(v2), Points, .Flags = Member_IsOffset) M(tower_timer, Timer) M(tower_mood, Mood) \
    M(tabula_flags_of(tower_power), Powers) M(entity_ref, Friend) M(color, Glow) M(string, Words) \
    M(string, Script, .FileTypes = "lua") M(s32, Key) M(s32, DoorKey, .AppliesTo = "KIND_DOOR")
DESCRIBED_ENUM(tower_kind, TOWER_KINDS)
DESCRIBED_ENUM(tower_mood, TOWER_MOODS)
DESCRIBED_ENUM(tower_power, TOWER_POWERS)
DESCRIBED_STRUCT(tower_timer, TOWER_TIMER)
DESCRIBED_STRUCT(tower_thing, TOWER_THING)
// clang-format on

static const schema *TowerSchema(void) {
    static enum_definition Enums[3];
    static struct_definition Timer;
    Enums[0] = Describe_tower_kind();
    Enums[1] = Describe_tower_mood();
    Enums[2] = Describe_tower_power();
    Timer = Describe_tower_timer();
    return SchemaOf((game){.Entity = Describe_tower_thing(),
                           .Enums = Enums,
                           .EnumCount = 3,
                           .Structs = &Timer,
                           .StructCount = 1,
                           .Roles = {.CellSize = 32, .Pivot = {0.5F, 1}}});
}

static import_job Import;
static written_import Written;

static void ForgetImport(void) {
    FreeImport(&Import);
    FreeWrittenImport(&Written);
    Import = (import_job){0};
    Written = (written_import){0};
}

static const char *ImportReport(void) {
    buffer Out = {0};
    AppendImportReport(&Out, &Import.Report);
    const char *Lines = PushText(TestArena(), BufferText(&Out)).Data;
    FreeBuffer(&Out);
    return Lines;
}

static void ReadSource(const schema *Schema, const char *Name, const char *Text) {
    ForgetImport();
    AtTestEnd(ForgetImport);
    Import = (import_job){Schema, .Path = PutFile(Name, TextOf(Text))};
    if (!ReadImport(&Import))
        fail_msg("%s", ImportReport());
}

static const char *Map(const char *Content) {
    return Format(
        "<map version='1.10' orientation='orthogonal' width='2' height='2' tilewidth='16' tileheight='16'>%s</map>",
        Content);
}

static const char *Objects(const char *List) {
    return Map(Format("<objectgroup id='1' name='things'>%s</objectgroup>", List));
}

#define PROPERTY(Name, Type, Value) "<property name='" Name "' type='" Type "' value='" Value "'/>"
#define THING(ID, Class, Properties) \
    "<object id='" #ID "' type='" Class "' x='16' y='32' width='16' height='16'><properties>" Properties \
    "</properties></object>"
#define SHEET \
    "<tileset firstgid='1' name='cave' tilewidth='8' tileheight='8' tilecount='16' columns='4'><image source='art/cave.png' width='32' height='32'/>"
#define GROUND \
    "</tileset><layer id='1' name='ground' width='2' height='2'><data encoding='csv'>1,2,3,4</data></layer>"

// Returns the level as text, once it has shown that text and binary both give it back.
static const char *Fit(const schema *Schema, const char *Source) {
    ReadSource(Schema, Source[0] == '{' ? "in.ldtk" : "in.tmx", Source);
    if (!HoldImport(&Import))
        fail_msg("%s", ImportReport());
    const char *Text = AsText(Import.Levels.Items[0].Data);
    const text Files[] = {TextOf(Text), Encode(Import.Levels.Items[0].Data, BinaryFormat())};
    for (u32 Index = 0; Index < ArrayCount(Files); Index++) {
        opened_level Again = Open(Schema, Files[Index]);
        if (!Again.Level)
            fail_msg("%s", Again.Messages);
        assert_string_equal(AsText(Again.Level), Text);
        assert_int_equal(Again.Level->Notes.Count, 0);
    }
    return Text;
}

static const tower_thing *TowerThing(u32 ID) {
    const u8 *Row = FindRow(Import.Levels.Items[0].Data, Table_Entities, ID);
    assert_non_null(Row);
    return (const tower_thing *)Row;
}

TEST(FieldsFindMembersByName) {
    const char *Text = Fit(
        TowerSchema(),
        Objects(THING(
            1, "old bat",
            PROPERTY("max_hp", "int", "7") PROPERTY("TAG", "string", "abc")
                PROPERTY("mood", "string", "very cross") PROPERTY("friend", "object", "2") PROPERTY(
                    "glow", "color", "#80102030") PROPERTY("words", "bool", "true")
                    PROPERTY("key", "int", "3") "<property name='timer' type='class' propertytype='T'><properties>" PROPERTY(
                        "period", "float", "1.5") "</properties></property>")
                    THING(2, "Door",
                          PROPERTY("life", "string", "-3") PROPERTY("timer.repeats", "bool", "true")
                              PROPERTY("key", "int", "4") PROPERTY("powers", "int", "3"))));
    assert_lacks(ImportReport(), "kept");
    const char *Wanted[] = {"48 96 32 32 KIND_OLD_BAT 1\n",
                            "MaxHp\n1 7\n2 -3\n",
                            "Tag\n1 \"abc\"\n",
                            "Mood\n1 VeryCross\n",
                            "Friend\n1 2\n",
                            "Glow\n1 #10203080\n",
                            "Words\n1 \"true\"\n",
                            "Timer.Period\n1 1.5\n",
                            "Timer.Repeats\n2 1\n",
                            "ID Key\n1 3\n\n",
                            "DoorKey\n2 4\n",
                            "Powers\n2 Fire|Ice\n"};
    for (u32 Index = 0; Index < ArrayCount(Wanted); Index++)
        assert_contains(Text, Wanted[Index]);
}

TEST(PlacesAreInTheGamesUnits) {
    const char *Text =
        Fit(TowerSchema(),
            Objects("<object id='1' type='Door' x='8' y='4'><point/></object>"
                    "<object id='2' type='Door' x='0' y='0' width='16' height='16' rotation='90'/>"
                    "<object id='3' type='Door' x='16' y='0'><polyline points='0,0 16,8'/></object>"
                    "<object id='4' type='Door' x='0.2' y='0' width='16' height='16'/>"));
    assert_contains(
        Text,
        "16 8 32 64 KIND_DOOR 1\n-16 32 32 32 KIND_DOOR 2\n48 16 32 16 KIND_DOOR 3\n16 32 32 32 KIND_DOOR 4\n");
    assert_true(fabs(TowerThing(2)->Facing - FULL_TURN_IN_RADIANS / 4) < 1e-6);
    assert_contains(Text, "Points\n3 -16.0 -16.0 16.0 0.0\n");
    assert_contains(Text, "ImportedPos\n4 16.4 32.0\n\n");
    assert_contains(ImportReport(), "cannot hold an object's position exactly");

    Text =
        Fit(SchemaOf(DescribeFort()),
            Objects(THING(1, "Gate", "") "<object id='2' type='Gate' x='0' y='0' width='48' height='16'/>"));
    assert_contains(Text, "1.0 2.0 Gate 1\n1.0 0.0 Gate 2\n");
    assert_contains(Text, "//DIM ID Dim\n2 3.0 1.0\n");
    assert_contains(AsText(Open(PuzzleSchema(), TextOf(Text)).Level), "1.0 0.0 3.0 1.0 Gate 2\n");
}

TEST(AValueThatDoesNotFitIsKeptWhole) {
    const char *Text =
        Fit(TowerSchema(),
            Objects(THING(1, "Door",
                          PROPERTY("maxHp", "int", "300") PROPERTY("tag", "string", "abcd")
                              PROPERTY("mood", "string", "no such"))
                        THING(2, "Door",
                              PROPERTY("maxHp", "float", "1.5") PROPERTY("glow", "int", "1")
                                  PROPERTY("facing", "int", "16777217"))
                            THING(3, "Door", PROPERTY("maxHp", "int", "1") PROPERTY("life", "int", "2"))));
    const char *Wanted[] = {"ImportedMaxHp\n1 300\n2 1.5\n",
                            "ImportedTag\n1 \"abcd\"\n",
                            "ImportedMood\n1 \"no such\"\n",
                            "ImportedGlow\n2 1\n",
                            "ImportedFacing\n2 16777217\n",
                            "ImportedLife\n3 2\n",
                            "ID MaxHp\n3 1\n"};
    for (u32 Index = 0; Index < ArrayCount(Wanted); Index++)
        assert_contains(Text, Wanted[Index]);
    assert_string_equal(TowerThing(1)->Tag, "");
    assert_contains(ImportReport(),
                    "does not fit the game's MaxHp (s8), so it is kept as ImportedMaxHp (2 times)");
}

TEST(TextMaySpellAnyValue) {
    const char *Text = Fit(SchemaOf(DescribeFort()),
                           Objects(THING(1, "Gate",
                                         PROPERTY("loot", "string", "4 5") PROPERTY("stops", "string", "1 1")
                                             PROPERTY("shouts", "string", "{ Delay: 2 Old: 1 }")
                                                 PROPERTY("health", "string", "1 2"))));
    const char *Wanted[] = {"Loot\n1 4 5\n", "Stops\n1 1 1\n", "Shouts\n1 { Delay: 2.0 }\n",
                            "Shouts.Old\n1 { Old: 1 }\n", "ImportedHealth\n1 \"1 2\"\n"};
    for (u32 Index = 0; Index < ArrayCount(Wanted); Index++)
        assert_contains(Text, Wanted[Index]);
}

TEST(UnknownDataBecomesMembersLater) {
    const char *Text =
        Fit(PuzzleSchema(), Objects(THING(1, "Knight",
                                          PROPERTY("health", "int", "7") PROPERTY("tag", "string", "a b")
                                              PROPERTY("key", "object", "2")) THING(2, "Gate", "")));
    assert_contains(ImportReport(), "the game lacks 2 entity types, kept as unknown data: Knight, Gate\n");
    assert_contains(ImportReport(), "the game lacks 3 members, kept as unknown data: Health, Tag, Key\n");
    const text Files[] = {TextOf(Text), Encode(Import.Levels.Items[0].Data, BinaryFormat())};
    for (u32 Index = 0; Index < ArrayCount(Files); Index++) {
        const fort_thing *Knight = FindThing(Open(SchemaOf(DescribeFort()), Files[Index]).Level, 1);
        assert_int_equal(Knight->Type, Fort_Knight);
        assert_int_equal(Knight->Health, 7);
        assert_string_equal(Knight->Tag, "a b");
        assert_int_equal(Knight->Key, 2);
    }
}

// clang-format off
static const char *const AwkwardNames[] = {
    "id", "ID", "type", "x", "y", "pos", "dim", "main type", "InLayer", "TilePicture", "MergeConflict",
    "entities", "chunks", "format", "version", "settings", "tiles3", "grid3 x", "art layers",
    "art_frame_size", "waves", "waves size", "size", "order", "shouts.old", "a b", "a_b", "A-B", "3d",
    "?", "鍵", "clé", "todo", "checkpoints", "stop count", "tileset data", "world levels", "tile"};
// clang-format on

// Each name is given to an entity and to the level, and must come back as a column of each.
TEST(AnyNameCanBeKept) {
    const char *Properties = "";
    for (u32 Index = 0; Index < ArrayCount(AwkwardNames); Index++)
        Properties = Format("%s<property name='%s' value='v%u;'/>", Properties, AwkwardNames[Index], Index);
    const char *Source = Map(Format(
        "<properties>%s</properties><objectgroup id='1'><object id='1' x='0' y='0'><properties>%s</properties></object></objectgroup>",
        Properties, Properties));
    const schema *Schemas[] = {PuzzleSchema(), SchemaOf(DescribeFort())};
    for (u32 Game = 0; Game < ArrayCount(Schemas); Game++) {
        const char *Text = Fit(Schemas[Game], Source);
        for (u32 Index = 0; Index < ArrayCount(AwkwardNames); Index++) {
            assert_contains(Text, Format("\n1 \"v%u;\"\n", Index));
            assert_contains(Text, Format("\n\"v%u;\"\n", Index));
        }
    }
    PutFile("names.tmx", TextOf(Source));
    assert_string_equal(ShellOk("$T convert names.tmx a.omm && $T convert a.omm b/ && $T diff a.omm b/"), "");
}

static const char *ManyObjects(u32 Count, u32 IDStep) {
    buffer List = {0};
    for (u32 Index = 1; Index <= Count; Index++)
        AppendFormat(
            &List,
            "<object id='%u' type='C%u' x='0' y='0'><properties><property name='friend' type='object' value='%u'/></properties></object>",
            Index * IDStep, Index, (Index % Count + 1) * IDStep);
    const char *Source = Objects(BufferString(&List));
    FreeBuffer(&List);
    return Source;
}

TEST(IDsFitTheGameAndReferencesFollow) {
    assert_contains(Fit(TowerSchema(), ManyObjects(4, 100)), "Friend\n1 2\n2 100\n100 200\n200 1\n");
    ReadSource(TowerSchema(), "in.tmx", ManyObjects(256, 1));
    assert_false(HoldImport(&Import));
    assert_contains(ImportReport(), "the level has 256 objects, but the game's IDs only go up to 255");
}

TEST(ClassesPastTheLimitAreKeptByName) {
    game Game = TowerSchema()->Game;
    member_definition *Members = PushArray(TestArena(), member_definition, Game.Entity.MemberCount);
    Game.Entity.Members = memcpy(Members, Game.Entity.Members, Game.Entity.MemberCount * sizeof(*Members));
    enum_definition Enums[] = {Game.Enums[0], Game.Enums[1], Game.Enums[2]};
    Game.Enums = memcpy(PushArray(TestArena(), enum_definition, 3), Enums, sizeof(Enums));
    ((enum_definition *)Game.Enums)->Size = Members[1].Size = 1;
    const char *Text = Fit(SchemaOf(Game), ManyObjects(200, 1));
    assert_contains(Text, " C1 1\n");
    assert_contains(Text, " Object 200\n");
    assert_contains(Text, "\n200 C200\n");
    assert_contains(ImportReport(), "C11, C12 and 188 more");

    Members[1].Type = "u8";
    Game.Entity.MemberCount--; // The last applies to a type by its name.
    Text = Fit(SchemaOf(Game), Objects(THING(1, "7", "") THING(2, "bat", "")));
    assert_contains(Text, " 7 1\n48 96 32 32 0 2\n");
    assert_contains(Text, "ImportedType\n2 Bat\n");
}

//
// LDtk's projects.
//

#define RULE(Uid, Pattern, Tile) \
    "{'uid':" #Uid ",'size':1,'pattern':[" #Pattern "],'tileRectsIds':[[" #Tile "]]}"
#define FIELD(Uid, Name, Type, More) "{'uid':" #Uid ",'identifier':'" Name "','__type':'" Type "'," More "}"

static const char *WithDoubleQuotes(const char *Text) {
    char *Copy = (char *)PushText(TestArena(), TextOf(Text)).Data;
    for (char *At = strchr(Copy, '\''); At; At = strchr(At, '\''))
        *At = '"';
    return Copy;
}

// Level N lies 3 cells right of the one before, and its door leads to that of level Target.
static const char *Room(u32 Number, const char *Name, u32 Target, const char *Fields) {
    return Format(
        "{'identifier':'%s','uid':%u,'iid':'l%u','pxWid':24,'pxHei':8,'worldX':%u,'worldY':0,'worldDepth':%u,'layerInstances':["
        "{'layerDefUid':2,'entityInstances':[{'defUid':4,'iid':'e%u','px':[0,0],'fieldInstances':[{'defUid':5,'__value':{'entityIid':'e%u','levelIid':'l%u'}}%s]}]},"
        "{'layerDefUid':3,'intGridCsv':[1,2,0]}]}",
        Name, 100 + Number, Number, 24 * Number, Number % 2, Number, Target, Target, Fields);
}

static const char *Project(const char *Grid, const char *First, const char *Second, const char *Rest) {
    PutTestSheet("art/cave.png");
    return WithDoubleQuotes(Format(
        "{'jsonVersion':'1.5.3','defaultGridSize':8,'worldLayout':'Free','defs':{"
        "'tilesets':[{'identifier':'cave','uid':1,'relPath':'art/cave.png','pxWid':32,'pxHei':32,'tileGridSize':8}],"
        "'enums':[{'identifier':'Power','uid':9,'values':[{'id':'Fire'},{'id':'Ice'},{'id':'Acid'}]}],"
        "'entities':[{'identifier':'Door','uid':4,'width':8,'height':8,'fieldDefs':[" FIELD(5, "to", "EntityRef", "'type':'F_EntityRef','allowOutOfLevelRef':true") "," FIELD(
            6, "powers", "Array<LocalEnum.Power>",
            "'type':'F_Enum(9)','isArray':true") "," FIELD(7, "stops", "Array<EntityRef>",
                                                           "'type':'F_EntityRef','isArray':true") "," FIELD(8,
                                                                                                            "points",
                                                                                                            "Array<Point>",
                                                                                                            "'type':'F_Point','isArray':true") "]}],"
                                                                                                                                               "'layers':[{'identifier':'things','uid':2,'type':'Entities','gridSize':8},{'identifier':'%s','uid':3,'type':'IntGrid','gridSize':8,'tilesetDefUid':1,"
                                                                                                                                               "'intGridValues':[{'value':1,'identifier':'%s','groupUid':1},{'value':2,'identifier':'%s'}],'intGridValuesGroups':[{'uid':1}],"
                                                                                                                                               "'autoRuleGroups':[{'uid':10,'rules':[" RULE(
                                                                                                                                                   11,
                                                                                                                                                   2,
                                                                                                                                                   4) "," RULE(12,
                                                                                                                                                               2000,
                                                                                                                                                               5) "]}]}]},%s}",
        Grid, First, Second, Rest));
}

static const char *Levels(const char *List) {
    return Project("walls", "a", "b", Format("'levels':[%s]", List));
}

TEST(ListsFillListsArraysAndFlags) {
    const char *Stop = "{\"entityIid\":\"e0\"}", *Link = Format(" %u 1", FirstIDOfName(Literal("a")));
    const char *Source = Levels(Room(
        0, "a", 0,
        ",{'defUid':6,'__value':['Ice','Acid']},{'defUid':7,'__value':[{'entityIid':'e0'},null]},{'defUid':8,'__value':[{'cx':2,'cy':0}]}"));
    const char *Text = Fit(TowerSchema(), Source);
    assert_contains(Text, "Powers\n1 Ice|Acid\n");
    assert_contains(Text, "Points\n1 64.0 -16.0\n");
    assert_contains(ImportReport(), "the game lacks 1 enum value, kept as unknown data: Acid\n");
    assert_contains(Fit(SchemaOf(DescribeFort()), Source), "ID Stops\n1 1\n");
    assert_contains(
        Fit(SchemaOf(DescribeFort()), Replace(Source, "null", Format("%s,%s,%s", Stop, Stop, Stop))),
        Format("ImportedStops\n1%s%s%s%s\n", Link, Link, Link, Link));
}

static const char *RuleTiles(void) {
    const level *Level = Import.Levels.Items[0].Data;
    layer_list Layers = {0};
    auto_tile_list Tiles = {0};
    const rule_fault *Faults;
    ListLayers(Level, &Layers);
    ForEach(const layer, Layer, &Layers) {
        if (Layer->Kind == Layer_Rules) {
            assert_int_equal(ListRuleFaults(Level, Layer, &Faults), 0);
            ListAutoTiles(Level, Layer, (cell_range){{0, 0}, {2, 0}}, &Tiles);
        }
    }
    u32 At[3] = {0};
    ForEach(const auto_tile, Tile, &Tiles)
        At[Tile->Cell.X] = Tile->Tile;
    FreeItems(&Layers);
    FreeItems(&Tiles);
    return Format("%u %u %u", At[0], At[1], At[2]);
}

TEST(GridsFillChunksAndGridsAndKeepTheirRules) {
    static const char *const Cases[][4] = {
        {"ground", "dirt", "granite", "//CHUNKS X Y Type\n0 0 Dirt\n1 0 Granite\n"},
        {"ground", "granite", "dirt", "//CHUNKS X Y Type\n0 0 Granite\n1 0 Dirt\n"},
        {"Pools", "lava", "water", "Type\n0 0 Lava\n1 0 Water\n"},
        {"Pools", "lava", "mud", "Value\n0 0 1\n1 0 2\n"},
        {"other", "lava", "water", "Value\n0 0 1\n1 0 2\n"},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        const char *const *Case = Cases[Index];
        const char *Source = Project(Case[0], Case[1], Case[2],
                                     Format("'levels':[%s,%s]", Room(0, "a", 0, ""), Room(1, "b", 0, "")));
        assert_contains(Fit(SchemaOf(DescribeMine()), Source), Case[3]);
        assert_string_equal(RuleTiles(), "6 5 0");
    }
}

TEST(SettingsAndTilesGetTheirFields) {
    PutTestSheet("art/cave.png");
    assert_contains(
        Fit(SchemaOf(DescribeFort()), Map("<properties>" PROPERTY("lives", "int", "5") "</properties>")),
        "//LIVES Lives\n5\n");
    Fit(SchemaOf(DescribeMine()), Map(SHEET "<tile id='2'><properties>" PROPERTY("is solid", "bool", "true")
                                          PROPERTY("odd", "int", "2") "</properties></tile>" GROUND));
    const level *Tileset = TilesetOf(Import.Levels.Items[0].Data, 1)->Data;
    assert_true(((const mine_tile *)FindArtRow(Tileset, Art_TileData, 3))->IsSolid);
    assert_contains(AsText(Tileset), "Odd\n3 2\n");
}

//
// Files.
//

static b32 Write(const schema *Schema, const char *Source, import_target Target) {
    ReadSource(Schema, Source[0] == '{' ? "in.ldtk" : "in.tmx", Source);
    return WriteImport(&Import, &Target, &Written);
}

TEST(LevelsGetSafeAndFreeNames) {
    static const char *const Names[][2] = {
        {"../../up", "up"}, {"a/b\\\\c:d", "a_b_c_d"}, {"con", "_con"},    {"LPT1.x", "_LPT1.x"},
        {"..", "level"},    {"Hall", "Hall"},          {"hall", "hall-2"}, {"Été", "Été"},
        {"éTÉ", "éTÉ-2"},   {"鍵 \\n. ", "鍵 _"},      {"-old", "old-2"},  {"link", "link-2"}};
    const char *Rooms = "";
    for (u32 Index = 0; Index < ArrayCount(Names); Index++)
        Rooms = Format("%s%s%s", Rooms, Index ? "," : "", Room(Index, Names[Index][0], 0, ""));
    ShellOk("mkdir out && echo mine > out/OLD.bin && ln -s ../escaped out/link.omm");
    assert_true(
        Write(SchemaOf(DescribeManor()), Levels(Rooms), (import_target){.LevelFolder = InSandbox("out")}));
    for (u32 Index = 0; Index < ArrayCount(Names); Index++)
        assert_string_equal(Written.Levels.Items[Index].Path,
                            InSandbox(Format("out/%s.omm", Names[Index][1])));
    assert_int_equal(CountFiles("out"), ArrayCount(Names) + 2);
    assert_false(FileExists("escaped"));
}

TEST(AWorldHasOrderTitlesPlacesAndLinks) {
    const schema *Schema = SchemaOf(DescribeManor());
    const char *Source = Levels(Format("%s,%s", Room(0, "z?", 1, ""), Room(1, "a", 0, "")));
    for (u32 Round = 0; Round < 2; Round++) {
        assert_true(Write(Schema, Source,
                          (import_target){InSandbox("data/levels"), InSandbox("data"), .CopiesImages = true,
                                          .MakesWorld = true}));
        const world *World = FindWorld(Schema, TextOf(InSandbox("data/levels")));
        assert_int_equal(World->Levels.Count, 2 * Round + 2);
        const world_entry *First = &World->Levels.Items[Round ? 2 : 0], *Second = First + 1;
        assert_string_equal(Format("%s %s %s %g %d %g", First->File, First->Title, Second->Title,
                                   Second->Origin.X, Second->Depth, Second->Bounds.W),
                            Round ? "z_-2.omm z? a 3 1 3" : "z_.omm z? a 3 1 3");
        level *Level = Open(Schema, GetFile(Format("data/levels/%s", First->File))).Level;
        assert_int_equal(CarriedIDOf(Level), First->ID);
        assert_int_equal(FindManorThing(Level, 1)->To.Level, Second->ID);
        assert_contains(AsText(Level), "\"tilesets/cave.tileset\"");
    }
    assert_string_equal(ShellOk("ls data/images data/tilesets"),
                        "data/images:\ncave.png\n\ndata/tilesets:\ncave.tileset\n");
    assert_contains(GetFile("data/tilesets/cave.tileset").Data, "\"../images/cave.png\"");
}

static const platform_api *Host;

static void UseHostAgain(void) {
    UsePlatform(Host);
}

static b32 FailToFlush(text Paths, problem *Problem) {
    u32 Count = 0;
    while (Paths.Size)
        Count += FileExists(TakeUntil(&Paths, 0).Data) ? 1 : 0;
    return Fail(Problem, "%u files cannot be flushed", Count);
}

TEST(LevelsAreFlushedTogetherOrTakenBack) {
    static platform_api Api;
    Host = Platform();
    Api = *Host;
    Api.Files.FlushFiles = FailToFlush;
    UsePlatform(&Api);
    AtTestEnd(UseHostAgain);
    const char *Source = Levels(Format("%s,%s", Room(0, "a", 1, ""), Room(1, "b", 0, "")));
    assert_false(
        Write(SchemaOf(DescribeManor()), Source, (import_target){InSandbox("out"), .MakesWorld = true}));
    assert_contains(ImportReport(), "2 files cannot be flushed");
    assert_false(FileExists("out"));
}

TEST(EachWorldGetsAFolder) {
    const char *Worlds =
        Format("'worlds':[{'identifier':'up','levels':[%s]},{'identifier':'UP','levels':[%s]}]",
               Room(0, "a", 0, ""), Room(1, "a", 1, ""));
    assert_true(Write(SchemaOf(DescribeManor()), Project("walls", "a", "b", Worlds),
                      (import_target){InSandbox("out"), .MakesWorld = true}));
    assert_string_equal(ShellOk("cd out && find . -type f | LC_ALL=C sort | tr '\\n' ' '"),
                        "./UP-2/a.omm ./UP-2/world.omw ./cave.tileset ./up/a.omm ./up/world.omw ");
    assert_contains(GetFile("out/UP-2/a.omm").Data, Format("ID To\n1 %u 1\n", FirstIDOfName(Literal("a"))));
}

TEST(FilesInFieldsAreStillFound) {
    PutFile("maps/near.lua", Literal("near"));
    PutFile("far.lua", Literal("far"));
    ReadSource(
        TowerSchema(), "maps/in.tmx",
        Objects(THING(1, "Door", PROPERTY("script", "file", "near.lua") PROPERTY("other", "file", "near.lua"))
                    THING(2, "Door", PROPERTY("script", "file", "../far.lua"))));
    assert_true(WriteImport(
        &Import, &(import_target){InSandbox("data/levels"), InSandbox("data"), .CopiesImages = true},
        &Written));
    assert_contains(GetFile("data/levels/in.omm").Data, "Script\n1 \"files/near.lua\"\n2 \"../far.lua\"\n");
    assert_contains(GetFile("data/levels/in.omm").Data, "Other\n1 \"../../maps/near.lua\"\n");
    assert_string_equal(GetFile("data/files/near.lua").Data, "near");
}

TEST(AMapsFileFillsALink) {
    const char *Text =
        Fit(SchemaOf(DescribeManor()), Objects(THING(1, "Door", PROPERTY("to", "file", "../hall.tmx"))
                                                   THING(2, "Door", PROPERTY("to", "file", "hall.png"))));
    assert_contains(Text, Format("ID To\n1 %u 0\n\n", FirstIDOfName(Literal("hall"))));
    assert_contains(Text, "ImportedTo\n2 ");
}

TEST(AFailureLeavesNothing) {
    PutTestSheet("art/cave.png");
    PutFile("data/tilesets", Literal("in the way"));
    assert_false(
        Write(TowerSchema(), Map(SHEET GROUND),
              (import_target){InSandbox("data/levels/deep"), InSandbox("data"), .CopiesImages = true}));
    assert_contains(ImportReport(), "tilesets: this is a file, where a folder is needed");
    assert_int_equal(CountFiles("data"), 1);
    ShellOk("mkdir out");
    const char *Refused[] = {"a.bin --classic", "a.sok", "a.tileset", "missing/a.omm", "a.omm --index 2"};
    for (u32 Index = 0; Index < ArrayCount(Refused); Index++)
        assert_int_equal(Shell(Format("$T convert in.tmx out/%s", Refused[Index])).Status, 1);
    assert_int_equal(CountFiles("out"), 0);
}

//
// Commands.
//

static void Refuses(const char *Command, int Status, const char *Message) {
    outcome Outcome = Shell(Command);
    assert_contains(Outcome.Err, Message);
    assert_int_equal(Outcome.Status, Status);
}

TEST(EveryFormatShowsTheSameArt) {
    PutTestSheet("art/cave.png");
    PutFile("in.tmx", TextOf(Map(SHEET GROUND)));
    ShellOk(
        "$T render in.tmx in.bmp --art && $T check in.tmx && $T convert in.tmx - && test ! -e cave.tileset && mkdir -p far/away");
    ShellOk(
        "for out in a.omm a.bin a/; do $T convert in.tmx far/away/$out && $T render far/away/$out out.bmp --art && cmp in.bmp out.bmp || exit 1; done");
    ShellOk("$T diff in.tmx far/away/a.omm && $T convert in.tmx far/away/a.json");
    assert_string_equal(ShellOk("ls far/away | tr '\\n' ' '"), "a a.bin a.json a.omm cave.tileset ");
    PutFile("in.tmx", TextOf(Map(SHEET "<tile id='0' probability='2'/>" GROUND)));
    Refuses("$T convert in.tmx far/away/b.omm", 0,
            "a different tileset has the name cave, so this one is cave-2.tileset");
    PutFile("cave.tsx", TextOf(Replace(SHEET "</tileset>", "firstgid='1' ", "")));
    ShellOk("$T convert cave.tsx far/away/c.tileset && cmp far/away/c.tileset far/away/cave.tileset");
}

TEST(TheSourceIsNeverWritten) {
    PutTestSheet("art/cave.png");
    PutFile("in.tmx", TextOf(Map(SHEET GROUND)));
    const char *Before = ShellOk("ln -s in.tmx soft.omm && ln in.tmx hard.bin && cksum in.tmx art/cave.png");
    const char *Commands[] = {"convert in.tmx soft.omm", "convert in.tmx hard.bin",
                              "render in.tmx art/cave.png"};
    for (u32 Index = 0; Index < ArrayCount(Commands); Index++)
        Refuses(Format("$T %s", Commands[Index]), 1, "this file is part of what is imported");
    Refuses("$T merge in.tmx in.tmx in.tmx", 1,
            "not a level: this is a Tiled map; \"tabula convert\" imports it");
    assert_string_equal(ShellOk("cksum in.tmx art/cave.png"), Before);
}

TEST(AProjectNeedsAnIndexOrAll) {
    PutFile("in.ldtk", TextOf(Levels(Format("%s,%s", Room(0, "a", 1, ""), Room(1, "b", 1, "")))));
    Refuses("$T convert in.ldtk a.omm", 1, "in.ldtk: it holds 2 levels: pick one with --index N, or import");
    Refuses("$T convert in.ldtk a.omm --all", 2, "--all needs a folder");
    Refuses("$T check .", 1, "files of Tiled or LDtk such as in.ldtk");
    Refuses("$T resolve in.ldtk", 1, "not a level: this is an LDtk file");
    Refuses("$T check in.ldtk", 0, "level 2: Door 1");
    ShellOk("$T convert in.ldtk a.omm --index 1 && $T convert in.ldtk own.omm --index 2");
    assert_contains(GetFile("a.omm").Data, Format("To\n1 %u 1\n", FirstIDOfName(Literal("b"))));
    assert_contains(GetFile("own.omm").Data, Format("To\n1 %u 1\n", FirstIDOfName(Literal("own"))));
    assert_string_equal(ShellOk("$T convert in.ldtk out --all"), "out: 2 levels and 1 tileset\n");
    ShellOk("$T diff in.ldtk out/b.omm --index 2");
}
