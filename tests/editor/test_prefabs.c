// Saving, stamping and managing prefabs, and keeping them apart from the levels that are played.
#include "editor/entry.h"
#include "support/driver.h"
#include "support/programs.h"
#include "support/variants.h"
#include "ui/input/menus.h"

#define PLATES "//PLATES ID Plates\n"
// A Plate at (1, 1) on Dark, and its Door at (3, 1), which also waits for a Plate further away.
#define GATE_LEVEL \
    CHUNKS "1 1 Dark Dark\n2 1 Light Light\n" ENTITIES \
           "1 1 1 1 Plate 4\n3 1 1 1 Door 5\n0 3 1 1 Plate 7\n" PLATES "5 4 7\n"
#define GATE ENTITIES "0 0 1 1 Plate 4\n2 0 1 1 Door 5\n" PLATES "5 4\n"
#define GATE_FILE "data/prefabs/Gate.omm"
#define GATE_BUTTON "Palette/Prefab: Gate"
#define SELECT_GATE "key v\ndrag-cell 4 0 1 1\n"
#define SAVE_AS "key ctrl+shift+c\ntype "
#define RESTORE "click Tools/File\nclick Restore Deleted Level…\nclick Restore Latest"
#define WAIT "frames 30\n"

static editor *StartWithGate(const char *Level) {
    PutFile(GATE_FILE, Literal(GATE));
    return StartEditor(Level);
}

static void ChooseFromMenu(const char *Button, const char *Item) {
    Do(Format("hover %s\npress right\nrelease right\nclick %s/%s", Button, CONTEXT_MENU, Item));
}

static void ExpectGateAt(cell Door, cell Plate) {
    assert_contains(LevelNow(), Format("%d.0 %d.0 1.0 1.0 Door", Door.X, Door.Y));
    assert_contains(strstr(LevelNow(), PLATES),
                    Format("\n%u %u\n", EntityAt(Door.X, Door.Y), EntityAt(Plate.X, Plate.Y)));
}

TEST(ASelectionBecomesASmallLevelWithoutItsOutsideLinks) {
    StartEditor(GATE_LEVEL);
    const char *Before = LevelNow();
    Do(SELECT_GATE SAVE_AS "Gate");
    assert_contains(Screen(), "1 link to what is not selected will be dropped.");
    ReloadWith(DescribeGame());
    Do("key enter");
    assert_contains(Screen(), "Dropped 1 link to what was not selected.");
    assert_string_equal(ValueOf(GATE_BUTTON), "selected");
    assert_string_equal(LevelNow(), Before);
    assert_lacks(Screen(), "Level/Gate");
    const char *Saved = AsText(OpenCleanly(GetFile(GATE_FILE).Data));
    assert_contains(Saved, CHUNKS "0 0 Dark Dark\n1 0 Light Light\n");
    assert_contains(Saved, "0.0 0.0 1.0 1.0 Plate");
    Do("click-cell 6 5");
    assert_contains(LevelNow(), "5 5 Dark Dark\n6 5 Light Light\n");
    ExpectGateAt((cell){7, 5}, (cell){5, 5});
}

TEST(EachStampLinksToItsOwnCopiesAndIsOneStep) {
    StartWithGate(GATE_LEVEL);
    const char *Before = LevelNow();
    Do("click " GATE_BUTTON "\nclick-cell 2 4");
    const char *Once = LevelNow();
    Do("click-cell 2 5");
    ExpectGateAt((cell){3, 4}, (cell){1, 4});
    ExpectGateAt((cell){3, 5}, (cell){1, 5});
    Do("hover-cell 2 6\npress\nkey escape\nrelease\nkey ctrl+z");
    assert_string_equal(LevelNow(), Once);
    Do("key ctrl+z");
    assert_string_equal(LevelNow(), Before);
    Do("hover-cell 0 3\npress right\nrelease right");
    assert_int_equal(EntityAt(0, 3), 0);
    Do("key ctrl+z\nkey escape\nhover " GATE_BUTTON "\npress\nhover-cell 2 6\nrelease");
    ExpectGateAt((cell){3, 6}, (cell){1, 6});
    Do("key ctrl+z\nhover " GATE_BUTTON "\npress\nhover-cell 2 6\nkey escape\nrelease");
    assert_string_equal(LevelNow(), Before);
}

TEST(ALinkThatTheFileCannotFollowDoesNotReachIntoTheLevel) {
    PutFile(GATE_FILE, Literal(ENTITIES "0 0 1 1 Plate 1\n2 0 1 1 Door 2\n" PLATES "2 7 1\n"));
    StartEditor(GATE_LEVEL);
    Do("click " GATE_BUTTON "\nclick-cell 2 5");
    ExpectGateAt((cell){3, 5}, (cell){1, 5});
}

TEST(TurningAndFlippingChangeTheStampAndNotTheSelection) {
    static const struct {
        const char *Keys;
        cell Door;
    } Cases[] = {{"z", {0, 1}},         {"x", {-1, 0}},        {"z\nkey y", {0, -1}},
                 {"z\nkey z", {-1, 0}}, {"x\nkey z", {0, -1}}, {"z\nkey x", {0, 1}}};
    StartWithGate(RoomLevel());
    const char *Before = LevelNow();
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        Do(Format("key ctrl+a\nclick " GATE_BUTTON "\nkey %s", Cases[Index].Keys));
        assert_string_equal(LevelNow(), Before);
        if (!Index)
            ReloadWith(DescribeGame());
        Do("click-cell 7 2");
        cell Door = Cases[Index].Door;
        ExpectGateAt((cell){7 + Door.X, 2 + Door.Y}, (cell){7 - Door.X, 2 - Door.Y});
        Do("key ctrl+z");
    }
}

static u64 HashCell(editor *Editor, s32 X, s32 Y) {
    return HashPixels(
        InsetRect(RangeToScreen(BoardView(&Editor->Board), (cell_range){{X, Y}, {X, Y}}), 8, 8));
}

TEST(ThePreviewShowsTheTurnedPrefabWhereItWillLand) {
    editor *Editor = StartWithGate(RoomLevel());
    Do("hover-cell 2 2");
    u64 Right = HashCell(Editor, 3, 2), Below = HashCell(Editor, 2, 3);
    Do("click " GATE_BUTTON "\nhover-cell 2 2");
    assert_true(HashCell(Editor, 3, 2) != Right);
    assert_true(HashCell(Editor, 2, 3) == Below);
    Do("key z");
    assert_true(HashCell(Editor, 3, 2) == Right);
    assert_true(HashCell(Editor, 2, 3) != Below);
}

TEST(PointsMoveAlongInPixelsAndAStampThatTheTypesCannotHoldIsRefused) {
    variant Variant = {
        .Pos = "v2_of(u8)", .CellSize = 16, .Entity = {ROW("v2", "Aim", .Flags = Member_IsPoint)}};
    PutFile("a.omm", Literal("//ENTITIES Pos Type ID\n32 32 Rock 1\n64 32 Bird 2\n//AIM ID Aim\n2 72 56\n"));
    StartEditorAt(DescribeVariant(&Variant), "a.omm", 1280, 720);
    Do("key ctrl+a\n" SAVE_AS "Pair\nkey enter\nkey z\nclick-cell 5 5");
    assert_contains(LevelNow(), "80 64 Rock");
    assert_contains(LevelNow(), Format("80 96 Bird %u\n", EntityAt(5, 6)));
    assert_contains(LevelNow(), Format("%u 72.0 104.0\n", EntityAt(5, 6)));
    const char *Before = LevelNow();
    Do("click-cell 3 0");
    assert_string_equal(LevelNow(), Before);
    assert_contains(TakeErrors(), "outside the range of its type, u8");
}

TEST(AStampKeepsToLockedLayers) {
    StartWithGate(GATE_LEVEL);
    const char *Before = LevelNow();
    Do("key ctrl+l\nclick Layers/Lock Door\nclick " GATE_BUTTON "\nclick-cell 2 4");
    assert_string_equal(LevelNow(), Before);
    assert_contains(Screen(), "Door is hidden or locked");
}

TEST(PrefabsComeChangeAndGoWithTheirFiles) {
    StartEditor(RoomLevel());
    assert_lacks(Screen(), "Group: Prefabs");
    PutFile(GATE_FILE, Literal(GATE));
    Do(WAIT "click " GATE_BUTTON "\nhover-cell 2 2");
    u64 Button = HashPixels(RectOf(GATE_BUTTON));
    PutFile(GATE_FILE, Literal(ENTITIES "9 9 1 1 Home 1\n"));
    Do(WAIT);
    assert_true(HashPixels(RectOf(GATE_BUTTON)) != Button);
    Do("click-cell 2 2");
    assert_contains(LevelNow(), "2.0 2.0 1.0 1.0 Home");
    assert_int_equal(remove(InSandbox(GATE_FILE)), 0);
    Do("click-cell 2 0");
    assert_contains(Screen(), "There is no prefab called Gate any more.");
    assert_lacks(Screen(), GATE_BUTTON);
}

TEST(AFileThatCannotBeStampedSaysWhy) {
    buffer Many = {0}, Long = {0};
    AppendText(&Many, Literal(CHUNKS));
    for (u32 Index = 0; Index <= 20000; Index++)
        AppendFormat(&Many, "%u %u Light Light\n", Index / 200, Index % 200);
    memset(ReserveBytes(&Long, 3 << 20), '\n', 3 << 20);
    PutFile("data/prefabs/Many.omm", BufferText(&Many));
    PutFile("data/prefabs/Long.omm", (text){Long.Data, 3 << 20});
    FreeBuffers(&Many, &Long);
    PutFile("data/prefabs/Broken.omm", Literal(ENTITIES "0 0 1 oops Plate 4\n"));
    PutFile("data/prefabs/Empty.omm", Literal(ENTITIES));
    static const char *const Cases[][2] = {{"Many", "it has 20001 chunks and entities"},
                                           {"Long", "its file is larger than the 2 MiB"},
                                           {"Broken", "line 2: "},
                                           {"Empty", "it has no chunks or entities"}};
    StartEditor(RoomLevel());
    const char *Before = LevelNow();
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        Do(Format("hover Palette/Prefab: %s\npress\nhover-cell 2 2\nrelease", Cases[Index][0]));
        assert_contains(TakeErrors(),
                        Format("%s.omm cannot be stamped: %s", Cases[Index][0], Cases[Index][1]));
        assert_string_equal(LevelNow(), Before);
    }
    Do(Format("drop %s\nkey ctrl+a\nkey ctrl+shift+c", InSandbox("data/prefabs/Many.omm")));
    assert_contains(Screen(), "The selection cannot be a prefab: it has 20001");
}

TEST(APrefabFollowsAChangedStruct) {
    variant Old = {.Entity = {ROW("u8", "Weight"), ROW("u8", "Speed")}};
    variant New = {.Entity = {ROW("r32", "Speed"), ROW("u8", "Age", .Default = "3")}};
    PutFile("data/prefabs/Gull.omm",
            Literal("//ENTITIES Pos Type ID\n0 0 Bird 1\n//WEIGHT ID Weight\n1 5\n//SPEED ID Speed\n1 7\n"));
    StartEditorAt(DescribeVariant(&Old), "a.omm", 1280, 720);
    Do("click Palette/Prefab: Gull");
    ReloadWith(DescribeVariant(&New));
    Do("click-cell 1 1\nclick Palette/Prefab: Gull");
    assert_contains(Screen(), "Gull.omm has a warning: ");
    const level *Level = ShownLevel(&RunningEditor()->Board);
    assert_string_equal(ValueIn(Level, Table_Entities, EntityAt(1, 1), "Speed"), "7.0");
    assert_string_equal(ValueIn(Level, Table_Entities, EntityAt(1, 1), "Age"), "3");
    assert_string_equal(ValueIn(Level, Table_Entities, EntityAt(1, 1), "Weight"), "5");
}

TEST(ANameMustDoAsAFileNameEverywhere) {
    const char *const Refused[][2] = {{" ", "needs a name"},         {"../up", "cannot have any of"},
                                      {"a:b", "cannot have any of"}, {".git", "cannot start with a dot"},
                                      {"Com1.x", "Windows allows"},  {Format("%0101d", 0), "too long"},
                                      {"conin$", "Windows allows"}};
    StartEditor(GATE_LEVEL);
    Do(SELECT_GATE "key ctrl+shift+c");
    for (u32 Index = 0; Index < ArrayCount(Refused); Index++) {
        Do(Format("key ctrl+a\ntype %s\nkey enter", Refused[Index][0]));
        assert_contains(Screen(), Refused[Index][1]);
    }
    assert_false(FileExists("data"));
    Do("key ctrl+a\ntype  Łódź 100% 箱's v1.2.omm \nkey enter\nclick-cell 2 5");
    assert_true(FileExists("data/prefabs/Łódź 100% 箱's v1.2.omm"));
    ExpectGateAt((cell){3, 5}, (cell){1, 5});
}

TEST(AFolderThatCannotBeMadeIsReported) {
    PutFile("data/prefabs", Literal("A file is in the way."));
    StartEditor(GATE_LEVEL);
    Do(SELECT_GATE SAVE_AS "Gate\nkey enter");
    assert_contains(Screen(), "The prefab Gate was not saved: ");
}

TEST(AnExistingPrefabIsReplacedOnlyOnRequestAndCanBeRestored) {
    StartWithGate(GATE_LEVEL);
    Do(SELECT_GATE SAVE_AS "gATE\nkey enter\nkey enter");
    assert_string_equal(ValueOf("Save Prefab/File name"), "gATE");
    assert_string_equal(GetFile(GATE_FILE).Data, GATE);
    Do("key enter\nclick Replace Prefab/Replace");
    assert_contains(GetFile(GATE_FILE).Data, "Dark Dark");
    assert_int_equal(CountFiles("data/prefabs"), 1);
    Do(RESTORE);
    assert_string_equal(GetFile("data/prefabs/Gate-restored.omm").Data, GATE);
}

TEST(APrefabIsEditedAsALevelThatNeedNotBePlayable) {
    StartWithGate(RoomLevel());
    ChooseFromMenu(GATE_BUTTON, "Edit");
    Do(WAIT "click Palette/Home\nclick-cell 1 0\nkey ctrl+s\n" WAIT);
    assert_contains(Screen(), "No problems");
    assert_lacks(Screen(), "Not playable");
    Do("click Level/Leave Prefab");
    assert_string_equal(ValueOf("Level/a.omm"), "selected");
    assert_lacks(Screen(), "Level/Gate");
    Do("click " GATE_BUTTON "\nclick-cell 2 2");
    assert_contains(LevelNow(), "2.0 2.0 1.0 1.0 Home");
}

TEST(RenamingKeepsTheChoiceAndUnsavedEdits) {
    PutFile("data/prefabs/Other.omm", Literal(GATE));
    StartWithGate(RoomLevel());
    ChooseFromMenu(GATE_BUTTON, "Edit");
    Do("click Palette/Home\nclick-cell 1 0\nclick Level/Leave Prefab\nclick " GATE_BUTTON);
    ChooseFromMenu(GATE_BUTTON, "Rename…");
    Do("type other\nkey enter");
    assert_contains(Screen(), "There is a prefab called other already.");
    Do("key ctrl+a\ntype Lock\nkey enter");
    assert_string_equal(ValueOf("Palette/Prefab: Lock"), "selected");
    assert_false(FileExists(GATE_FILE));
    assert_string_equal(GetFile("data/prefabs/Lock.omm").Data, GATE);
    Do("click Level/Lock.omm\nkey ctrl+s");
    assert_contains(GetFile("data/prefabs/Lock.omm").Data, "Home");
}

TEST(ADeletedPrefabCanBeRestored) {
    StartWithGate(RoomLevel());
    ChooseFromMenu(GATE_BUTTON, "Edit");
    ChooseFromMenu(GATE_BUTTON, "Delete");
    assert_false(FileExists(GATE_FILE));
    assert_lacks(Screen(), GATE_BUTTON);
    assert_string_equal(ValueOf("Level/a.omm"), "selected");
    Do(RESTORE);
    Do(WAIT "click " GATE_BUTTON);
    assert_string_equal(GetFile(GATE_FILE).Data, GATE);
}

TEST(CheckAndPackDoNotTakePrefabsForLevels) {
    PutFile(GATE_FILE, Literal(GATE));
    PutFile("data/levels/a.omm", TextOf(RoomLevel()));
    PutFile("elsewhere/Gate.omm", Literal(GATE));
    assert_int_equal(Shell("$T check --strict elsewhere").Status, 1);
    ShellOk(Format("$T check --strict --solve '%s' && cd data/prefabs && $T check --strict Gate.omm",
                   InProject("data/prefabs")));
    assert_string_equal(ShellOk("$T pack data out > /dev/null && ls out/prefabs"), "Gate.bin\n");
    PutFile("data/prefabs/Broken.omm", Literal(ENTITIES "oops\n"));
    assert_contains(Shell("$T check data/prefabs").Err, "Broken.omm:2: ");
}
