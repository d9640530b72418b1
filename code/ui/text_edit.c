#include "ui/text_edit.h"

#include "platform/platform.h"

void SelectAllText(text_edit *Edit) {
    Edit->Anchor = 0;
    Edit->Caret = Edit->Text.Size;
}

void BeginTextEdit(text_edit *Edit, text Text) {
    SetBuffer(&Edit->Text, Text);
    SelectAllText(Edit);
    Edit->History.Changes.Count = Edit->History.Done = 0;
    SetComposition(Edit, Literal(""), 0);
}

void SetComposition(text_edit *Edit, text Text, u32 CharactersBeforeCaret) {
    SetBuffer(&Edit->Composition, Text);
    for (; Text.Size && CharactersBeforeCaret; CharactersBeforeCaret--)
        TakeCharacter(&Text);
    Edit->CompositionCaret = Edit->Composition.Size - Text.Size;
}

// Leaves the caret after what it inserts.
static void ReplaceBytes(text_edit *Edit, size_t At, size_t RemovedSize, text Inserted) {
    buffer New = {0};
    AppendText(&New, TextBefore(BufferText(&Edit->Text), At));
    AppendText(&New, Inserted);
    AppendText(&New, TextFrom(BufferText(&Edit->Text), At + RemovedSize));
    FreeBuffer(&Edit->Text);
    Edit->Text = New;
    Edit->Caret = Edit->Anchor = At + Inserted.Size;
}

// A run ends when the caret moves, when another kind of change follows, and where a new word is typed.
static b32 ContinuesRun(const text_edit *Edit, text Inserted, text_change_kind Kind) {
    const text_history *History = &Edit->History;
    if (!History->Done || Kind == TextChange_Whole || Kind != History->OpenRun || Edit->Caret != Edit->Anchor)
        return false;
    const text_change *Last = &History->Changes.Items[History->Done - 1];
    b32 StartsWord =
        Inserted.Size && Inserted.Data[0] != ' ' && Edit->Caret && Edit->Text.Data[Edit->Caret - 1] == ' ';
    return Edit->Caret == Last->At + Last->InsertedSize && !StartsWord;
}

// Replaces the bytes between two positions, which may come in either order.
static void ChangeText(text_edit *Edit, size_t From, size_t To, text Inserted, text_change_kind Kind) {
    text_history *History = &Edit->History;
    size_t At = Minimum(From, To);
    text Removed = TextFrom(TextBefore(BufferText(&Edit->Text), Maximum(From, To)), At);
    if (!TextsMatch(Removed, Inserted)) {
        const text_change *Last = History->Done ? &History->Changes.Items[History->Done - 1] : NULL;
        History->Log.Size = Last ? Last->InLog + Last->RemovedSize + Last->InsertedSize : 0;
        text_change Change = {At,
                              Removed.Size,
                              Inserted.Size,
                              History->Log.Size,
                              Edit->Caret,
                              Edit->Anchor,
                              ContinuesRun(Edit, Inserted, Kind)};
        History->Changes.Count = History->Done++;
        PushItem(&History->Changes, Change);
        AppendText(&History->Log, Removed);
        AppendText(&History->Log, Inserted);
        History->OpenRun = Kind;
    }
    ReplaceBytes(Edit, At, Removed.Size, Inserted);
    SetComposition(Edit, Literal(""), 0);
}

void InsertText(text_edit *Edit, text Text, text_change_kind Kind) {
    buffer Clean = {0};
    while (Text.Size) {
        u32 Character = TakeCharacter(&Text);
        if (Character && Character != '\r' && Character != INVALID_CHARACTER)
            AppendCharacter(&Clean, Character);
    }
    ChangeText(Edit, Edit->Anchor, Edit->Caret, BufferText(&Clean), Kind);
    FreeBuffer(&Clean);
}

static void UndoTyping(text_edit *Edit) {
    text_history *History = &Edit->History;
    for (b32 GoesOn = true; GoesOn && History->Done;) {
        const text_change *Change = &History->Changes.Items[--History->Done];
        text Logged = TextFrom(BufferText(&History->Log), Change->InLog);
        ReplaceBytes(Edit, Change->At, Change->InsertedSize, TextBefore(Logged, Change->RemovedSize));
        Edit->Caret = Change->Caret;
        Edit->Anchor = Change->Anchor;
        GoesOn = Change->JoinsPrevious;
    }
}

static void RedoTyping(text_edit *Edit) {
    text_history *History = &Edit->History;
    for (u32 First = History->Done; History->Done < History->Changes.Count; History->Done++) {
        const text_change *Change = &History->Changes.Items[History->Done];
        if (History->Done > First && !Change->JoinsPrevious)
            break;
        text Logged = TextFrom(BufferText(&History->Log), Change->InLog + Change->RemovedSize);
        ReplaceBytes(Edit, Change->At, Change->RemovedSize, TextBefore(Logged, Change->InsertedSize));
    }
}

b32 IsKeyOfTextHistory(const text_edit *Edit, key_chord Chord) {
    return (IsUndoChord(Chord) || IsRedoChord(Chord)) && Edit->History.Changes.Count;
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
        InsertText(Edit, Key == 'v' ? Platform()->GetClipboard() : Literal(""), TextChange_Whole);
    if (Key == 'a')
        SelectAllText(Edit);
}

void HandleTextKey(text_edit *Edit, key_chord Chord) {
    if (Chord.Key == Key_Left || Chord.Key == Key_Right || Chord.Key == Key_Home || Chord.Key == Key_End) {
        Edit->Caret = StepCaret(Edit, Chord);
        if (!(Chord.Modifiers & Modifier_Shift))
            Edit->Anchor = Edit->Caret;
        Edit->History.OpenRun = TextChange_Whole;
    } else if (Chord.Key == Key_Backspace || Chord.Key == Key_Delete) {
        ChangeText(Edit, Edit->Anchor, Edit->Caret == Edit->Anchor ? StepCaret(Edit, Chord) : Edit->Caret,
                   Literal(""), Chord.Key == Key_Delete ? TextChange_Delete : TextChange_Backspace);
    } else if (IsUndoChord(Chord) || IsRedoChord(Chord)) {
        if (IsUndoChord(Chord))
            UndoTyping(Edit);
        else
            RedoTyping(Edit);
        Edit->History.OpenRun = TextChange_Whole;
    } else if (Chord.Modifiers == Modifier_Ctrl) {
        HandleClipboardKey(Edit, Chord.Key);
    }
}

void SyncTextEdit(snapshot *Snapshot, text_edit *Edit) {
    SyncText(Snapshot, Edit->Text);
    SyncValue(Snapshot, Edit->Caret);
    SyncValue(Snapshot, Edit->Anchor);
    SyncItems(Snapshot, Edit->History.Changes);
    SyncText(Snapshot, Edit->History.Log);
    SyncValue(Snapshot, Edit->History.Done);
    SyncValue(Snapshot, Edit->History.OpenRun);
    Edit->History.Done = Minimum(Edit->History.Done, Edit->History.Changes.Count);
}

void FreeTextEdit(text_edit *Edit) {
    FreeItems(&Edit->History.Changes);
    FreeBuffers(&Edit->Text, &Edit->Composition, &Edit->History.Log);
}
