// The UI's calls and widgets, through a game panel and real input events.
#include "support/driver.h"

static struct {
    b32 Check, OtherCheck;
    char Text[12];
    r32 Number, Slider;
    s32 Whole;
    u32 Choice, ExtraLines;
    const char *Commands;
    void (*Mistake)(ui *UI);
} Panel;

static void DeclareWidgets(const game_context *Context) {
    static const char *const Options[] = {"Ash", "Birch", "Cedar"};
    ui *UI = Context->UI;
    PushUIElement(UI, UI_Moveable, (ui_settings){.Name = "Kit"});
    // One settings struct is reused, so the checkboxes carry the button's Type.
    ui_settings Settings = {.Name = "Go", .Type = "Go Now"};
    AddUIElement(UI, UI_Button, Settings);
    PushUIElement(UI, UI_Row, (ui_settings){0});
    Settings.Name = "Check";
    Settings.ValueLinkedToPtr = &Panel.Check;
    AddUIElement(UI, UI_CheckBox, Settings);
    Settings.Name = "Other";
    Settings.ValueLinkedToPtr = &Panel.OtherCheck;
    AddUIElement(UI, UI_CheckBox, Settings);
    PopUIElement(UI);
    AddUIElement(UI, UI_Button, (ui_settings){.Name = "Gated", .Type = "Gated", .Disabled = !Panel.Check});
    AddUIElement(
        UI, UI_TextBox,
        (ui_settings){.Name = "Text", .ValueLinkedToPtr = Panel.Text, .Capacity = sizeof(Panel.Text)});
    AddUIElement(UI, UI_NumberField, (ui_settings){.Name = "Number", .ValueLinkedToPtr = &Panel.Number});
    AddUIElement(
        UI, UI_NumberField,
        (ui_settings){.Name = "Whole", .ValueLinkedToPtr = &Panel.Whole, .IsInteger = true, .Max = 9});
    AddUIElement(UI, UI_Slider,
                 (ui_settings){.Name = "Slider", .ValueLinkedToPtr = &Panel.Slider, .Max = 10});
    AddUIElement(
        UI, UI_DropDown,
        (ui_settings){
            .Name = "Tree", .ValueLinkedToPtr = &Panel.Choice, .Options = Options, .OptionCount = 3});
    for (u32 Index = 0; Index < Panel.ExtraLines; Index++)
        AddUIElement(UI, UI_Button, (ui_settings){.Name = Format("Extra %u", Index), .Type = "Nobody Knows"});
    PopUIElement(UI);
    if (Panel.Mistake)
        Panel.Mistake(UI);
}

static b32 NoteCommand(const game_context *Context, const char *Type) {
    (void)Context;
    Panel.Commands = Format("%s%s;", Panel.Commands, Type);
    return !DoStringsMatch(Type, "Nobody Knows");
}

static editor *StartKit(void) {
    game Game = DescribeGame();
    Game.DeclareUI = DeclareWidgets;
    Game.HandleCommand = NoteCommand;
    memset(&Panel, 0, sizeof(Panel));
    Panel.Commands = "";
    return StartEditorAt(Game, PutFile("levels/a.omm", TextOf(RoomLevel())), 1280, 720);
}

static void DeclareGroups(ui *UI) {
    PushUIElement(UI, UI_Moveable, (ui_settings){.Name = "Nest", .Help = "Of the panel."});
    PushUIElement(UI, UI_Group, (ui_settings){.Name = "Outer", .Help = "Of the group."});
    AddUIElement(UI, UI_NumberField,
                 (ui_settings){.Name = "Outer", .ID = 2, .ValueLinkedToPtr = &Panel.Slider});
    PushUIElement(UI, UI_Group, (ui_settings){.Name = "Inner"});
    PushUIElement(UI, UI_Row, (ui_settings){.Help = "Of the row."});
    AddUIElement(UI, UI_CheckBox, (ui_settings){.Name = "Deep", .ValueLinkedToPtr = &Panel.Check});
    AddUIElement(UI, UI_Label, (ui_settings){.Name = "Note", .Help = "Of the label."});
    PopUIElement(UI);
    PopUIElement(UI);
    PopUIElement(UI);
    AddUIElement(UI, UI_NumberField,
                 (ui_settings){.Name = "After, with a long name", .ValueLinkedToPtr = &Panel.Number});
    PopUIElement(UI);
}

TEST(AGroupOpensAndClosesWhatIsInsideIt) {
    StartKit();
    Panel.Mistake = DeclareGroups;
    Do("frames 1\nclick Nest/Deep");
    assert_true(Panel.Check);
    assert_true(RectOf("Nest/Deep").X > RectOf("Nest/Inner").X);
    r32 Open = RectOf("Nest").H;
    Do("click Nest/Inner");
    assert_lacks(Screen(), "Nest/Deep");
    assert_true(RectOf("Nest").H < Open);
    Do("click Nest/Outer");
    assert_string_equal(ValueOf("Nest/Outer"), "collapsed");
    assert_lacks(Screen(), "Nest/Inner");
    Do("click Nest/After, with a long name\nkey shift+tab\nkey enter");
    assert_string_equal(ValueOf("Nest/Inner"), "collapsed");
    assert_lacks(Screen(), "UI Problems");
    Do("click View\nclick Reset Layout");
    assert_contains(Screen(), "Nest/Deep");
}

static void DeclareLongHelp(ui *UI) {
    PushUIElement(UI, UI_Moveable, (ui_settings){.Name = "Notes"});
    const char *Help =
        "A sentence that goes on for much longer than one line of a tooltip has room for, and then goes on again, to be sure of that.";
    AddUIElement(UI, UI_Label, (ui_settings){.Name = "Long", .Help = Help});
    PopUIElement(UI);
}

TEST(LongHelpWraps) {
    StartKit();
    Panel.Mistake = DeclareLongHelp;
    Do("frames 1\ndrag Notes -600 -100\nhover Notes/Long");
    rect Label = RectOf("Notes/Long"),
         ThirdLine = {Label.X, Label.Y + 3.5F * Measure_Line, 100, Measure_Line};
    rect FarRight = {Label.X + 400, Label.Y, 100, 100};
    u64 Below = HashPixels(ThirdLine), Beside = HashPixels(FarRight);
    Do("frames 40");
    assert_int_not_equal(HashPixels(ThirdLine), Below);
    assert_int_equal(HashPixels(FarRight), Beside);
}

TEST(HelpIsTheTooltipOfAnyElement) {
    const ui *UI = &StartKit()->Gui.UI;
    Panel.Mistake = DeclareGroups;
    const char *Cases[][2] = {{"Nest", "Of the panel."},
                              {"Nest/Outer", "Of the group."},
                              {"Nest/Deep", "Of the row."},
                              {"Nest/Note", "Of the label."}};
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        Do(Format("frames 1\nhover %s", Cases[Index][0]));
        assert_string_equal(TippedElement(UI)->Tooltip, Cases[Index][1]);
    }
    Do("hover Nest/After, with a long name");
    assert_null(TippedElement(UI));
    Do(Format("mouse %d %d", (s32)RectOf("Nest/After, with a long name").X - 20, (s32)UI->Mouse.Y));
    assert_string_equal(TippedElement(UI)->Shown.Data, "After, with a long name");
}

TEST(AButtonActsOnReleaseAndOnlyThere) {
    StartKit();
    Do("hover Kit/Go\npress");
    assert_string_equal(Panel.Commands, "");
    Do("release");
    assert_string_equal(Panel.Commands, "Go Now;");
    Do("press\nhover Kit/Check\nrelease\nhover Kit/Other\npress\nhover Kit/Go\nrelease\npress\nkey escape\nrelease");
    assert_string_equal(Panel.Commands, "Go Now;");
    assert_false(Panel.Check);
    assert_false(Panel.OtherCheck);
}

TEST(EventsWithinOneFrameKeepTheirOrder) {
    StartKit();
    event_queue *Queue = &TheApp()->Queue;
    v2 Targets[] = {RectCenter(RectOf("Kit/Gated")), RectCenter(RectOf("Kit/Check")),
                    RectCenter(RectOf("Kit/Gated"))};
    for (u32 Index = 0; Index < ArrayCount(Targets); Index++) {
        Queue->Mouse = Targets[Index];
        QueueEvent(Queue, (input_event){.Kind = Event_MouseDown});
        QueueEvent(Queue, (input_event){.Kind = Event_MouseUp});
    }
    RunAppFrame(TheApp());
    assert_string_equal(Panel.Commands, "Gated;");
    assert_true(Panel.Check);
    assert_false(Panel.OtherCheck);
    assert_string_equal(ValueOf("Kit/Check"), "1");
}

TEST(AClickOnAPanelNeverReachesTheBoard) {
    StartKit();
    Do("click Brush\nclick Kit\ndrag \"Inspector/Level settings\" -400 100\nclick Kit/Gated\nwheel 3");
    assert_string_equal(LevelNow(), RoomLevel());
    assert_contains(Screen(), "Status/123%");
}

TEST(EachStateLooksDifferent) {
    StartKit();
    const char *Paths[] = {"Kit/Gated", "Kit/Other", "Kit/Number", "Kit/Tree"};
    const char *Tabs[] = {"\nkey shift+tab", "\nkey shift+tab\nkey shift+tab", "\nkey tab",
                          "\nkey tab\nkey tab\nkey tab\nkey tab"};
    u64 Disabled = HashPixels(RectOf("Kit/Gated"));
    Do("click Kit/Check");
    for (u32 Index = 0; Index < ArrayCount(Paths); Index++) {
        rect Area = InsetRect(RectOf(Paths[Index]), -2, -2);
        const char *Steps[] = {"mouse 0 0", Format("hover %s", Paths[Index]), "press",
                               Format("key escape\nrelease\nclick Kit/Text\nmouse 0 0%s", Tabs[Index])};
        u64 Looks[4];
        for (u32 State = 0; State < 4; State++) {
            Do(Steps[State]);
            Looks[State] = HashPixels(Area);
            for (u32 Earlier = 0; Earlier < State; Earlier++)
                assert_int_not_equal(Looks[State], Looks[Earlier]);
        }
        Do("key escape");
    }
    assert_int_not_equal(HashPixels(RectOf("Kit/Gated")), Disabled);
}

TEST(PanelsMoveRaiseCollapseAndResize) {
    StartKit();
    rect Before = RectOf("Kit");
    Do(Format("drag Kit %d %d", 60 - (s32)Before.X, 150 - (s32)Before.Y));
    assert_float_equal(RectOf("Kit").X, 60, 0);
    assert_float_equal(RectOf("Kit").Y, 150, 0);
    assert_contains(DoAndFail("click Save Binary"), "covered by Kit");
    Do("click Level\nhover \"Save Binary\"");
    assert_contains(DoAndFail("click Kit"), "covered by Level");

    Do(Format("mouse %d %d\npress\nmouse 440 600\nrelease", 60 + (s32)Before.W - 4, 150 + (s32)Before.H - 4));
    assert_float_equal(RectOf("Kit").W, 384, 0);
    assert_float_equal(RectOf("Kit").H, 454, 0);
    Do("mouse 426 164\npress\nrelease");
    assert_string_equal(ValueOf("Kit"), "collapsed");
    assert_contains(DoAndFail("click Kit/Go"), "collapsed");
}

TEST(APanelIsNeverLostOffScreen) {
    editor *Editor = StartKit();
    Do("drag Kit 5000 5000\ndrag Level -5000 -5000");
    TheApp()->Size = (v2){640, 400};
    Do("frames 1");
    const char *Names[] = {"Kit", "Level"};
    for (u32 Index = 0; Index < ArrayCount(Names); Index++) {
        rect Rect = RectOf(Names[Index]), Inside = IntersectRects(Rect, Editor->Gui.UI.WorkArea);
        assert_memory_equal(&Rect, &Inside, sizeof(rect));
    }
}

TEST(APanelScrollsByWheelAndByItsBar) {
    StartKit();
    Panel.ExtraLines = 40;
    Do("frames 1");
    rect Kit = RectOf("Kit");
    assert_false(RectContains(Kit, RectCenter(RectOf("Kit/Extra 39"))));
    Do(Format("mouse %d %d\npress\nmouse 0 2000\nrelease", (s32)(Kit.X + Kit.W - 4), (s32)Kit.Y + 40));
    assert_true(RectContains(Kit, RectCenter(RectOf("Kit/Extra 39"))));
    Do("click Extra 39");
    assert_contains(TakeErrors(), "Unhandled command \"Nobody Knows\"");
    assert_contains(Screen(), "Message/Unhandled command");
    Do("wheel 100");
    assert_true(RectContains(Kit, RectCenter(RectOf("Kit/Go"))));
}

TEST(ATextBoxHasACaretASelectionAndAClipboard) {
    StartKit();
    Do("click Kit/Text\ntype aé c\nkey left\nkey left\nkey backspace\ntype b\nkey home\nkey shift+right\nkey shift+right\nkey ctrl+x\nkey end\nkey ctrl+v");
    assert_string_equal(ValueOf("Kit/Text"), " cab");
    assert_string_equal(Panel.Text, "");
    Do("key ctrl+backspace\ntype 第\nkey enter");
    assert_string_equal(Panel.Text, " 第");
    Do("click Kit/Text\ntype dropped\nkey escape");
    assert_string_equal(Panel.Text, " 第");

    Enter("Kit/Text", "one two");
    rect Box = RectOf("Kit/Text");
    Do(Format("mouse %d %d\npress\nmouse %d %d\nrelease\ntype X\nkey enter", (s32)Box.X + 2, (s32)Box.Y + 9,
              (s32)Box.X + 16, (s32)Box.Y + 9));
    assert_string_equal(Panel.Text, "Xne two");
    Enter("Kit/Text", "far too long for it");
    assert_string_equal(Panel.Text, "Xne two");
}

TEST(NumbersAreTypedScrubbedAndKeptInRange) {
    editor *Editor = StartKit();
    Enter("Kit/Number", "80,5");
    assert_float_equal(Panel.Number, 80.5F, 0);
    Enter("Kit/Number", "8o");
    assert_float_equal(Panel.Number, 80.5F, 0);
    assert_string_equal(ValueOf("Kit/Number"), "8o");
    assert_true(CountPixels(Editor->Gui.UI.Theme->Bad) > 100);
    Do("key escape\ndrag Kit/Number 40 0\ndrag Kit/Whole 400 0");
    assert_float_equal(Panel.Number, 81.5F, 0);
    assert_int_equal(Panel.Whole, 9);
    Enter("Kit/Whole", "10");
    assert_int_equal(Panel.Whole, 9);
}

TEST(SlidersAndDropDownsSetTheirValues) {
    StartKit();
    Do("click Kit/Slider");
    assert_float_equal(Panel.Slider, 5, 0);
    Do("press\nmouse 5000 0");
    assert_float_equal(Panel.Slider, 10, 0);
    Do("key escape\nrelease\nclick Kit/Tree\nclick Options/Cedar");
    assert_float_equal(Panel.Slider, 5, 0);
    assert_int_equal(Panel.Choice, 2);
    Do("click Kit/Tree\nmouse 640 100\npress\nrelease");
    assert_lacks(Screen(), "Options/");
    assert_int_equal(Panel.Choice, 2);
}

TEST(TheKeyboardReachesEveryControl) {
    editor *Editor = StartKit();
    Do("key shift+tab\nkey enter\nkey down\nkey down\nkey enter\nkey shift+tab\nkey right\nkey shift+tab\ntype 7\nkey shift+tab\nkey shift+tab\n"
       "key shift+tab\nkey space\nkey up\nkey up\nkey enter");
    assert_int_equal(Panel.Choice, 1);
    assert_float_equal(Panel.Slider, 0.1F, 0);
    assert_int_equal(Panel.Whole, 7);
    assert_true(Panel.OtherCheck);
    assert_string_equal(Panel.Commands, "Go Now;");

    u32 Controls = 0, Visited = 0;
    // Down in a colour's text box stands in for its swatch.
    ForEach(const ui_element, Element, &Editor->Gui.UI.Elements)
        Controls += IsControl(Element) && !Element->IsDisabled && !Element->IsOverflowed &&
                    Element->Style != Style_Swatch;
    for (u64 Start = Editor->Gui.UI.Focus; !Visited || Editor->Gui.UI.Focus != Start; Visited++)
        Do("key tab");
    assert_int_equal(Visited, Controls);
}

static void ForgetToPop(ui *UI) {
    PushUIElement(UI, UI_Moveable, (ui_settings){.Name = "Open"});
    PushUIElement(UI, UI_Row, (ui_settings){.Name = "Inner"});
}

static void MakeOtherMistakes(ui *UI) {
    PopUIElement(UI);
    PushUIElement(UI, UI_Row, (ui_settings){.Name = "Stray"});
    AddUIElement(UI, UI_Button, (ui_settings){0});
    PopUIElement(UI);
    PushUIElement(UI, UI_Moveable, (ui_settings){.Name = "Twins"});
    AddUIElement(UI, UI_Button, (ui_settings){.Name = "Same", .Type = "First"});
    AddUIElement(UI, UI_Button, (ui_settings){.Name = "Same", .Type = "Second"});
    AddUIElement(UI, UI_CheckBox, (ui_settings){.Name = "Loose"});
    PopUIElement(UI);
}

TEST(MistakesInTheTreeAreShownAndSurvived) {
    StartKit();
    Panel.Mistake = ForgetToPop;
    assert_contains(Do("frames 1\ndump-ui"), "UI Problems/Unbalanced push: \"Open\"");
    Panel.Mistake = MakeOtherMistakes;
    const char *Dump = Do("frames 1\nclick Twins/Same\ndump-ui");
    assert_contains(Dump, "Unbalanced pop");
    assert_contains(Dump, "\"Stray\" is outside every panel");
    assert_contains(Dump, "Duplicate key: two elements are named \"Same\"");
    assert_contains(Dump, "\"Loose\" has no ValueLinkedToPtr");
    assert_string_equal(Panel.Commands, "First;");
    Panel.Mistake = NULL;
    assert_lacks(Do("frames 1\ndump-ui"), "UI Problems");
}

TEST(AFullAtlasIsEmptiedAndThePictureIsTheSame) {
    StartKit();
    u64 Before = HashPixels((rect){0});
    u32 Generation = Platform()->Atlas.Generation();
    static u8 Blank[MAX_MASK_SIZE * MAX_MASK_SIZE];
    for (u64 Key = 100; Key < 200; Key++)
        Platform()->Atlas.AddMask(Key, MAX_MASK_SIZE, MAX_MASK_SIZE, Blank);
    Do("frames 1");
    assert_int_not_equal(Platform()->Atlas.Generation(), Generation);
    assert_int_equal(HashPixels((rect){0}), Before);
}
