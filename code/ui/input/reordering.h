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

typedef enum {
    Tree_Leaf,
    Tree_Folder,     // Items can be dropped into it.
    Tree_OpenFolder, // Likewise, and its items follow it.
    Tree_End,        // It cannot be dragged. Whatever is dropped on it or past it goes "before" it.
} tree_role;

// Makes the button that was just added, in a row, an item of a tree. It can be clicked as before, and
// dragged. The drop sends Command with both IDs and "before", "after" or "into": "Move Layer: #7 into #9".
internal void MakeTreeItem(ui *UI, const char *Command, u32 ID, tree_role Role);

internal void PressGrip(ui *UI, const ui_element *Grip);
internal void DropDraggedItem(ui *UI);
// Scrolls while an item is held near the edge of its list or panel. Call it before a pass begins.
internal void ScrollForDraggedItem(ui *UI);
internal void PaintDraggedItem(ui *UI); // Tints it, and marks where it would go.

static inline b32 IsDraggingItem(const ui *UI) {
    return UI->Press.HasMoved && UI->Press.Target.Key == UI->ItemDrag.Grip;
}
