// Gives every element its rectangle and its clip rectangle, and sorts the panels by depth.
#pragma once

#include "ui/ui.h"

internal void LayOutUI(ui *UI);

internal rect PartOf(ui *UI, const ui_element *Container, ui_part Part); // Empty if it has no such part.
internal rect LabelColumnOf(const ui *UI, const ui_element *Element);
internal b32 IsMouseOnCutLabel(const ui *UI, const ui_element *Element); // On one too long for that column.
internal rect TextAreaOf(const ui *UI, const ui_element *Field);
internal r32 LabelIndent(const ui *UI, const ui_element *Label); // Room for the dot of a toast.
internal r32 IndentOf(const ui *UI, const ui_element *Column);   // Of a group's content. Otherwise 0.

internal void ScrollBy(ui *UI, const ui_element *Container, r32 Pixels);
internal void ScrollIntoView(ui *UI, const ui_element *Element);

static inline b32 CanScroll(const ui_element *Element) {
    return Element->Type == UI_Moveable ||
           (Element->Type == UI_Row && (Element->Style == Style_List || Element->Style == Style_LongList));
}

static inline b32 IsStacking(const ui_element *Row) {
    return Row->Style == Style_List || Row->Style == Style_Group;
}

static inline const ui_element *ParentOf(const ui *UI, const ui_element *Element) {
    return Element->Parent == NO_ELEMENT ? NULL : &UI->Elements.Items[Element->Parent];
}

static inline const ui_element *PanelOf(const ui *UI, const ui_element *Element) {
    while (Element->Parent != NO_ELEMENT)
        Element = &UI->Elements.Items[Element->Parent];
    return Element;
}

// docking.c: places measured panels in the window, and never outside it.
internal void DockPanels(ui *UI); // Skips popups. UI->Panels must be in the order of declaration.
internal void PlacePopup(ui *UI, ui_element *Popup);

// The area of the window between the bars and the columns of docked panels.
internal rect FreeArea(ui *UI);
