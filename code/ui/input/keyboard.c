// The keyboard: typing, moving the focus, and operating the focused control.
#include "ui/input/color_picker.h"
#include "ui/input/menus.h"
#include "ui/input/pointer.h"
#include "ui/layout.h"
#include "ui/panels/docking.h"

// AltGr arrives as Ctrl and Alt together on Windows, and types characters.
static b32 IsShortcutWhileTyping(const ui *UI, const input_event *Event) {
    u32 Key = Event->Key;
    if (Key >= Key_F1)
        return true;
    b32 IsForText = Key == 'a' || Key == 'c' || Key == 'x' || Key == 'v' || Key < Key_Space ||
                    Key == Key_Delete || Key >= Key_Left ||
                    IsKeyOfTextHistory(&UI->Edit, (key_chord){Key, Event->Modifiers});
    return (Event->Modifiers & (Modifier_Ctrl | Modifier_Alt)) == Modifier_Ctrl && !IsForText;
}

b32 EndsTyping(ui *UI, const input_event *Event) {
    if (!UI->IsTyping)
        return false;
    if (Event->Kind == Event_MouseDown)
        return ElementAt(UI, Event->Mouse, &(ui_part){0}) != FindElement(UI, UI->Focus);
    if (Event->Kind == Event_KeyDown)
        return !Event->IsRepeat && IsShortcutWhileTyping(UI, Event);
    return Event->Kind == Event_Quit || Event->Kind == Event_DropFile;
}

// Other keys do what these do: the arrows choose a tab, and Down in a colour's text box opens its picker.
static b32 IsSkippedByFocus(const ui_element *Element) {
    return Element->Style == Style_Swatch || Element->Style == Style_Grip ||
           (Element->Type == UI_Tab && !Element->IsSelected);
}

static b32 CanTakeFocus(ui *UI, const ui_element *Element) {
    if (!IsControl(Element) || Element->IsDisabled || Element->IsOverflowed || IsSkippedByFocus(Element))
        return false;
    const ui_element *Panel = PanelOf(UI, Element), *Modal = ModalPanel(UI);
    return (!Modal || Panel == Modal) && IsContentShown(UI, Panel);
}

static void MoveFocus(ui *UI, const ui_element *From, b32 Backwards) {
    u32 Count = UI->Elements.Count, Start = Backwards ? 0 : Count - 1;
    u32 Index = From ? (u32)(From - UI->Elements.Items) : Start;
    for (u32 Tried = 0; Tried < Count; Tried++) {
        Index = (Index + (Backwards ? Count - 1 : 1)) % Count;
        const ui_element *Next = &UI->Elements.Items[Index];
        if (!CanTakeFocus(UI, Next))
            continue;
        UI->Focus = Next->Key;
        if (IsTextField(Next))
            StartTyping(UI, Next);
        ScrollIntoView(UI, Next);
        return;
    }
}

static void HandleTypingKey(ui *UI, const ui_element *Field, key_chord Chord) {
    if (Chord.Key == Key_Enter && (Chord.Modifiers & Modifier_Shift) && Field->Type == UI_TextBox) {
        InsertText(&UI->Edit, Literal("\n"), TextChange_Whole);
    } else if (Chord.Key == Key_Enter) {
        CommitTyping(UI, true);
    } else if (Chord.Key == Key_Escape) {
        UI->Focus = 0;
        UI->IsTyping = false;
    } else if (Chord.Key == Key_Down && Field[-1].Style == Style_Swatch) {
        CommitTyping(UI, false);
        OpenColorPicker(UI, Field, true);
    } else {
        HandleTextKey(&UI->Edit, Chord);
    }
}

static b32 HandleFocusedKey(ui *UI, const ui_element *Focused, u32 Key, b32 IsRepeat) {
    if (Key == Key_Enter || Key == Key_Space) {
        if (!IsRepeat)
            ActivateElement(UI, Focused);
    } else if (Focused->Type == UI_Slider && (Key == Key_Left || Key == Key_Right)) {
        ChangeNumber(UI, Focused, NumberIn(Focused->Value) + (Key == Key_Left ? -1 : 1) * StepOf(Focused));
    } else if (Focused->Type == UI_Tab && (Key == Key_Left || Key == Key_Right)) {
        const ui_element *Next = TabBeside(UI, Focused, Key == Key_Left);
        ChooseTab(UI, Next);
        UI->Focus = Next->Key;
    } else if (Key >= Key_Left && Key <= Key_Down) {
        MoveFocus(UI, Focused, Key == Key_Left || Key == Key_Up);
    } else if (Key == Key_Escape) {
        UI->Focus = 0;
        return !ModalPanel(UI);
    } else {
        return false;
    }
    return true;
}

static b32 HandleUIKey(ui *UI, key_chord Chord, b32 IsRepeat) {
    if (HandleMenuKey(UI, ModalPanel(UI), Chord))
        return true;
    const ui_element *Focused = FindElement(UI, UI->Focus), *Modal = ModalPanel(UI);
    if (Focused && !CanTakeFocus(UI, Focused))
        Focused = NULL;
    if (IsPickerOpen(UI) && HandlePickerKey(UI, Focused, Chord))
        return true;
    if (Chord.Key == Key_Escape && (UI->Press.Target.Key || UI->PopupOwner)) {
        CancelUIPress(UI);
        ClosePopup(UI);
    } else if (UI->Press.Target.Key) {
        return true;
    } else if (Chord.Key == Key_Tab) {
        CommitTyping(UI, true);
        MoveFocus(UI, Focused, (Chord.Modifiers & Modifier_Shift) != 0);
    } else if (Focused && UI->IsTyping) {
        HandleTypingKey(UI, Focused, Chord);
    } else if (Focused) {
        return !Chord.Modifiers && HandleFocusedKey(UI, Focused, Chord.Key, IsRepeat);
    } else if (Modal && Chord.Key >= Key_Left && Chord.Key <= Key_Down) {
        MoveFocus(UI, NULL, Chord.Key == Key_Left || Chord.Key == Key_Up);
    } else {
        return false;
    }
    return true;
}

b32 HandleUIKeyboard(ui *UI, const input_event *Event) {
    if (Event->Kind == Event_Text && UI->IsTyping)
        InsertText(&UI->Edit, Event->Text, TextChange_Typing);
    if (Event->Kind == Event_Compose && UI->IsTyping)
        SetComposition(&UI->Edit, Event->Text, Event->Caret);
    return Event->Kind == Event_KeyDown &&
           HandleUIKey(UI, (key_chord){Event->Key, Event->Modifiers}, Event->IsRepeat);
}
