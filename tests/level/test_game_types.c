// Editing and checking the levels of games that keep their own types, units and tables.
#include "cli/command.h"
#include "level/check.h"
#include "support/driver.h"
#include "support/dungeon.h"
#include "support/variants.h"

#include <math.h>

#define NO_DIM "//ENTITIES Pos Type ID\n"
#define GOBLIN 2

static history History;
static level_writer Writer;
static row_set Chosen;
static landing Landing;

static void FreeEditing(void) {
    FreeHistory(&History);
    FreeWriter(&Writer);
    FreeRowSet(&Chosen);
    FreeLanding(&Landing);
}

static level *Edit(const schema *Schema, const char *Text) {
    AtTestEnd(FreeEditing);
    FreeEditing();
    opened_level Opened = Open(Schema, TextOf(Text));
    if (!Opened.Level)
        fail_msg("%s", Opened.Messages);
    Writer = (level_writer){.Level = Opened.Level, .History = &History, .Random = 1};
    return Opened.Level;
}

static level *EditDungeon(void) {
    return Edit(SchemaOf(DescribeDungeon()), DungeonLevel);
}

static const member *MemberOf(table_id Table, const char *Name) {
    return FindMember(LayoutOf(Writer.Level, Table), TextOf(Name));
}

static const char *TrySet(table_id Table, u64 Key, const char *Name, const char *Value) {
    return EndOperation(&Writer, SetValue(&Writer, Table, Key, MemberOf(Table, Name), TextOf(Value)));
}

#define Set(...) assert_string_equal(TrySet(__VA_ARGS__), "")
#define Finish(Operation) assert_string_equal(EndOperation(&Writer, Operation), "")
#define ExpectIn(Table, Key, Name, Value) assert_string_equal(ValueIn(Writer.Level, Table, Key, Name), Value)
#define Expect(ID, Name, Value) ExpectIn(Table_Entities, ID, Name, Value)

static const dungeon_actor *Actor(u32 ID) {
    return (const dungeon_actor *)FindEntity(Writer.Level, ID);
}

static const row_set *Choose(table_id Table, u64 Key) {
    AddKey(WritableKeysIn(&Chosen, Table), Key);
    return &Chosen;
}

static const char *TryPlace(u32 ID, placement Placement) {
    return EndOperation(&Writer, MoveRows(&Writer, Choose(Table_Entities, ID), NULL, Placement, NULL));
}

#define Place(...) assert_string_equal(TryPlace(__VA_ARGS__), "")

static const placement Turn = {0, -1, 1, 0, {0, 0}}, FlipX = {-1, 0, 0, 1, {0, 0}},
                       FlipY = {1, 0, 0, -1, {0, 0}};

TEST(TheGameSeesWhatEachFormatLoaded) {
    const level *Level = EditDungeon();
    const file_format *Formats[] = {TextFormat(), BinaryFormat()};
    for (u32 Index = 0; Index < ArrayCount(Formats); Index++) {
        Writer.Level = Open(Level->Schema, Encode(Level, Formats[Index])).Level;
        assert_int_equal(Actor(5)->y, 16);
        assert_int_equal(Actor(GOBLIN)->stop_count, 2);
        assert_int_equal(Actor(GOBLIN)->stops[1], 4);
        assert_int_equal(Actor(3)->as.door.key, 7);
        assert_string_equal(Actor(4)->as.chest.drops[1].item, "key");
    }
}

TEST(TheGameSeesEachEditAndItsUndo) {
    level *Level = EditDungeon();
    Set(Table_Entities, GOBLIN, "stops", "4 3 1");
    assert_int_equal(Actor(GOBLIN)->stop_count, 3);
    assert_int_equal(Actor(GOBLIN)->stops[2], 1);
    Set(Table_Entities, 3, "Type", "Chest");
    assert_int_equal(Actor(3)->as.door.key, 0);
    Undo(&History, Level);
    assert_int_equal(Actor(3)->as.door.key, 7);
    Undo(&History, Level);
    assert_int_equal(Actor(GOBLIN)->stop_count, 2);
    assert_int_equal(Actor(GOBLIN)->stops[2], 0);
}

TEST(RowsAreAlignedForAStructWithAVector) {
    level *Level =
        Edit(VariantSchema(.Entity = {ROW("u8[3]", "A", .CountMember = "N"), ROW("u8", "N")}), NO_DIM);
    for (u32 ID = 1; ID < 300; ID += 1 + ID % 3)
        Finish(RecordRow(&Writer, Edit_AddRow, Table_Entities, ID));
    for (row_walk Walk = BeginUnorderedWalk(&Level->Tables[Table_Entities].Rows); NextRow(&Walk);)
        assert_int_equal((uintptr_t)Walk.Row % 16, 0);
}

TEST(AListOfVectorsIsAlignedLikewise) {
    level *Level = Edit(VariantSchema(.Entity = {ROW("list_of(v4)", "A")}),
                        NO_DIM "0 0 Rock 1\n0 0 Rock 2\n//A ID A\n1 1 2 3 4\n2 5 6 7 8\n");
    const member *List = FindMember(LayoutOf(Level, Table_Entities), Literal("A"));
    for (u32 ID = 1; ID <= 2; ID++) {
        value_items Items =
            ItemsOf(&Level->Pool, &List->Type, FindRow(Level, Table_Entities, ID) + List->Offset);
        assert_int_equal(Items.Count, 1);
        assert_int_equal((uintptr_t)Items.First % 16, 0);
    }
}

TEST(ANewEntityIsCentredOnItsCellWhateverItsPivot) {
    static const entity_preset Tall = {"Bird", "Dim", "16 48"};
    game Game = DescribeVariant(&(variant){.Pos = "v2i", .Dim = "v2i", .CellSize = 16, .Pivot = {0.5F, 1}});
    Game.Presets = &Tall;
    Game.PresetCount = 1;
    Edit(SchemaOf(Game), ENTITIES);
    Expect(CreateEntity(&Writer, Literal("Rock"), (v2){2, 3}), "Pos", "40 64");
    Expect(CreateEntity(&Writer, Literal("Bird"), (v2){2, 3}), "Pos", "40 80");
}

TEST(AMoveKeepsTheDigitsOfADouble) {
    Edit(VariantSchema(.Pos = "v2_of(double)", .CellSize = 24), NO_DIM "4.35 123456.789012345 Rock 1\n");
    Place(1, ShiftBy((point){1, 0}));
    Expect(1, "Pos", "28.35 123456.789012345");
    Place(1, ShiftBy((point){-1, 0}));
    Expect(1, "Pos", "4.35 123456.789012345");
    Finish(MoveEntity(&Writer, 1, (v2){2, PosOf(Writer.Level, FindRow(Writer.Level, Table_Entities, 1)).Y}));
    Expect(1, "Pos", "48.0 123456.789012345");
}

TEST(AMoveKeepsFloatsAndAThirdAxis) {
    Edit(VariantSchema(.Pos = "v3", .CellSize = 16), NO_DIM "8.1 0.03125 7.5 Rock 1\n");
    Place(1, ShiftBy((point){62, 1}));
    Expect(1, "Pos", "1000.1 16.03125 7.5");
    Place(1, ShiftBy((point){-62, -1}));
    Expect(1, "Pos", "8.1 0.03125 7.5");
}

TEST(APositionThatItsTypeCannotHoldIsRefused) {
    Edit(VariantSchema(.Pos = "v2_of(u8)"), NO_DIM "0 255 Rock 1\n");
    const char *Refusal = "Rock 1: Pos would be outside the range of its type, u8";
    assert_string_equal(TryPlace(1, ShiftBy((point){-1, 0})), Refusal);
    assert_string_equal(EndOperation(&Writer, MoveEntity(&Writer, 1, (v2){0, 256})), Refusal);
    Expect(1, "Pos", "0 255");
}

TEST(TheLimitOfPositionsIsInCells) {
    Edit(VariantSchema(.Pos = "v2_of(s64)", .CellSize = 65536), NO_DIM "1048576000000 0 Rock 1\n");
    assert_string_equal(TrySet(Table_Entities, 1, "Pos", "1048576000001 0"),
                        "Pos: out of range: the limit is ±1048576000000");
}

TEST(PointsMoveAlongAndOffsetsStay) {
    EditDungeon();
    Choose(Table_Entities, 1);
    Place(GOBLIN, ShiftBy((point){2, -1}));
    Expect(GOBLIN, "Pos", "48 -16");
    Expect(GOBLIN, "home", "56.0 8.0");
    Expect(GOBLIN, "patrol", "40.0 8.0 88.0 8.0");
    Expect(GOBLIN, "facing", "90.0");
    Expect(1, "muzzle", "16.0 8.0");
    Expect(1, "home", "0.0 0.0"); // It does not apply to a hero.
}

TEST(ATurnTakesSizesPointsOffsetsAndAnglesAlong) {
    const char *Start = AsText(EditDungeon());
    Choose(Table_Entities, 1);
    Choose(Table_Entities, 3);
    Place(GOBLIN, Turn);
    Expect(GOBLIN, "Pos", "0 16");
    Expect(GOBLIN, "home", "-8.0 24.0");
    Expect(GOBLIN, "facing", "180.0");
    Expect(1, "muzzle", "8.0 16.0");
    Expect(3, "Pos", "-16 32");
    Expect(3, "Dim", "32 16");
    for (u32 Left = 3; Left; Left--)
        Place(GOBLIN, Turn);
    assert_string_equal(AsText(Writer.Level), Start);
}

TEST(AFlipMirrorsOffsetsAndAngles) {
    EditDungeon();
    Set(Table_Entities, 1, "facing", "30");
    Place(1, FlipX);
    Expect(1, "Pos", "0 0");
    Expect(1, "muzzle", "0.0 8.0");
    Expect(1, "facing", "150.0");
    Place(1, FlipY);
    Expect(1, "facing", "210.0");
}

TEST(RadiansTurnWithinTheirRangeAndComeBack) {
    Edit(VariantSchema(.Entity = {ROW("float", "A", .Flags = Member_IsRadians),
                                  ROW("double", "B", .Flags = Member_IsRadians, .Min = -M_PI, .Max = M_PI),
                                  ROW("short", "C", .Flags = Member_IsDegrees, .Min = -180, .Max = 180)}),
         NO_DIM "0 0 Rock 1\n//C ID C\n1 10\n");
    for (u32 Left = 3; Left; Left--)
        Place(1, Turn);
    Expect(1, "A", "4.712389");
    Expect(1, "B", "-1.5707963267948966");
    Expect(1, "C", "-80");
    Place(1, Turn);
    Expect(1, "A", "0.0");
    Expect(1, "B", "0.0");
    Expect(1, "C", "10");
}

TEST(PastedStructItemsAndTurnedChunksTakeTheirPointsAlong) {
    level *Level =
        Edit(VariantSchema(.Entity = {ROW("list_of(item)", "Legs")},
                           .Item = {ROW("v2i", "To", .Flags = Member_IsPoint), ROW("v2i", "Speed")},
                           .Chunk = {ROW("short", "Way", .Flags = Member_IsDegrees, .AppliesTo = "Belt")}),
             "//CHUNKS X Y Type\n1 0 Belt\n2 0 Sand\n" NO_DIM
             "0 0 Rock 1\n//LEGS ID Legs\n1 { To: 1 2 Speed: 3 4 }\n");
    level *Copy = ExtractRows(Level, Choose(Table_Entities, 1));
    Finish(PasteRows(&Writer, Copy, ShiftBy((point){10, 0}), &Landing));
    FreeLevel(Copy);
    Expect(LowestKey(BatchAt(KeysIn(&Landing.Rows, Table_Entities), 0)), "Legs", "{ To: 11 2 Speed: 3 4 }");
    Choose(Table_Chunks, KeyOfCell((cell){1, 0}));
    Choose(Table_Chunks, KeyOfCell((cell){2, 0}));
    Place(1, Turn);
    ExpectIn(Table_Chunks, KeyOfCell((cell){0, 1}), "Way", "90");
    ExpectIn(Table_Chunks, KeyOfCell((cell){0, 2}), "Way", "0");
}

TEST(NewIDsUseUpANarrowTypeAndAreThenRefused) {
    level *Level = Edit(VariantSchema(.ID = "u8", .Entity = {ROW("entity_ref", "Friend")}),
                        NO_DIM "0 0 Rock 1\n//FRIEND ID Friend\n1 77\n");
    for (u32 Left = 253; Left; Left--)
        Finish(AddBlankRow(&Writer, Table_Entities) != 0);
    assert_int_equal(AddBlankRow(&Writer, Table_Entities), 77); // The dangling one comes last.
    assert_int_equal(FindRow(Level, Table_Entities, 255)[0], 255);
    assert_string_equal(EndOperation(&Writer, AddBlankRow(&Writer, Table_Entities) != 0),
                        "no ID is left for another entity: its ID member holds only 1 to 255");
    assert_string_equal(EndOperation(&Writer, RecordRow(&Writer, Edit_AddRow, Table_Entities, 256)),
                        "the ID 256 is out of range (1 to 255)");
}

TEST(NewIDsFitTheNarrowestReference) {
    Edit(VariantSchema(.Entity = {ROW("ref_to(notes)", "Note", .Size = 1)}, .Note = {ROW("int", "N")}),
         NO_DIM);
    for (u32 Left = 255; Left; Left--)
        assert_in_range(AddBlankRow(&Writer, BUILT_IN_TABLE_COUNT), 1, 255);
    assert_string_equal(EndOperation(&Writer, AddBlankRow(&Writer, BUILT_IN_TABLE_COUNT) != 0),
                        "no ID is left for another note: a reference to one holds only 1 to 255");
}

TEST(DeletingAnEntityClearsReferencesWhereverTheyLie) {
    level *Level = EditDungeon();
    assert_int_equal(CountReferencesTo(Level, GOBLIN), 2);
    Finish(DeleteEntities(&Writer, (u32[]){3, GOBLIN}, 1));
    assert_int_equal(Actor(GOBLIN)->stop_count, 1);
    assert_int_equal(Actor(GOBLIN)->stops[0], 4);
    Finish(DeleteEntities(&Writer, &(u32){GOBLIN}, 1));
    ExpectIn(Dungeon_Waves, 1, "squads", "{ steps: 8.0 8.0 40.0 8.0 pause.period: 3.0 } { kind: Hero }");
    ExpectIn(Dungeon_Lines, 1, "speaker", "0");
    ExpectIn(Dungeon_Lines, 1, "reply", "2"); // Line 2 is not entity 2.
    SeekHistory(&History, Level, 0);
    assert_string_equal(AsText(Level), DungeonLevel);
    assert_int_equal(CountReferencesTo(Level, GOBLIN), 2);
}

TEST(DeletingAWaveClearsOnlyTheReferencesToIt) {
    level *Level = EditDungeon();
    Finish(DeleteRows(&Writer, Choose(Dungeon_Waves, 1)));
    assert_null(FindRow(Level, Dungeon_Waves, 1));
    assert_int_equal(Actor(5)->as.wave, 0);
    ExpectIn(Table_Settings, SINGLE_KEY, "first_wave", "0");
    Expect(GOBLIN, "greeting", "1");
    ExpectIn(Dungeon_Lines, 2, "speaker", "1");
    Undo(&History, Level);
    assert_string_equal(AsText(Level), DungeonLevel);
}

TEST(PastedReferencesFollowTheRowsOfEachTable) {
    level *Level = EditDungeon();
    Choose(Dungeon_Waves, 1);
    level *Copy = ExtractRows(Level, Choose(Table_Entities, GOBLIN));
    Finish(PasteRows(&Writer, Copy, ShiftBy((point){0, 0}), &Landing));
    FreeLevel(Copy);
    u32 Goblin = (u32)LowestKey(BatchAt(KeysIn(&Landing.Rows, Table_Entities), 0));
    u32 Wave = (u32)LowestKey(BatchAt(KeysIn(&Landing.Rows, Dungeon_Waves), 0));
    assert_int_equal(Actor(Goblin)->handle, Goblin);
    assert_contains(ValueIn(Level, Dungeon_Waves, Wave, "squads"), Format("leader: %u ", Goblin));
    ExpectIn(Dungeon_Waves, Wave, "next", "2");
    Expect(Goblin, "greeting", "1");
    Expect(Goblin, "stops", "3 4");
}

TEST(ARouteInACountedArrayGrowsShrinksAndFillsUp) {
    level *Level =
        Edit(VariantSchema(.Entity = {ROW("entity_ref[2]", "Stops", .CountMember = "N", .Creates = "Rock"),
                                      ROW("int", "N")}),
             NO_DIM "0 0 Bird 1\n1 0 Rock 2\n2 0 Rock 3\n//STOPS ID Stops\n1 2\n");
    const member *Stops = MemberOf(Table_Entities, "Stops");
    Finish(SpliceList(&Writer, Table_Entities, 1, Stops, 0, 0, Literal("3")));
    Expect(1, "Stops", "3 2");
    assert_string_equal(
        EndOperation(&Writer, SpliceList(&Writer, Table_Entities, 1, Stops, 2, 0, Literal("3"))),
        "Stops is full: it holds at most 2 items");
    Finish(MoveListItem(&Writer, Table_Entities, 1, Stops, 0, 1));
    Expect(1, "Stops", "2 3");
    Finish(RemoveItem(&Writer, Table_Entities, 1, Stops, 0));
    Expect(1, "Stops", "3");
    assert_null(FindRow(Level, Table_Entities, 2));
}

TEST(RemovingFromAFixedArrayLeavesABlankItem) {
    Edit(VariantSchema(.Entity = {ROW("item[2]", "Items"), ROW("v2[2]", "Ends")}, .Item = {ROW("int", "N")}),
         NO_DIM "0 0 Bird 1\n//ITEMS ID Items\n1 { N: 1 } { N: 2 }\n//ENDS ID Ends\n1 1 2 3 4\n");
    Finish(RemoveItem(&Writer, Table_Entities, 1, MemberOf(Table_Entities, "Items"), 0));
    Expect(1, "Items", "{ } { N: 2 }");
    Finish(RemoveItem(&Writer, Table_Entities, 1, MemberOf(Table_Entities, "Ends"), 0));
    Expect(1, "Ends", "0.0 0.0 3.0 4.0");
}

TEST(FindingsNameThePlaceInsideAStructItem) {
    const char *Text = Replace(Replace(DungeonLevel, "amount: 20", "amount: 200"), "leader: 2", "leader: 9");
    opened_level Opened = Open(SchemaOf(DescribeDungeon()), TextOf(Replace(Text, "next\n1 2", "next\n1 3")));
    assert_contains(Opened.Messages, "Chest 4: as.chest.drops[0].amount: 200 is out of range (1 to 99)\n");
    assert_contains(Opened.Messages, "wave 1: squads[0].leader: dangling reference to entity 9,");
    assert_contains(Opened.Messages, "wave 1: next: dangling reference to wave 3,");
    assert_int_equal(Opened.Findings, 3);
}

TEST(ItemsOutOfRangeCanBeMendedOneAtATimeAndUnsetOnesPass) {
    Edit(VariantSchema(.Entity = {ROW("double[4]", "Odds", .Min = 1, .Max = 9)}),
         NO_DIM "0 0 Bird 1\n//ODDS ID Odds\n1 10 20\n");
    assert_contains(TrySet(Table_Entities, 1, "Odds", "10 20 30"), "Odds: 10.0 is out of range (1 to 9)");
    Set(Table_Entities, 1, "Odds", "1 20");
    Set(Table_Entities, 1, "Odds", "1 2");
    assert_contains(TrySet(Table_Entities, 1, "Odds", "1 9.000000001"), "9.000000001 is out of range");
}

static u32 FileLookups;

static b32 IsOnlyHero(const char *Path) {
    FileLookups++;
    return DoStringsMatch(Path, "data/hero.png");
}

static void Track(check_tracker *Tracker, u64 *Revision) {
    change_walk Changes;
    assert_true(BeginChanges(Writer.Level, *Revision, &Changes));
    TrackChangedRows(Tracker, Writer.Level, &Changes);
    *Revision = Writer.Level->Revision;
}

TEST(TheTrackerFollowsOwnTablesAndLooksForEachFileOnce) {
    level *Level = EditDungeon();
    check_tracker Tracker = {.Files = {.Test = IsOnlyHero, .Folder = "data/"}};
    u64 Revision = Level->Revision;
    TrackAllRows(&Tracker, Level);
    for (u32 ID = 1; ID <= 5; ID++) {
        Set(Table_Entities, ID, "sprite", ID < 4 ? "hero.png" : "gone.png");
        Track(&Tracker, &Revision);
    }
    assert_int_equal(Tracker.Count, 2);
    assert_int_equal(FileLookups, 2);
    Finish(EraseRow(&Writer, Dungeon_Waves, 2));
    Track(&Tracker, &Revision);
    assert_int_equal(Tracker.Count, 3);
    Undo(&History, Level);
    Track(&Tracker, &Revision);
    assert_int_equal(Tracker.Count, 2);
    FreeTracker(&Tracker);
}

static const platform_api *RealPlatform;

static const char *FindSandboxData(known_folder Folder) {
    return Folder == Folder_Data ? InSandbox("data/") : RealPlatform->Files.KnownFolder(Folder);
}

static editor *StartDungeon(const char *Text) {
    static platform_api Api;
    RealPlatform = RealPlatform ? RealPlatform : Platform();
    Api = *RealPlatform;
    Api.Files.KnownFolder = FindSandboxData;
    UsePlatform(&Api);
    return StartEditorAt(DescribeDungeon(), PutFile("levels/a.omm", TextOf(Text)), 1280, 720);
}

TEST(AMissingFileIsAProblemUntilItAppears) {
    editor *Editor =
        StartDungeon(Replace(DungeonLevel, "//ASLEEP", "//SPRITE ID sprite\n1 art/hero.png\n//ASLEEP"));
    const char *Finding = "Hero 1: sprite: the file art/hero.png is missing from the data folder";
    text Path = TextOf(InSandbox("levels/a.omm"));
    invocation Check = {Editor->Documents.Schema, .Words = {&Path, 1, 1}};
    assert_int_equal(RunCheck(&Check), Exit_Failed);
    assert_contains(TakeErrors(), Finding);
    Do("key ctrl+m");
    assert_contains(Screen(), "is missing from the data folder");
    const char *File = PutFile("data/art/hero.png", Literal("picture"));
    assert_lacks(Screen(), "is missing");
    assert_int_equal(RunCheck(&Check), Exit_Fine);
    Platform()->Files.Remove(File);
    assert_contains(Screen(), "1 problem");
}

TEST(ALevelThatNamesAMissingFileIsNotShipped) {
    editor *Editor = StartDungeon(DungeonLevel);
    PutFile("other/a.omm", TextOf(Replace(DungeonLevel, "//EXIT", "//MUSIC music\ntune.wav\n//EXIT")));
    text Folders[] = {TextOf(InSandbox("other")), TextOf(InSandbox("shipped"))};
    invocation Pack = {Editor->Documents.Schema, .Words = {Folders, 2, 2}};
    assert_int_equal(RunPack(&Pack), Exit_Failed);
    assert_contains(TakeErrors(), "the level: music: the file tune.wav is missing");
    PutFile("other/tune.wav", Literal("sound"));
    assert_int_equal(RunPack(&Pack), Exit_Fine);
}

TEST(TheAvatarStartsAtThePointerAndWalksInPixels) {
    editor *Editor = StartDungeon(DungeonLevel);
    Do("hover-cell 2 1\nkey shift+g");
    const level *Played = ShownLevel(&Editor->Board);
    assert_string_equal(ValueIn(Played, Table_Entities, 1, "Pos"), "32 16");
    Do("key p");
    for (u32 Left = 8; Left; Left--)
        assert_true(PlayInput(&Editor->Play.Session.Playtest, (played_input){.Input.Stick = {1, 0}}));
    assert_int_equal(((const dungeon_actor *)FindEntity(Played, 1))->x, 40);
    assert_float_equal(PosOf(Played, FindAvatar(&Editor->Play.Session)).X, 2.5, 0);
    SeekMoment(&Editor->Play.Session.Playtest, 0);
    assert_int_equal(((const dungeon_actor *)FindEntity(Played, 1))->x, 32);
}

TEST(ACameraWithoutASizeLeavesTheZoomAlone) {
    game Game = DescribeVariant(&(variant){.Pos = "v2i", .CellSize = 8});
    Game.Camera = "Bird";
    play_session Session = {0};
    Session.Playtest.Stage.Writer.Level = Edit(SchemaOf(Game), NO_DIM "80 16 Bird 1\n");
    point Center;
    v2 Cells;
    assert_true(FindStartingView(&Session, &Center, &Cells));
    assert_float_equal(Center.X, 10, 0);
    assert_float_equal(CellSizeToShow(Cells, (rect){0, 0, 100, 100}), 0, 0);
    FreeSession(&Session);
}

TEST(WordsThatAllTypesStartWithAreLeftOut) {
    enum_entry Entries[] = {{.Name = "THE_TYPE_BAT"}, {.Name = "THE_TYPE_BAT_KING"}, {.Name = "THE_"}};
    assert_string_equal(ShortEntryName(&(enum_definition){"e", Entries, 2, 4}, &Entries[1]), "BAT_KING");
    assert_string_equal(ShortEntryName(&(enum_definition){"e", Entries, 3, 4}, &Entries[0]), "THE_TYPE_BAT");
}

TEST(ACutAndAPasteRestoreReferencesFromTablesAndItems) {
    StartDungeon(DungeonLevel);
    Do("click-cell 1 0\nkey ctrl+x");
    assert_lacks(LevelNow(), "leader");
    Do("hover-cell 1 0\nkey ctrl+v");
    assert_string_equal(LevelNow(), DungeonLevel);
    Do("click-cell 3 0\nkey ctrl+x\nhover-cell 3 0\nkey ctrl+v");
    assert_string_equal(LevelNow(), DungeonLevel);
}

TEST(ACopyKeepsItsWaveOnlyInItsOwnLevel) {
    editor *Editor = StartDungeon(DungeonLevel);
    Do("click-cell 3 1\nkey ctrl+c\nhover-cell 0 1\nkey ctrl+v");
    assert_string_equal(ValueIn(ShownLevel(&Editor->Board), Table_Entities, EntityAt(0, 1), "as.wave"), "1");
    Do(Format("key ctrl+s\ndrop %s", PutFile("levels/b.omm", TextOf(DungeonLevel))));
    Do("hover-cell 0 1\nkey ctrl+v");
    assert_string_equal(ValueIn(ShownLevel(&Editor->Board), Table_Entities, EntityAt(0, 1), "as.wave"), "0");
    assert_contains(Screen(), "Dropped 1 link");
}

TEST(TypesThatTheGameDoesNotDrawEachGetAColour) {
    game Game = DescribeDungeon();
    Game.DrawChunk = NULL;
    Game.DrawEntity = NULL;
    editor *Editor = StartEditorAt(Game, PutFile("levels/a.omm", TextOf(DungeonLevel)), 1280, 720);
    const level *Level = ShownLevel(&Editor->Board);
    color Colors[8];
    for (u32 Index = 0; Index < ArrayCount(Colors); Index++) {
        table_id Table = Index < 5 ? Table_Entities : Table_Chunks;
        u64 Key = Index < 5 ? Index + 1 : KeyOfCell((cell){(s32)Index - 5, 1});
        color New = Colors[Index] =
            BlendRow(&Editor->Board.Scene, Level, Table, Key, FindRow(Level, Table, Key));
        for (const color *Old = Colors; Old < Colors + Index; Old++)
            assert_in_range(abs(Old->R - New.R) + abs(Old->G - New.G) + abs(Old->B - New.B), 40, 765);
    }
}
