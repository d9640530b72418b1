// Talking to the user: toasts that pass, and dialogs that wait for an answer.
#pragma once

#include "editor/editor.h"

internal void ShowNotice(editor *Editor, const char *Format, ...) PRINTF_LIKE(2, 3);
internal void ShowError(editor *Editor, const char *Format, ...) PRINTF_LIKE(2, 3); // Also to standard error.
// About the running code, so it stays until the next reload or until it is dismissed.
internal void ShowLastingError(editor *Editor, const char *Message);
internal void DismissLastingError(editor *Editor);
internal void DeclareToasts(editor *Editor);

internal void OpenDialog(editor *Editor, dialog_kind Kind, const char *Title, text Field);
internal void CloseDialog(editor *Editor);

// Each answer is a button that closes the dialog and sends a command. Enter picks the first.
internal void Ask(editor *Editor, const char *Title, const char *Format, ...) PRINTF_LIKE(3, 4);
internal void AddAnswer(editor *Editor, const char *Label, const char *Format, ...) PRINTF_LIKE(3, 4);
internal void AddCancel(editor *Editor, const char *Label);

// The answer sends "Command: the text".
internal void Prompt(editor *Editor, const char *Title, text Text, const char *Label, const char *Command);

internal void ShowDiagnostics(editor *Editor, const char *Title, const diagnostics *Diagnostics, text Path);

internal void DeclareDialog(editor *Editor);
internal b32 HandleDialogKey(editor *Editor, key_chord Chord);
internal void Answer(editor *Editor, text Command);

// A text box whose buffer follows each key, not only Enter.
internal void AddLiveTextBox(editor *Editor, const char *Name, buffer *Text, b32 *WantsFocus);
internal void AddQuietLabel(editor *Editor, const char *Text);
// A paragraph about a row, which goes there when it is clicked.
internal void AddPlaceButton(editor *Editor, const char *Text, u64 ID, table_id Table, u64 Key);
