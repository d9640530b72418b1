// Elements bound through ValueLinkedToPtr. The tree holds every value as text, so this is the one place that
// reads or writes the caller's variable.
#include "base/number.h"
#include "base/unicode.h"
#include "ui/tree.h"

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
    char *To = Settings->ValueLinkedToPtr;
    memcpy(To, Text.Data, Text.Size);
    To[Text.Size] = 0;
    return true;
}

static b32 AddLinked(ui *UI, ui_element_type Type, ui_settings *Settings, const ui_look *Look) {
    b32 HasValue = Type >= UI_CheckBox && Type <= UI_DropDown;
    if (HasValue && !Settings->ValueLinkedToPtr) {
        Complain(UI, "\"%.*s\" has no ValueLinkedToPtr.", Quoted(TextOf(Settings->Name)));
        Settings->Disabled = true;
        HasValue = false;
    }
    const ui_change *Change =
        AddWithValue(UI, Type, Settings, Look, HasValue ? ReadLinkedValue(UI, Type, Settings) : Literal(""));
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

b32 AddStyledElement(ui *UI, ui_element_type Type, ui_settings Settings, ui_look Look) {
    return AddLinked(UI, Type, &Settings, &Look);
}

b32 AddUIElement(ui *UI, ui_element_type Type, ui_settings Settings) {
    if (Type == UI_FrameGraph)
        return AddLinked(UI, UI_Label, &Settings, &(ui_look){.Style = Style_Graph});
    return AddLinked(UI, Type, &Settings, NULL);
}
