// Hidden and locked layers bind every tool and command.
#include "editor/editor.h"
#include "support/driver.h"

#define REFUSED "hidden or locked in the Layers panel"

static editor *Editor;

// The room, with Plate 8 (2, 2) and its Door 9 (2, 0).
static const char *LinkedRoom(void) {
    const char *Room = Replace(RoomLevel(), "CheckPoint 7\n",
                               "CheckPoint 7\n2.0 2.0 1.0 1.0 Plate 8\n2.0 0.0 1.0 1.0 Door 9\n");
    return Format("%s\n//PLATES ID Plates\n9 8\n\n//AGE ID Age\n9 5\n", Room);
}

static void StartLinkedRoom(void) {
    Editor = StartEditorAt(DescribeGame(), PutFile("levels/a.omm", TextOf(LinkedRoom())), 1280, 1400);
    if (!*FindShowFlag(&Editor->Gui, "Layers"))
        Do("key ctrl+l");
}

static void Toggle(const char *Box) {
    Do(Format("click %s", Box));
}

static void Lock(const char *Layer) {
    SetMapped(&Editor->Board.LockedLayers, KeyOfLayer(TextOf(Layer)), 1);
}

static void ExpectRefusal(const char *Script, const char *Reason) {
    const char *Before = LevelNow();
    u32 Steps = ShownDocument(&Editor->Board)->History.Steps.Count;
    Editor->Gui.Toasts.Until = 0;
    Do(Script);
    assert_string_equal(LevelNow(), Before);
    assert_int_equal(ShownDocument(&Editor->Board)->History.Steps.Count, Steps);
    assert_contains(Screen(), Reason);
}

// Every row of one layer, or of all the others, whatever the editor would allow.
static row_set ListRows(const char *Layer, b32 AreInLayer) {
    const level *Level = ShownDocument(&Editor->Board)->Level;
    row_set Set = {0};
    for (table_id Table = Table_Chunks; Table <= Table_Entities; Table++) {
        row_walk Walk = BeginWalk(&Level->Tables[Table].Rows);
        while (NextRow(&Walk)) {
            text Name = Table == Table_Chunks ? Literal(CHUNK_LAYER) : TypeNameOf(Level, Table, Walk.Row);
            if (TextsMatch(Name, TextOf(Layer)) == AreInLayer)
                AddKey(WritableKeysIn(&Set, Table), Walk.Key);
        }
        EndWalk(&Walk);
    }
    return Set;
}

static const char *LayerAsText(const char *Layer) {
    row_set Set = ListRows(Layer, true);
    level *Rows = ExtractRows(ShownDocument(&Editor->Board)->Level, &Set);
    const char *Text = AsText(Rows);
    FreeLevel(Rows);
    FreeRowSet(&Set);
    return Text;
}

// These leave the level, write files or run a build.
static b32 IsAboutFiles(const char *Command) {
    static const char *const Words[] = {"Level",          "Quit",          "Save",         "Rebuild",
                                        "Watching",       "Browse",        "Typed",        "Journal",
                                        "Compare",        "Discard",       "Edit Prefab",  "Leave Prefab",
                                        "Replace Prefab", "Rename Prefab", "Delete Prefab"};
    for (u32 Index = 0; Index < ArrayCount(Words); Index++)
        if (strstr(Command, Words[Index]))
            return true;
    return false;
}

// Runs a command on the layer's rows and then on all the others, and takes back what it did. The selection is
// forced, as if its rows had slipped through. True if the layer changed.
static b32 DoesCommandChange(const char *Command, const char *Layer, const char *Clipboard) {
    const char *Before = LayerAsText(Layer);
    b32 HasChanged = false;
    for (b32 AreInLayer = false; AreInLayer <= true; AreInLayer++) {
        Platform()->SetClipboard(Clipboard);
        ChooseTool(&Editor->Tools, "Select");
        SelectLanded(ShownDocument(&Editor->Board), &(landing){.Rows = ListRows(Layer, AreInLayer)});
        key_map *Set =
            Editor->Board.HiddenLayers.Count ? &Editor->Board.HiddenLayers : &Editor->Board.LockedLayers;
        u32 WasInSet = GetMapped(Set, KeyOfLayer(TextOf(Layer)));
        RunCommand(Editor, Command);
        // Some commands show or unlock layers, and others hide or lock them.
        ClearMap(&Editor->Board.HiddenLayers);
        ClearMap(&Editor->Board.LockedLayers);
        SetMapped(Set, KeyOfLayer(TextOf(Layer)), WasInSet);
        StopPlay(&Editor->Play);
        FinishStep(&Editor->Board);
        CloseDialog(&Editor->Gui);
        HasChanged |= !DoStringsMatch(LayerAsText(Layer), Before);
        MoveInHistory(Editor->Documents.Open, 0);
        ShownDocument(&Editor->Board)->History.Steps.Count = 0;
        assert_string_equal(LayerAsText(Layer), Before);
    }
    return HasChanged;
}

// The commands that change the layer, each with a semicolon after it.
static const char *ListCommandsThatChange(const char *Layer) {
    static const char *const Arguments[] = {"Door", "Dark", "Plates 0", "Age"};
    const char *Clipboard = LayerAsText(Layer), *Changers = "";
    commands Commands = CommandsNow();
    ForEach(const command, Command, &Commands.List) {
        b32 TakesArgument = Command->TakesArgument, Changes = false;
        for (u32 Index = 0; Index < (TakesArgument ? ArrayCount(Arguments) : 1); Index++) {
            const char *Line =
                TakesArgument ? Format("%s: %s", Command->Name, Arguments[Index]) : Command->Name;
            Changes |= !IsAboutFiles(Command->Name) && DoesCommandChange(Line, Layer, Clipboard);
        }
        if (Changes)
            Changers = Format("%s%s;", Changers, Command->Name);
    }
    return Changers;
}

TEST(NoCommandInTheTableChangesAHiddenOrLockedLayer) {
    static const char *const Cases[][2] = {
        {"Chunks", "Nudge: Down;Drop Chunk;"},
        {"Door", "Reset Member;Add Item;Remove Item;Clear Unknown;Nudge: Left;Nudge: Right;Nudge: Up;"
                 "Nudge: Down;Drop Entity;"}};
    StartLinkedRoom();
    Do("hover-cell 6 2");
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        const char *Layer = Cases[Index][0], *WhenFree = ListCommandsThatChange(Layer);
        assert_contains(WhenFree, "Cut;Paste;Duplicate;Delete;");
        assert_contains(WhenFree, Cases[Index][1]);
        key_map *Sets[] = {&Editor->Board.HiddenLayers, &Editor->Board.LockedLayers};
        for (u32 Set = 0; Set < ArrayCount(Sets); Set++) {
            SetMapped(Sets[Set], KeyOfLayer(TextOf(Layer)), 1);
            assert_string_equal(ListCommandsThatChange(Layer), "");
            ClearMap(Sets[Set]);
        }
    }
}

TEST(AStepThatNobodyCheckedIsStillRefused) {
    StartLinkedRoom();
    Lock("Block");
    assert_true(MoveEntity(BeginStep(&Editor->Board, "Careless"), 2, (v2){9, 9}));
    assert_false(FinishStep(&Editor->Board));
    assert_contains(LevelNow(), "1.0 1.0 1.0 1.0 Block 2\n");
}

TEST(EveryToolSaysWhyItDidNothing) {
    static const char *const Layers[] = {"Chunks", "Philosopher", "Block"};
    for (u32 Round = 0; Round < 2; Round++) {
        StartLinkedRoom();
        for (u32 Index = 0; Index < ArrayCount(Layers); Index++)
            Toggle(Format("%s %s", Round ? "Show" : "Lock", Layers[Index]));
        PutFile("data/prefabs/Crate.omm", Literal(ENTITIES "0 0 1 1 Block 1\n"));
        Do("frames 30\nclick Palette/Prefab: Crate\nclick Palette/Dark\nclick Palette/Block");
        for (u32 Tool = 0; Tool < Editor->Tools.List.Count; Tool++) {
            if (Editor->Tools.List.Items[Tool].IsUnlisted) // These change no chunk or entity.
                continue;
            Editor->Tools.Current = Tool;
            ExpectRefusal("click-cell 0 3", REFUSED);
            ExpectRefusal("drag-cell 1 1 1 2", REFUSED);
            if (!IsToolChosen(&Editor->Tools, "Select"))
                ExpectRefusal("hover-cell 0 3\npress right\nrelease right", REFUSED);
            assert_int_equal(Editor->Tools.Current, Tool);
            assert_false(HasSelection(ShownDocument(&Editor->Board)));
        }
        ExpectRefusal("key i\nclick-cell 1 2", "Chunks are " REFUSED);
        assert_string_equal(BufferString(&Editor->Tools.ChunkType), "Dark");
    }
}

TEST(ARouteNeitherMakesNorDeletesLockedStops) {
    StartLinkedRoom();
    Do("click Lock CheckPoint\nclick-cell 0 3\nkey t");
    ExpectRefusal("click-cell 1 2", "CheckPoint is " REFUSED);
    ExpectRefusal("drag-cell 2 3 3 2", "CheckPoint is " REFUSED);
    ExpectRefusal("drag-cell 4 3 4 2", "CheckPoint is " REFUSED);
    ExpectRefusal("click Remove CheckpointIds 1", "CheckPoint is " REFUSED);
    Do("click-cell 0 0");
    assert_contains(LevelNow(), "\n5 6 7 1\n");
}

TEST(WhatALockedEntityRefersToCannotBeRemoved) {
    static const char *const Scripts[] = {"click-cell 2 2\nkey delete", "key ctrl+x", "key e\nclick-cell 2 2",
                                          "click Palette/Plate\nclick-cell 2 2"};
    StartLinkedRoom();
    Toggle("Lock Door");
    for (u32 Index = 0; Index < ArrayCount(Scripts); Index++)
        ExpectRefusal(Scripts[Index], "That would change the Plates of Door 9. Door is " REFUSED);
    Do("key v\ndrag-cell 2 2 3 2");
    assert_contains(LevelNow(), "3.0 2.0 1.0 1.0 Plate 8\n");
}

TEST(NothingIsPastedOrRetypedIntoALockedLayer) {
    StartLinkedRoom();
    Do("click-cell 1 1\nkey ctrl+c\nclick Show Block");
    ExpectRefusal("hover-cell 1 2\nkey ctrl+v", "Block is " REFUSED);
    ExpectRefusal("click-cell 0 0\nclick Inspector/Type\nclick Options/Block", "Block is " REFUSED);
    ExpectRefusal("drag-cell 0 0 1 1", "The Block at (1, 1) is in the way, and is " REFUSED);
    assert_int_equal(OnlySelectedEntity(ShownDocument(&Editor->Board)), 1);
}

// A row is added and removed with the default type, which in this game is a layer like any other.
TEST(LockingTheDefaultTypeBindsOnlyThatType) {
    Editor = StartEditorAt(DescribeStarships(),
                           PutFile("a.omm", Literal(ENTITIES "0 0 1 1 Scout 1\n2 0 1 1 Tug 2\n")), 1280, 720);
    Do("click-cell 0 0\nkey ctrl+c");
    Lock("Scout");
    ExpectRefusal("hover-cell 1 0\nkey ctrl+v", "Scout is " REFUSED);
    Do("click-cell 2 0\nkey delete\nclick Palette/Tug\nclick-cell 1 0");
    assert_false(EntityAt(2, 0));
    assert_true(EntityAt(1, 0));
    u32 Scout = 1;
    assert_false(KeepStepIf(&Editor->Board, DeleteEntities(BeginStep(&Editor->Board, "Delete"), &Scout, 1)));
}

TEST(ASelectionFromBeforeTheLockIsDropped) {
    PutFile("levels/b.omm", TextOf(RoomLevel()));
    StartLinkedRoom();
    Do("drag-cell 1 1 1 2\nkey g\nclick Lock Block\nkey g");
    assert_false(HasSelection(ShownDocument(&Editor->Board)));
    Do(Format("click Lock Block\nclick-cell 1 2\nkey ctrl+s\ndrop %s\nclick Lock Block\ndrop %s",
              InSandbox("levels/b.omm"), InSandbox("levels/a.omm")));
    assert_true(ShownDocument(&Editor->Board)->History.Done == 1);
    assert_false(HasSelection(ShownDocument(&Editor->Board)));
    Do("click-cell 0 0\nclick Inspector/Type\nclick Options/Guru\nclick Lock Player\nkey ctrl+z");
    assert_contains(LevelNow(), "Player 1\n");
    assert_false(HasSelection(ShownDocument(&Editor->Board)));
}

TEST(ThePanelsSayWhyTheyDoNotSelect) {
    StartLinkedRoom();
    Do("click Lock Door\nclick Show Plate\nkey ctrl+f");
    ExpectRefusal("click Layers/Door", "Door is " REFUSED);
    ExpectRefusal("type Plate\nclick Entities/Plate (2, 2)", "Plate is " REFUSED);
    assert_false(HasSelection(ShownDocument(&Editor->Board)));
}

TEST(NoArrowPointsAtAHiddenEntity) {
    color Arrow = RGB_COLOR(0x3D8BD9);
    StartLinkedRoom();
    Do("click-cell 2 0");
    assert_true(CountPixels(Arrow) > 0);
    Toggle("Show Plate");
    assert_int_equal(CountPixels(Arrow), 0);
}

TEST(AMergeReachesALockedLayerButSettlingDoesNot) {
    StartLinkedRoom();
    Do("drag-cell 1 1 1 2\nclick Lock Block");
    const char *Theirs = Replace(Replace(LinkedRoom(), "1.0 1.0 1.0 1.0 Block", "4.0 1.0 1.0 1.0 Block"),
                                 "3.0 1.0 1.0 1.0 Block", "3.0 2.0 1.0 1.0 Block");
    assert_true(Platform()->Files.Save(InSandbox("levels/a.omm"), TextOf(Theirs), &(problem){""}));
    Do("frames 30\nclick Merge");
    assert_contains(LevelNow(), "3.0 2.0 1.0 1.0 Block 3\n");
    ExpectRefusal("click Keep Theirs", "Block is " REFUSED);
}
