// Separators, tabs, colours and undo in text, through a game's panel and real input events.
#include "editor/entry.h"
#include "support/driver.h"
#include "ui/input/reordering.h"

static editor *Editor;

static struct {
    char Text[40];
    r32 Number;
    b32 Check, HasFirstTab, LinksTabs;
    u32 Page, ColorChanges;
    color Color;
    const char *Command;
    void (*More)(ui *UI);
} Kit;

static void DeclareTabs(ui *UI) {
    PushUIElement(UI, UI_Tabs,
                  (ui_settings){.Name = "Pages", .ValueLinkedToPtr = Kit.LinksTabs ? &Kit.Page : NULL});
    const char *const Names[] = {"Look", "Sound", "Locked", "Rules"};
    for (u32 Index = Kit.HasFirstTab ? 0 : 1; Index < ArrayCount(Names); Index++) {
        PushUIElement(UI, UI_Tab,
                      (ui_settings){.Name = Names[Index], .Disabled = Index == 2, .Help = "A tab."});
        AddUIElement(UI, UI_CheckBox,
                     (ui_settings){.Name = Format("In %s", Names[Index]), .ValueLinkedToPtr = &Kit.Check});
        PopUIElement(UI);
    }
    PopUIElement(UI);
}

static void DeclareKit(const game_context *Context) {
    ui *UI = Context->UI;
    PushUIElement(UI, UI_Moveable, (ui_settings){.Name = "Kit"});
    AddUIElement(UI, UI_TextBox,
                 (ui_settings){.Name = "Text", .ValueLinkedToPtr = Kit.Text, .Capacity = sizeof(Kit.Text)});
    Kit.ColorChanges += (u32)AddUIElement(
        UI, UI_ColorField, (ui_settings){.Name = "Fog", .ValueLinkedToPtr = &Kit.Color, .Help = "A colour."});
    AddUIElement(UI, UI_NumberField, (ui_settings){.Name = "Number", .ValueLinkedToPtr = &Kit.Number});
    DeclareTabs(UI);
    if (Kit.More)
        Kit.More(UI);
    PopUIElement(UI);
}

static b32 NoteCommand(const game_context *Context, const char *Type) {
    (void)Context;
    Kit.Command = Format("%s", Type);
    return true;
}

static game KitGame(void) {
    game Game = DescribeGame();
    Game.DeclareUI = DeclareKit;
    Game.HandleCommand = NoteCommand;
    return Game;
}

static void StartKit(void (*More)(ui *UI)) {
    memset(&Kit, 0, sizeof(Kit));
    Kit.Color = (color){0x20, 0x80, 0xC0, 0xFF};
    Kit.HasFirstTab = true;
    Kit.More = More;
    Editor = StartEditorAt(KitGame(), PutFile("levels/a.omm", TextOf(RoomLevel())), 1280, 900);
}

static void Reload(void) {
    ReloadWith(KitGame());
    Editor = RunningEditor();
}

static const char *FogColor(void) {
    return Format("%02x%02x%02x%02x", Kit.Color.R, Kit.Color.G, Kit.Color.B, Kit.Color.A);
}

// X and Y go from 0 to 1 across the element, and may lie outside it.
static void PointIn(const char *Path, r32 X, r32 Y) {
    rect Rect = RectOf(Path);
    Do(Format("mouse %d %d", (s32)(Rect.X + X * Rect.W), (s32)(Rect.Y + Y * Rect.H)));
}

static void DragInSquare(r32 X, r32 Y) {
    Do("hover Color Picker/Saturation and Value\npress");
    PointIn("Color Picker/Saturation and Value", X, Y);
    Do("release");
}

static void TypeKeyByKey(const char *Text) {
    for (text Rest = TextOf(Text); Rest.Size;) {
        const char *Start = Rest.Data;
        TakeCharacter(&Rest);
        QueueEvent(&TheApp()->Queue,
                   (input_event){.Kind = Event_Text, .Text = TextBetween(Start, Rest.Data)});
    }
    Do("frames 1");
}

static const char *TextAfter(const char *Script) {
    Do(Script);
    return ValueOf("Kit/Text");
}

static void DeclareLines(ui *UI) {
    AddUIElement(UI, UI_Separator, (ui_settings){0});
    AddUIElement(UI, UI_Separator, (ui_settings){.Name = "Caption", .Help = "A separator."});
    PushUIElement(UI, UI_Row, (ui_settings){0});
    AddUIElement(UI, UI_Button, (ui_settings){.Name = "Left"});
    AddUIElement(UI, UI_Separator, (ui_settings){0});
    AddUIElement(UI, UI_Button, (ui_settings){.Name = "Right"});
    PopUIElement(UI);
    PushUIElement(UI, UI_ClosedGroup, (ui_settings){.Name = "Rare", .Help = "A group."});
    AddUIElement(UI, UI_Button, (ui_settings){.Name = "Inside"});
    PopUIElement(UI);
}

TEST(ASeparatorLiesAcrossAColumnAndStandsInARow) {
    StartKit(DeclareLines);
    rect Left = RectOf("Kit/Left"), Caption = RectOf("Kit/Caption");
    r32 Between = (Left.X + Left.W + RectOf("Kit/Right").X) / 2, Above = Caption.Y - Measure_Gap - 1;
    u64 Flat = HashPixels((rect){Left.X + 20, Above, 12, 1});
    assert_int_not_equal(Flat, HashPixels((rect){Left.X + 20, Above - 1, 12, 1}));
    assert_int_equal(Flat, HashPixels((rect){Caption.X + Caption.W - 12, Caption.Y + 9, 12, 1}));
    assert_int_equal(HashPixels((rect){Between, Left.Y + 6, 1, 1}), HashPixels((rect){Left.X, Above, 1, 1}));
    assert_contains(Screen(), "Separator\tKit/Caption");
    assert_lacks(Screen(), "UI Problems");
}

TEST(AClosedGroupStartsClosedAndStaysAsItIsLeft) {
    StartKit(DeclareLines);
    assert_string_equal(ValueOf("Kit/Rare"), "collapsed");
    assert_lacks(Screen(), "Kit/Inside");
    Do("click Kit/Rare");
    Reload();
    assert_contains(Screen(), "Kit/Inside");
}

static void DeclareEveryTypeWithHelp(ui *UI) {
    static u32 Zero;
    for (ui_element_type Type = UI_Label; Type <= UI_FrameGraph; Type++) {
        const char *Name = Format("Type %d", Type);
        AddUIElement(
            UI, Type,
            (ui_settings){
                .Name = Name, .ValueLinkedToPtr = &Zero, .Capacity = 1, .Disabled = true, .Help = Name});
    }
    DeclareLines(UI);
}

TEST(EveryTypeOfElementHasItsTooltip) {
    StartKit(DeclareEveryTypeWithHelp);
    const char *Cases[][2] = {{"Fog", "A colour."},
                              {"Fog Picker", "A colour."},
                              {"Sound", "A tab."},
                              {"Caption", "A separator."},
                              {"Rare", "A group."}};
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        Do(Format("hover Kit/%s", Cases[Index][0]));
        assert_string_equal(TippedElement(&Editor->Gui.UI)->Tooltip, Cases[Index][1]);
    }
    for (ui_element_type Type = UI_Label; Type <= UI_FrameGraph; Type++) {
        Do(Format("hover Kit/Type %d", Type));
        assert_string_equal(TippedElement(&Editor->Gui.UI)->Tooltip, Format("Type %d", Type));
    }
}

TEST(ATabIsChosenByMouseOrKeysAndKept) {
    StartKit(NULL);
    assert_string_equal(ValueOf("Kit/Pages"), "Look");
    assert_lacks(Screen(), "Kit/In Sound");
    Do("click Kit/Sound\nclick Kit/Locked");
    assert_string_equal(ValueOf("Kit/Sound"), "selected");
    assert_lacks(Screen(), "Kit/In Look");
    assert_true(RectOf("Kit/In Sound").Y > RectOf("Kit/Rules").Y + RectOf("Kit/Rules").H);
    Do("click Kit/Number\nkey tab\nkey right\nkey right\nkey tab\nkey space");
    assert_string_equal(ValueOf("Kit/In Rules"), "1");
    Reload();
    assert_string_equal(ValueOf("Kit/Pages"), "Rules");
    Do("key shift+tab\nkey left");
    assert_string_equal(ValueOf("Kit/Pages"), "Sound");
}

TEST(TabsFollowTheirLinkAndTabsThatComeAndGo) {
    StartKit(NULL);
    Kit.LinksTabs = true;
    Kit.Page = 3;
    assert_contains(Do("frames 1\ndump-ui"), "Kit/In Rules");
    Do("click Kit/Sound");
    assert_int_equal(Kit.Page, 1);
    Kit.HasFirstTab = false;
    assert_contains(Do("frames 1\ndump-ui"), "Kit/In Sound");
    assert_int_equal(Kit.Page, 0);
    Kit.Page = 99;
    assert_contains(Do("frames 1\ndump-ui"), "Kit/In Rules");
    assert_int_equal(Kit.Page, 2);
    Kit.HasFirstTab = true;
    Do("frames 1\nclick Kit/Look");
    Kit.HasFirstTab = false;
    assert_contains(Do("frames 1\ndump-ui"), "Kit/In Sound");
}

static void MakeMistakes(ui *UI) {
    PushUIElement(UI, UI_Tab, (ui_settings){.Name = "Stray"});
    PopUIElement(UI);
    AddUIElement(UI, UI_Tabs, (ui_settings){.Name = "Added"});
    PushUIElement(UI, UI_Tabs, (ui_settings){0});
    AddUIElement(UI, UI_Button, (ui_settings){.Name = "Loose"});
    PopUIElement(UI);
    AddUIElement(UI, UI_ColorField, (ui_settings){.Name = "Unlinked"});
    PushUIElement(UI, UI_Separator, (ui_settings){.Name = "Pushed"});
    PopUIElement(UI);
}

TEST(MistakesWithTheseElementsAreShownAndSurvived) {
    StartKit(MakeMistakes);
    const char *Dump = Do("click Kit/Sound\ndump-ui");
    assert_contains(Dump, "The tab \"Stray\" is not directly inside a UI_Tabs");
    assert_contains(Dump, "\"Added\" was added, but it holds other elements");
    assert_contains(Dump, "\"Loose\" is inside a UI_Tabs, but in no UI_Tab");
    assert_contains(Dump, "\"Unlinked\" has no ValueLinkedToPtr");
    assert_contains(Dump, "\"Pushed\" was pushed");
    assert_contains(Dump, "Kit/In Sound");
}

static void MakeMistakesWithoutNames(ui *UI) {
    AddUIElement(UI, UI_Tabs, (ui_settings){0});
    PushUIElement(UI, UI_Separator, (ui_settings){0});
    PopUIElement(UI);
    AddUIElement(UI, UI_ColorField, (ui_settings){0});
    PushUIElement(UI, UI_Tabs, (ui_settings){0});
    PopUIElement(UI);
    PushUIElement(UI, UI_Tabs, (ui_settings){0});
    PopUIElement(UI);
}

TEST(AMistakeSaysWhichElementWithoutANameIsMeant) {
    StartKit(MakeMistakesWithoutNames);
    assert_contains(Screen(), "A UI_Tabs was added");
    assert_contains(Screen(), "A UI_Separator was pushed");
    assert_contains(Screen(), "A UI_ColorField has no ValueLinkedToPtr");
    assert_contains(Screen(), "two elements in \"Kit\" have no Name");
}

TEST(EveryColorSurvivesTheWayThroughHSV) {
    for (u32 Bits = 0; Bits < 1U << 24; Bits += 251) {
        color Color = {(u8)Bits, (u8)(Bits >> 8), (u8)(Bits >> 16), 7};
        color Back = ColorOfHSV(HSVOfColor(Color, (hsv){0}), 7);
        assert_memory_equal(&Color, &Back, sizeof(color));
    }
}

TEST(AColorIsTypedOrPicked) {
    StartKit(NULL);
    Enter("Kit/Fog", "ff000080");
    assert_string_equal(FogColor(), "ff000080");
    Enter("Kit/Fog", "red");
    assert_contains(BufferString(&Editor->Gui.UI.Refusal), "not a colour");
    assert_int_equal(Kit.ColorChanges, 1);
    Do("key escape\nclick Kit/Fog Picker\nclick Color Picker/Hue");
    assert_string_equal(FogColor(), "00ffff80");
    DragInSquare(-1, -1);
    Do("drag \"Color Picker/Alpha\" 500 0");
    assert_string_equal(ValueOf("Kit/Fog"), "#ffffff");
    Do("click Color Picker/G\nmouse 0 0\ntype 300\nkey enter");
    assert_contains(BufferString(&Editor->Gui.UI.Refusal), "0 to 255");
    Do("key escape");
    Enter("Color Picker/B", "16");
    assert_string_equal(FogColor(), "ffff10ff");
    Do("click Color Picker/Old");
    assert_string_equal(FogColor(), "ff000080");
    assert_lacks(Do("click Color Picker/New\ndump-ui"), "Popup\t");
}

TEST(TheHueStaysThroughGreyBlackAndAReload) {
    StartKit(NULL);
    Do("click Kit/Fog Picker");
    const char *Hue = ValueOf("Color Picker/Hue");
    const v2 Places[] = {{0.02F, 0.9F}, {-1, 0.5F}, {0.5F, 2}, {0.03F, 0.97F}};
    for (u32 Index = 0; Index < ArrayCount(Places); Index++) {
        DragInSquare(Places[Index].X, Places[Index].Y);
        assert_string_equal(ValueOf("Color Picker/Hue"), Hue);
    }
    DragInSquare(2, 2);
    Do("click Color Picker/Hue");
    assert_string_equal(FogColor(), "000000ff");
    Reload();
    assert_string_equal(ValueOf("Color Picker/Saturation and Value"), "100 0");
    DragInSquare(2, -1);
    assert_string_equal(FogColor(), "00ffffff");
}

TEST(EscapeGivesUpADragAndThenClosesThePicker) {
    StartKit(NULL);
    Do("click Kit/Fog Picker");
    const char *Sliders[] = {"Saturation and Value", "Hue", "Alpha"};
    for (u32 Index = 0; Index < ArrayCount(Sliders); Index++) {
        Do(Format("hover Color Picker/%s\npress\nmouse 0 0", Sliders[Index]));
        assert_string_not_equal(FogColor(), "2080c0ff");
        Do("key escape\nrelease");
        assert_string_equal(FogColor(), "2080c0ff");
    }
    assert_lacks(Do("key escape\ndump-ui"), "Popup\t");
}

TEST(TheKeyboardWorksThePicker) {
    StartKit(NULL);
    Do("click Kit/Text\nkey tab\ntype #ff0000\nkey down\nkey shift+down");
    assert_string_equal(FogColor(), "e60000ff");
    Do("key shift+up\nkey tab\nkey shift+right\nkey tab\nkey left\nkey enter");
    assert_string_equal(FogColor(), "ff2b00fe");
    assert_lacks(Screen(), "Popup\t");
    Do("key tab\ntype 4\nkey enter");
    assert_float_equal(Kit.Number, 4, 0);
}

TEST(TypingIsUndoneWordByWordAndRedone) {
    StartKit(NULL);
    Enter("Kit/Text", "old");
    Do("click Kit/Text\nkey ctrl+a");
    TypeKeyByKey("één two three");
    assert_string_equal(TextAfter("key ctrl+z"), "één two ");
    Reload();
    assert_string_equal(TextAfter("key ctrl+z"), "één ");
    assert_string_equal(TextAfter("key ctrl+z"), "old");
    assert_string_equal(TextAfter("key ctrl+shift+z\nkey ctrl+y"), "één two ");
    TypeKeyByKey("x");
    assert_string_equal(TextAfter("key ctrl+y"), "één two x");
    assert_string_equal(TextAfter("key ctrl+z\nkey ctrl+z\nkey ctrl+z\ntype new"),
                        "new"); // All was selected.
    assert_string_equal(Kit.Text, "old");
}

TEST(EachKindOfChangeIsARunOfItsOwn) {
    StartKit(NULL);
    Do("click Kit/Text");
    TypeKeyByKey("abcdef");
    Do("key backspace\nkey backspace\nkey home\nkey delete\nkey delete\nkey shift+end\nkey ctrl+x\nkey ctrl+v\nkey ctrl+v");
    TypeKeyByKey("12");
    Do("key left\nkey right");
    TypeKeyByKey("34");
    const char *Earlier[] = {"cdcd12", "cdcd", "cd", "", "cd", "abcd", "abcdef", ""};
    for (u32 Index = 0; Index < ArrayCount(Earlier); Index++)
        assert_string_equal(TextAfter("key ctrl+z"), Earlier[Index]);
    for (u32 Index = 0; Index < ArrayCount(Earlier); Index++)
        Do("key ctrl+y");
    assert_string_equal(ValueOf("Kit/Text"), "cdcd1234");
}

TEST(RefusedTextKeepsItsHistory) {
    StartKit(NULL);
    const char *Keys[] = {"enter", "tab"};
    for (u32 Index = 0; Index < ArrayCount(Keys); Index++) {
        Do(Format("click Kit/Fog\nkey ctrl+a\ntype #010203\nkey home\ntype x\nkey %s\nkey ctrl+z",
                  Keys[Index]));
        assert_string_equal(ValueOf("Kit/Fog"), "#010203");
        Do("key escape");
    }
}

TEST(UndoGoesToTheLevelOnlyFromAnUntouchedField) {
    StartKit(NULL);
    Do("click-cell 1 1\nkey delete\nclick Kit/Text\ntype a\nkey-down ctrl+z\nkey-down ctrl+z\nkey-up ctrl+z");
    assert_int_equal(EntityAt(1, 1), 0);
    Do("key ctrl+z\nkey ctrl+y");
    assert_int_equal(EntityAt(1, 1), 0);
    assert_contains(ValueOf("Kit/Text"), "a");
    Do("key escape\nclick Kit/Text\nkey ctrl+z");
    assert_int_equal(EntityAt(1, 1), 2);
    Do("click Kit/Text\ntype a\nkey ctrl+y");
    assert_int_equal(EntityAt(1, 1), 2);
    Do("key escape\nclick Kit/Text\nkey ctrl+y");
    assert_int_equal(EntityAt(1, 1), 0);
}

static void DeclareLongListWithGrips(ui *UI) {
    line_range InView = PushLongList(UI, 1, 60, 5, NO_LINE);
    for (u32 Line = InView.First; Line < InView.End; Line++) {
        PushLine(UI, Line + 1, Line, false);
        AddGrip(UI, (ui_settings){.Name = Format("Move %u", Line), .Type = "Move Line:"}, Line);
        PopUIElement(UI);
    }
    PopUIElement(UI);
}

TEST(ALongListIsReorderedThoughTheHeldLineScrollsAway) {
    StartKit(DeclareLongListWithGrips);
    Do("click Kit/Move 1");
    assert_null(Kit.Command);
    Do("press\nmouse 1200 1400\nframes 30");
    assert_lacks(Screen(), "Kit/Move 1\t");
    Do("release");
    assert_string_equal(Kit.Command, "Move Line: 1 59");
}
