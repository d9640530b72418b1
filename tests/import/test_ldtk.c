// LDtk's projects, worlds, levels, definitions, entities and fields. test_ldtk_art.c has tiles and rules.
#include "import/reading.h"
#include "scene/layer_art.h"
#include "support/art.h"
#include "support/programs.h"
#include "tiles/tileset.h"

#include <unistd.h>

enum { Gate, Hall, Cellar, Well };

static import_job Project;
static b32 IsForNewGame;

static void ForgetProject(void) {
    FreeImport(&Project);
    Project = (import_job){0};
}

static const char *Fixture(const char *Name) {
    buffer Bytes = {0};
    problem Problem;
    assert_true(ReadWholeFile(InProject(Format("tests/fixtures/ldtk/%s", Name)), &Bytes, &Problem));
    const char *Text = PushText(TestArena(), BufferText(&Bytes)).Data;
    FreeBuffer(&Bytes);
    return Text;
}

// Returns the report, with paths relative to the test's folder.
static const char *ReadFrom(const char *Path, u32 Wanted) {
    ForgetProject();
    Project = (import_job){
        .Schema = PuzzleSchema(), .Path = Path, .WantedLevel = Wanted, .IsForNewGame = IsForNewGame};
    ReadImport(&Project);
    buffer Out = {0};
    AppendImportReport(&Out, &Project.Report);
    const char *Report = PushText(TestArena(), BufferText(&Out)).Data;
    FreeBuffer(&Out);
    while (strstr(Report, InSandbox("")))
        Report = Replace(Report, InSandbox(""), "");
    return Report;
}

static void PutKeep(void) {
    IsForNewGame = false;
    AtTestEnd(ForgetProject);
    PutTestSheet("stone.png");
    PutFile("keep.ldtk", TextOf(Fixture("keep.ldtk")));
    PutFile("keep/Hall.ldtkl", TextOf(Fixture("keep/Hall.ldtkl")));
}

static const char *ReadText(const char *Text) {
    return ReadFrom(PutFile("keep.ldtk", TextOf(Text)), 0);
}

static const char *ReadChanged(const char *Old, const char *New) {
    return ReadText(Replace(Fixture("keep.ldtk"), Old, New));
}

static void ReadKeep(void) {
    PutKeep();
    assert_string_equal(
        ReadFrom(InSandbox("keep.ldtk"), 0),
        "keep.ldtk: defs.externalEnums[0]: warning: the enums from moods.txt are copied, and "
        "no longer follow that file\n"
        "keep.ldtk: warning: references lead from world to world, which links cannot, so the worlds become one, side by side\n"
        "keep.ldtk: warning: iids are kept only in a string member called Iid, of the entity or the Settings\n"
        "keep.ldtk: warning: these aids to editing are not kept: the colours of enum values, "
        "repeating a background (it becomes one image of its level's size)\n");
}

static const import_level *LevelAt(u32 Index) {
    assert_in_range(Index + 1, 1, Project.Levels.Count);
    return &Project.Levels.Items[Index];
}

static const import_object *ObjectIn(u32 Level, u32 ID) {
    assert_in_range(ID, 1, LevelAt(Level)->Objects.Count);
    assert_int_equal(LevelAt(Level)->Objects.Items[ID - 1].ID, ID);
    return &LevelAt(Level)->Objects.Items[ID - 1];
}

static const char *ShowPoint(point Point) {
    return Format("%g %g", Point.X, Point.Y);
}

static const char *ShowRect(pixel_rect Rect) {
    return Format("%d %d %d %d", Rect.X, Rect.Y, Rect.W, Rect.H);
}

static const char *ShowColor(color Color) {
    return Format("#%02x%02x%02x%02x", Color.R, Color.G, Color.B, Color.A);
}

static const char *ShowItem(const import_value *Value) {
    if (Value->IsNull)
        return "null";
    switch (Value->Type.Kind) {
    case Import_Integer:
    case Import_Bool: return Format("%lld", (long long)Value->Integer);
    case Import_Real: return Format("%.10g", Value->Real);
    case Import_Color: return ShowColor(Value->Color);
    case Import_Point: return Format("(%s)", ShowPoint(Value->Point));
    case Import_Tile: return Format("tile %u", TABULA_TILE_NUMBER(Value->Tile));
    case Import_Reference: return Format("@%u", Value->Target.Object);
    case Import_Link: return Format("%s@%u", LevelAt(Value->Target.Level)->Name, Value->Target.Object);
    case Import_Enum: return Format("%s.%s", Value->Type.TypeName, Value->Text);
    default: return Format("'%s'", Value->Text);
    }
}

static const char *ShowValues(import_values Values) {
    const char *Text = "";
    for (const import_value *Value = Values.Items; Value < Values.Items + Values.Count; Value++) {
        b32 HasItems = Value->Type.IsList && !Value->IsNull;
        Text = Format("%s%s=%s", Text, Value->Name, HasItems ? "[" : ShowItem(Value));
        for (u32 Index = 0; HasItems && Index < Value->Items.Count; Index++)
            Text = Format("%s%s%s", Text, Index ? ", " : "", ShowItem(&Value->Items.Items[Index]));
        Text = Format("%s%s; ", Text, HasItems ? "]" : "");
    }
    return Text;
}

static const char *ShowPicture(u32 Level, u32 ID) {
    tile_source Source;
    tileset Tileset = {.Data = Project.Tilesets.Items[0].Data};
    return FindTileSource(&Tileset, TABULA_TILE_NUMBER(ObjectIn(Level, ID)->Picture), &Source)
               ? ShowRect(Source.Part)
               : "none";
}

static const char *ShowBackground(u32 Level) {
    layer_list Layers = {0};
    ListLayers(LevelAt(Level)->Data, &Layers);
    layer_row Row = Layers.Items[0].Row;
    FreeItems(&Layers);
    assert_int_equal(Row.Kind, Layer_Image);
    assert_string_equal(StringIn(LevelAt(Level)->Data, Row.Image).Data, InSandbox("stone.png"));
    return Format("%s at %s by %s%s", ShowRect(Row.ImagePart), ShowPoint(PointOf(Row.Offset)),
                  ShowPoint(PointOf(Row.ImageScale)), Row.RepeatsX && Row.RepeatsY ? ", repeated" : "");
}

static const char *ShowPlaces(void) {
    const char *Text = "";
    ForEach(const import_level, Level, &Project.Levels)
        Text = Format("%s%s/%s %s %d; ", Text, Project.WorldNames.Items[Level->World].Data, Level->Name,
                      ShowPoint(Level->Origin), Level->Depth);
    return Text;
}

TEST(LevelsKeepTheirWorldsOrderAndPlaces) {
    PutKeep();
    const char *Apart =
        Replace(Fixture("keep.ldtk"), ", {\"entityIid\": \"hatch\", \"levelIid\": \"well\"}", "");
    ReadText(Apart);
    assert_string_equal(ShowPlaces(),
                        "Castle/Gate -32 8 0; Castle/Hall 0 8 1; Below/Cellar 0 0 0; Below/Well 48 0 0; ");
    assert_string_equal(ShowPoint(LevelAt(Gate)->WorldGrid), "16 8");
    const art_frame *Frame = FrameOf(LevelAt(Gate)->Data);
    assert_string_equal(Format("%u %d %d", Frame->CellPixels, Frame->Size.X, Frame->Size.Y), "8 32 16");
    assert_string_equal(ShowColor(Frame->Background), "#102030ff");
    assert_string_equal(ShowColor(FrameOf(LevelAt(Hall)->Data)->Background), "#ffffffff");
    ReadText(Replace(Apart, "LinearHorizontal", "LinearVertical"));
    assert_contains(ShowPlaces(), "Cellar 0 0 0; Below/Well 0 64 0");
    ReadChanged("GridVania", "Free");
    assert_contains(ShowPlaces(), "Gate -32 8 0");
    assert_string_equal(ShowPoint(LevelAt(Gate)->WorldGrid), "0 0");
}

TEST(WorldsThatAreLinkedBecomeOne) {
    ReadKeep();
    assert_int_equal(Project.WorldNames.Count, 1);
    assert_string_equal(ShowPlaces(),
                        "keep/Gate -32 8 0; keep/Hall 0 8 1; keep/Cellar 48 0 0; keep/Well 96 0 0; ");
}

TEST(BackgroundsBecomeTheLowestLayer) {
    ReadKeep();
    assert_string_equal(ShowBackground(Gate), "0 8 32 16 at 0 0 by 1 1");
    const char *Stored = "[0, 0], \"scale\": [1, 1], \"cropRect\": [0, 8, 32, 16]";
    ReadChanged(Stored, "[8, 0], \"scale\": [0.5, 0.5], \"cropRect\": [0, 0, 32, 32]");
    assert_string_equal(ShowBackground(Gate), "0 0 32 32 at 8 0 by 0.5 0.5");
    ReadChanged(Stored, "[0, 0], \"scale\": [4, 2], \"cropRect\": [1e-13, 2.25, 8.0000000001, 8]");
    assert_string_equal(ShowBackground(Gate), "0 2 8 9 at -4e-13 -0.5 by 4 2");
}

TEST(ARepeatingBackgroundEndsAtItsLevelsEdges) {
    PutKeep();
    const char *Level = Replace(Fixture("keep/Hall.ldtkl"), "[0, 0], \"scale", "[13, 0], \"scale");
    PutFile("keep/Hall.ldtkl", TextOf(Replace(Level, "\"pxHei\": 16", "\"pxHei\": 70")));
    ShellOk("$T convert keep.ldtk hall.omm --index 2 && $T render hall.omm hall.png --art");
    assert_lacks(GetFile("hall.omm").Data, "REPEATS");
    const art_image *Sheet = LoadArtImage(InSandbox("stone.png"), (color){0});
    const art_image *Drawn = LoadArtImage(InSandbox("hall.png"), (color){0});
    for (s32 Y = 32; Y < 70; Y++) // Below the entities.
        for (s32 X = 0; X < 16; X++)
            assert_memory_equal(&Drawn->Pixels[Y * 16 + X],
                                &Sheet->Pixels[(Y + 16) % 32 * 32 + (X + 27) % 32], sizeof(color));
    PutFile("keep/Hall.ldtkl", TextOf(Replace(Level, "\"pxHei\": 16", "\"pxHei\": 99999")));
    assert_contains(ReadFrom(InSandbox("keep.ldtk"), 0),
                    "Hall.ldtkl: warning: a repeating background goes on");
    assert_string_equal(ShowBackground(Hall), "0 0 0 0 at 5 -16 by 1 1, repeated");
}

TEST(DefinitionsBecomeEnumsAndClasses) {
    ReadKeep();
    const import_enum *Loot = &Project.Enums.Items[1];
    assert_int_equal(Loot->EntryCount, 2);
    assert_string_equal(Loot->Entries[1].Name, "Long_bow");
    assert_int_equal(Project.Classes.Count, 3);
    const import_class *Guard = &Project.Classes.Items[0], *Door = Guard + 1, *Level = Guard + 2;
    assert_string_equal(Format("%s, %s, %s, %s, %s", Guard->Help, Guard->Group, ShowColor(Guard->Color),
                               ShowPoint(Guard->Size), ShowRect(Guard->ImagePart)),
                        "Walks its round., actor, #ff0080ff, 8 16, 8 0 8 16");
    assert_string_equal(Guard->Image, InSandbox("stone.png"));
    assert_false(Guard->IsResizable);
    assert_true(Door->IsResizable);
    const import_field *Fields = Guard->Fields;
    assert_string_equal(Format("%s %g %g %g", Fields[0].Help, Fields[0].Min, Fields[0].Max, Fields[1].Min),
                        "Hits. 1 9 0.5");
    assert_true(isinf(Fields[1].Max));
    assert_false(Fields[9].HasRange);
    assert_true(Fields[7].IsLoop);
    assert_string_equal(Fields[10].RefersTo[0], "Door");
    assert_null(Fields[10].RefersTo[1]);
    assert_string_equal(Door->Fields[0].RefersTo[0], "Door");
    assert_int_equal(Level->Uses, ClassUse_Level);
    assert_string_equal(Level->Fields[1].FileTypes, "ogg wav");
    ReadChanged("\"OnlySame\"", "\"OnlySpecificEntity\", \"allowedRefsEntityUid\": 10");
    assert_string_equal(Project.Classes.Items[1].Fields[0].RefersTo[0], "Guard");
}

TEST(FieldsOfEveryTypeKeepTheirValues) {
    ReadKeep();
    assert_string_equal(ShowValues(ObjectIn(Gate, 1)->Fields),
                        "life=7; speed=1.23456; awake=0; name=null; speech=['Halt!\nWho goes?', null]; "
                        "cloak=#a0b0c0ff; loot=[Loot.Long_bow, Loot.Gold]; round=[(11 10), (27 2)]; "
                        "badge=tile 7; pauses=[2, 1234567890]; post=@2; ");
    assert_string_equal(ShowValues(ObjectIn(Gate, 2)->Fields), "to=[Hall@2, Well@1]; ");
    assert_string_equal(ShowValues(LevelAt(Hall)->Fields), "mood=Mood.Calm; music='hall.ogg'; ");
    assert_string_equal(ResolveSourcePath(LevelAt(Hall)->Fields.Items[1].From, "hall.ogg"),
                        InSandbox("hall.ogg"));
    assert_string_equal(ShowValues(LevelAt(Gate)->Fields), "mood=Mood.Grim; music=null; ");
    assert_string_equal(ShowValues(ObjectIn(Hall, 1)->Fields),
                        "life=3; speed=0.5; awake=1; name=null; speech=null; cloak=#0000ffff; loot=null; "
                        "round=null; badge=null; pauses=null; post=null; ");
    ReadChanged("1.235", "4.5");
    assert_contains(ShowValues(ObjectIn(Gate, 1)->Fields), "speed=4.5;");
}

TEST(EntitiesKeepTheirRectanglesLayersAndTiles) {
    ReadKeep();
    assert_string_equal(ShowPoint(ObjectIn(Gate, 1)->Middle), "17 8");
    assert_string_equal(ShowPoint(ObjectIn(Gate, 2)->Middle), "24 4");
    assert_string_equal(ShowPoint(ObjectIn(Gate, 2)->Size), "16 8");
    layer Front, Back;
    assert_true(FindLayer(LevelAt(Gate)->Data, ObjectIn(Gate, 1)->Layer, &Front));
    assert_true(FindLayer(LevelAt(Gate)->Data, ObjectIn(Gate, 2)->Layer, &Back));
    assert_string_equal(
        Format("%s %g %g %g", Front.Name, Front.Offset.X, Front.Row.Opacity, Front.Parallax.X),
        "Front 0 0.5 0.75");
    assert_true(Front.Row.Order > Back.Row.Order);
    assert_string_equal(ShowPicture(Gate, 1), "8 0 8 16");
    assert_string_equal(ShowPicture(Gate, 2), "0 16 8 4");
    assert_string_equal(ShowPicture(Well, 1), "none");
    assert_lacks(ReadChanged("Cover\",\n   \"fieldDefs", "Stretch\",\n   \"fieldDefs"), "stretched");
    assert_string_equal(ShowPicture(Gate, 2), "0 16 8 8");
    assert_contains(ReadChanged("Cover\",\n   \"fieldDefs", "Repeat\",\n   \"fieldDefs"),
                    "the tile of Door is stretched over the entity, and not drawn as 'Repeat'");
}

TEST(AGameThatFitsImagesItselfGetsNoStretchedPictures) {
    PutKeep();
    const char *Text =
        Replace(Fixture("keep.ldtk"), "\"FitInside\"", "\"NineSlice\", \"nineSliceBorders\": [2, 6, 1, 5]");
    Text = Replace(Text, "[12, 16], \"width\": 8", "[12, 16], \"width\": 20");
    assert_contains(ReadText(Text), "not drawn as 'NineSlice'");
    assert_string_equal(ShowPicture(Gate, 1), "8 0 8 16");
    IsForNewGame = true;
    assert_lacks(ReadText(Text), "stretched");
    assert_string_equal(ShowPicture(Gate, 1), "none");
    assert_string_equal(ShowPicture(Gate, 2), "0 16 8 4");
    const s32 *Borders = Project.Classes.Items[0].Borders;
    assert_string_equal(Format("%d %d %d %d", Borders[0], Borders[1], Borders[2], Borders[3]), "2 6 1 1");
    ReadChanged("\"FitInside\"", "\"FullSizeUncropped\"");
    assert_int_equal(Project.Classes.Items[0].ImageFit, ImageFit_OwnSize);
    assert_string_equal(ShowPicture(Gate, 1), "8 0 8 16");
    ReadChanged("\"FitInside\"", "\"Stretch\", \"tileOpacity\": 0.5");
    assert_string_equal(ShowPicture(Gate, 1), "none");
}

TEST(ANewGameGetsEachTypesRenderMode) {
    PutKeep();
    const char *Text = Replace(Fixture("keep.ldtk"), "\"FitInside\"", "\"FitInside\", \"tileOpacity\": 0.75");
    PutFile("keep.ldtk",
            TextOf(Replace(Text, "\"resizableX\"", "\"renderMode\": \"Ellipse\", \"resizableX\"")));
    ShellOk("$T new g --from keep.ldtk");
    const char *Source = GetFile("g/code/game/looks.c").Data;
    assert_contains(Source, ".Fit = Fit_Inside, .Pivot = {0.5F, 1.0F}, .Transparency = 25 / 100.0F");
    assert_contains(Source, ".Shape = Shape_Ellipse");
    assert_lacks(ShellOk("cat g/data/levels/*.omm"), "IMPORTED");
}

TEST(ANewGamesEntitiesFollowTheFieldsThatGiveTheirLook) {
    static const char *const Changes[][2] = {
        {"\"color\": 16766720",
         "\"color\": 16766720, \"tileRect\": {\"tilesetUid\": 1, \"x\": 0, \"y\": 16, \"w\": 8, \"h\": 8}"},
        {"Cover\",\n   \"fieldDefs\": [",
         "Stretch\", \"fieldDefs\": [{\"identifier\": \"holds\", \"uid\": 32, \"__type\": \"LocalEnum.Loot\", "
         "\"editorDisplayMode\": \"EntityTile\"},"},
        {"{\"defUid\": 31,", "{\"defUid\": 32, \"__value\": \"Gold\"}, {\"defUid\": 31,"},
        {"\"uid\": 16,", "\"uid\": 16, \"useForSmartColor\": true,"},
        {"\"uid\": 14,",
         "\"uid\": 14, \"editorDisplayMode\": \"ValueOnly\", \"editorDisplayPos\": \"Center\","}};
    PutKeep();
    const char *Text = Fixture("keep.ldtk");
    for (u32 Index = 0; Index < ArrayCount(Changes); Index++)
        Text = Replace(Text, Changes[Index][0], Changes[Index][1]);
    ReadText(Text);
    assert_string_equal(ShowPicture(Gate, 2), "0 16 8 8");
    IsForNewGame = true;
    ReadText(Text);
    assert_string_equal(ShowPicture(Gate, 2), "none");
    ShellOk("$T new g --from keep.ldtk && "
            "cc -fsyntax-only -Wall -Wextra -Werror -I\"${T%/*}/kit/include\" g/code/game/looks.c");
    const char *Source = GetFile("g/code/game/looks.c").Data;
    assert_contains(Source, "[LootKind_Gold] = {.Initials = \"Go\",");
    assert_contains(Source, ".Image = {.File = \"images/stone.png\", 0, 16, 8, 8}},\n    [LootKind_LongBow]");
    assert_contains(Source, "Entity_Door)\n        ShowEntry(&Look, LooksOfLootKind,");
    assert_contains(Source, "Entity_Guard)\n        Look.Color = Entity->Cloak;");
    assert_contains(Source, "Entity_Guard)\n        Look.Label = Entity->Name;");
}

TEST(IidsAndNullsAreKeptWhereAMemberTakesThem) {
    PutKeep();
    const char *Text = Replace(Fixture("keep.ldtk"), "\"__value\": 7", "\"__value\": null");
    Text = Replace(Text, "{\"entityIid\": \"hall door\", \"levelIid\": \"hall\"}", "null");
    assert_contains(ReadText(Text), "a bool member life_is_null would say so");
    assert_string_equal(ShowValues(ObjectIn(Gate, 2)->Fields), "to=[null, Well@1]; ");
    outcome New = Shell("$T new g --from keep.ldtk");
    assert_lacks(New.Err, "iid");
    assert_lacks(New.Err, "null");
    assert_contains(GetFile("g/code/game/structs.h").Data, "same one.\")\nDESCRIBED_STRUCT(entity,");
    const char *Level = GetFile("g/data/levels/Gate.omm").Data;
    assert_contains(Level, "//IID ID Iid\n1 \"guard\"\n2 \"front door\"\n");
    assert_contains(Level, "//LEVEL_IID Iid\n\"gate\"\n");
    assert_contains(Level, "//LIFE_IS_NULL ID LifeIsNull\n1 1\n");
    IsForNewGame = true;
    ReadText(Replace(Text, "\"identifier\": \"to\"", "\"identifier\": \"IID\""));
    assert_string_equal(ShowValues(ObjectIn(Gate, 2)->Fields), "IID=[null, Well@1]; ldtk iid='front door'; ");
}

TEST(ADefaultThatIsLeftFromAnotherTypeIsIgnored) {
    PutKeep();
    ReadChanged("\"V_Int\", \"params\": [3]", "\"V_Float\", \"params\": [2.5]");
    assert_contains(ShowValues(ObjectIn(Hall, 1)->Fields), "life=1;");
    ReadChanged("\"V_Bool\", \"params\": [true]", "\"V_String\", \"params\": [\"yes\"]");
    assert_contains(ShowValues(ObjectIn(Hall, 1)->Fields), "awake=0;");
}

TEST(OneLevelHasTheSameLinksAsAll) {
    PutKeep();
    assert_lacks(ReadFrom(InSandbox("keep.ldtk"), Gate + 1), "not imported");
    assert_string_equal(ShowValues(ObjectIn(Gate, 2)->Fields), "to=[Hall@2, Well@1]; ");
    assert_null(LevelAt(Hall)->Data);
    assert_int_equal(unlink(InSandbox("keep/Hall.ldtkl")), 0);
    assert_contains(ReadFrom(InSandbox("keep.ldtk"), Gate + 1), "keep/Hall.ldtkl is missing, so references");
    assert_string_equal(ShowValues(ObjectIn(Gate, 2)->Fields), "to=[Well@1]; ");
    assert_lacks(ReadFrom(InSandbox("keep.ldtk"), Well + 1), "Hall");
    assert_string_equal(
        ReadFrom(InSandbox("keep.ldtk"), 0),
        "keep.ldtk: worlds[0].levels[1].externalRelPath: cannot read keep/Hall.ldtkl: there is no "
        "such file\n");
    assert_contains(ReadFrom(InSandbox("keep.ldtk"), 5), "there is no level 5: the file holds 4 levels");
}

TEST(ALevelFileFindsItsProject) {
    PutKeep();
    assert_lacks(ReadFrom(InSandbox("keep/Hall.ldtkl"), 0), "not imported");
    assert_int_equal(Project.WantedLevel, Hall + 1);
    assert_null(LevelAt(Gate)->Data);
    assert_string_equal(ShowValues(ObjectIn(Hall, 2)->Fields), "to=[Gate@2]; ");
    assert_contains(ReadFrom(InSandbox("keep/Hall.ldtkl"), 2), "the file holds 1 level");
    const char *Text = Fixture("keep/Hall.ldtkl");
    assert_contains(ReadFrom(PutFile("far/Hall.ldtkl", TextOf(Text)), 0),
                    "far.ldtk is not there; import the project's .ldtk file instead");
    assert_contains(ReadFrom(PutFile("keep/Old.ldtkl", TextOf(Replace(Text, "41", "99"))), 0),
                    "keep.ldtk does not use this file");
    assert_contains(ReadChanged("keep/Hall.ldtkl", "keep/Old.ldtkl"),
                    "Old.ldtkl holds another level than Hall");
    assert_contains(ReadChanged("keep/Hall.ldtkl", "keep.ldtk"), "keep.ldtk is not an LDtk level");
}

TEST(ProjectsOfVersionZeroSixAreRead) {
    PutKeep();
    const char *Old =
        "{\"jsonVersion\":\"0.6.1\",\"defs\":{\"layers\":[{\"__type\":\"Entities\",\"type\":\"Entities\","
        "\"identifier\":\"Things\",\"uid\":2,\"gridSize\":8}],\"tilesets\":[{\"identifier\":\"Stone\",\"uid\":1,"
        "\"relPath\":\"stone.png\",\"pxWid\":32,\"pxHei\":32,\"tileGridSize\":8}],\"entities\":[{\"identifier\":"
        "\"Jar\",\"uid\":3,\"width\":8,\"height\":8,\"tilesetId\":1,\"tileId\":5,\"maxPerLevel\":0,\"fieldDefs\":"
        "[{\"identifier\":\"n\",\"uid\":4,\"__type\":\"Int\",\"type\":{\"id\":\"F_Int\"}}]}]},\"levels\":[{"
        "\"identifier\":\"A\",\"uid\":0,\"pxWid\":8,\"pxHei\":8,\"layerInstances\":[{\"layerDefUid\":2,"
        "\"entityInstances\":[{\"defUid\":3,\"px\":[0,0],\"__tile\":{\"tilesetUid\":1,\"srcRect\":[24,0,8,8]}},"
        "{\"defUid\":3,\"px\":[0,0]}]}]}]}";
    assert_string_equal(ReadText(Old), "");
    assert_string_equal(ShowPlaces(), "keep/A 0 0 0; ");
    assert_string_equal(ShowPicture(0, 1), "24 0 8 8");
    assert_string_equal(ShowPicture(0, 2), "8 8 8 8");
    assert_contains(ReadText(Replace(Old, "0.6.1", "0.5.2")), "older than 0.6; open it in LDtk and save it");
    assert_contains(ReadText(Replace(Old, "0.6.1", "1.10.0")), "warning: this project is from LDtk 1.10.0");
}

typedef struct {
    const char *Old, *New, *Message;
} project_change;

static void CheckChanges(const project_change *Changes, u32 Count, b32 Fails) {
    PutKeep();
    for (u32 Index = 0; Index < Count; Index++) {
        assert_contains(ReadChanged(Changes[Index].Old, Changes[Index].New), Changes[Index].Message);
        assert_int_equal(Project.Report.HasFailed, Fails);
    }
}

TEST(MistakesAreErrorsWithTheirPlace) {
    static const project_change Changes[] = {
        {"\"pxWid\": 20", "\"pxWid\": 1e12", "worlds[1].levels[0].pxWid: 'pxWid' must be a"},
        {"\"pxHei\": 40", "\"pxHei\": 0", "levels[0].pxHei: 'pxHei' must be a whole number from 1 to"},
        {"\"uid\": 43", "\"uid\": 42", "worlds[1].levels[1]: two levels have the uid 42"},
        {"\"uid\": 30,", "", "defs.entities[1]: 'uid' is missing"},
        {"\"uid\": 30", "\"uid\": 10", "defs.entities[1]: two entities have the uid 10"},
        {"\"Door\"", "\"Guard\"", "two entities are called Guard"},
        {"\"speed\"", "\"life\"", "fieldDefs[1]: two fields are called life"},
        {"\"uid\": 12", "\"uid\": 11", "two fields have the uid 11"},
        {"\"Mood\"", "\"Loot\"", "two enums are called Loot"},
        {"LocalEnum.Loot", "LocalEnum.Junk", "fieldDefs[6]: the project has no enum Junk"},
        {"\"defUid\": 10", "\"defUid\": 99", "entityInstances[0]: the entity '' has the defUid 99, which"},
        {"[12, 16]", "[12]", "entityInstances[0].px: 'px' must have 2 numbers, not 1"},
        {"[12, 16]", "[12, 1e99]", "'px' has a number beyond"},
        {"\"__value\": 7", "\"__value\": 7.5", "fieldInstances[0].__value: '__value' must be a whole number"},
        {"\"#A0B0C0\"", "\"mauve\"", "fieldInstances[5].__value: this must be a colour"},
        {"[\"Long bow\", \"Gold\"]", "\"Gold\"", "'__value' must be a list"},
        {"[\"Long bow\", \"Gold\"]", "[1, 2]", "fieldInstances[6].__value: '__value' must be text, not 1"},
        {"{\"cx\": 5, \"cy\": 0}", "true", "__value[1]: this must be a point"},
        {"\"scale\": [1, 1]", "\"scale\": [0, 1]",
         "__bgPos: the background's scale and size must be above 0"},
        {", \"layerInstances\": []", "", "levels[0]: 'layerInstances' is missing"},
        {"\"worlds\"", "\"planets\"", "the project has no levels"},
    };
    CheckChanges(Changes, ArrayCount(Changes), true);
}

TEST(WhatIsNotKeptIsListed) {
    static const project_change Changes[] = {
        {"\"entityIid\": \"hatch\"", "\"entityIid\": \"x\"",
         "__value[1]: warning: 'to' refers to an entity that"},
        {"\"front door\", \"levelIid\"", "\"hatch\", \"levelIid\"", "'post' refers to another level"},
        {"\"iid\": \"guard\"", "\"iid\": \"front door\"", "two entities of a level have the same iid"},
        {"[2, 1912276.048]", "[2, null]", "the null items of 'pauses' become 0"},
        {"\"pxOffsetX\": 3", "\"doc\": \"Near\"", "aids to editing are not kept: the docs of layers"},
        {"\"FitInside\"", "\"FitInside\", \"tileOpacity\": 0.5",
         "the opacity of the tile of Guard is not kept"},
        {"\"Long bow\"", "\"Axe\"", "the enum Loot has no 'Axe'"},
        {"\"Long_bow\"", "\"Gold\"", "the enum Loot has 'Gold' twice"},
        {"\"defUid\": 11", "\"defUid\": 31", "has the uid 31, which is not defined here"},
        {"\"__value\": 7", "\"__value\": null", "'life' is null"},
        {"\"__type\": \"Bool\"", "\"__type\": \"Curve\"", "fields of the type 'Curve' are not imported"},
        {"\"tilesetUid\": 1, \"x\": 16", "\"tilesetUid\": 9, \"x\": 16", "no tileset with the uid 9"},
        {"\"max\": 9", "\"max\": 0", "minimum is above its maximum"},
        {"\"max\": 9", "\"regex\": \"/a/g\"", "can test them: a field's regular expression"},
        {"\"max\": 9", "\"arrayMinLength\": 1, \"arrayMaxLength\": 2", "them: the length of an array"},
        {"\"max\": 9", "\"symmetricalRef\": true", "symmetrical references"},
        {"\"max\": 9", "\"novelty\": 1", "'novelty' of 'fieldDefs' is not imported"},
        {"[\"actor\"]", "[\"actor\", \"foe\"]", "only an entity's first tag is kept"},
        {"[\"actor\"]", "[], \"maxCount\": 1", "them: the number of an entity"},
        {"\"resizableY\": true", "\"resizableY\": false", "them: how an entity is resized"},
        {"\"levels\": []", "\"customCommands\": [{}]", "custom commands are not imported"},
    };
    CheckChanges(Changes, ArrayCount(Changes), false);
}

TEST(AValueOfAnotherTypeIsReadOrRefusedAnywhere) {
    static const char *const Others[] = {"null", "-1", "\"\"", "[]", "[7]", "{}", "1e300", "[{}]", "true"};
    PutKeep();
    const char *Text = Fixture("keep.ldtk");
    u32 Count = 0, Refused = 0;
    for (const char *At = Text; (At = strstr(At, "\": ")); Count++) {
        At += 3; // The old value stays, under a name that means nothing.
        const char *Report = ReadText(
            Format("%.*s%s, \"was\": %s", (int)(At - Text), Text, Others[Count % ArrayCount(Others)], At));
        assert_contains(Report, "keep");
        Refused += Project.Report.HasFailed;
    }
    assert_in_range(Refused, Count / 2, Count - 1);
}

TEST(FieldsThatAreLeftOutCannotFillMemory) {
    PutKeep();
    buffer Fields = {0}, Entities = {0};
    for (u32 Index = 0; Index < 1001; Index++) {
        AppendFormat(&Fields, "{\"identifier\":\"f%u\",\"uid\":%u,\"__type\":\"Int\"},", Index, Index + 100);
        AppendFormat(&Entities, "{\"defUid\":30,\"px\":[0,0]},");
    }
    const char *Text = Replace(Fixture("keep.ldtk"), "{\"identifier\": \"to\"",
                               Format("%s{\"identifier\": \"to\"", BufferString(&Fields)));
    Text = Replace(Text, "{\"iid\": \"hatch\"", Format("%s{\"iid\": \"hatch\"", BufferString(&Entities)));
    FreeBuffers(&Fields, &Entities);
    assert_contains(ReadText(Text), "over 1000000 values of fields are missing");
}

TEST(WhatIsDefinedOnceCannotBeRepeatedWithoutLimit) {
    static const char *const Names[] = {"Stone", "stone.png", "Walls", "Wall",
                                        "Loot",  "Gold",      "Guard", "life"};
    PutKeep();
    for (u32 Index = 0; Index < ArrayCount(Names); Index++)
        assert_contains(ReadChanged(Format("\"%s\"", Names[Index]), Format("\"%01025d\"", 0)),
                        "is longer than the limit of 1024 bytes for a name");
    buffer Entities = {0};
    for (u32 Index = 0; Index < 1000; Index++)
        AppendFormat(&Entities, "{\"defUid\":30,\"px\":[0,0]},");
    const char *Text = Replace(
        Fixture("keep.ldtk"), "{\"identifier\": \"to\"",
        Format(
            "{\"identifier\":\"f\",\"uid\":99,\"__type\":\"String\",\"defaultOverride\":{\"params\":[\"%0100000d\"]}},{\"identifier\": \"to\"",
            0));
    Text = Replace(Text, "{\"iid\": \"hatch\"", Format("%s{\"iid\": \"hatch\"", BufferString(&Entities)));
    FreeBuffer(&Entities);
    assert_contains(ReadText(Text), "over 1000000 values of fields are missing");
}

// Each level has an empty IntGrid of Side by Side cells, with a rule layer.
static const char *ReadEmptyGrids(u32 ValueCount, u32 LevelCount, u32 Side) {
    buffer Values = {0}, Levels = {0};
    for (u32 Index = 0; Index < ValueCount; Index++)
        AppendFormat(&Values, ",{\"identifier\":\"%01000u\"}", Index);
    for (u32 Index = 0; Index < LevelCount; Index++)
        AppendFormat(
            &Levels,
            ",{\"uid\":%u,\"identifier\":\"L\",\"pxWid\":%u,\"pxHei\":%u,\"layerInstances\":[{\"layerDefUid\":2,\"intGrid\":[],\"autoLayerTiles\":[]}]}",
            Index, Side * 8, Side * 8);
    const char *Text = Format(
        "{\"jsonVersion\":\"1.5.3\",\"defs\":{\"tilesets\":[{\"uid\":1,\"relPath\":\"stone.png\",\"pxWid\":32,\"pxHei\":32,\"tileGridSize\":8}],"
        "\"layers\":[{\"uid\":2,\"identifier\":\"G\",\"type\":\"IntGrid\",\"gridSize\":8,\"tilesetDefUid\":1,\"autoRuleGroups\":[{\"uid\":3}],\"intGridValues\":[%s]}]},\"levels\":[%s]}",
        BufferString(&Values) + 1, BufferString(&Levels) + 1);
    FreeBuffers(&Values, &Levels);
    return ReadText(Text);
}

TEST(EmptyLevelsCannotTakeTimeOrMemoryWithoutLimit) {
    PutKeep();
    assert_contains(ReadEmptyGrids(300, 300, 1), "the IntGrid values pass the limit of 64 MiB");
    assert_contains(ReadEmptyGrids(1, 300, 256), "are not compared with those that LDtk saved");
    assert_false(Project.Report.HasFailed);
}

TEST(LdtksSamplesHaveNothingUnread) {
    static const char *const Samples[] = {"Entities", "SeparateLevelFiles", "Typical_2D_platformer_example"};
    static const u32 LevelCounts[] = {1, 3, 4};
    AtTestEnd(ForgetProject);
    for (u32 Index = 0; Index < ArrayCount(Samples); Index++) {
        const char *Path = InProject(Format("../shared/maps/ldtk/%s.ldtk", Samples[Index]));
        if (!IsRegularFile(Path))
            SkipBecause("../shared/maps is missing");
        assert_lacks(ReadFrom(Path, 0), "' is not imported");
        assert_false(Project.Report.HasFailed);
        assert_int_equal(Project.Levels.Count, LevelCounts[Index]);
        assert_in_range(Project.Report.Warnings.Count, 0, 5);
    }
}
