// A seeded storm of random input, by itself and in the middle of every gesture.
#include "base/hash.h"
#include "document/companions.h"
#include "editor/entry.h"
#include "host/script/script.h"
#include "support/art.h"
#include "support/driver.h"
#include "support/dungeon.h"
#include "support/manor.h"
#include "support/programs.h"
#include "ui/input/pointer.h"

#include <stdlib.h>

#define EVENTS_PER_CHECK 1000
#define EVENTS_PER_SELECTION 50
#define ROUNDS_PER_GESTURE 3

static u64 Random;
static b32 FavoursInspector;

static void SeedMonkey(void) {
    Random = getenv("SEED") ? strtoull(getenv("SEED"), NULL, 10) : 4;
}

static u32 Below(u32 Count) {
    return (u32)(NextRandom(&Random) % Count);
}

// The monkey may do anything but leave the level, write outside its folder or run a build.
static b32 IsOffLimits(const char *Command) {
    static const char *const Words[] = {
        "Level",          "Quit",  "Save",   "Rebuild",     "Watching",
        "Browse",         "Typed", "Prefab", "New Tileset", "Import From Tiled Or LDtk",
        "Export To Tiled"};
    for (u32 Index = 0; Index < ArrayCount(Words); Index++)
        if (strstr(Command, Words[Index]) && !strstr(Command, "Fit Level"))
            return true;
    return false;
}

static v2 RandomPosition(const ui *UI) {
    const ui_element *Favourite =
        ModalPanel(UI) ? ModalPanel(UI) : FindElement(UI, KeyOfPanel(Literal("Inspector")));
    if (FavoursInspector && Favourite && Below(8))
        return RectCenter(Favourite[Below(Favourite->End - (u32)(Favourite - UI->Elements.Items))].Rect);
    if (Below(3))
        return (v2){(r32)(230 + Below(340)), (r32)(100 + Below(400))};
    v2 Target = RectCenter(UI->Elements.Items[Below(UI->Elements.Count)].Rect);
    return Below(4) ? Target : (v2){(r32)Below(900) - 50, (r32)Below(700) - 50};
}

static input_event RandomEvent(event_queue *Queue, const ui *UI) {
    static const u32 Keys[] = {
        'v',        'v',           'v',        'p',        'b',        'l',       'r',      'f',
        'e',        'i',           't',        'z',        'x',        'y',       'a',      'c',
        'g',        'g',           'n',        'd',        'h',        'm',       '[',      ']',
        '-',        '=',           Key_Escape, Key_Escape, Key_Escape, Key_Enter, Key_Tab,  Key_Space,
        Key_Delete, Key_Backspace, Key_Left,   Key_Right,  Key_Up,     Key_Down,  Key_Home, Key_End,
        Key_F1,     Key_F1 + 3,    Key_F1 + 9};
    static const char *const Texts[] = {"1", "-2", ".5", "é", "\"", " ", "\\", "#"};
    u32 Kind = Below(100);
    if (Kind < 30) {
        Queue->Mouse = RandomPosition(UI);
        return (input_event){.Kind = Event_MouseMove};
    }
    if (Kind < 70)
        return (input_event){.Kind = Kind < 46 ? Event_MouseDown : Event_MouseUp,
                             .Button = Below(6) ? Button_Left : Below(3),
                             .Clicks = 1 + Below(2)};
    if (Kind < 94) {
        Queue->Modifiers = Below(3) ? 0 : 1U << Below(3);
        return (input_event){.Kind = Kind < 91 ? Event_KeyDown : Event_KeyUp,
                             .Key = Kind < 91 ? Keys[Below(ArrayCount(Keys))] : Key_Space};
    }
    if (Kind < 97)
        return (input_event){.Kind = Event_Text, .Text = TextOf(Texts[Below(ArrayCount(Texts))])};
    return (input_event){.Kind = Kind < 99 ? Event_Wheel : Event_FocusLost, .Wheel = {0, (r32)Below(4) - 1}};
}

static b32 MightLeave(const ui *UI, const input_event *Event) {
    const ui_element *Pressed = FindElement(UI, UI->Press.Target.Key), *Focused = FindElement(UI, UI->Focus),
                     *Modal = ModalPanel(UI);
    if (Event->Kind == Event_MouseUp)
        return Pressed && Pressed->Command && IsOffLimits(Pressed->Command);
    if (Event->Key == 'n' && (TheApp()->Queue.Modifiers & Modifier_Ctrl))
        return true;
    b32 Activates = Event->Kind == Event_KeyDown && (Event->Key == Key_Enter || Event->Key == Key_Space);
    return Activates && ((Focused && Focused->Command && IsOffLimits(Focused->Command)) ||
                         (Modal && DoStringsMatch(Modal->Name.Data, "Commands")));
}

// Events share a frame, as they do on a slow machine, up to one that must be vetted.
static void QueueRandomEvent(const ui *UI) {
    input_event Event = RandomEvent(&TheApp()->Queue, UI);
    if (Event.Kind == Event_MouseUp || Event.Key == Key_Enter || Event.Key == Key_Space)
        RunAppFrame(TheApp());
    QueueEvent(&TheApp()->Queue, MightLeave(UI, &Event) ? (input_event){.Kind = Event_FocusLost} : Event);
    assert_int_equal(UI->Complaints.Count, 0);
}

// Checks that the level can be stored and that undo restores it, and tidies up. Returns the steps undone.
static u32 UndoEverything(const char *Level) {
    editor *Editor = RunningEditor();
    TheApp()->Queue.Modifiers = 0;
    Send((input_event){.Kind = Event_FocusLost});
    Do("key escape\nkey escape\nkey escape\nkey escape\nkey escape");
    u32 Steps = 0;
    assert_string_equal(AsText(Open(Editor->Board.Schema, TextOf(LevelNow())).Level), LevelNow());
    for (; FindNextToMove(&Editor->Documents, Toward_Past); Steps++) {
        assert_in_range(Steps, 0, EVENTS_PER_CHECK);
        Do("key ctrl+z");
    }
    ForEach(document *, Document, &Editor->Documents)
        if (IsTileset((*Document)->Level))
            assert_string_equal(AsText((*Document)->Level),
                                AsText(Open(Editor->Board.Schema, GetFile((*Document)->Path.Data)).Level));
    assert_string_equal(LevelNow(), Level);
    assert_lacks(TakeErrors(), "Unhandled");
    Editor->Tools.BrushSize = 1;
    Editor->Board.MovesFreely = false;
    ClearMap(&Editor->Board.HiddenLayers);
    ClearMap(&Editor->Board.LockedLayers);
    Do("key ctrl+p\ntype reset layout\nkey enter\nkey home");
    return Steps;
}

// Returns how many undo steps the monkey made.
static u32 LetMonkeyLoose(editor *Editor, const char *Level, u32 EventCount) {
    u32 Steps = 0;
    SeedMonkey();
    for (u32 Count = 1; Count <= EventCount; Count++) {
        if (FavoursInspector && Count % EVENTS_PER_SELECTION == 1)
            QueueCommand(&Editor->Gui.UI,
                         Format("Go To: %u %u", Below(3) ? Table_Entities : Dungeon_Waves, 1 + Below(4)));
        QueueRandomEvent(&Editor->Gui.UI);
        Steps += Count % EVENTS_PER_CHECK ? 0 : UndoEverything(Level);
    }
    return Steps;
}

TEST(UndoingEverythingAfterTheMonkeyRestoresTheLevel) {
    editor *Editor = StartEditorAt(DescribeGame(), PutFile("levels/a.omm", TextOf(RoomLevel())), 800, 600);
    FavoursInspector = false;
    assert_true(LetMonkeyLoose(Editor, RoomLevel(), 20000) > 100);
}

TEST(TheSameHoldsInTheInspectorOfAGameWithEveryType) {
    editor *Editor =
        StartEditorAt(DescribeDungeon(), PutFile("levels/a.omm", TextOf(DungeonLevel)), 800, 1000);
    FavoursInspector = true;
    assert_true(LetMonkeyLoose(Editor, DungeonLevel, 10000) > 50);
}

// A gesture's script, and a part of what the UI shows once it has worked, or null if it makes an undo step.
// `at X Y` moves the mouse to a point of the board, and `by X Y` moves it by some pixels.
typedef struct {
    const char *Script, *Shows;
} known_gesture;

#define RIGHT_CLICK "press right\nrelease right\n"
#define SELECT_THREE "click-cell 0 0\nhold shift\nclick-cell 1 1\nclick-cell 4 3\nhold none\n"
#define IN_HISTORY "\nkey ctrl+h"

static const known_gesture RoomGestures[] = {
    {"hover Debug\npress\nmouse 640 300\nmouse 640 700\nrelease", "Debug\t288 "},
    {"hover Debug\npress\nmouse 640 300\nmouse 640 92\nrelease", "Debug\t288 44 "},
    {"hover Debug\npress\nmouse 640 300\nhover Level\nrelease", "Tab\tLevel"},
    {"key ctrl+l\nkey ctrl+h\nclick Layers\nhover History\npress\nmouse 640 300\nrelease",
     "Moveable\tHistory"},
    {"mouse 286 400\npress\nmouse 300 400\nmouse 336 400\nrelease", "Level\t4 44 330 "},
    {"hover Palette\nby 0 -16\npress\nby 0 20\nmouse 100 300\nrelease", "Palette\t4 302 "},
    {"mouse 1230 58\npress\nrelease\nkey f4\nkey f4\nclick Tools/View\nclick View/Inspector",
     "Inspector/Title"},
    {"key m\nhover Minimap/Map\npress\nmouse 1100 400\nrelease\nhover Minimap/Map\nwheel -1", "Status/103%"},
    {"hover-cell 1 1\n" RIGHT_CLICK "click Menu/Duplicate" IN_HISTORY, "History/Duplicate"},
    {"key ctrl+f\nkey escape\nhover Entities/Player (0, 0)\n" RIGHT_CLICK "click Menu/Delete" IN_HISTORY,
     "History/Delete"},
    {"click Palette/Door\nclick-cell 2 0\nkey v\nat 2 0.5\npress\nat 2 1.4\nat 2 2.4\nrelease" IN_HISTORY,
     "History/Resize"},
    {SELECT_THREE RIGHT_CLICK "click Menu/Align\nclick Align/Align Left" IN_HISTORY, "History/Align"},
    {SELECT_THREE "click Tools/Edit\nclick Edit/Align\nclick Align/Distribute Horizontally" IN_HISTORY,
     "History/Distribute"},
    {"click Palette/Goal\nhover-cell 0 2\npress\nhover-cell 2 2\nhover-cell 4 2\nrelease" IN_HISTORY,
     "History/Paint"},
    {"click Palette/Plate\nkey b\nhover-cell 0 2\npress\nhover-cell 4 2\nrelease" IN_HISTORY,
     "History/Paint"},
    {"click Palette/Block\nkey l\nhover-cell 0 0\npress\nhover-cell 4 2\nrelease" IN_HISTORY,
     "History/Paint"},
    {"click Palette/Block\nkey r\nhover-cell 0 0\npress right\nhover-cell 4 2\nrelease right" IN_HISTORY,
     "History/Erase"},
    {"click Palette/Goal\nkey f\nclick-cell 2 2" IN_HISTORY, "History/Paint"},
    {"click Palette/Prefab: Patrol\nkey z\nkey x\nclick-cell 2 2" IN_HISTORY, "History/Stamp"},
    {"hover Palette/Prefab: Patrol\npress\nhover-cell 1 1\nhover-cell 2 2\nrelease" IN_HISTORY,
     "History/Stamp"},
    {"key ctrl+e\ntype red\nkey down\nkey up\nkey enter\nclick-cell 2 2" IN_HISTORY,
     "History/Place RedBlock"},
    {"click WallColor Picker\nhover Color Picker/Hue\npress\nmouse 0 0\nrelease\ndrag \"Color Picker/Alpha\" -20 0\nkey enter",
     "Inspector/Reset WallColor"},
    {"click Inspector/Title\ntype one\ntype  two\nkey ctrl+z\nkey ctrl+z\nkey ctrl+y\nkey enter",
     "Inspector/Reset Title"},
    {"click-cell 0 3\nhover Move CheckpointIds 2\npress\nmouse 1100 50\nrelease" IN_HISTORY,
     "History/Reorder"},
};

static const known_gesture DungeonGestures[] = {
    {"click-cell 1 0\nat 1 0.8\npress\nat 0 0.5\nat -1 0\nrelease", "\t180"},
    {"click-cell 3 1\nat 3.5 1.5\npress\nhold alt\nat 4.2 2.3\nrelease\nhold none" IN_HISTORY,
     "History/Resize"},
};

// A line that the monkey has made impossible is skipped.
static void RunGestureLine(text Line, b32 MustWork) {
    const char *Text = PushText(TestArena(), Line).Data;
    if (StartsWith(Line, Literal("at ")) || StartsWith(Line, Literal("by "))) {
        char *Rest;
        r32 X = strtof(Text + 3, &Rest), Y = strtof(Rest, NULL);
        v2 Pixel = Text[0] == 'a' ? BoardToScreen(BoardView(&RunningEditor()->Board), (point){X, Y})
                                  : AddV2(TheApp()->Queue.Mouse, (v2){X, Y});
        Text = Format("mouse %d %d", (s32)Clamp(Pixel.X, -1e4F, 1e4F), (s32)Clamp(Pixel.Y, -1e4F, 1e4F));
    }
    // The monkey may have left the keyboard on a button that leaves the level.
    input_event Event = {.Kind = StartsWith(Line, Literal("release")) ? Event_MouseUp : Event_KeyDown,
                         .Key = TextsMatch(Line, Literal("key enter")) ? Key_Enter : 0};
    if (MustWork)
        Do(Text);
    else if (!MightLeave(&RunningEditor()->Gui.UI, &Event))
        RunScriptLine(TheApp(), TextOf(Text), &RunningEditor()->Gui.Text, &(problem){""});
}

// In round 0 the gesture runs in peace, to show that it works. Later, random events and reloads come in
// between.
static void RunGesture(game Game, const known_gesture *Gesture, u32 Round) {
    for (text Lines = TextOf(Gesture->Script); Lines.Size;) {
        RunGestureLine(TakeUntil(&Lines, '\n'), Round == 0);
        for (u32 Left = Round && !Below(3) ? 1 + Below(4) : 0; Left; Left--)
            QueueRandomEvent(&RunningEditor()->Gui.UI);
        RunAppFrame(TheApp());
        if (Round && !Below(16))
            ReloadWith(Game);
    }
    if (!Round && Gesture->Shows)
        assert_contains(Screen(), Gesture->Shows);
    else if (!Round && !FindNextToMove(&RunningEditor()->Documents, Toward_Past))
        fail_msg("This changed nothing:\n%s", Gesture->Script);
}

static void StartUndisturbed(game Game, const char *Level) {
    StopEditor();
    ShellOk("rm -rf state config levels");
    StartEditorAt(Game, PutFile("levels/a.omm", TextOf(Level)), 1280, 720);
    FavoursInspector = false;
}

static void DisturbGestures(game Game, const char *Level, const known_gesture *Gestures, u32 Count) {
    for (const known_gesture *Gesture = Gestures; Gesture < Gestures + Count; Gesture++) {
        StartUndisturbed(Game, Level);
        for (u32 Round = 0; Round <= ROUNDS_PER_GESTURE; Round++) {
            RunGesture(Game, Gesture, Round);
            UndoEverything(Level);
        }
    }
}

TEST(EveryGestureSurvivesTheMonkey) {
    SeedMonkey();
    PutFile("data/prefabs/Patrol.omm", GetFile(InProject("data/prefabs/Patrol.omm")));
    DisturbGestures(DescribeGame(), RoomLevel(), RoomGestures, ArrayCount(RoomGestures));
    DisturbGestures(DescribeDungeon(), DungeonLevel, DungeonGestures, ArrayCount(DungeonGestures));
}

#define DRAG_BY(Button, X, Y) "press " Button "\nby " #X " 0\nby 0 " #Y "\nrelease " Button "\n"
#define STROKE(Button) \
    "hover-cell 0 0\npress " Button "\nhover-cell 1 2\nhover-cell 3 2\nrelease " Button "\n"
#define ON_TILES "click Layers/Layer Ground\nhover Tiles/Sheet\nby -20 -100\n" DRAG_BY("left", 60, 50)
#define ON_RULE "click Layers/Layer Auto\nclick Rules/Rule 1\n"
#define ON_TILESET "click Layers/Layer Ground\nclick Tiles/Edit Tileset\n"

static const known_gesture ArtGestures[] = {
    {ON_TILES "key z\n" STROKE("left") "hold alt\n" STROKE("left") "hold none\n" STROKE("right"), NULL},
    {ON_TILES "key d\nkey r\n" STROKE("left") "key f\nclick-cell 4 0\nkey l\n" STROKE("left"), NULL},
    {"click Layers/Layer Ground\nclick Tiles/Sand\n" STROKE("left") "key r\n" STROKE("right"), NULL},
    {"click Palette/Goal\n" ON_TILES "click Tiles/Place with Picture\nclick-cell 2 2", NULL},
    {"key ctrl+a\n" STROKE("left") "key z\nkey ctrl+x\nkey ctrl+v\nkey right", NULL},
    {"click Layers/Layer Walls\nkey b\n" STROKE("left"), NULL},
    {"hover Layers/Layer Ground\npress\nby 0 10\nhover Layers/Layer Walls\nby 0 -8\nrelease", NULL},
    {"click Layers/Layer Ground\ndrag \"Layers/Layer Opacity\" -40 0\nkey shift+f2\ntype Soil\nkey enter",
     NULL},
    {"click Layers/Layer Ground\nkey shift+o\n" STROKE("left"), NULL},
    {"click Layers/Level Frame\n" STROKE("left") "hover-cell 1 1\n" DRAG_BY("left", 90, 90), NULL},
    {ON_RULE
     "hover Rule/Pattern Grid\n" DRAG_BY("right", 40, 40) "hover Rule/Rule Sheet\n" DRAG_BY("left", 30, 30),
     NULL},
    {ON_RULE "click Rules/Find Rule\nclick-cell 1 1\nhover Rules/Rule 1\n" DRAG_BY("left", 9, 40), NULL},
    {ON_RULE
     "click Rules/Rule Assistant\nclick Assistant/Spaced\nclick Assistant/Spaced\nclick Assistant/Assistant Sheet\nclick Assistant/Add Rules",
     NULL},
    {ON_TILESET "click Tileset/Terrains\nhover Tileset/Sheet View\n" DRAG_BY("left", 30, 30), NULL},
    {ON_TILESET "click Tileset/Animation\nhover Tileset/Sheet View\n" DRAG_BY(
         "left", -70, -9) "click Tileset/Animate\ndrag \"Move Frame 2\" 0 -30",
     NULL},
};

TEST(EveryGestureOfTileArtSurvivesTheMonkey) {
    SeedMonkey();
    PutTestTileset("art/a.tileset",
                   "//TILESET_TERRAINS TilesetTerrains.ID Terrains\n1 { Name: \"Sand\" }\n"
                   "//TILESET_TILES TilesetTiles.ID Terrains\n1 { Set: 1 Marks: 0 1 0 1 0 1 0 1 }\n"
                   "//TILESET_GROUPS TilesetGroups.ID\n1\n"
                   "//TILESET_RULES TilesetRules.ID Group Order Pattern Choices\n"
                   "1 1 1 \". !* . / . * . / . . .\" { Tiles: 2 }\n2 1 2 \"*\" { Tiles: 3 }\n");
    const char *Level = Format("%s\n//ART_FRAME_CELL_PIXELS CellPixels\n8\n"
                               "//ART_LAYERS ArtLayers.ID Type Order Name Tileset\n"
                               "3 Rules 1 Auto 1\n4 Tiles 2 Ground 0\n5 Grid 3 Walls 0\n"
                               "//ART_TILESETS ArtTilesets.ID File\n1 \"art/a.tileset\"\n"
                               "//TILES4 X Y... Tile\n0 0 5 6 7\n1 0 8 - 9\n",
                               RoomLevel());
    DisturbGestures(DescribeGame(), AsText(OpenCleanly(Level)), ArtGestures, ArrayCount(ArtGestures));
}

static const known_gesture FileGestures[] = {
    {"click Tools/File\nclick Delete Level…\nclick \"Delete Level/Delete\"\nclick Tools/File\nclick Restore Deleted Level…\nkey enter",
     "Level/a.omm\t"},
    {"key ctrl+n\nkey b\nclick-cell 0 0\nkey ctrl+s\ntype fresh\nkey enter", "Level/fresh.omm\t"},
    {"click-cell 1 1\nkey ctrl+shift+c\ntype Crate\nkey enter", "Palette/Prefab: Crate\t"},
    {"key ctrl+o\ntype cave.tmx\nkey enter\nkey ctrl+a\ntype a\nkey enter\nclick Overwrite",
     "Report/Imported cave.tmx"},
    {"click Tools/File\nclick Export to Tiled…\ntype cave\nkey enter\nclick Overwrite", "Exported a.omm"},
};

TEST(TheMonkeyLosesNoFileWhileLevelsAreDeletedNamedImportedOrMadePrefabs) {
    const char *Level = Format("# Handle with care.\n%s", RoomLevel());
    SeedMonkey();
    for (u32 Index = 0; Index < ArrayCount(FileGestures); Index++) {
        for (u32 Round = 0; Round <= ROUNDS_PER_GESTURE; Round++) {
            StartUndisturbed(DescribeGame(), Level);
            PutFile(
                "levels/cave.tmx",
                Literal(
                    "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8' future='1'/>"));
            RunGesture(DescribeGame(), &FileGestures[Index], Round);
            StopEditor();
            ShellOk("grep -rq 'Handle with care' .");
        }
    }
}

static play_outcome TickInManor(const play_context *Play) {
    if (Play->Input.Pressed & PlayInput_Action)
        TabulaPlayGoTo(Play, FindManorThing(Play->Level, 2)->To);
    if (Play->Input.Pressed & PlayInput_Second)
        PlayDespawn(Play, 4);
    return Play_Going;
}

// The menu shows once the chest is gone.
static void DeclareManorMenu(const game_context *Context) {
    if (FindEntity(Context->Level, 4))
        return;
    PushUIElement(Context->UI, UI_Moveable, (ui_settings){.Name = "Paused"});
    AddUIElement(Context->UI, UI_Slider,
                 (ui_settings){"Volume", "Volume", .ValueLinkedToPtr = &(r32){0.5F}, .Max = 1});
    AddUIElement(Context->UI, UI_Button, (ui_settings){.Name = "Leave", .Type = "Leave"});
    PopUIElement(Context->UI);
}

static void HandleManorMenu(const play_context *Play, const char *Type) {
    if (DoStringsMatch(Type, "Leave"))
        TabulaPlayGoTo(Play, (tabula_level_link){TabulaFindLevel(Play->Level, "attic"), 0});
}

#define ON_MAP "key f9\nclick World/Place All\n"
#define PICK_IN_ATTIC "click-cell 0 2\nclick Inspector/To\nclick Pick Link/attic\n"

static const known_gesture WorldGestures[] = {
    {"key f8\nmouse 100 150\n" DRAG_BY("left", 450, 9) "key alt+left\nkey f2\ntype Porch\nkey enter", NULL},
    {ON_MAP "mouse 780 370\n" DRAG_BY("left", 30, 120) "wheel -1\nkey right\nkey delete", NULL},
    {"key f9\nhover World/attic.omm\npress\nmouse 600 300\nmouse 700 400\nrelease", NULL},
    {ON_MAP "key escape\nwheel -3\nhover-cell -5 1\ndouble-click", "Level/cellar.omm"},
    {PICK_IN_ATTIC "hover Pick Link/Picture\nwheel 1\n" DRAG_BY(
         "left", 20, 20) "click Pick Link/Both Ways\nclick Pick Link/Door (4, 1)",
     NULL},
    {"key ctrl+shift+f\ntype barrel\nframes 9", "Barrel"},
    {"key g\nkey space\nkey p\nwheel -1\nkey c\nclick Playtest/Visits\nkey p\nkey space", "Playtest/Edit It"},
    {"key g\nkey x\ndrag Menu/Volume 40 0\nclick Menu/Leave\nkey z\nkey z", "Playtest/Visits"},
};

// The monkey may go to other levels here, so each document is undone by itself.
static void CheckDocumentsUndoToTheirFiles(void) {
    editor *Editor = RunningEditor();
    TheApp()->Queue.Modifiers = 0;
    Send((input_event){.Kind = Event_FocusLost});
    Do("key escape\nkey escape\nkey escape");
    assert_lacks(TakeErrors(), "Unhandled");
    ForEach(document *, Document, &Editor->Documents) {
        const char *Path = (*Document)->Path.Data;
        if (!IsRegularFile(Path))
            continue;
        MoveInHistory(*Document, 0);
        assert_string_equal(AsText((*Document)->Level),
                            AsText(Open(Editor->Board.Schema, GetFile(Path)).Level));
    }
}

TEST(EveryGestureInAWorldSurvivesTheMonkey) {
    game Game = DescribeManor();
    Game.Tick = TickInManor;
    Game.DeclareMenu = DeclareManorMenu;
    Game.HandleMenuCommand = HandleManorMenu;
    Game.Screen = (tabula_screen){.Width = 160, .Height = 90};
    SeedMonkey();
    FavoursInspector = false;
    for (u32 Run = 0; Run < ArrayCount(WorldGestures) * (ROUNDS_PER_GESTURE + 1); Run++) {
        StopEditor();
        ShellOk("rm -rf state config levels");
        PutManor();
        StartEditorAt(Game, "levels/hall.omm", 1280, 720);
        RunGesture(Game, &WorldGestures[Run % ArrayCount(WorldGestures)], Run / ArrayCount(WorldGestures));
        for (u32 Left = Run < ArrayCount(WorldGestures) ? 0 : 100; Left; Left--)
            QueueRandomEvent(&RunningEditor()->Gui.UI);
        CheckDocumentsUndoToTheirFiles();
    }
}
