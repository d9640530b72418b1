// Keyboard layouts, held keys and input methods. test_window.c has the same through a real X server.
#include "editor/core/gui.h"
#include "support/boards.h"
#include "support/driver.h"
#include "support/layouts.h"

#define HALL ". . . . . |. .P. .B.o|. . . . . "

static const char *CommandOfPress(editor *Editor, input_event Press) {
    buffer Command = {0};
    SendShortcut(&Editor->Gui, &Press);
    const char *Name =
        Format("%s", TakeCommand(&Editor->Gui.UI, &Command) ? BufferString(&Command) : "nothing");
    FreeBuffer(&Command);
    return Name;
}

// As a user would look for it. French has its minus on the 6, and Greek its Q beside the semicolon.
static input_event PressNamed(const char *Layout, const char *Shortcut) {
    key_chord Chord;
    assert_true(ParseKeyChord(TextOf(Shortcut), &Chord));
    u32 Place = Chord.Key;
    if (DoStringsMatch(Layout, "fr") && Chord.Key == '-')
        Place = '6';
    for (const char *At = US_PLACES; *At; At++)
        if (KeyAtPlace((u8)*At) == Chord.Key)
            Place = (u8)*At;
    b32 IsPrinted = Place == '6' || (DoStringsMatch(Layout, "gr") && Place == 'q');
    if (KeyAtPlace(Place) != Chord.Key && !IsPrinted)
        fail_msg("%s has no key for %s", Layout, Shortcut);
    return (input_event){Event_KeyDown, .Modifiers = Chord.Modifiers, .Key = KeyAtPlace(Place),
                         .Place = Place};
}

TEST(TheKeyThatIsShownWorksOnEachLayout) {
    static const char *const Layouts[] = {"us", "fr", "de", "es", "ru", "gr", "dvorak", "colemak"};
    editor *Editor = StartEditor(BoardText(HALL));
    commands Commands = CommandsNow();
    for (u32 InPlay = 0; InPlay <= 1; InPlay++, Do("key f6")) {
        for (const char *const *Layout = Layouts; Layout < Layouts + ArrayCount(Layouts); Layout++) {
            UseKeyLayout(*Layout);
            ForEach(const command, Command, &Commands.List) {
                if (!Command->Keys || Command->IsUnavailable || (Command->InPlay == InPlay_Only) != InPlay)
                    continue;
                const char *Shortcut = ShortcutOf(&Editor->Gui, Command->Name);
                assert_non_null(Shortcut);
                input_event Press = PressNamed(*Layout, Shortcut);
                assert_false(InPlay && GoesToGame(NULL, &Press));
                assert_string_equal(CommandOfPress(Editor, Press), Command->Name);
            }
        }
    }
}

TEST(AKeyStandsInOnlyForOneThatIsMissing) {
    editor *Editor = StartEditor(BoardText(HALL));
    static const struct {
        const char *Layout;
        u32 Place, Modifiers;
        const char *Command;
    } Cases[] = {
        {"de", '[', 0, "Brush: Smaller"},
        {"de", ']', 0, "Zoom In"},
        {"de", '-', 0, "nothing"},
        {"de", '9', Modifier_Alt, "Brush: Larger"},
        {"de", '8', Modifier_Ctrl | Modifier_Alt, "Brush: Smaller"},
        {"de", ']', Modifier_Ctrl, "Interface: Larger"},
        {"de", 'z', Modifier_Ctrl, "Redo"},
        {"fr", '6', 0, "Zoom Out"},
        {"fr", '-', 0, "Zoom Out"},
        {"fr", 'w', Modifier_Ctrl, "Undo"},
        {"fr", 'z', 0, "nothing"},
        {"ru", ']', 0, "Brush: Larger"},
        {"us", '6', 0, "nothing"},
        {"us", '=', Modifier_Ctrl | Modifier_Shift, "Interface: Larger"},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        UseKeyLayout(Cases[Index].Layout);
        input_event Press = {.Modifiers = Cases[Index].Modifiers,
                             .Key = KeyAtPlace(Cases[Index].Place),
                             .Place = Cases[Index].Place};
        assert_string_equal(CommandOfPress(Editor, Press), Cases[Index].Command);
    }
}

TEST(MovementGoesByPlaceButAScriptByName) {
    StartEditor(BoardText(HALL));
    UseKeyLayout("fr");
    assert_contains(Do("key g\ndump-ui"), "Arrows or ZQSD move · Space waits · Backspace takes back");
    TapPlaces(TheApp(), "wa");
    assert_contains(LevelNow(), "\n0.0 0.0 1.0 1.0 Player");
    TapPlaces(TheApp(), "qz");
    assert_contains(LevelNow(), "\n1.0 0.0 1.0 1.0 Player");
    Do("key z\nkey a");
    assert_contains(LevelNow(), "\n0.0 1.0 1.0 1.0 Player");
}

TEST(KeysFromTheSettingsKeepTheirNames) {
    PutFile("config/tabula/settings.ini",
            Literal("key.Play: Restart = q\nkey.Tool: Fill = 6\nkey.Rotate = z\nkey.Zoom In = [\n"));
    editor *Editor = StartEditor(BoardText(HALL));
    UseKeyLayout("de");
    assert_string_equal(ShortcutOf(&Editor->Gui, "Zoom In"), "ü");
    UseKeyLayout("fr");
    TapPlaces(TheApp(), "6");
    assert_string_equal(CurrentTool(&Editor->Tools)->Name, "Fill");
    TapPlaces(TheApp(), "gw");
    assert_contains(Screen(), "Move 1 of 1");
    TapPlaces(TheApp(), "a");
    assert_contains(Screen(), "Move 0 of 0");
}

// A press and one repeat.
static void Hold(const char *Key) {
    Do(Format("key-down %s\nkey-down %s\nkey-up %s", Key, Key, Key));
}

TEST(AHeldKeyRepeatsStepsButNoToggle) {
    editor *Editor = StartEditor(BoardText(HALL));
    Hold("]");
    assert_int_equal(Editor->Tools.BrushSize, 3);
    Hold("ctrl+l");
    assert_true(*FindShowFlag(&Editor->Gui, "Layers"));
    Hold("ctrl+p");
    assert_true(Editor->Gui.UI.IsTyping);
    Do("key escape");
    Hold("g");
    Hold("down");
    Hold("left");
    Hold("p");
    assert_true(IsPlaying(&Editor->Board));
    assert_true(Editor->Play.Session.Pace.IsPaused);
    assert_contains(Screen(), "Move 2 of 2");
    Hold("z");
    assert_contains(Screen(), "Move 0 of 2");
    Do("key f1");
    Hold("escape");
    assert_true(IsPlaying(&Editor->Board));
}

TEST(AHeldKeyWorksAControlOnce) {
    editor *Editor = StartEditor(BoardText(HALL));
    const char *Before = ValueOf("Debug/Render Routes");
    for (u32 Try = 0; Try < 200; Try++) {
        const ui_element *Focused = FindElement(&Editor->Gui.UI, Editor->Gui.UI.Focus);
        if (!Focused || !TextsMatch(Focused->Name, Literal("Render Routes")))
            Do("key shift+tab");
    }
    Hold("space");
    assert_string_not_equal(ValueOf("Debug/Render Routes"), Before);
    Hold("enter");
    assert_string_equal(ValueOf("Debug/Render Routes"), Before);
}

TEST(ACompositionIsShownButNotStored) {
    editor *Editor = StartEditor(BoardText(HALL));
    assert_true(IsRectEmpty(TheApp()->Output.Caret));
    Do("click Inspector/Title\ntype ad\nkey left");
    rect Field = RectOf("Inspector/Title");
    u64 Plain = HashPixels(Field);
    r32 Caret = TheApp()->Output.Caret.X;
    Send((input_event){Event_Compose, .Text = Literal("éc"), .Caret = 1});
    r32 Between = TheApp()->Output.Caret.X;
    Send((input_event){Event_Compose, .Text = Literal("éc"), .Caret = 9});
    assert_true(Caret < Between);
    assert_true(Between < TheApp()->Output.Caret.X);
    assert_true(HashPixels(Field) != Plain);
    Send((input_event){.Kind = Event_Compose});
    assert_true(HashPixels(Field) == Plain);
    Send((input_event){Event_Compose, .Text = Literal("x")});
    Do("type bc");
    assert_int_equal(Editor->Gui.UI.Edit.Composition.Size, 0);
    Send((input_event){Event_Compose, .Text = Literal("y")});
    Do("key enter");
    assert_string_equal(ValueOf("Inspector/Title"), "abcd");
    assert_true(IsRectEmpty(TheApp()->Output.Caret));
}

// X11 sends a trackpad's scrolling as whole notches.
TEST(WholeNotchesPanWithShiftOrByChoice) {
    const camera *Camera = &ShownDocument(&StartEditor(BoardText(HALL))->Board)->Camera;
    Do("hover-cell 2 1");
    camera Start = *Camera;
    Do("hold shift\nwheel -1\nhold none");
    camera Shifted = *Camera;
    assert_true(Shifted.Zoom == Start.Zoom);
    assert_true(Shifted.Center.Y > Start.Center.Y);
    Do("click View\nclick Pan by Scrolling\nmouse 640 360\nwheel -1");
    assert_true(Camera->Zoom == Start.Zoom);
    assert_true(Camera->Center.Y > Shifted.Center.Y);
    assert_contains(GetFile("config/tabula/settings.ini").Data, "wheel = pan");
    Do("hold ctrl\nwheel -1");
    assert_true(Camera->Zoom < Start.Zoom);
}
