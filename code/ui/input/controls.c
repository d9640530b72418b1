#include "ui/input/menus.h"
#include "ui/input/pointer.h"
#include "ui/layout.h"

#include <float.h>

void QueueCommand(ui *UI, const char *Command) {
    AppendText(&UI->Commands, (text){Command, strlen(Command) + 1});
}

b32 TakeCommand(ui *UI, buffer *Command) {
    if (!UI->Commands.Size)
        return false;
    text Rest = BufferText(&UI->Commands);
    SetBuffer(Command, TakeUntil(&Rest, 0));
    memmove(UI->Commands.Data, Rest.Data, Rest.Size);
    UI->Commands.Size = Rest.Size;
    return true;
}

void ChangeValue(ui *UI, const ui_element *Element, text Value) {
    UI->Change.Key = Element->Key;
    UI->Change.IsCancelled = UI->Change.CanRetry = false;
    UI->Change.KeptChannels = 0;
    SetBuffer(&UI->Change.Text, Value);
}

r64 NumberIn(text Value) {
    integer Integer;
    r64 Real = 0;
    if (ParseInteger(Value, &Integer, NULL) == Number_Ok)
        return Integer.IsNegative ? -(r64)Integer.Magnitude : (r64)Integer.Magnitude;
    ParseDouble(Value, &Real, NULL);
    return Real;
}

// The step is a power of ten, so that dragged values have few digits.
r64 StepOf(const ui_element *Element) {
    if (Element->IsInteger || Element->Style == Style_Dial)
        return 1;
    return Element->Min < Element->Max ? pow(10, floor(log10((Element->Max - Element->Min) / 100))) : 0.1;
}

void ChangeNumber(ui *UI, const ui_element *Element, r64 Number) {
    // Dividing by ten gives the r64 that is nearest to the decimal, which multiplying by a tenth does not.
    r64 Step = StepOf(Element), Steps = floor(Number / Step + 0.5) + 0.0;
    if (fabs(Steps) <= DBL_MAX)
        Number = Step < 1 ? Steps / round(1 / Step) : Steps * Step;
    if (Element->Min < Element->Max)
        Number = Clamp(Number, Element->Min, Element->Max);
    ChangeValue(UI, Element, Literal(""));
    if (Element->IsInteger)
        AppendSigned(&UI->Change.Text, (s64)Clamp(Number, -9e18, 9e18));
    else if (Element->IsDouble)
        AppendDouble(&UI->Change.Text, Number);
    else
        AppendReal(&UI->Change.Text, (r32)Number);
}

void ChangeNumberPair(ui *UI, const ui_element *Element, point Numbers) {
    ChangeValue(UI, Element, Literal(""));
    AppendDouble(&UI->Change.Text, Numbers.X);
    AppendByte(&UI->Change.Text, ' ');
    AppendDouble(&UI->Change.Text, Numbers.Y);
}

void StartTyping(ui *UI, const ui_element *Field) {
    UI->Focus = Field->Key;
    UI->IsTyping = true;
    UI->EditScroll = 0;
    UI->Refusal.Size = 0;
    BeginTextEdit(&UI->Edit, Field->IsMixed ? Literal("") : Field->Value);
}

void CommitTyping(ui *UI, b32 CanRetry) {
    const ui_element *Field = UI->IsTyping ? FindElement(UI, UI->Focus) : NULL;
    UI->IsTyping = false;
    if (!Field)
        return;
    UI->Focus = 0;
    if (IsTextChanged(&UI->Edit)) {
        ChangeValue(UI, Field, BufferText(&UI->Edit.Text));
        UI->Change.CanRetry = CanRetry;
        SwapTextEdits(&UI->Edit, &UI->Committed);
    }
}

// After a menu, the keys go back to the board.
static b32 ReturnsFocus(const ui *UI) {
    const ui_element *Owner = FindElement(UI, UI->PopupOwner);
    return Owner && IsControl(Owner) && Owner->Style != Style_Menu;
}

void ClosePopup(ui *UI) {
    const ui_element *Focused = FindElement(UI, UI->Focus);
    if (Focused && PanelOf(UI, Focused)->Dock == Dock_Popup)
        UI->Focus = ReturnsFocus(UI) ? UI->PopupOwner : 0;
    UI->PopupOwner = UI->SubmenuOwner = 0;
}

void OpenColorPicker(ui *UI, const ui_element *Field, b32 TakesFocus) {
    UI->PopupOwner = UI->Picker.Owner = Field->Key;
    UI->Picker.Old = Field->Swatch;
    UI->Picker.WasMixed = Field->IsMixed;
    UI->Picker.WantsFocus = TakesFocus;
}

static void ActivateButton(ui *UI, const ui_element *Button) {
    const ui_element *Panel = PanelOf(UI, Button), *Owner = FindElement(UI, UI->PopupOwner);
    if (Panel->Dock == Dock_Popup && Owner && Owner->Type == UI_DropDown) {
        ChangeValue(UI, Owner, Literal(""));
        AppendUnsigned(&UI->Change.Text, (u64)(Button - Panel - 1));
    } else {
        const char *Command = Button->Command ? Button->Command : "";
        QueueCommand(UI, Button->IsGames ? PushFormat(&UI->Strings, ASK_GAME_PREFIX "%s", Command) : Command);
    }
    // A command acts at the place of the right click, and never at what happens to lie under its menu item.
    if (Panel->Dock == Dock_Popup && IsContextMenuOpen(UI))
        UI->Mouse = UI->PopupAt;
    else if (Panel->Dock >= Dock_Dialog && Button->Style == Style_Item && UI->Press.Target.Key)
        UI->Mouse = (v2){-1, -1};
    if (Panel->Dock == Dock_Popup)
        ClosePopup(UI);
}

void ActivateElement(ui *UI, const ui_element *Element) {
    const ui_element *Overflowed = FindOverflowed(UI, Element);
    if (Overflowed) {
        ClosePopup(UI);
        Element = Overflowed;
    }
    if (Element->Style == Style_Menu)
        OpenMenu(UI, Element);
    else if (Element->Type == UI_DropDown)
        UI->PopupOwner = Element->Key;
    else if (Element->IsSubmenu)
        UI->SubmenuOwner = Element->Key;
    else if (Element->Style == Style_Swatch)
        OpenColorPicker(UI, Element + 1, false);
    else if (Element->Style == Style_Sample)
        ChangeValue(UI, Element, Literal(""));
    else if (Element->Type == UI_Tab)
        ChooseTab(UI, Element);
    else if (Element->Type == UI_Button && Element->Style != Style_Grip)
        ActivateButton(UI, Element);
    else if (Element->Type == UI_Group)
        ToggleGroup(UI, Element);
    else if (Element->Type == UI_CheckBox)
        ChangeValue(UI, Element,
                    TextOf(TextsMatch(Element->Value, Literal("1")) && !Element->IsMixed ? "0" : "1"));
    else if (IsTextField(Element))
        StartTyping(UI, Element);
}
