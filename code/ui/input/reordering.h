// Reorders the items of a list by dragging. Each item is a row or a group, with a grip in it:
//
//     PushRow(UI);
//     AddGrip(UI, (ui_settings){.Name = "Move Ground", .Type = "Move Layer:"}, Index);
//     AddControls();
//     PopUIElement(UI);
//
// Grips with the same Type are one list. Nothing changes during the drag. The drop sends the Type with the
// item's index and the one that it should have afterwards: "Move Layer: 3 0". A list need not declare all of
// its items, so it can be a long list.
#pragma once

#include "ui/ui.h"

internal void AddGrip(ui *UI, ui_settings Settings, u32 Index);

internal void PressGrip(ui *UI, const ui_element *Grip);
internal void DropDraggedItem(ui *UI);
// Scrolls while an item is held near the edge of its list or panel. Call it before a pass begins.
internal void ScrollForDraggedItem(ui *UI);
internal void PaintDraggedItem(ui *UI); // Tints it, and marks where it would go.

static inline b32 IsDraggingItem(const ui *UI) {
    return UI->Press.HasMoved && UI->Press.Target.Key == UI->ItemDrag.Grip;
}
