// The text being typed: a caret, a selection, the clipboard and undo. Positions are byte offsets.
#pragma once

#include "platform/input.h"

typedef enum {
    TextChange_Whole, // A paste, a cut or the like, which is undone by itself.
    TextChange_Typing,
    TextChange_Backspace,
    TextChange_Delete,
} text_change_kind;

// The replacement of some bytes. The history's Log holds the removed ones, and then the inserted ones.
typedef struct {
    size_t At, RemovedSize, InsertedSize, InLog;
    size_t Caret, Anchor; // Before the change.
    b32 JoinsPrevious;    // One undo takes back both.
} text_change;

typedef struct {
    array_of(text_change) Changes;
    buffer Log;
    u32 Done;                 // The changes from here on have been undone.
    text_change_kind OpenRun; // Another change of this kind joins the last one.
} text_history;

typedef struct {
    buffer Text;
    size_t Caret;
    size_t Anchor; // The other end of the selection.
    text_history History;
    buffer Composition; // An input method's unfinished text. It is shown in place of the selection.
    size_t CompositionCaret;
} text_edit;

internal void BeginTextEdit(text_edit *Edit, text Text);                     // Selects all of the text.
internal void InsertText(text_edit *Edit, text Text, text_change_kind Kind); // In place of the selection.
internal void SelectAllText(text_edit *Edit);
internal void SetComposition(text_edit *Edit, text Text, u32 CharactersBeforeCaret);
internal void SelectWordAt(text_edit *Edit, size_t At);
internal void HandleTextKey(text_edit *Edit, key_chord Chord);
internal void SyncTextEdit(snapshot *Snapshot, text_edit *Edit);
internal void FreeTextEdit(text_edit *Edit);

// Undo and redo go to the text once anything has been typed, so that one undo too many loses nothing.
internal b32 IsKeyOfTextHistory(const text_edit *Edit, key_chord Chord);

static inline b32 IsUndoChord(key_chord Chord) {
    return Chord.Key == 'z' && Chord.Modifiers == Modifier_Ctrl;
}

static inline b32 IsRedoChord(key_chord Chord) {
    return (Chord.Key == 'y' && Chord.Modifiers == Modifier_Ctrl) ||
           (Chord.Key == 'z' && Chord.Modifiers == (Modifier_Ctrl | Modifier_Shift));
}

static inline void SwapTextEdits(text_edit *A, text_edit *B) {
    text_edit Other = *A;
    *A = *B;
    *B = Other;
}

static inline b32 IsTextChanged(const text_edit *Edit) {
    return Edit->History.Done > 0;
}

static inline size_t SelectionStart(const text_edit *Edit) {
    return Minimum(Edit->Caret, Edit->Anchor);
}

static inline size_t SelectionEnd(const text_edit *Edit) {
    return Maximum(Edit->Caret, Edit->Anchor);
}
