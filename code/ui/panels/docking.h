// Moveable panels: their slots and tabs, their parts, and what dragging those does. See placement.h.
#pragma once

#include "ui/ui.h"

// panel_layout.c: measures and places every panel, never outside the window, and sorts them by depth.
internal void LayOutUI(ui *UI);

// popups.c: places a measured popup.
internal void PlacePopup(ui *UI, ui_element *Popup);

// panel_states.c: what each panel remembers. A pointer to a state is valid until a new panel is named.
internal panel_state *StateOfPanel(ui *UI, u64 Key);
// Gives a panel that has no place yet its first: beside the panel TabOf if that is in the same dock, and
// otherwise at the dock's end.
internal panel_state *PlaceNewPanel(ui *UI, u64 Key, text Name, ui_dock Dock, u64 TabOf);
internal s32 NextPlace(const ui *UI, dock_side Side);
internal void ShareWithTabs(ui *UI, const panel_state *From);
internal void RaisePanel(ui *UI, u64 Key);
internal void ShowPanel(ui *UI, u64 Key); // Opens it, expands it and brings it to the front.
internal void NoteArrangement(ui *UI);
internal void ResetPanels(ui *UI);
internal b32 IsContentShown(ui *UI, const ui_element *Panel); // False behind a tab, collapsed or closed.

// slots.c: gathers this pass's panels into slots.
internal void GatherSlots(ui *UI);
internal const ui_tab *TabOf(const ui *UI, const ui_element *Panel); // Null unless it is moveable and open.

static inline ui_slot *SlotOf(const ui *UI, const ui_element *Panel) {
    const ui_tab *Tab = TabOf(UI, Panel);
    return Tab ? &UI->Docks.Slots.Items[Tab->Slot] : NULL;
}

static inline ui_element *FrontOf(const ui *UI, const ui_slot *Slot) {
    return &UI->Elements.Items[Slot->Front];
}

static inline panel_state *StateOfSlot(ui *UI, const ui_slot *Slot) {
    return StateOfPanel(UI, FrontOf(UI, Slot)->Key);
}

static inline b32 IsDraggingPanel(const ui *UI) {
    ui_part Part = UI->Press.Target.Part;
    return UI->Press.HasMoved && (Part == Part_Title || Part == Part_Tab);
}

// docking.c: shares the work area among the slots. Widths come first, as the panels' heights depend on them.
internal void ChooseSlotWidths(ui *UI);
internal void ChooseSlotHeights(ui *UI);
internal b32 DoFlatDocksSpanWindow(const ui *UI); // Otherwise they lie between the left and right docks.
internal r32 UsualThickness(const ui *UI, dock_side Side);
internal void KeepInside(rect *Rect, rect Area);

// panel_parts.c: the regions of a panel that react to the mouse.
internal void LayOutTabs(ui *UI);
internal rect PartOf(ui *UI, const ui_element *Container, ui_part Part); // Empty if it has no such part.
internal ui_part PartAt(ui *UI, const ui_element *Container, v2 At);
internal rect ReachOf(const ui *UI, const ui_element *Panel); // With the gaps around it, if it is docked.
internal const ui_element *TabAt(const ui *UI, const ui_element *Front, v2 At); // Its panel, or null.

// drops.c: where a dragged panel would go.
typedef enum { Drop_Floats, Drop_Before, Drop_AsTab, Drop_After, Drop_OnEdge } drop_kind;

typedef struct {
    drop_kind Kind;
    dock_side Side;
    const ui_slot *Slot; // The one under the mouse, which shows its guides. It may be null.
    rect Preview;
} panel_drop;

internal panel_drop FindPanelDrop(ui *UI);
internal rect GuideOf(const ui *UI, const ui_slot *Slot, drop_kind Kind); // The mark to drop on, or empty.
internal rect GuideOfEdge(const ui *UI, dock_side Side); // Empty unless that dock has no panels.
internal void DropPanel(ui *UI);

// splitters.c: a drag of a grip, a splitter or a dock's edge.
internal void ResizePanel(ui *UI, const ui_element *Panel, v2 Moved);
