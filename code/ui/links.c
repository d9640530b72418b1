// Adds the elements whose values are linked to the caller's variables.
#include "menu/menu.h"
#include "ui/ui.h"

#define SEPARATOR_WIDTH 9 // In a row.

// The tree holds every value as text.
static inline text ReadLinkedValue(ui *UI, ui_element_type Type, const ui_settings *Settings) {
    UI->Scratch.Size = 0;
    if (Type == UI_CheckBox)
        return *(const b32 *)Settings->ValueLinkedToPtr ? Literal("1") : Literal("0");
    if (Type == UI_TextBox) {
        text Whole = {Settings->ValueLinkedToPtr, Settings->Capacity};
        return TextBefore(Whole, FindByte(Whole, 0));
    }
    if (Type == UI_DropDown) {
        u32 Index = *(const u32 *)Settings->ValueLinkedToPtr;
        return TextOf(Settings->Options && Index < Settings->OptionCount ? Settings->Options[Index] : "");
    }
    if (Settings->IsInteger)
        AppendSigned(&UI->Scratch, *(const s32 *)Settings->ValueLinkedToPtr);
    else
        AppendReal(&UI->Scratch, *(const r32 *)Settings->ValueLinkedToPtr);
    return BufferText(&UI->Scratch);
}

static b32 WriteLinkedNumber(const ui_settings *Settings, text Text, problem *Problem) {
    s32 Whole = 0;
    r32 Real = 0;
    if (Settings->IsInteger ? !ParseIntegerBetween(Text, INT32_MIN, INT32_MAX, &Whole)
                            : ParseReal(Text, &Real, NULL) != Number_Ok)
        return Fail(Problem, "'%.*s' is not a %snumber", Quoted(Text), Settings->IsInteger ? "whole " : "");
    r32 Value = Settings->IsInteger ? (r32)Whole : Real;
    if (Settings->Min < Settings->Max && (Value < Settings->Min || Value > Settings->Max))
        return Fail(Problem, "%.*s is out of range (%g to %g)", Quoted(Text), Settings->Min, Settings->Max);
    if (Settings->IsInteger)
        *(s32 *)Settings->ValueLinkedToPtr = Whole;
    else
        *(r32 *)Settings->ValueLinkedToPtr = Real;
    return true;
}

static b32 WriteLinkedValue(ui_element_type Type, const ui_settings *Settings, text Text, problem *Problem) {
    if (Type == UI_NumberField || Type == UI_Slider)
        return WriteLinkedNumber(Settings, TrimSpace(Text), Problem);
    if (Type != UI_TextBox)
        return ParseIntegerBetween(Text, 0, INT32_MAX, Settings->ValueLinkedToPtr);
    if (Text.Size >= Settings->Capacity)
        return Fail(Problem, "too long: there is room for %u bytes", Maximum(Settings->Capacity, 1) - 1);
    char *To = memcpy(Settings->ValueLinkedToPtr, Text.Data, Text.Size);
    To[Text.Size] = 0;
    return true;
}

static b32 AddLinked(ui *UI, ui_element_type Type, ui_settings *Settings, const ui_look *Look) {
    b32 HasValue = Type >= UI_CheckBox && Type <= UI_DropDown;
    if (HasValue && !Settings->ValueLinkedToPtr) {
        Complain(UI, "%s has no ValueLinkedToPtr.", NameInComplaint(UI, Type, TextOf(Settings->Name)));
        Settings->Disabled = true;
        HasValue = false;
    }
    text Value = HasValue ? ReadLinkedValue(UI, Type, Settings) : Literal("");
    const ui_change *Change = AddWithValue(UI, Type, Settings, Look, Value);
    if (!Change || !HasValue)
        return false;
    problem Problem = {""};
    if (!WriteLinkedValue(Type, Settings, BufferText(&Change->Text), &Problem)) {
        RefuseUIChange(UI, Problem.Text);
        return false;
    }
    LastItem(&UI->Elements)->Value = PushText(&UI->Strings, ReadLinkedValue(UI, Type, Settings));
    return true;
}

// A row holds the swatch and the text box, and has the label.
static b32 AddLinkedColor(ui *UI, ui_settings Settings) {
    color *Linked = Settings.ValueLinkedToPtr;
    if (!Linked)
        Complain(UI, "%s has no ValueLinkedToPtr.",
                 NameInComplaint(UI, UI_ColorField, TextOf(Settings.Name)));
    if (!Linked || !UI->Open.Count) {
        Settings.Disabled = true;
        AddWithValue(UI, UI_TextBox, &Settings, NULL, Literal("")); // It reports a missing panel.
        return false;
    }
    PushStyledElement(UI, UI_Row, (ui_settings){.Width = Settings.Width, .Help = Settings.Help},
                      (ui_look){.Shown = Settings.Name});
    Settings.Width = 0;
    UI->Scratch.Size = 0;
    AppendHexColor(&UI->Scratch, *Linked);
    const ui_change *Change =
        AddValueElement(UI, UI_ColorField, Settings, (ui_look){.Swatch = *Linked}, BufferText(&UI->Scratch));
    PopUIElement(UI);
    if (!Change)
        return false;
    problem Problem = {""};
    b32 Ok = ParseHexColor(TrimSpace(BufferText(&Change->Text)), Linked, &Problem);
    if (!Ok)
        RefuseUIChange(UI, Problem.Text);
    return Ok;
}

// These types of the public header are other elements in the tree.
static b32 AddDerivedElement(ui *UI, ui_element_type Type, ui_settings *Settings, ui_look Look) {
    if (Type == UI_ColorField)
        return AddLinkedColor(UI, *Settings);
    if (Type == UI_ClosedGroup || Type == UI_Tabs || Type == UI_Tab) {
        Complain(UI, "%s was added, but it holds other elements. Push it.",
                 NameInComplaint(UI, Type, TextOf(Settings->Name)));
        return false;
    }
    if (Type != UI_FrameGraph && Type != UI_Separator)
        return AddLinked(UI, Type, Settings, &Look);
    Look.Style = Type == UI_Separator ? Style_Separator : Style_Graph;
    if (Type == UI_Separator && Settings->Width <= 0)
        Settings->Width = SEPARATOR_WIDTH;
    return AddLinked(UI, UI_Label, Settings, &Look);
}

b32 AddStyledElement(ui *UI, ui_element_type Type, ui_settings Settings, ui_look Look) {
    return Type > UI_DropDown ? AddDerivedElement(UI, Type, &Settings, Look)
                              : AddLinked(UI, Type, &Settings, &Look);
}

b32 TabulaAddUIElement(ui *UI, ui_element_type Type, ui_settings Settings) {
    if (MenuOfUI(UI)) {
        AddMenuElement(MenuOfUI(UI), Type, &Settings);
        return false;
    }
    if (Type > UI_DropDown)
        return AddDerivedElement(UI, Type, &Settings, (ui_look){0});
    return AddLinked(UI, Type, &Settings, NULL);
}
