// A seeded storm of random input.
#include "base/hash.h"
#include "support/driver.h"
#include "support/dungeon.h"
#include "ui/pointer.h"

#include <stdlib.h>

#define EVENTS_PER_CHECK 1000
#define EVENTS_PER_SELECTION 50

static u64 Random;
static b32 FavoursInspector;

static u32 Below(u32 Count) {
    return (u32)(NextRandom(&Random) % Count);
}

// The monkey may do anything but leave the level, write outside its folder or run a build.
static b32 IsOffLimits(const char *Command) {
    static const char *const Words[] = {"Level", "Quit", "Save", "Rebuild", "Watching", "Browse", "Typed"};
    for (u32 Index = 0; Index < ArrayCount(Words); Index++)
        if (strstr(Command, Words[Index]) && !strstr(Command, "Fit Level"))
            return true;
    return false;
}

static v2 RandomPosition(const ui *UI) {
    const ui_element *Favourite =
        ModalPanel(UI) ? ModalPanel(UI) : FindElement(UI, KeyOfPanel(Literal("Inspector")));
    if (FavoursInspector && Below(8))
        return RectCenter(Favourite[Below(Favourite->End - (u32)(Favourite - UI->Elements.Items))].Rect);
    if (Below(3))
        return (v2){(r32)(230 + Below(340)), (r32)(100 + Below(400))};
    v2 Target = RectCenter(UI->Elements.Items[Below(UI->Elements.Count)].Rect);
    return Below(4) ? Target : (v2){(r32)Below(900) - 50, (r32)Below(700) - 50};
}

static input_event RandomEvent(event_queue *Queue, const ui *UI) {
    static const u32 Keys[] = {'v',     'v',       'v',        'p',           'b',        'l',
                               'r',     'f',       'e',        'i',           't',        'z',
                               'x',     'y',       'a',        'c',           'g',        'g',
                               'n',     'd',       'h',        'm',           '[',        ']',
                               '-',     '=',       Key_Escape, Key_Escape,    Key_Escape, Key_Enter,
                               Key_Tab, Key_Space, Key_Delete, Key_Backspace, Key_Left,   Key_Right,
                               Key_Up,  Key_Down,  Key_Home,   Key_End,       Key_F1};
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

// Returns how many undo steps the monkey made.
static u32 LetMonkeyLoose(editor *Editor, const char *Level, u32 EventCount) {
    u32 Steps = 0;
    Random = getenv("SEED") ? strtoull(getenv("SEED"), NULL, 10) : 4;
    for (u32 Count = 1; Count <= EventCount; Count++) {
        if (FavoursInspector && Count % EVENTS_PER_SELECTION == 1)
            QueueCommand(&Editor->Gui.UI,
                         Format("Go To: %u %u", Below(3) ? Table_Entities : Dungeon_Waves, 1 + Below(4)));
        // Events share a frame, as they do on a slow machine, up to one that must be vetted.
        input_event Event = RandomEvent(&TheApp()->Queue, &Editor->Gui.UI);
        if (Event.Kind == Event_MouseUp || Event.Key == Key_Enter || Event.Key == Key_Space)
            RunAppFrame(TheApp());
        QueueEvent(&TheApp()->Queue,
                   MightLeave(&Editor->Gui.UI, &Event) ? (input_event){.Kind = Event_FocusLost} : Event);
        assert_int_equal(Editor->Gui.UI.Complaints.Count, 0);
        if (Count % EVENTS_PER_CHECK)
            continue;
        TheApp()->Queue.Modifiers = 0;
        Send((input_event){.Kind = Event_FocusLost});
        Do("key escape\nkey escape\nkey escape\nkey escape");
        Steps += ShownDocument(&Editor->Board)->History.Done;
        assert_string_equal(AsText(Open(Editor->Board.Schema, TextOf(LevelNow())).Level), LevelNow());
        for (u32 Left = ShownDocument(&Editor->Board)->History.Done; Left; Left--)
            Do("key ctrl+z");
        assert_string_equal(LevelNow(), Level);
        assert_lacks(TakeErrors(), "Unhandled");
        Editor->Tools.BrushSize = 1;
        ClearMap(&Editor->Board.HiddenLayers);
        ClearMap(&Editor->Board.LockedLayers);
        Do("key ctrl+p\ntype reset layout\nkey enter\nkey home");
    }
    return Steps;
}

TEST(UndoingEverythingAfterTheMonkeyRestoresTheLevel) {
    editor *Editor = StartEditorAt(DescribeGame(), PutFile("levels/a.omm", TextOf(RoomLevel())), 800, 600);
    FavoursInspector = false;
    assert_true(LetMonkeyLoose(Editor, RoomLevel(), 100000) > 1000);
}

TEST(TheSameHoldsInTheInspectorOfAGameWithEveryType) {
    editor *Editor =
        StartEditorAt(DescribeDungeon(), PutFile("levels/a.omm", TextOf(DungeonLevel)), 800, 1000);
    FavoursInspector = true;
    assert_true(LetMonkeyLoose(Editor, DungeonLevel, 10000) > 50);
}
