// The mouse: what is under it, and what pressing, dragging and releasing do.
#pragma once

#include "ui/ui.h"

// The topmost control at a position or, failing that, the list or panel there. Null outside all panels.
internal const ui_element *ElementAt(ui *UI, v2 At, ui_part *Part);
// The dialog or popup that takes all input, or null.
internal const ui_element *ModalPanel(const ui *UI);

internal void UpdateHover(ui *UI);
internal b32 HandleUIMouse(ui *UI, const input_event *Event); // True if the UI used the event.
internal void CancelUIPress(ui *UI);

// While a button is dragged outside all panels, the command that releasing it would send. Otherwise null.
internal const char *PendingDrop(ui *UI);
internal cursor_shape UICursor(const ui *UI);

// controls.c: what each kind of control does, whether the mouse or the keyboard asked for it.
internal void ActivateElement(ui *UI, const ui_element *Element);
internal void ClosePopup(ui *UI);
internal void OpenColorPicker(ui *UI, const ui_element *Field, b32 TakesFocus); // Field is its text box.

internal void StartTyping(ui *UI, const ui_element *Field);
internal void CommitTyping(ui *UI, b32 CanRetry); // Leaves a change if the text was edited.

internal void ChangeValue(ui *UI, const ui_element *Element, text Value);
// Rounds to the element's step, and keeps within its range.
internal void ChangeNumber(ui *UI, const ui_element *Element, r64 Number);
internal void ChangeNumberPair(ui *UI, const ui_element *Element, point Numbers); // For the picker's square.
internal r64 NumberIn(text Value); // 0 if the text is no number.
internal r64 StepOf(const ui_element *Element);
