// Gives every element its rectangle and its clip rectangle.
#pragma once

#include "ui/ui.h"

#define SYMBOL_COLUMN 24 // Unscaled. The room for a symbol before a label.

#define ForEachChild(UI, Parent, Child) \
    for (ui_element *Child = (Parent) + 1; Child < (UI)->Elements.Items + (Parent)->End; \
         Child = (UI)->Elements.Items + Child->End)

// These lay out the children of a row or a column within an area, and return the height that they take.
internal r32 LayOutRow(ui *UI, ui_element *Row, rect Area);
internal r32 LayOutColumn(ui *UI, ui_element *Column, rect Area);
internal r32 NaturalWidth(ui *UI, const ui_element *Element);
internal void StretchElement(ui *UI, ui_element *Element, r32 Height); // For one that fills its panel.
internal void LimitScroll(ui *UI, const ui_element *Container, r32 ContentHeight);
internal void MakeAbsolute(ui *UI, ui_element *Parent);

internal rect LabelColumnOf(const ui *UI, const ui_element *Element);
internal b32 IsMouseOnCutLabel(const ui *UI, const ui_element *Element); // On one too long for that column.
internal rect TextAreaOf(const ui *UI, const ui_element *Field);
internal r32 IndentOf(const ui *UI, const ui_element *Column); // Of a group's content. Otherwise 0.

internal void ScrollBy(ui *UI, const ui_element *Container, r32 Pixels);
internal void ScrollIntoView(ui *UI, const ui_element *Element);

static inline b32 CanScroll(const ui_element *Element) {
    return Element->Type == UI_Moveable ||
           (Element->Type == UI_Row && (Element->Style == Style_List || Element->Style == Style_LongList));
}

// The area of a panel or list that scrolls.
static inline rect BodyOf(const ui *UI, const ui_element *Container) {
    r32 Title = TitleHeight(UI, Container);
    return (rect){Container->Rect.X, Container->Rect.Y + Title, Container->Rect.W, Container->Rect.H - Title};
}

static inline b32 IsStacking(const ui_element *Row) {
    return Row->Style == Style_List || Row->Style == Style_Group || Row->Style == Style_Tabs ||
           Row->Style == Style_Page;
}

static inline const ui_element *ParentOf(const ui *UI, const ui_element *Element) {
    return Element->Parent == NO_ELEMENT ? NULL : &UI->Elements.Items[Element->Parent];
}

static inline const ui_element *PanelOf(const ui *UI, const ui_element *Element) {
    while (Element->Parent != NO_ELEMENT)
        Element = &UI->Elements.Items[Element->Parent];
    return Element;
}

// The area of the window between the bars and the docks.
static inline rect FreeArea(const ui *UI) {
    return UI->Docks.Board;
}
