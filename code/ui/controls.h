// What each kind of control does, whether the mouse or the keyboard asked for it.
#pragma once

#include "ui/ui.h"

internal void ActivateElement(ui *UI, const ui_element *Element);
internal void ClosePopup(ui *UI);

internal void StartTyping(ui *UI, const ui_element *Field);
internal void CommitTyping(ui *UI, b32 CanRetry); // Leaves a change if the text was edited.

internal void ChangeValue(ui *UI, const ui_element *Element, text Value);
// Rounds to the element's step, and keeps within its range.
internal void ChangeNumber(ui *UI, const ui_element *Element, r64 Number);
internal r64 NumberIn(text Value); // 0 if the text is no number.
internal r64 StepOf(const ui_element *Element);
