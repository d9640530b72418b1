// Menus, which are popups of items, and the bars that they hang from.
#pragma once

#include "ui/ui.h"

// menus.c: one menu is open at a time, with at most one submenu. The caller declares each as a Dock_Popup
// panel: the menu while IsMenuOpen, and then the submenu, with IsSubmenu in its look.
internal b32 IsMenuOpen(const ui *UI, const char *Name);
internal const char *NameOfOpenSubmenu(const ui *UI); // Null if none. Call it after declaring the menu.

// True once after a right click on the element that was just added, or in the row that was just popped.
internal b32 TakeRightClick(ui *UI);
// Opens a menu that hangs from a place in the window. Declare it with this name and ID while it is open.
#define CONTEXT_MENU "Menu"
#define CONTEXT_MENU_ID 3
internal void OpenMenuAt(ui *UI, v2 At);
internal b32 IsContextMenuOpen(const ui *UI);
internal b32 RightClickFocused(ui *UI); // For the keyboard. False if no element has the focus.
internal void OpenFirstMenu(ui *UI);    // That of the top bar, for the keyboard.

// The rest of the UI calls these. Top and Menu are the modal panel, and Under is what the mouse is over.
internal void OpenMenu(ui *UI, const ui_element *Button);
internal void SettleMenus(ui *UI); // At the end of a pass, before the layout.
internal void FollowMouseInMenus(ui *UI, const ui_element *Top, const ui_element *Under, v2 Moved);
internal b32 HandleMenuKey(ui *UI, const ui_element *Menu, key_chord Chord); // True if a menu used it.

// Whether a dialog or a popup keeps the mouse from a panel. A submenu does not shut out its menu.
static inline b32 IsShutOut(const ui_element *Panel, const ui_element *Modal) {
    return Modal && Panel != Modal && !(Modal->IsSubmenu && Panel->Dock == Dock_Popup);
}

// overflow.c: what does not fit in a bar is left out, in the order of GivesWay, and its buttons are listed
// in the menu of the bar's More button. That button shows only while it is needed.
internal void AddMoreButton(ui *UI);
internal void FitBars(ui *UI); // Before the layout. It declares the More menu if that is open.
// The button of the bar that an item of its More menu stands for. Null for any other element.
internal const ui_element *FindOverflowed(const ui *UI, const ui_element *Item);

static inline b32 IsMoreButton(const ui_element *Element) {
    return Element->Style == Style_Menu && Element->Symbol == Symbol_More;
}
