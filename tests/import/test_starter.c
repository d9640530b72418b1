// `tabula new --from`. Only two of the projects are compiled, as that takes most of the time.
#include "import/starter/c_text.h"
#include "import/starter/starter.h"
#include "meta/world_rows.h"
#include "support/programs.h"

#define BUILD_FLAGS " CFLAGS='-O0 -Wall -Wextra -Wtrigraphs -Werror'"

// These take JSON with ' for its quotes.
static const char *PutJson(const char *Name, const char *Json) {
    char *Copy = PushArray(TestArena(), char, strlen(Json) + 1);
    for (size_t At = 0; Json[At]; At++)
        Copy[At] = (char)(Json[At] == '\'' ? '"' : Json[At]);
    return PutFile(Name, TextOf(Copy));
}

static const char *PutMap(const char *Name, const char *Objects, const char *More) {
    return PutJson(Name,
                   Format("{'type':'map','orientation':'orthogonal','width':4,'height':4,'tilewidth':8,"
                          "'tileheight':8,%s'layers':[{'type':'objectgroup','name':'O','objects':[%s]}]}",
                          More, Objects));
}

static const char *Object(u32 ID, const char *Class, const char *Properties) {
    return Format("{'id':%u,'type':'%s','x':%u,'y':0,'width':8,'height':8,'properties':[%s]}", ID, Class, ID,
                  Properties);
}

#define FIELD(Name, Type, Value) "{'name':'" Name "','type':'" Type "','value':" Value "}"
#define TYPED(Name, Type, Class, Value) \
    "{'name':'" Name "','type':'" Type "','propertytype':'" Class "','propertyType':'" Class \
    "','value':" Value "}"
#define CLASS(Name, Members) "{'type':'class','name':'" Name "','members':[" Members "]}"

// Returns the header, or else the error.
static const char *Design(const char *Path) {
    static const enum_entry Types[] = {{.Name = "Thing"}};
    static const enum_definition Enum = {"kind", Types, 1, sizeof(u32)};
    static const member_definition Members[] = {{.Type = "kind", .Name = "Type"}, {"v2", "Pos", .Offset = 4}};
    schema Schema;
    game Game = {.Entity = {12, Members, .MemberCount = 2}, .Enums = &Enum, .EnumCount = 1};
    assert_true(BuildSchema(&Schema, &Game, &(problem){""}));
    game_starter Starter = {0};
    buffer Out = {0};
    if (PlanImportedGame(&Starter, &Schema, Path))
        PrintGameHeader(&Out, &Starter.Design);
    else
        AppendStarterReport(&Out, &Starter);
    const char *Result = Format("%s", BufferString(&Out));
    FreeBuffer(&Out);
    FreeGameStarter(&Starter);
    FreeSchema(&Schema);
    return Result;
}

// clang-format off
static void PutAwkwardWorld(void) {
    PutJson("src/p.tiled-project",
        "{'propertyTypes':[{'type':'enum','name':'int','values':['N','E','a b','a-b','鍵']},"
        "{'type':'enum','name':'Member','valuesAsFlags':true,'values':['IsSet','NULL']},"
        "{'type':'enum','name':'entity type','values':[]},"
        CLASS("time", FIELD("M", "int", "3") "," TYPED("way", "string", "int", "'E'")) ","
        CLASS("Empty", "") ","
        CLASS("Door", FIELD("hp", "int", "5") "," TYPED("timer", "class", "time", "{'M':4}") ","
                      FIELD("say", "string", "'a\\'b\\\\c\\n*/ ?\?/ %s'")) ","
        CLASS("3d", FIELD("hp", "int", "7") "," TYPED("timer", "class", "time", "{'M':9}")) "]}");
    const char *Objects = Format("%s,%s,%s,%s,"
        "{'id':9,'name':'n','type':'Door','x':3,'y':4,'polygon':[{'x':0,'y':0},{'x':9,'y':0},{'x':0,'y':9}]},"
        "{'id':10,'x':0,'y':0,'width':30,'height':9,'text':{'text':'Hi','halign':'right'},"
        "'properties':[" FIELD("text", "int", "1") "]},"
        "{'id':11,'gid':1,'type':'Hero','x':0,'y':8,'width':8,'height':8}",
        Object(1, "Door", FIELD("type", "int", "1") "," FIELD("doorName", "string", "'d'") ","
                          FIELD("NULL", "bool", "true") "," FIELD("EOF", "float", "0.5") ","
                          FIELD("to", "object", "2") "," FIELD("script", "file", "'a.lua'") ","
                          TYPED("can", "string", "Member", "'IsSet,NULL'")),
        Object(2, "door", FIELD("hp", "string", "'lots'") "," FIELD("format", "int", "1") ","
                          FIELD("art layers", "int", "1") "," FIELD("tiles3", "int", "1") ","
                          FIELD("TilePicture", "int", "1") "," FIELD("secret", "file", "'../secret'") ","
                          FIELD("mixed", "int", "1") "," FIELD("?\?/", "int", "2")),
        Object(3, "door", FIELD("mixed", "color", "'#ff102030'") "," TYPED("none", "class", "Empty", "{}")),
        Object(4, "None", TYPED("way", "string", "int", "'a-b'") "," FIELD("鍵", "int", "9000000000")));
    PutMap("src/a.tmj", Objects,
        "'properties':[" FIELD("hp", "float", "1.5") "],"
        "'tilesets':[{'firstgid':1,'name':'../t','image':'../secret','imagewidth':16,'imageheight':8,"
        "'tilewidth':8,'tileheight':8,'tilecount':2,'columns':2,"
        "'tiles':[{'id':0,'properties':[" FIELD("hurts", "int", "2") "]}]}],");
    PutMap("src/b.tmj", "", "");
    PutJson("src/w.world",
        "{'type':'world','maps':[{'fileName':'a.tmj','x':0,'y':0},{'fileName':'b.tmj','x':900,'y':0}]}");
    PutFile("src/a.lua", Literal("print(1)"));
    PutFile("secret", Literal("BMW, a password for the car"));
}
// clang-format on

TEST(AwkwardNamesGiveAGameThatBuildsAndKnowsAllItsData) {
    PutAwkwardWorld();
    outcome New = Shell("$T new 'my game' --from src/w.world");
    assert_int_equal(New.Status, 0);
    assert_contains(New.Err, "save the real image over its data/images/secret.png");
    assert_contains(New.Err, "../secret is outside the source's folder");
    ShellOk("mv 'my game' g && ! grep -r 'a password' g/data && cmp src/a.lua g/data/files/a.lua");
    assert_contains(ShellOk("make -s -C g test" BUILD_FLAGS), "tests/play.txt: ok");
    assert_string_equal(Shell("g/build/tabula check --strict g/data/levels").Err, "");

    const char *Level = GetFile("g/data/levels/a.omm").Data;
    assert_contains(Level, "//DOOR_TYPE ID DoorType\n1 1\n");
    assert_contains(Level, "//DOOR_NAME ID DoorName\n1 \"d\"\n");
    assert_contains(Level, "//CAN ID Can\n1 IsSet|NULL\n");
    assert_contains(Level, "//LEVEL_HP Hp\n1.5\n");
    assert_contains(Level, "4 9000000000\n");
    assert_contains(Level, "4 AB2\n");
    // The compiled header and the design that wrote the level agree, and a later import fills the same
    // members.
    assert_string_equal(ShellOk("g/build/tabula convert g/data/levels/a.omm -"), Level);
    assert_lacks(Shell("g/build/tabula convert src/a.tmj again.omm").Err, "unknown");
    ShellOk("grep '^//[A-Z]' again.omm > tables && grep '^//[A-Z]' g/data/levels/a.omm | cmp - tables");
}

#define LDTK_WORLD(Name, Number) \
    "{'iid':'" Name "','identifier':'" Name "','worldLayout':'Free','levels':[{'uid':" Number \
    ",'iid':'" Number \
    "','identifier':'Start','pxWid':16,'pxHei':8,'worldX':0,'worldY':0,'layerInstances':[{'layerDefUid':1," \
    "'__cWid':2,'__cHei':1,'intGridCsv':[3,0]}]}]}"

TEST(TwoLdtkWorldsWithoutEntitiesPlayAndShip) {
    PutJson("w.ldtk",
            "{'jsonVersion':'1.5.3','defaultGridSize':8,'defs':{'layers':[{'uid':1,'identifier':'Walls',"
            "'type':'IntGrid','gridSize':8,'intGridValues':[{'value':3,'identifier':'rock'}]}],"
            "'entities':[],'enums':[],'tilesets':[]},'levels':[],"
            "'worlds':[" LDTK_WORLD("Over", "2") "," LDTK_WORLD("Under", "3") "]}");
    assert_contains(ShellOk("$T new data --from w.ldtk"), "2 levels and 1 entity type.");
    assert_true(FileExists("data/data/levels/Under-Start.omm"));
    assert_contains(GetFile("data/data/levels/world.omw").Data, "WORLD_LEVELS_DEPTH");
    assert_contains(GetFile("data/code/game/structs.h").Data, "E(WallsValue, Rock, 3)");
    ShellOk("make -s -C data ship" BUILD_FLAGS);
    PutFile("script", Literal("frames 2\naction NextLevel\nframes 2\ndump-ui"));
    assert_contains(ShellOk("data/build/ship/game --headless --script script"), "Level 2 of 2");
}

TEST(AMemberHoldsAllTheValuesOfItsField) {
    const char *Header = Design(PutMap(
        "a.tmj",
        Format("%s,%s,%s",
               Object(1, "Bat",
                      FIELD("speed", "int", "1") "," FIELD("level", "int", "1") "," FIELD("key", "int", "1")),
               Object(2, "Bat", FIELD("speed", "float", "0.1") "," FIELD("key", "bool", "true")),
               Object(3, "Door",
                      FIELD("level", "string", "'a'") "," FIELD("MAX_PI", "float", "3.14159265358979"))),
        ""));
    assert_contains(Header, "M(r32, Speed, .AppliesTo = \"Bat\")");
    assert_contains(Header, "M(string, Key, .AppliesTo = \"Bat\")");
    assert_contains(Header, "M(s32, BatLevel, .Label = \"level\", .AppliesTo = \"Bat\")");
    assert_contains(Header, "M(string, DoorLevel, .Label = \"level\", .AppliesTo = \"Door\")");
    assert_contains(Header, "M(r64, MaxPi, .Label = \"MAX_PI\", .AppliesTo = \"Door\")");
}

TEST(AGameGetsItsProjectsFilesAndLinksAndExportsOnlyWhatObjectsUse) {
    PutJson("src/p.tiled-project", "{}");
    PutFile("src/sounds/a.wav", Literal("a"));
    PutMap("src/maps/a.tmj",
           Format("%s,%s,{'id':3,'x':0,'y':0,'opacity':0.5,'polyline':[{'x':0,'y':0},{'x':9,'y':4}]},"
                  "{'id':4,'x':0,'y':0,'width':9,'height':9,'rotation':5,'text':{'text':'Hi','bold':true}}",
                  Object(1, "Door",
                         FIELD("sound", "file", "'../sounds/a.wav'") "," FIELD(
                             "to", "file", "'b.tmj'") "," FIELD("loot", "list",
                                                                "[{'type':'string','value':'x'}]")),
                  Object(2, "Door", FIELD("sound", "file", "'../gone.wav'") "," FIELD("to", "file", "''"))),
           "");
    PutMap("src/maps/b.tmj", "", "");
    PutJson("src/maps/w.world", "{'maps':[{'fileName':'a.tmj'},{'fileName':'b.tmj','x':900}]}");
    outcome New = Shell("$T new g --from src/maps/w.world");
    assert_contains(New.Err, "../gone.wav is missing");
    assert_lacks(New.Err, "a.wav");
    assert_string_equal(GetFile("g/data/files/a.wav").Data, "a");
    const char *Level = GetFile("g/data/levels/a.omm").Data;
    assert_contains(Level, "Sound\n1 \"files/a.wav\"\n2 \"../gone.wav\"\n");
    assert_contains(Level, Format("To\n1 %u 0\n\n", FirstIDOfName(Literal("b"))));
    assert_contains(GetFile("g/code/game/structs.h").Data, "Member_IsOffset | Member_HasGuides");
    assert_contains(GetFile("g/code/game/structs.h").Data, "M(s32, FontSize, .Default = \"16\"");

    ShellOk("make -s -C g" BUILD_FLAGS " && g/build/tabula check --strict g/data/levels && "
            "g/build/tabula convert g/data/levels/a.omm out.tmx");
    const char *Map = strstr(GetFile("out.tmx").Data, "<object id=\"3\"");
    assert_contains(Map,
                    "<properties>\n    <property name=\"Opacity\" type=\"float\" value=\"0.5\"/>\n   </");
    assert_lacks(strstr(Map, "<polyline"), "<property");
    assert_contains(ShellOk("g/build/tabula convert out.tmx -"), "Loot\n1 \"x\"\n\n");
}

TEST(AUsersShapeEnumLeavesTheGamesAlone) {
    PutJson("p.tiled-project", "{'propertyTypes':[{'type':'enum','name':'Shape','values':['text']}]}");
    const char *Plain = Object(1, "A", TYPED("s", "string", "Shape", "'text'"));
    const char *Maps[] = {PutMap("a.tmj", Plain, ""),
                          PutMap("b.tmj", Format("%s,{'id':2,'x':0,'y':0,'point':true}", Plain), "")};
    for (u32 Index = 0; Index < ArrayCount(Maps); Index++) {
        assert_contains(Design(Maps[Index]), "E(Shape, Text, 5)");
        assert_contains(Design(Maps[Index]), "M(shape_kind, S");
    }
    assert_contains(Design(Maps[1]), "M(shape, Shape)");
}

TEST(WhatNoStructCanHoldIsRefused) {
    buffer Fields = {0}, Objects = {0};
    for (u32 Index = 1; Index <= MAX_DESIGNED + 1; Index++) {
        AppendFormat(&Fields, "%s" FIELD("f%u", "int", "1"), Index > 1 ? "," : "", Index);
        AppendFormat(&Objects, "%s%s", Index > 1 ? "," : "", Object(Index, Format("c%u", Index), ""));
    }
    assert_contains(Design(PutMap("a.tmj", Object(1, "A", BufferString(&Fields)), "")),
                    "more than 4096 members");
    assert_contains(Design(PutMap("b.tmj", BufferString(&Objects), "")), "more than 4096 classes of objects");
    Fields.Size = Objects.Size = 0;
    for (u32 Index = 0; Index < 4000; Index++)
        AppendFormat(&Fields, "," FIELD("f%u", "int", "1"), Index);
    for (u32 Index = 0; Index < 17000; Index++)
        AppendText(&Objects, Literal("{},"));
    AppendText(&Objects, TextOf(Object(1, "A", BufferString(&Fields) + 1)));
    assert_contains(Design(PutMap("f.tmj", BufferString(&Objects), "")), "over 512 MiB as one struct");
    FreeBuffers(&Fields, &Objects);
}

// Starts a game, which must know all the data, and returns the warnings and the level.
static const char *StartFrom(const char *Path) {
    ShellOk("rm -rf g");
    outcome New = Shell(Format("$T new g --from '%s'", Path));
    assert_int_equal(New.Status, 0);
    assert_lacks(New.Err, "kept as");
    return Format("%s%s", New.Err, GetFile("g/data/levels/a.omm").Data);
}

TEST(FieldsThatNeedOneNameAllKeepTheirValues) {
    const char *Struct = FIELD("stats", "class", "{'hp':11}"), *Plain = FIELD("statsHp", "int", "22");
    const char *Level = StartFrom(PutMap("a.tmj", Object(1, "A", Format("%s,%s", Struct, Plain)), ""));
    assert_contains(Level, "Stats.Hp\n1 11\n");
    assert_contains(Level, "StatsHp2\n1 22\n");
    Level = StartFrom(PutMap("a.tmj", Format("%s,%s", Object(1, "A", Plain), Object(2, "B", Struct)), ""));
    assert_contains(Level, "StatsHp\n1 22\n");
    assert_contains(Level, "Stats2.Hp\n2 11\n");
    Level =
        StartFrom(PutMap("a.tmj", Object(1, "A", FIELD("s", "class", "{'a':{'bC':1},'aB':{'c':2}}")), ""));
    assert_contains(Level, "S.Ab2.C\n1 2\n");
    Level = StartFrom(
        PutMap("a.tmj",
               Format("%s,%s", Object(1, "Door", FIELD("id", "int", "5") "," FIELD("keyId", "int", "6")),
                      Object(2, "Key", FIELD("id", "string", "'a'") "," FIELD("doorId", "int", "7"))),
               ""));
    assert_contains(Level, "the member for 'id' is a string");
    assert_contains(Level, "CustomId\n1 \"5\"\n2 \"a\"\n");
    Level = StartFrom(PutMap(
        "a.tmj", Object(1, "Door", FIELD("key", "int", "3") "," FIELD("door", "class", "{'key':4}")), ""));
    assert_contains(Level, "ID Key\n1 3\n");
    assert_contains(Level, "ID Door.Key\n1 4\n");
}

TEST(AClassInsideItselfOrTooDeepBecomesText) {
    const char *Deep = FIELD("a", "class", "{'a':{'a':{'a':{'a':{'a':{'a':{'a':{'a':{'a':77}}}}}}}}}");
    const char *Level = StartFrom(PutMap("a.tmj", Object(1, "A", Deep), ""));
    assert_contains(Level, "nested more than 8 deep");
    assert_contains(Level, "A: 77 }\"");
    Level = StartFrom(PutFile(
        "a.tmx",
        Literal("<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'><properties>"
                "<property name='n' type='class' propertytype='Node'><properties>"
                "<property name='next' type='class' propertytype='Node'><properties>"
                "<property name='hp' type='int' value='4'/></properties></property>"
                "</properties></property></properties></map>")));
    assert_contains(Level, "the member for 'next' is a string, as a struct cannot contain itself");
    assert_contains(Level, "\"{ Hp: 4 }\"");
}

TEST(AnyBytesBecomeAStringLiteral) {
    buffer Out = {0};
    AppendCString(&Out, Literal("\"\\\n?\?\?/é\xFF"
                                "1\x01\xE2\x80\xA8"));
    assert_string_equal(BufferString(&Out), "\"\\\"\\\\\\n?\\?\\?/é\\3771\\001\\342\\200\\250\"");
    FreeBuffer(&Out);
}

TEST(AFailedStartLeavesNothing) {
    PutMap("a.tmj", "", "");
    PutFile("cut.tmx", Literal("<map"));
    assert_int_equal(Shell("$T new g --from a.tmj --template bricks").Status, 2);
    assert_int_equal(Shell("$T new g --template imported").Status, 2);
    assert_int_equal(Shell("$T new g --from cut.tmx").Status, 1);
    assert_int_equal(Shell("$T new g --from missing.ldtk").Status, 1);
    assert_false(FileExists("g"));

    // In this kit, the last file cannot be written.
    ShellOk(
        "mkdir -p bin/kit && cp \"$T\" \"${T%/*}/game.so\" bin && cp -R \"${T%/*}/kit/templates\" bin/kit && "
        "cd bin/kit/templates/imported/code/game && rm game.c && mkdir game.c");
    assert_contains(Shell("bin/tabula new g --from a.tmj").Err, "game.c");
    assert_false(FileExists("g"));
}
