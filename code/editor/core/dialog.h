// The dialog: a panel that shuts out all others until it is answered. One is open at a time.
#pragma once

#include "platform/input.h"

typedef struct gui gui;

// DeclareQuestion shows questions and prompts. For the other kinds, see PushDialog.
typedef enum {
    Dialog_None,
    Dialog_Question,
    Dialog_Prompt,
    Dialog_Commands,
    Dialog_Browser,
    Dialog_Help,
    Dialog_Choices,    // A list with a search box. The keys work as in the command palette.
    Dialog_LevelNames, // A question with a field for the name of each new level.
    Dialog_DeletedLevels,
    Dialog_RuleAssistant,
    Dialog_Import,
    Dialog_FileChooser,
    Dialog_Links, // Its keys work as in a list of choices.
    Dialog_MapImport,
} dialog_kind;

typedef struct {
    dialog_kind Kind;
    buffer Title, Message;
    buffer Field;   // What the user has typed into it.
    buffer Answers; // A label and a command for each button, each followed by a zero byte.
    u32 Choice;     // The highlighted line of the command palette or a list of choices.
    b32 WantsFocus; // Its text box takes the keyboard in the next pass.
} dialog;

internal void OpenDialog(gui *Gui, dialog_kind Kind, const char *Title, text Field);
internal void CloseDialog(gui *Gui);

// Opens a question. Each answer is a button that closes the dialog and sends a command, and Enter picks the
// first. A command that ends in ": " gets the text that the user typed.
#define Ask(Gui, Title, ...) OpenQuestion(Gui, Title, ScratchFormat(Gui, __VA_ARGS__))
internal void OpenQuestion(gui *Gui, const char *Title, const char *Message);
internal void AddAnswer(gui *Gui, const char *Label, const char *Command); // With "", it only closes.
// Opens a dialog with what was reported about a file, and prints that to standard error.
internal void ShowDiagnostics(gui *Gui, const char *Title, const diagnostics *Diagnostics, text Path);

// If a dialog of this kind is open, pushes its panel and is true. PopDialog adds the answers.
internal b32 PushDialog(gui *Gui, dialog_kind Kind, r32 Width);
// Likewise. It shows Caption in place of its title, which stays its name in scripts.
internal b32 PushCaptionedDialog(gui *Gui, dialog_kind Kind, r32 Width, const char *Caption);
internal void PopDialog(gui *Gui);
internal void DeclareQuestion(gui *Gui);
internal b32 HandleDialogKey(gui *Gui, key_chord Chord);

// A text box whose buffer follows each key, without waiting for Enter. True if the text has changed.
internal b32 AddLiveTextBox(gui *Gui, const char *Name, buffer *Text, b32 *WantsFocus);

internal void SyncDialog(snapshot *Snapshot, dialog *Dialog);
internal void FreeDialog(dialog *Dialog);

// toasts.c: a toast is a message over the board that needs no answer.
typedef enum {
    Toast_Notice,  // Something to know.
    Toast_Success, // What the user asked for is done.
    Toast_Warning, // It was refused, or done with a loss.
    Toast_Error,
} toast_kind;

typedef struct {
    buffer Text; // Of the latest one.
    toast_kind Kind;
    r64 Until;           // When that one goes away.
    buffer LastingError; // An error in the running code. It stays until it is dismissed or the code reloads.
} toasts;

// These take a format, as printf does. Errors also go to standard error.
#define ShowNotice(Gui, ...) ShowToast(Gui, Toast_Notice, ScratchFormat(Gui, __VA_ARGS__))
#define ShowSuccess(Gui, ...) ShowToast(Gui, Toast_Success, ScratchFormat(Gui, __VA_ARGS__))
#define ShowWarning(Gui, ...) ShowToast(Gui, Toast_Warning, ScratchFormat(Gui, __VA_ARGS__))
#define ShowError(Gui, ...) ShowToast(Gui, Toast_Error, ScratchFormat(Gui, __VA_ARGS__))
internal void ShowToast(gui *Gui, toast_kind Kind, const char *Message);
internal void ShowLastingError(gui *Gui, const char *Message);

internal void AddToastLabel(ui *UI, toast_kind Kind, const char *Text); // With the icon of its kind.
internal void DeclareToasts(gui *Gui);
internal void SyncToasts(snapshot *Snapshot, toasts *Toasts);
internal void FreeToasts(toasts *Toasts);
