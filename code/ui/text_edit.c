#include "ui/text_edit.h"

#include "platform/platform.h"

void BeginTextEdit(text_edit *Edit, text Text) {
    SetBuffer(&Edit->Text, Text);
    Edit->Anchor = 0;
    Edit->Caret = Text.Size;
    Edit->IsChanged = false;
    SetComposition(Edit, Literal(""), 0);
}

void SetComposition(text_edit *Edit, text Text, u32 CharactersBeforeCaret) {
    SetBuffer(&Edit->Composition, Text);
    for (; Text.Size && CharactersBeforeCaret; CharactersBeforeCaret--)
        TakeCharacter(&Text);
    Edit->CompositionCaret = Edit->Composition.Size - Text.Size;
}

void InsertText(text_edit *Edit, text Text) {
    buffer New = {0};
    AppendText(&New, TextBefore(BufferText(&Edit->Text), SelectionStart(Edit)));
    while (Text.Size) {
        u32 Character = TakeCharacter(&Text);
        if (Character && Character != '\r' && Character != INVALID_CHARACTER)
            AppendCharacter(&New, Character);
    }
    size_t Caret = New.Size;
    AppendText(&New, TextFrom(BufferText(&Edit->Text), SelectionEnd(Edit)));
    Edit->IsChanged |= !TextsMatch(BufferText(&New), BufferText(&Edit->Text));
    FreeBuffer(&Edit->Text);
    Edit->Text = New;
    Edit->Caret = Edit->Anchor = Caret;
    SetComposition(Edit, Literal(""), 0);
}

static size_t StepCharacter(text Text, size_t At, b32 Forward) {
    if (!Forward)
        return At ? CutAtCharacter(Text, At - 1).Size : 0;
    text Rest = TextFrom(Text, At);
    if (Rest.Size)
        TakeCharacter(&Rest);
    return Text.Size - Rest.Size;
}

static size_t SkipRun(text Text, size_t At, b32 Forward, b32 OfSpaces) {
    while ((Forward ? At < Text.Size : At > 0) && (Text.Data[Forward ? At : At - 1] == ' ') == OfSpaces)
        At = StepCharacter(Text, At, Forward);
    return At;
}

void SelectWordAt(text_edit *Edit, size_t At) {
    Edit->Anchor = SkipRun(BufferText(&Edit->Text), At, false, false);
    Edit->Caret = SkipRun(BufferText(&Edit->Text), At, true, false);
}

static size_t StepCaret(const text_edit *Edit, key_chord Chord) {
    text Text = BufferText(&Edit->Text);
    b32 Forward = Chord.Key == Key_Right || Chord.Key == Key_Delete;
    if (Chord.Key == Key_Home || Chord.Key == Key_End)
        return Chord.Key == Key_Home ? 0 : Text.Size;
    if (Chord.Modifiers & Modifier_Ctrl)
        return SkipRun(Text, SkipRun(Text, Edit->Caret, Forward, true), Forward, false);
    if (Edit->Caret != Edit->Anchor && !(Chord.Modifiers & Modifier_Shift))
        return Forward ? SelectionEnd(Edit) : SelectionStart(Edit);
    return StepCharacter(Text, Edit->Caret, Forward);
}

static void CopySelection(const text_edit *Edit) {
    buffer Selected = {0};
    SetBuffer(&Selected,
              TextFrom(TextBefore(BufferText(&Edit->Text), SelectionEnd(Edit)), SelectionStart(Edit)));
    if (Selected.Size)
        Platform()->SetClipboard(BufferString(&Selected));
    FreeBuffer(&Selected);
}

static void HandleClipboardKey(text_edit *Edit, u32 Key) {
    if (Key == 'c' || Key == 'x')
        CopySelection(Edit);
    if (Key == 'x' || Key == 'v')
        InsertText(Edit, Key == 'v' ? Platform()->GetClipboard() : Literal(""));
    if (Key == 'a') {
        Edit->Anchor = 0;
        Edit->Caret = Edit->Text.Size;
    }
}

void HandleTextKey(text_edit *Edit, key_chord Chord) {
    if (Chord.Key == Key_Left || Chord.Key == Key_Right || Chord.Key == Key_Home || Chord.Key == Key_End) {
        Edit->Caret = StepCaret(Edit, Chord);
        if (!(Chord.Modifiers & Modifier_Shift))
            Edit->Anchor = Edit->Caret;
    } else if (Chord.Key == Key_Backspace || Chord.Key == Key_Delete) {
        if (Edit->Caret == Edit->Anchor)
            Edit->Caret = StepCaret(Edit, Chord);
        InsertText(Edit, Literal(""));
    } else if (Chord.Modifiers == Modifier_Ctrl) {
        HandleClipboardKey(Edit, Chord.Key);
    }
}
