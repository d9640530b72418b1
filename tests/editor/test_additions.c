// The editor takes a tool, a panel, a table, a value type and a format that none of its own files mention.
#include "editor/entry.h"
#include "support/driver.h"
#include "support/extensions.h"
#include "support/grid_format.h"

#define CASTLE \
    "//FORMAT Version\n2\n\n//CHUNKS X Y Type\n0 0 Grass\n3 2 Stone\n\n" ENTITIES \
    "1.0 1.0 1.0 1.0 Knight 1\n\n" \
    "//WAVES Waves.ID\n7\n\n//WAVES_LEADER Waves.ID Leader\n7 1\n"

// A tool that leaves a Flag in each cell that it enters.
typedef struct {
    cell Last;
    u32 Count;
} flag_trail;

static b32 DragFlags(toolbox *Tools) {
    flag_trail *Trail = GestureState(Tools, flag_trail);
    cell Cell = CellAtMouse(Tools->Board);
    if (Trail->Count && CellsMatch(Cell, Trail->Last))
        return true;
    *Trail = (flag_trail){Cell, Trail->Count + 1};
    level_writer *Writer = BeginStep(Tools->Board, "Plant %u flags", Trail->Count);
    return CreateEntity(Writer, Literal("Flag"), (v2){(r32)Cell.X, (r32)Cell.Y}) != 0;
}

static const tool FlagTool = {"Flags", .Hint = "Drag to plant flags", .Drag = DragFlags};

// A panel with a button, and a note of its own that counts the clicks.
typedef struct {
    panel Panel;
    buffer Note;
} tally_panel;

static void DeclareTally(panel *Panel) {
    AddLabel(&Panel->Gui->UI,
             ScratchFormat(Panel->Gui, "Tally %s", BufferString(&((tally_panel *)Panel)->Note)),
             Style_Normal);
    AddCommandButton(Panel->Gui, "Count", "Add To Tally", (ui_look){0});
}

static void DeclareTallyCommands(commands *Commands, panel *Panel) {
    if (IsCommand(Commands, "Add To Tally"))
        AppendByte(&((tally_panel *)Panel)->Note, 'I');
}

static void SyncTally(snapshot *Snapshot, panel *Panel) {
    SyncText(Snapshot, ((tally_panel *)Panel)->Note);
}

static void FreeTally(panel *Panel) {
    FreeBuffer(&((tally_panel *)Panel)->Note);
}

static const panel_type TallyPanel = {"Tally",
                                      Dock_Right,
                                      DeclareTally,
                                      .IsOptional = true,
                                      .DeclareCommands = DeclareTallyCommands,
                                      .Size = sizeof(tally_panel),
                                      .Sync = SyncTally,
                                      .Free = FreeTally};

static editor *StartCastle(const char *Path) {
    static schema_extensions Extensions;
    Extensions = CastleExtensions();
    editor *Editor = StartExtendedEditor(DescribeCastle(), &Extensions, Path, 1280, 720);
    PushItem(&Editor->Tools.List, FlagTool);
    AddPanelToEditor(Editor, TallyPanel);
    Do("frames 1");
    return Editor;
}

// What a reload makes of the editor. The caller frees it.
static editor *CopyThroughSnapshot(editor *Editor) {
    buffer Bytes = {0};
    problem Problem = {""};
    editor *Copy = NewEditor(Editor->Documents.Schema);
    AddPanelToEditor(Copy, TallyPanel);
    SyncEditor(&(snapshot){.Out = &Bytes}, Editor, &Problem);
    assert_true(SyncEditor(&(snapshot){.In = BufferText(&Bytes)}, Copy, &Problem));
    FreeBuffer(&Bytes);
    return Copy;
}

TEST(AnAddedToolGetsAButtonAGestureUndoAndEscape) {
    const document *Document = StartCastle(PutFile("a.omm", Literal(CASTLE)))->Documents.Open;
    Do("click Tools/Flags");
    assert_contains(Screen(), "Status/Drag to plant flags");
    Do("hover-cell 2 0\npress\nhover-cell 2 1\nhover-cell 2 2\nrelease");
    assert_int_equal(CountRows(Document->Level, Table_Entities), 4);
    assert_int_equal(Document->History.Steps.Count, 1);
    assert_string_equal(Document->History.Steps.Items[0].Label, "Plant 3 flags");

    Do("hover-cell 0 2\npress");
    assert_int_equal(CountRows(Document->Level, Table_Entities), 5);
    Do("key escape\nrelease");
    assert_int_equal(CountRows(Document->Level, Table_Entities), 4);
    Do("key ctrl+z");
    assert_int_equal(CountRows(Document->Level, Table_Entities), 1);
}

TEST(AnAddedPanelGetsAMenuItemCommandsAndASnapshot) {
    editor *Editor = StartCastle(PutFile("a.omm", Literal(CASTLE)));
    assert_lacks(Screen(), "Tally");
    Do("click View\nclick View/Tally\nclick Tally/Count\nclick Tally/Count");
    assert_contains(Screen(), "Tally/Tally II\t");

    editor *Copy = CopyThroughSnapshot(Editor);
    tally_panel *Restored = (tally_panel *)*LastItem(&Copy->Panels);
    assert_true(Restored->Panel.IsShown);
    assert_string_equal(BufferString(&Restored->Note), "II");
    FreeEditor(Copy);
    StopEditor();
    assert_contains(GetFile("state/tabula/workspace.ini").Data, "show.Tally = 1");
}

TEST(TheInspectorEditsAnAddedTypeAndAnArray) {
    StartCastle(PutFile("a.omm", Literal(CASTLE)));
    Do("click-cell 1 1");
    Enter("Inspector/Patrol", "3 18446744073709551615");
    Enter("Inspector/Keys 2", "5");
    assert_contains(LevelNow(), "//PATROL ID Patrol\n1 3 18446744073709551615\n");
    assert_contains(LevelNow(), "//KEYS ID Keys\n1 0 5 0");
    const char *Before = LevelNow();
    Enter("Inspector/Patrol", "9 3");
    assert_contains(BufferString(&RunningEditor()->Gui.UI.Refusal), "a span is two rising numbers");
    assert_string_equal(LevelNow(), Before);
    Do("key escape\nkey ctrl+z\nkey ctrl+z");
    assert_lacks(LevelNow(), "PATROL");
}

TEST(AnAddedTableGoesThroughEditsAReloadAJournalAndASave) {
    editor *Editor = StartCastle(PutFile("a.omm", Literal(CASTLE)));
    assert_contains(LevelNow(), "//WAVES_LEADER Waves.ID Leader\n7 1\n");
    Do("click-cell 1 1\nkey delete");
    const char *WithoutLeader = LevelNow();
    assert_lacks(WithoutLeader, "WAVES_LEADER");

    editor *Copy = CopyThroughSnapshot(Editor);
    assert_string_equal(AsText(Copy->Documents.Open->Level), WithoutLeader);
    FreeEditor(Copy);

    CrashEditor();
    StartCastle("a.omm");
    Do("click Recover");
    assert_string_equal(LevelNow(), WithoutLeader);
    Do("key ctrl+s");
    assert_string_equal(GetFile("a.omm").Data, WithoutLeader);
    assert_contains(WithoutLeader, "//WAVES Waves.ID\n7\n");
    Do("key ctrl+z");
    assert_contains(LevelNow(), "//WAVES_LEADER Waves.ID Leader\n7 1\n");
}

TEST(AnAddedFormatOpensListsItsEntriesAndSavesOneInPlace) {
    GridFormat();
    StartEditorAt(DescribeGame(), PutFile("set.grids", Literal("!grids\n= First\n11\n= Second\n1\n")), 1280,
                  720);
    Do("click \"Level/#2 · Second\"\nclick Palette/Dark\nclick-cell 1 0");
    PutFile("set.grids", Literal("!grids\n= New\n222\n= First\n11\n= Second\n1\n"));
    Do("key ctrl+s");
    assert_string_equal(GetFile("set.grids").Data, "!grids\n= New\n222\n= First\n11\n= Second\n12\n");

    Do("click Palette/Block\nclick-cell 0 0\nkey ctrl+s");
    assert_contains(Screen(), Format("%s/Save Text", GridFormat()->LossDialog.Title));
    Do(Format("click \"%s/Save Text\"", GridFormat()->LossDialog.Title));
    assert_contains(GetFile("set-3.omm").Data, " Block ");
}
