#include "editor/core/dialog.h"

#include "editor/core/gui.h"
#include "format/io/loading.h"
#include "ui/input/pointer.h"
#include "ui/layout.h"

#define MAX_DIALOG_LINES 12
#define QUESTION_WIDTH 520
#define PROMPT_WIDTH 440

void OpenDialog(gui *Gui, dialog_kind Kind, const char *Title, text Field) {
    dialog *Dialog = &Gui->Dialog;
    Dialog->Kind = Kind;
    SetBuffer(&Dialog->Title, TextOf(Title));
    SetBuffer(&Dialog->Field, Field);
    Dialog->Message.Size = Dialog->Answers.Size = 0;
    Dialog->Choice = 0;
    Dialog->WantsFocus = true;
    Gui->UI.Focus = Gui->UI.PopupOwner = 0;
    Gui->NeedsPass = true;
}

void CloseDialog(gui *Gui) {
    Gui->Dialog.Kind = Dialog_None;
}

void OpenQuestion(gui *Gui, const char *Title, const char *Message) {
    OpenDialog(Gui, Dialog_Question, Title, Literal(""));
    SetBuffer(&Gui->Dialog.Message, TextOf(Message));
}

void AddAnswer(gui *Gui, const char *Label, const char *Command) {
    AppendFormat(&Gui->Dialog.Answers, "%s%c%s%c", Label, 0, Command, 0);
}

void ShowDiagnostics(gui *Gui, const char *Title, const diagnostics *Diagnostics, text Path) {
    PrintDiagnosticsOf(Diagnostics, Path);
    OpenDialog(Gui, Dialog_Question, Title, Literal(""));
    AppendDiagnostics(&Gui->Dialog.Message, Diagnostics, FileNameOf(Path));
    AddAnswer(Gui, "OK", "");
}

b32 AddLiveTextBox(gui *Gui, const char *Name, buffer *Text, b32 *WantsFocus) {
    ui *UI = &Gui->UI;
    const ui_change *Change = AddValueElement(UI, UI_TextBox, (ui_settings){.Name = Name},
                                              (ui_look){.WantsFocus = *WantsFocus}, BufferText(Text));
    *WantsFocus = false;
    b32 IsTyping = UI->IsTyping && UI->Focus == LastItem(&UI->Elements)->Key;
    text Typed = BufferText(Change ? &Change->Text : &UI->Edit.Text);
    if ((!Change && !IsTyping) || TextsMatch(Typed, BufferText(Text)))
        return false;
    SetBuffer(Text, Typed);
    return Gui->NeedsPass = true;
}

// Takes the first answer off a list of them, and returns the command that its button sends.
static const char *TakeAnswer(gui *Gui, text *Answers, const char **Label) {
    *Label = TakeUntil(Answers, 0).Data;
    text Command = TakeUntil(Answers, 0);
    const char *Typed = EndsWithAnyCase(Command, Literal(": ")) ? BufferString(&Gui->Dialog.Field) : "";
    return ScratchFormat(Gui, "Answer: %s%s", Command.Data, Typed);
}

b32 PushCaptionedDialog(gui *Gui, dialog_kind Kind, r32 Width, const char *Caption) {
    ui_settings Panel = {.Name = BufferString(&Gui->Dialog.Title), .ID = 1, .Width = Width};
    if (Gui->Dialog.Kind == Kind)
        PushStyledElement(&Gui->UI, UI_Moveable, Panel, (ui_look){.Dock = Dock_Dialog, .Shown = Caption});
    return Gui->Dialog.Kind == Kind;
}

b32 PushDialog(gui *Gui, dialog_kind Kind, r32 Width) {
    return PushCaptionedDialog(Gui, Kind, Width, NULL);
}

void PopDialog(gui *Gui) {
    ui *UI = &Gui->UI;
    text Answers = BufferText(&Gui->Dialog.Answers);
    if (Answers.Size) {
        PushRow(UI);
        AddSpace(UI, 0);
        for (ui_style Style = Style_Primary; Answers.Size; Style = Style_Normal) {
            const char *Label, *Command = TakeAnswer(Gui, &Answers, &Label);
            AddButton(UI, Label, Command, (ui_look){.Style = Style, .FitsText = true});
        }
        PopUIElement(UI);
    }
    PopUIElement(UI);
}

void DeclareQuestion(gui *Gui) {
    dialog *Dialog = &Gui->Dialog;
    if (!PushDialog(Gui, Dialog_Question, QUESTION_WIDTH) && !PushDialog(Gui, Dialog_Prompt, PROMPT_WIDTH))
        return;
    PushFillingList(&Gui->UI, 1, MAX_DIALOG_LINES);
    for (text Lines = BufferText(&Dialog->Message); Lines.Size;)
        AddLabel(&Gui->UI, PushText(&Gui->Scratch, TakeUntil(&Lines, '\n')).Data, Style_Normal);
    PopUIElement(&Gui->UI);
    if (Dialog->Kind == Dialog_Prompt)
        AddLiveTextBox(Gui, "File name", &Dialog->Field, &Dialog->WantsFocus);
    PopDialog(Gui);
}

// Finds the button for a line of the open dialog's list. Null past its last.
static const ui_element *FindChoice(const ui *UI, u32 Choice) {
    const ui_element *Panel = ModalPanel(UI);
    for (const ui_element *Element = Panel; Panel && Element < UI->Elements.Items + Panel->End; Element++)
        if (Element->Type == UI_Button && !Choice--)
            return Element;
    return NULL;
}

static b32 HandleChoiceKey(gui *Gui, u32 Key) {
    u32 Choice = Gui->Dialog.Choice + (Key == Key_Down) - (Key == Key_Up);
    const ui_element *Chosen = FindChoice(&Gui->UI, Choice);
    b32 IsChoiceKey = Key == Key_Up || Key == Key_Down || Key == Key_Enter;
    if (!IsChoiceKey || !Chosen)
        return IsChoiceKey;
    Gui->Dialog.Choice = Choice;
    ScrollIntoView(&Gui->UI, Chosen);
    if (Key == Key_Enter)
        QueueCommand(&Gui->UI, Chosen->Command);
    return true;
}

// Enter and Escape are for the value that is being typed or picked, unless the dialog follows each key of it.
static b32 IsEditingValueInDialog(const ui *UI) {
    const ui_element *Focused = UI->IsTyping ? FindElement(UI, UI->Focus) : NULL;
    return UI->PopupOwner ||
           (Focused && (Focused->Type == UI_NumberField || Focused[-1].Style == Style_Swatch));
}

b32 HandleDialogKey(gui *Gui, key_chord Chord) {
    ui *UI = &Gui->UI;
    if (Gui->Dialog.Kind == Dialog_None || UI->Press.Target.Key || IsEditingValueInDialog(UI))
        return false;
    if (Chord.Key == Key_Escape) {
        CloseDialog(Gui);
        return true;
    }
    if (UI->Focus && !UI->IsTyping)
        return false;
    if (Gui->Dialog.Kind == Dialog_Commands || Gui->Dialog.Kind == Dialog_Choices ||
        Gui->Dialog.Kind == Dialog_Links)
        return HandleChoiceKey(Gui, Chord.Key);
    text Answers = BufferText(&Gui->Dialog.Answers);
    const char *Label;
    if (Chord.Key == Key_Enter && Answers.Size)
        QueueCommand(UI, TakeAnswer(Gui, &Answers, &Label));
    return Chord.Key == Key_Enter;
}

void SyncDialog(snapshot *Snapshot, dialog *Dialog) {
    SyncValue(Snapshot, Dialog->Kind);
    SyncText(Snapshot, Dialog->Title);
    SyncText(Snapshot, Dialog->Message);
    SyncText(Snapshot, Dialog->Field);
    SyncText(Snapshot, Dialog->Answers);
    SyncValue(Snapshot, Dialog->Choice);
    SyncValue(Snapshot, Dialog->WantsFocus);
}

void FreeDialog(dialog *Dialog) {
    FreeBuffers(&Dialog->Title, &Dialog->Message, &Dialog->Field, &Dialog->Answers);
}
