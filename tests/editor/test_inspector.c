// The inspector's controls for each type and shape of member, through real input.
#include "support/driver.h"
#include "support/dungeon.h"

#include <unistd.h>

static editor *Editor;

// Tall, so that every member is in view.
static void StartWith(game Game, const char *Level) {
    Editor = StartEditorAt(Game, PutFile("levels/a.omm", TextOf(Level)), 1280, 1800);
}

static void StartDungeon(void) {
    StartWith(DescribeDungeon(), DungeonLevel);
}

// As a row's button in a panel does.
static void GoTo(table_id Table, u32 ID) {
    QueueCommand(&Editor->Gui.UI, Format("Go To: %u %u", Table, ID));
    Do("frames 1");
}

static u32 CountSteps(void) {
    return OpenDocument(&Editor->Board)->History.Done;
}

static const char *Stored(table_id Table, u64 Key, const char *Member) {
    const level *Level = ShownLevel(&Editor->Board);
    const member *Found = FindMember(LayoutOf(Level, Table), TextOf(Member));
    Editor->Gui.Text.Size = 0;
    AppendValue(&Editor->Gui.Text, &Level->Pool, &Found->Type, FindRow(Level, Table, Key) + Found->Offset,
                Enums_AsNames);
    return Format("%s", BufferString(&Editor->Gui.Text));
}

static const char *OfEntity(u32 ID, const char *Member) {
    return Stored(Table_Entities, ID, Member);
}

static const ui_element *Hover(const char *Path) {
    Do(Format("hover %s", Path));
    return FindElement(&Editor->Gui.UI, Editor->Gui.UI.Hot.Key);
}

static const char *TooltipOf(const char *Path) {
    Hover(Path);
    return TippedElement(&Editor->Gui.UI) ? TippedElement(&Editor->Gui.UI)->Tooltip : "";
}

static u32 CountElementsShowing(const char *Text) {
    u32 Count = 0;
    ForEach(const ui_element, Element, &Editor->Gui.UI.Elements)
        Count += TextsMatch(Element->Shown, TextOf(Text));
    return Count;
}

static const char *Refusal(void) {
    return BufferString(&Editor->Gui.UI.Refusal);
}

#define MOODS(E) E(Mood, Calm, 0, "It waits.") E(Mood, Angry, 1)
DESCRIBED_ENUM(mood, MOODS)
#define SKILLS(E) E(Skill, None, 0) E(Skill, Swim, 1) E(Skill, Fly, 2) E(Skill, Both, 3)
DESCRIBED_ENUM(skill, SKILLS)

#define BEAT_MEMBERS(M) M(int, Power, .Min = 2, .Max = 9) M(list_of(u8), Notes, .Default = "7")
DESCRIBED_STRUCT(beat, BEAT_MEMBERS)
#define BAR_MEMBERS(M) M(list_of(beat), Beats)
DESCRIBED_STRUCT(bar, BAR_MEMBERS)

typedef struct {
    u32 ID, Type;
    v2 Pos;
    s32 Tile[2];
    r32 Tint[4];
    long long Gold;
    r32 Aim, Tilt;
    u8 Skills[2];
    int Ranks[2];
    entity_ref Pals[2];
    list_handle Bars, Songs;
    u8 Samples[20000];
} gadget;

// For what the dungeon lacks.
static void StartGadgets(void) {
    static const member_definition Members[] = {
        TABULA_MEMBER_OF(gadget, ID),
        TABULA_MEMBER_AS(gadget, Type, "mood", .Help = "How it acts."),
        TABULA_MEMBER_OF(gadget, Pos),
        TABULA_MEMBER_AS(gadget, Tile, "v2i"),
        TABULA_MEMBER_AS(gadget, Tint, "v4"),
        TABULA_MEMBER_OF(gadget, Gold),
        TABULA_MEMBER_OF(gadget, Aim, .Flags = Member_IsRadians),
        TABULA_MEMBER_OF(gadget, Tilt, .Flags = Member_IsRadians, .Min = -1.5708, .Max = 1.5708),
        TABULA_MEMBER_AS(gadget, Skills, "flags_of(skill)[2]"),
        TABULA_MEMBER_OF(gadget, Ranks, .Default = "1 1", .Min = 1, .Max = 5),
        TABULA_MEMBER_AS(gadget, Pals, "entity_ref[2]"),
        TABULA_MEMBER_AS(gadget, Bars, "list_of(bar)"),
        TABULA_MEMBER_AS(gadget, Songs, "list_of(ref_to(tunes))"),
        TABULA_MEMBER_OF(gadget, Samples)};
    static const member_definition TuneMembers[] = {{.Type = "u8", .Name = "Tempo"}};
    static const tabula_table_definition Tables[] = {
        {"tunes", "tune", .Struct = TABULA_STRUCT(u8, TuneMembers)}};
    static enum_definition Enums[2];
    static struct_definition Structs[2];
    Enums[0] = Describe_mood(), Enums[1] = Describe_skill();
    Enums[1].Size = 1;
    Structs[0] = Describe_beat(), Structs[1] = Describe_bar();
    StartWith((game){.Entity = TABULA_STRUCT(gadget, Members),
                     .Enums = Enums,
                     .EnumCount = 2,
                     .Structs = Structs,
                     .StructCount = 2,
                     .Tables = Tables,
                     .TableCount = 1},
              "//ENTITIES Pos Type ID\n0 0 Calm 1\n2 0 Calm 2\n//TUNES ID\n8\n9\n//RANKS ID Ranks\n2 8 9\n");
    Do("key escape\nclick-cell 0 0");
}

TEST(PlainValuesOfCAreEditedInOneStepEach) {
    StartDungeon();
    Do("click-cell 1 0\nclick asleep");
    assert_string_equal(OfEntity(2, "asleep"), "0");
    Enter("health", "0.30000000000000004");
    assert_string_equal(OfEntity(2, "health"), "0.30000000000000004");
    assert_string_equal(ValueOf("Inspector/health"), "0.30000000000000004");
    Enter("Pos Y", "-5");
    assert_string_equal(OfEntity(2, "Pos"), "16 -5");
    Enter("name", "Émile \"E\"");
    assert_string_equal(OfEntity(2, "name"), "\"Émile \\\"E\\\"\"");
    assert_int_equal(CountSteps(), 4);
    Do("key ctrl+z\nkey ctrl+z\nkey ctrl+z\nkey ctrl+z");
    assert_string_equal(LevelNow(), DungeonLevel);
}

TEST(DraggingADoubleKeepsItsDigitsAndEscapeItsBits) {
    StartDungeon();
    Do("click-cell 1 0");
    Enter("health", "0.123456789012345");
    Do("hover health\npress\nmouse 0 0\nkey escape\nrelease");
    assert_string_equal(OfEntity(2, "health"), "0.123456789012345");
    Do("drag health 8 0");
    assert_string_equal(OfEntity(2, "health"), "20.0");
    Do("drag \"Dim X\" 400000 0");
    assert_string_equal(OfEntity(2, "Dim"), "32767 16");
}

TEST(VectorsHaveAFieldForEachAxis) {
    StartGadgets();
    Enter("Tile Y", "-2147483648");
    Enter("Tint W", "0.5");
    Enter("Gold", "-9007199254740993");
    Enter("Tile X", "1.5");
    assert_contains(Refusal(), "whole");
    Do("key escape\nkey ctrl+a");
    assert_string_equal(OfEntity(1, "Gold"), "-9007199254740993");
    assert_string_equal(ValueOf("Inspector/Tint Z"), "0.0");
    assert_string_equal(ValueOf("Inspector/Tint W"), "mixed");
    Enter("Tint Z", "3");
    Enter("Tile X", "4");
    assert_string_equal(OfEntity(1, "Tint"), "0.0 0.0 3.0 0.5");
    assert_string_equal(OfEntity(2, "Tint"), "0.0 0.0 3.0 0.0");
    assert_string_equal(OfEntity(1, "Tile"), "4 -2147483648");
}

TEST(TextThatIsTooLongStaysToBeMended) {
    StartDungeon();
    Do("click-cell 1 0");
    Enter("name", "Sixteen letters!");
    assert_contains(Refusal(), "15");
    assert_string_equal(ValueOf("Inspector/name"), "Sixteen letters!");
    assert_int_equal(CountSteps(), 0);
    Do("key end\nkey backspace\nkey enter");
    assert_string_equal(OfEntity(2, "name"), "\"Sixteen letters\"");

    Do("click-cell 3 0");
    Enter("as.chest.drops 2 item", "a key to the cellar");
    assert_contains(Refusal(), "11");
    assert_string_equal(ValueOf("Inspector/as.chest.drops 2 item"), "a key to the cellar");
}

TEST(AFixedArrayHasAFieldForEachItem) {
    StartDungeon();
    Do("click-cell 1 0");
    assert_lacks(Screen(), "Add weights");
    assert_lacks(Screen(), "Remove weights");
    Enter("weights 2", "7");
    assert_string_equal(OfEntity(2, "weights"), "0.5 7.0 2.0");
    Do("click Reset weights");
    assert_string_equal(ValueOf("Inspector/weights 3"), "1.0");
}

TEST(OneOfSeveralItemsOutOfRangeCanBeMended) {
    StartGadgets();
    Do("click-cell 2 0");
    Enter("Ranks 2", "6");
    assert_contains(Refusal(), "out of range (1 to 5)");
    Do("key escape");
    Enter("Ranks 2", "5");
    assert_string_equal(OfEntity(2, "Ranks"), "8 5");
}

TEST(EveryItemOfALongArrayIsReachedThroughFewElements) {
    StartGadgets();
    assert_string_equal(ValueOf("Inspector/Samples"), "collapsed");
    Do("click Inspector/Samples\nwheel -1000\nclick Samples 10101 to 20100\nwheel -1000\n"
       "click Samples 19901 to 20000\nwheel -1000");
    Enter("Samples 20000", "9");
    assert_int_equal(((const gadget *)FindRow(ShownLevel(&Editor->Board), Table_Entities, 1))->Samples[19999],
                     9);
    assert_in_range(Editor->Gui.UI.Elements.Count, 1, 1200);
}

TEST(ACountedArrayShowsItsRoomAndStopsWhenFull) {
    StartDungeon();
    Do("click-cell 1 0");
    assert_contains(Screen(), "Inspector/2 of 6");
    assert_int_equal(CountElementsShowing("Patrol"), 1);
    Do("click Add patrol\nclick Add patrol\nclick Add patrol\nclick Add patrol\nclick Add patrol");
    assert_contains(Screen(), "Inspector/6 of 6");
    assert_true(Hover("Add patrol")->IsDisabled);
    assert_int_equal(CountSteps(), 4);
    Enter("patrol 6 Y", "1");
    Do("click Raise patrol 6\nclick Remove patrol 2\nclick Remove patrol 2\nclick Remove patrol 2");
    assert_string_equal(OfEntity(2, "patrol"), "8.0 24.0 56.0 1.0 56.0 24.0");
}

TEST(FlagsAreCheckboxesThatLeaveTheOtherBits) {
    StartWith(DescribeDungeon(), Replace(DungeonLevel, "2 Fire|Poison", "1 Fire|64\n2 Fire|Poison"));
    Do("click-cell 0 0");
    assert_contains(Screen(), "unnamed bits 0x40");
    Do("hold shift\nclick-cell 1 0\nhold none");
    assert_string_equal(ValueOf("Inspector/resists Fire"), "1");
    assert_string_equal(ValueOf("Inspector/resists Ice"), "0");
    assert_string_equal(ValueOf("Inspector/resists Poison"), "mixed");
    Do("click resists Fire\nclick resists Ice");
    assert_string_equal(OfEntity(1, "resists"), "Ice|64");
    assert_string_equal(OfEntity(2, "resists"), "Ice|Poison");
    assert_int_equal(CountSteps(), 2);
}

TEST(AnEntryOfSeveralFlagsSetsThemAll) {
    StartGadgets();
    assert_lacks(Screen(), "Skills 2 None");
    Do("click Skills 2 Both");
    assert_string_equal(ValueOf("Inspector/Skills 2 Fly"), "1");
    Do("click Skills 2 Swim");
    assert_string_equal(ValueOf("Inspector/Skills 2 Both"), "0");
    assert_string_equal(OfEntity(1, "Skills"), "0 Fly");
}

TEST(AnglesShowInDegreesAndKeepTheirUnit) {
    StartGadgets();
    Enter("Aim", "90°");
    assert_string_equal(OfEntity(1, "Aim"), "1.5707964");
    assert_string_equal(ValueOf("Inspector/Aim"), "90.0");
    Enter("Tilt", "91");
    assert_contains(Refusal(), "(-90 to 90 degrees)");
    Do("key escape\ndrag \"Aim Dial\" 0 -20\ndrag \"Tilt Dial\" 20 -21");
    assert_string_equal(ValueOf("Inspector/Aim"), "270.0");
    assert_string_equal(OfEntity(1, "Tilt"), "-0.7853982");
    assert_int_equal(CountSteps(), 3);

    StartDungeon();
    Do("click-cell 1 0");
    u64 Before = HashPixels(RectOf("Inspector/facing Dial"));
    Do("drag \"facing Dial\" -100 2\nmouse 0 0");
    assert_string_equal(OfEntity(2, "facing"), "179.0");
    assert_int_not_equal(HashPixels(RectOf("Inspector/facing Dial")), Before);
}

TEST(AClosedGroupStaysClosedAcrossSelectionsAndReloads) {
    StartDungeon();
    Do("click-cell 1 0");
    Enter("timer.period", "4");
    assert_string_equal(OfEntity(2, "timer.period"), "4.0");
    assert_lacks(Screen(), "timer.elapsed");
    Do("click Inspector/timer\nclick-cell 0 0");
    assert_lacks(Screen(), "Inspector/timer");
    Do("click-cell 3 1");
    assert_string_equal(ValueOf("Inspector/timer"), "collapsed");

    ReloadWith(DescribeDungeon());
    assert_lacks(Screen(), "timer.period");
    Do("click Inspector/timer");
    assert_string_equal(ValueOf("Inspector/timer.period"), "1.0");
}

TEST(StructItemsNestAndCanBeAddedRemovedAndReordered) {
    StartGadgets();
    Do("click Add Bars\nclick Add Bars 1 Beats");
    assert_string_equal(OfEntity(1, "Bars"), "{ Beats: { Power: 2 } }");
    Do("click Add Bars 1 Beats\nclick Add Bars 1 Beats 2 Notes");
    Enter("Bars 1 Beats 2 Notes 2", "3");
    Enter("Bars 1 Beats 2 Power", "10");
    assert_contains(Refusal(), "Power: 10 is out of range");
    Do("key escape\nclick Raise Bars 1 Beats 2 Notes 2\nclick Raise Bars 1 Beats 2");
    assert_string_equal(OfEntity(1, "Bars"), "{ Beats: { Power: 2 Notes: 3 7 } { Power: 2 } }");
    Do("click Add Bars\nclick Remove Bars 2 Beats 2\nclick Reset Bars 2 Beats 1 Notes\nclick Raise Bars 2\n"
       "click Remove Bars 2");
    assert_string_equal(OfEntity(1, "Bars"), "{ Beats: { Power: 2 } }");
    assert_int_equal(CountSteps(), 12);
    Do("click Inspector/Bars 1");
    assert_lacks(Screen(), "Bars 1 Beats");
    assert_string_equal(Hover("Inspector/Bars 1")->Aside, "2, 7");
}

TEST(ItemsOfSeveralRowsAreMixedOneByOne) {
    StartWith(DescribeDungeon(), Replace(Replace(DungeonLevel, "Door 3", "Chest 3"), "4 { item",
                                         "3 { item: \"gem\" amount: 20 } { item: \"key\" }\n4 { item"));
    Do("click-cell 2 0\nhold shift\nclick-cell 3 0\nhold none");
    assert_string_equal(ValueOf("Inspector/as.chest.drops 1 item"), "mixed");
    assert_string_equal(ValueOf("Inspector/as.chest.drops 1 amount"), "20");
    assert_string_equal(ValueOf("Inspector/as.chest.drops 2 item"), "key");
    Enter("as.chest.drops 1 amount", "5");
    assert_string_equal(OfEntity(3, "as.chest.drops"), "{ item: \"gem\" amount: 5 } { item: \"key\" }");
    assert_string_equal(OfEntity(4, "as.chest.drops"), "{ item: \"gold\" amount: 5 } { item: \"key\" }");
    assert_int_equal(CountSteps(), 1);

    Do("key escape\nclick-cell 3 0\nclick Add as.chest.drops\nhold shift\nclick-cell 2 0\nhold none");
    assert_lacks(Screen(), "as.chest.drops 1");
    Do("click Add as.chest.drops");
    assert_contains(TakeErrors(), "tabula: Drops");
    assert_int_equal(CountSteps(), 2);
}

TEST(AUnionShowsTheMemberOfItsTypeAndWhatAnotherLeft) {
    StartDungeon();
    Do("click-cell 2 0");
    assert_lacks(Screen(), "as.wave");
    Do("click Inspector/Type\nclick Options/Spawner");
    assert_contains(Screen(), "Inspector/as.wave");
    assert_lacks(Screen(), "as.door.locked");
    Do("click Reset as.door.key");
    assert_lacks(Screen(), "as.door");
    assert_lacks(LevelNow(), "AS_DOOR_KEY");
}

TEST(MembersWithARoleHaveTheGamesNames) {
    StartDungeon();
    Do("click-cell 0 0");
    assert_string_equal(Hover("Inspector/ID")[-1].Shown.Data, "Handle");
    assert_string_equal(Hover("Inspector/Type")[-1].Shown.Data, "Kind");
    assert_string_equal(Hover("Inspector/Pos X")[-1].Shown.Data, "Position");
}

TEST(HelpShowsAsTooltips) {
    StartDungeon();
    Do("click-cell 1 0");
    assert_string_equal(TooltipOf("Inspector/health"), "It dies at 0.\nIn code: health");
    rect Field = RectOf("Inspector/health"), Below = {Field.X, Field.Y + Field.H, Field.W, Field.H};
    Do(Format("mouse %d %d", (s32)Field.X - 40, (s32)Field.Y + 10)); // On its label.
    u64 Before = HashPixels(Below);
    Do("frames 40");
    assert_int_not_equal(HashPixels(Below), Before);
    assert_string_equal(TooltipOf("Inspector/name"), "In code: name");
    assert_string_equal(TooltipOf("Inspector/timer"), "When it acts.\nIn code: timer");
    assert_string_equal(TooltipOf("Inspector/timer.period"), "In seconds.\nIn code: timer.period");
    assert_string_equal(TooltipOf("resists Fire"), "Lava and torches.");
    assert_contains(TooltipOf("Palette/Water"), "Slows those who wade through it.");
    Do("click Inspector/Type");
    assert_string_equal(TooltipOf("Options/Spawner"), "Sends in a wave.");

    StartGadgets();
    assert_string_equal(TooltipOf("Inspector/Type"), "How it acts.\nCalm: It waits.");
}

TEST(ARowIsChosenClearedAndGoneTo) {
    StartDungeon();
    Do("click-cell 3 1");
    assert_string_equal(Hover("Inspector/as.wave")->Shown.Data, "Scouts");
    Do("click Inspector/as.wave");
    assert_string_equal(ValueOf("Choose as.wave/Scouts"), "selected");
    assert_string_equal(ValueOf("Choose as.wave/none"), "");
    Do("type CHIEF");
    assert_lacks(Screen(), "Choose as.wave/Scouts");
    Do("key enter");
    assert_string_equal(OfEntity(5, "as.wave"), "2");
    Do("click Inspector/as.wave\nclick Choose as.wave/none");
    assert_string_equal(OfEntity(5, "as.wave"), "0");
    assert_lacks(Screen(), "Go To as.wave");
    Do("click Inspector/as.wave\nkey down\nkey enter\nclick Inspector/as.wave\ntype dragon");
    assert_contains(Screen(), "No wave matches.");
    Do("click Cancel\nclick Go To as.wave");
    assert_int_equal(CountSteps(), 3);
    assert_string_equal(ValueOf("Inspector/title"), "Scouts");
    Enter("delay", "9");
    assert_string_equal(Stored(Dungeon_Waves, 1, "delay"), "9.0");
}

TEST(AListOfRowsGrowsByChoosing) {
    StartGadgets();
    Do("click Add Songs\nclick Choose Songs/tune 9\nclick Add Songs\nclick Choose Songs/tune 9\nclick Songs 1");
    assert_lacks(Screen(), "Choose Songs 1/none");
    Do("click tune 8");
    assert_string_equal(OfEntity(1, "Songs"), "8 9");
}

TEST(RowsOfAnOwnTableAreInspectedTogether) {
    StartDungeon();
    GoTo(Dungeon_Waves, 1);
    Do("hold shift\nclick Go To next\nhold none");
    assert_contains(Screen(), "Inspector/2 waves");
    assert_string_equal(ValueOf("Inspector/boss"), "mixed");
    Do("click Choose spawner");
    assert_contains(Screen(), "Choose spawner/Spawner (3, 1)");
    assert_lacks(Screen(), "Choose spawner/Snag");
    Do("click Choose spawner/none");
    assert_lacks(LevelNow(), "WAVES_SPAWNER");
    assert_int_equal(CountSteps(), 1);
}

TEST(EntitiesArePickedForStructItemsAndArrays) {
    StartDungeon();
    GoTo(Dungeon_Waves, 1);
    Do("click squads 2 leader");
    assert_string_equal(ValueOf("Inspector/squads 2 leader"), "selected");
    assert_string_equal(ValueOf("Inspector/squads 1 leader"), "");
    Do("click-cell 3 0\nclick squads 1 leader\nhover-cell 1 0\npress right\nrelease right");
    assert_string_equal(Stored(Dungeon_Waves, 1, "squads"),
                        "{ steps: 8.0 8.0 40.0 8.0 pause.period: 3.0 } { kind: Hero leader: 4 }");

    StartDungeon();
    Do("click-cell 1 0\nclick Pick stops\nclick-cell 0 0\nclick Choose stops\ntype spawn\nkey enter");
    assert_string_equal(OfEntity(2, "stops"), "3 4 1 5");

    StartGadgets();
    Do("click Pals 2\nclick-cell 2 0");
    assert_string_equal(OfEntity(1, "Pals"), "0 2");
}

TEST(PointsHaveAButtonThatPicksThem) {
    StartDungeon();
    Do("click-cell 1 0");
    assert_string_equal(Hover("Pick home")->Command, "Pick On Board: home");
    Do("click Reset patrol\nclick Add patrol");
    assert_string_equal(OfEntity(2, "patrol"), "24.0 8.0");
    GoTo(Dungeon_Waves, 1);
    assert_string_equal(Hover("Pick squads 2 steps")->Command, "Pick On Board: squads 1 steps");
}

static const platform_api *UsualPlatform;

static const char *FindFolderInSandbox(known_folder Folder) {
    return Folder == Folder_Data ? InSandbox("data/") : UsualPlatform->Files.KnownFolder(Folder);
}

static void RestorePlatform(void) {
    UsePlatform(UsualPlatform);
}

static void UseSandboxAsDataFolder(void) {
    static platform_api Changed;
    UsualPlatform = Platform();
    Changed = *UsualPlatform;
    Changed.Files.KnownFolder = FindFolderInSandbox;
    UsePlatform(&Changed);
    AtTestEnd(RestorePlatform);
}

TEST(FilesAreChosenFromTheDataFolderAndMarkedWhenMissing) {
    static const char *const Names[] = {"art/orcs/Big.PNG", "hero.bmp",
                                        "notpng",           "song.wav",
                                        ".git/x.png",       "art/a name that is too long for the member.png"};
    for (u32 Index = 0; Index < ArrayCount(Names); Index++)
        PutFile(Format("data/%s", Names[Index]), Literal("x"));
    assert_int_equal(symlink("..", InSandbox("data/art/loop")), 0);
    StartDungeon();
    UseSandboxAsDataFolder();
    Do("click-cell 0 0\nclick Choose sprite");
    assert_contains(Screen(), "Choose sprite/hero.bmp");
    const char *Unwanted[] = {"notpng", "song.wav", "x.png", "loop"};
    for (u32 Index = 0; Index < ArrayCount(Unwanted); Index++)
        assert_lacks(Screen(), Unwanted[Index]);
    Do("type orcs\nkey enter");
    assert_string_equal(OfEntity(1, "sprite"), "\"art/orcs/Big.PNG\"");
    assert_lacks(Screen(), "Missing sprite");
    Do("click Choose sprite\ntype long\nkey enter");
    assert_contains(TakeErrors(), "31");
    assert_int_equal(CountSteps(), 1);
    assert_int_equal(unlink(InSandbox("data/art/orcs/Big.PNG")), 0);
    assert_contains(Do("frames 1\ndump-ui"), "Inspector/Missing sprite");
}

TEST(NoControlIsSqueezedOrOutsideItsPanelInANarrowWindow) {
    Editor = StartEditorAt(DescribeDungeon(), PutFile("levels/a.omm", TextOf(DungeonLevel)), 800, 600);
    const u32 Rows[][2] = {{Table_Entities, 2}, {Table_Entities, 4}, {Dungeon_Waves, 1}, {Table_Settings, 0}};
    const ui *UI = &Editor->Gui.UI;
    for (u32 Index = 0; Index < ArrayCount(Rows); Index++) {
        GoTo(Rows[Index][0], Rows[Index][1]);
        const ui_element *Panel = FindElement(UI, KeyOfPanel(Literal("Inspector")));
        for (const ui_element *Inner = Panel + 1; Inner < UI->Elements.Items + Panel->End; Inner++) {
            assert_in_range(Inner->Rect.X + Inner->Rect.W, Panel->Rect.X,
                            Panel->Rect.X + Panel->Rect.W - Measure_Padding);
            if (IsControl(Inner) && Inner->Width == 0)
                assert_in_range(Inner->Rect.W, 48, Panel->Rect.W);
        }
    }
}

TEST(TheSearchFindsTextInArraysAndStructItems) {
    StartDungeon();
    Do("key ctrl+f\ntype gold");
    assert_contains(Screen(), "Entities/Chest (3, 0)");
    assert_lacks(Screen(), "Entities/Snag");
    Do("key ctrl+a\ntype snag");
    assert_contains(Screen(), "Entities/Snag (1, 0)");
}
