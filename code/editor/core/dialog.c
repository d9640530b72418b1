#include "editor/core/dialog.h"

#include "base/path.h"
#include "editor/core/command_lists.h"
#include "editor/files/browser.h"
#include "ui/controls.h"
#include "ui/layout.h"
#include "ui/pointer.h"

#define NOTICE_SECONDS 3
#define ERROR_SECONDS 8
#define MAX_DIALOG_LINES 12

static void ShowToast(editor *Editor, b32 IsError, const char *Format, va_list Arguments) PRINTF_LIKE(3, 0);
static void ShowToast(editor *Editor, b32 IsError, const char *Format, va_list Arguments) {
    toast *Toast = &Editor->Toast;
    Toast->Text.Size = 0;
    AppendFormatList(&Toast->Text, Format, Arguments);
    Toast->IsError = IsError;
    Toast->Until = Editor->UI.Now + (IsError ? ERROR_SECONDS : NOTICE_SECONDS) + (r64)Toast->Text.Size / 40;
    Editor->NeedsPass = true;
}

void ShowNotice(editor *Editor, const char *Format, ...) {
    va_list Arguments;
    va_start(Arguments, Format);
    ShowToast(Editor, false, Format, Arguments);
    va_end(Arguments);
}

void ShowError(editor *Editor, const char *Format, ...) {
    va_list Arguments;
    va_start(Arguments, Format);
    ShowToast(Editor, true, Format, Arguments);
    va_end(Arguments);
    PrintErrorLine("tabula: %s", BufferString(&Editor->Toast.Text));
}

void ShowLastingError(editor *Editor, const char *Message) {
    SetBuffer(&Editor->LastingError, TextOf(Message));
    Editor->Toast.Until = 0;
    PrintErrorLine("tabula: %s", Message);
}

void DismissLastingError(editor *Editor) {
    Editor->LastingError.Size = 0;
}

static void DeclareLastingError(editor *Editor) {
    ui *UI = &Editor->UI;
    PushStyledElement(UI, UI_Moveable, (ui_settings){.Name = "Game Code"}, (ui_look){.Dock = Dock_Toast});
    AddStyledElement(UI, UI_Label, (ui_settings){.Name = BufferString(&Editor->LastingError)},
                     (ui_look){.Style = Style_Bad});
    PushUIElement(UI, UI_Row, (ui_settings){0});
    AddUIElement(UI, UI_Label, (ui_settings){0});
    AddStyledElement(UI, UI_Button, (ui_settings){.Name = "Dismiss", .Type = "Dismiss Error"},
                     (ui_look){.FitsText = true});
    PopUIElement(UI);
    PopUIElement(UI);
}

void DeclareToasts(editor *Editor) {
    ui *UI = &Editor->UI;
    if (Editor->LastingError.Size)
        DeclareLastingError(Editor);
    if (UI->Now >= Editor->Toast.Until)
        return;
    PushStyledElement(UI, UI_Moveable, (ui_settings){.Name = "Message"}, (ui_look){.Dock = Dock_Toast});
    AddStyledElement(UI, UI_Label, (ui_settings){.Name = BufferString(&Editor->Toast.Text)},
                     (ui_look){.Style = Editor->Toast.IsError ? Style_Bad : Style_Good});
    PopUIElement(UI);
}

void OpenDialog(editor *Editor, dialog_kind Kind, const char *Title, text Field) {
    dialog *Dialog = &Editor->Dialog;
    Dialog->Kind = Kind;
    SetBuffer(&Dialog->Title, TextOf(Title));
    SetBuffer(&Dialog->Field, Field);
    Dialog->Message.Size = Dialog->Answers.Size = 0;
    Dialog->Choice = 0;
    Dialog->WantsFocus = true;
    Editor->UI.Focus = Editor->UI.PopupOwner = 0;
    Editor->NeedsPass = true;
}

void CloseDialog(editor *Editor) {
    if (Editor->Dialog.Kind == Dialog_Browser)
        EmptyBrowser(Editor);
    Editor->Dialog.Kind = Dialog_None;
}

void Ask(editor *Editor, const char *Title, const char *Format, ...) {
    OpenDialog(Editor, Dialog_Question, Title, Literal(""));
    va_list Arguments;
    va_start(Arguments, Format);
    AppendFormatList(&Editor->Dialog.Message, Format, Arguments);
    va_end(Arguments);
}

void AddAnswer(editor *Editor, const char *Label, const char *Format, ...) {
    buffer *Answers = &Editor->Dialog.Answers;
    AppendText(Answers, (text){Label, strlen(Label) + 1});
    va_list Arguments;
    va_start(Arguments, Format);
    AppendFormatList(Answers, Format, Arguments);
    va_end(Arguments);
    AppendByte(Answers, 0);
}

void AddCancel(editor *Editor, const char *Label) {
    AddAnswer(Editor, Label, "%s", "");
}

void Prompt(editor *Editor, const char *Title, text Text, const char *Label, const char *Command) {
    OpenDialog(Editor, Dialog_Prompt, Title, Text);
    AppendFormat(&Editor->Dialog.Message, "In %.*s", Spread(FolderOfDocument(Editor->Document)));
    AddAnswer(Editor, Label, "%s: ", Command);
    AddCancel(Editor, "Cancel");
}

void ShowDiagnostics(editor *Editor, const char *Title, const diagnostics *Diagnostics, text Path) {
    PrintDiagnosticsOf(Diagnostics, Path);
    OpenDialog(Editor, Dialog_Question, Title, Literal(""));
    AppendDiagnostics(&Editor->Dialog.Message, Diagnostics, FileNameOf(Path));
    AddCancel(Editor, "OK");
}

void Answer(editor *Editor, text Command) {
    CloseDialog(Editor);
    if (Command.Size)
        QueueCommand(&Editor->UI, Command.Data);
}

void AddLiveTextBox(editor *Editor, const char *Name, buffer *Text, b32 *WantsFocus) {
    ui *UI = &Editor->UI;
    const ui_change *Change = AddValueElement(UI, UI_TextBox, (ui_settings){.Name = Name},
                                              (ui_look){.WantsFocus = *WantsFocus}, BufferText(Text));
    *WantsFocus = false;
    b32 IsTyping = UI->IsTyping && UI->Focus == LastItem(&UI->Elements)->Key;
    text Typed = BufferText(Change ? &Change->Text : &UI->Edit.Text);
    if ((Change || IsTyping) && !TextsMatch(Typed, BufferText(Text))) {
        SetBuffer(Text, Typed);
        Editor->Dialog.Choice = 0;
        Editor->NeedsPass = true;
    }
}

void AddQuietLabel(editor *Editor, const char *Text) {
    AddStyledElement(&Editor->UI, UI_Label, (ui_settings){.Name = Text}, (ui_look){.Style = Style_Quiet});
}

void AddPlaceButton(editor *Editor, const char *Text, u64 ID, table_id Table, u64 Key) {
    const char *Type = PushFormat(&Editor->Scratch, "Go To: %d %llu", Table, (unsigned long long)Key);
    AddStyledElement(&Editor->UI, UI_Button, (ui_settings){.Name = Text, .ID = ID, .Type = Type},
                     (ui_look){.Style = Style_Paragraph});
}

static const char *TakeAnswer(editor *Editor, text *Answers, const char **Label) {
    *Label = TakeUntil(Answers, 0).Data;
    text Command = TakeUntil(Answers, 0);
    b32 TakesField = EndsWithAnyCase(Command, Literal(": "));
    return PushFormat(&Editor->Scratch, "Answer: %s%s", Command.Data,
                      TakesField ? BufferString(&Editor->Dialog.Field) : "");
}

static void DeclareAnswers(editor *Editor) {
    ui *UI = &Editor->UI;
    PushUIElement(UI, UI_Row, (ui_settings){0});
    AddUIElement(UI, UI_Label, (ui_settings){0});
    text Answers = BufferText(&Editor->Dialog.Answers);
    for (ui_style Style = Style_Primary; Answers.Size; Style = Style_Normal) {
        const char *Label, *Command = TakeAnswer(Editor, &Answers, &Label);
        AddStyledElement(UI, UI_Button, (ui_settings){.Name = Label, .Type = Command},
                         (ui_look){.Style = Style, .FitsText = true});
    }
    PopUIElement(UI);
}

static void DeclareMessage(editor *Editor) {
    ui *UI = &Editor->UI;
    PushStyledElement(UI, UI_Row, (ui_settings){.ID = 1},
                      (ui_look){.Style = Style_List, .MaxLines = MAX_DIALOG_LINES});
    for (text Lines = BufferText(&Editor->Dialog.Message); Lines.Size;)
        AddUIElement(UI, UI_Label,
                     (ui_settings){.Name = PushText(&Editor->Scratch, TakeUntil(&Lines, '\n')).Data});
    PopUIElement(UI);
}

void DeclareDialog(editor *Editor) {
    static const r32 Widths[] = {[Dialog_Question] = 520,
                                 [Dialog_Prompt] = 440,
                                 [Dialog_Commands] = 480,
                                 [Dialog_Browser] = 680,
                                 [Dialog_Help] = 1000};
    dialog *Dialog = &Editor->Dialog;
    if (Dialog->Kind == Dialog_None)
        return;
    PushStyledElement(
        &Editor->UI, UI_Moveable,
        (ui_settings){.Name = BufferString(&Dialog->Title), .ID = 1, .Width = Widths[Dialog->Kind]},
        (ui_look){.Dock = Dock_Dialog});
    switch (Dialog->Kind) {
    case Dialog_Prompt:
        DeclareMessage(Editor);
        AddLiveTextBox(Editor, "File name", &Dialog->Field, &Dialog->WantsFocus);
        break;
    case Dialog_Commands: DeclareCommandPalette(Editor); break;
    case Dialog_Browser: DeclareBrowser(Editor); break;
    case Dialog_Help: DeclareHelpSheet(Editor); break;
    default: DeclareMessage(Editor); break;
    }
    if (Dialog->Answers.Size)
        DeclareAnswers(Editor);
    PopUIElement(&Editor->UI);
}

b32 HandleDialogKey(editor *Editor, key_chord Chord) {
    ui *UI = &Editor->UI;
    if (Editor->Dialog.Kind == Dialog_None || UI->Press.Target.Key)
        return false;
    if (Chord.Key == Key_Escape) {
        CloseDialog(Editor);
        return true;
    }
    if (UI->Focus && !UI->IsTyping)
        return false;
    if (Editor->Dialog.Kind == Dialog_Commands)
        return HandleCommandPaletteKey(Editor, Chord);
    text Answers = BufferText(&Editor->Dialog.Answers);
    const char *Label;
    if (Chord.Key == Key_Enter && Answers.Size)
        QueueCommand(UI, TakeAnswer(Editor, &Answers, &Label));
    return Chord.Key == Key_Enter;
}
