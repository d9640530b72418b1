// The text being typed: a caret, a selection and the clipboard. Positions are byte offsets.
#pragma once

#include "platform/input.h"

typedef struct {
    buffer Text;
    size_t Caret;
    size_t Anchor; // The other end of the selection.
    b32 IsChanged;
    buffer Composition; // An input method's unfinished text. It is shown in place of the selection.
    size_t CompositionCaret;
} text_edit;

internal void BeginTextEdit(text_edit *Edit, text Text); // Selects all of the text.
internal void InsertText(text_edit *Edit, text Text);
internal void SetComposition(text_edit *Edit, text Text, u32 CharactersBeforeCaret);
internal void SelectWordAt(text_edit *Edit, size_t At);
internal void HandleTextKey(text_edit *Edit, key_chord Chord);

static inline size_t SelectionStart(const text_edit *Edit) {
    return Minimum(Edit->Caret, Edit->Anchor);
}

static inline size_t SelectionEnd(const text_edit *Edit) {
    return Maximum(Edit->Caret, Edit->Anchor);
}
