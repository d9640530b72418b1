#include "ui/input/menus.h"

#include "ui/layout.h"

b32 IsMenuOpen(const ui *UI, const char *Name) {
    const ui_element *Owner = FindElement(UI, UI->PopupOwner);
    return Owner && Owner->Style == Style_Menu && TextsMatch(Owner->Name, TextOf(Name));
}

const char *NameOfOpenSubmenu(const ui *UI) {
    const ui_element *Owner = FindElement(UI, UI->SubmenuOwner);
    return Owner && Owner->IsSubmenu ? Owner->Name.Data : NULL;
}

b32 TakeRightClick(ui *UI) {
    const ui_element *Clicked = FindElement(UI, UI->RightClicked);
    if (!Clicked || !UI->Open.Count)
        return false;
    const ui_element *Latest = LastItem(&UI->Elements);
    while (Latest->Parent != NO_ELEMENT && Latest->Parent != *LastItem(&UI->Open))
        Latest = ParentOf(UI, Latest);
    if (Latest->Parent == NO_ELEMENT || Clicked < Latest)
        return false;
    UI->MenuSubject = UI->RightClicked;
    UI->RightClicked = 0;
    return true;
}

b32 RightClickFocused(ui *UI) {
    const ui_element *Focused = FindElement(UI, UI->Focus);
    if (Focused) {
        UI->RightClicked = Focused->Key;
        UI->Mouse = RectCenter(Focused->Rect);
    }
    return Focused != NULL;
}

// A context menu is its own owner.
void OpenMenuAt(ui *UI, v2 At) {
    UI->PopupOwner = HashIdentity(0, Literal(CONTEXT_MENU), CONTEXT_MENU_ID);
    UI->SubmenuOwner = UI->Focus = 0;
    UI->PopupAt = At;
    ContainerOf(UI, UI->PopupOwner)->Scroll = 0;
}

b32 IsContextMenuOpen(const ui *UI) {
    return UI->PopupOwner == HashIdentity(0, Literal(CONTEXT_MENU), CONTEXT_MENU_ID);
}

void OpenMenu(ui *UI, const ui_element *Button) {
    UI->FocusesMenu = UI->Focus == Button->Key;
    UI->PopupOwner = Button->Key;
    UI->SubmenuOwner = UI->Focus = 0;
}

static b32 IsMenuOfBar(const ui_element *Element) {
    return Element->Style == Style_Menu && !Element->IsOverflowed;
}

// Opens the nearest menu before or after an element, and goes round at the ends.
static void OpenNeighbourMenu(ui *UI, u32 From, b32 Backwards) {
    u32 Count = UI->Elements.Count;
    for (u32 Step = 1; Step <= Count; Step++) {
        const ui_element *Next = &UI->Elements.Items[(From + (Backwards ? Count - Step : Step)) % Count];
        if (IsMenuOfBar(Next)) {
            OpenMenu(UI, Next);
            UI->FocusesMenu = true;
            return;
        }
    }
}

void OpenFirstMenu(ui *UI) {
    OpenNeighbourMenu(UI, 0, false);
}

static b32 CanChoose(const ui_element *Item) {
    return Item->Type == UI_Button && !Item->IsDisabled;
}

// Goes to the next item that starts with a letter or, if that is 0, to the next of any. From may be the menu.
static void FocusNextItem(ui *UI, const ui_element *Menu, const ui_element *From, b32 Backwards, u32 Letter) {
    u32 Count = Menu->End - (u32)(Menu - UI->Elements.Items), Start = (u32)(From - Menu);
    for (u32 Step = 1; Step <= Count; Step++) {
        const ui_element *Item = Menu + (Start + (Backwards ? Count - Step : Step)) % Count;
        if (CanChoose(Item) &&
            (!Letter || TextsMatchAnyCase(TextBefore(Item->Shown, 1), (text){&(char){(char)Letter}, 1}))) {
            UI->Focus = Item->Key;
            UI->WantedInView = Item->Key;
            return;
        }
    }
}

void SettleMenus(ui *UI) {
    if (!IsContextMenuOpen(UI))
        UI->MenuSubject = 0;
    UI->RightClicked = 0;
    if (!UI->PopupOwner || !FindElement(UI, UI->SubmenuOwner))
        UI->SubmenuOwner = 0;
    const ui_element *Top = NULL;
    for (u32 Index = 0; UI->PopupOwner && Index < UI->Elements.Count; Index = UI->Elements.Items[Index].End)
        if (UI->Elements.Items[Index].Dock == Dock_Popup)
            Top = &UI->Elements.Items[Index];
    if (Top && UI->FocusesMenu)
        FocusNextItem(UI, Top, Top, false, 0);
    UI->FocusesMenu = false;
}

// On its way to an open submenu the mouse may cross other items, which must not close it.
static b32 IsHeadingFor(const ui *UI, const ui_element *Submenu, v2 Moved) {
    r32 Across = Submenu->Rect.X > UI->Mouse.X ? Moved.X : -Moved.X;
    return Across > 0 && fabsf(Moved.Y) <= 2 * Across && LengthV2(Moved) < Scaled(UI, Measure_Control);
}

void FollowMouseInMenus(ui *UI, const ui_element *Top, const ui_element *Under, v2 Moved) {
    const ui_element *Owner = FindElement(UI, UI->PopupOwner);
    if (!Owner || !Under || !Top)
        return;
    const ui_element *Panel = PanelOf(UI, Under);
    if (Owner->Style == Style_Menu && Under->Style == Style_Menu && Under != Owner)
        OpenMenu(UI, Under);
    if (Panel->Dock != Dock_Popup || Under == Panel)
        return;
    UI->Focus = 0;
    if (!Panel->IsSubmenu && !(Top->IsSubmenu && IsHeadingFor(UI, Top, Moved)))
        UI->SubmenuOwner = Under->IsSubmenu && !Under->IsDisabled ? Under->Key : 0;
}

// The keys go on from the focused item or, failing that, from the one under the mouse.
static const ui_element *FindCurrentItem(const ui *UI, const ui_element *Menu) {
    const ui_element *Item = FindElement(UI, UI->Focus ? UI->Focus : UI->Hot.Key);
    return Item && PanelOf(UI, Item) == Menu ? Item : Menu;
}

b32 HandleMenuKey(ui *UI, const ui_element *Menu, key_chord Chord) {
    const ui_element *Owner = FindElement(UI, UI->PopupOwner);
    if (!Owner || !Menu || Owner->Type == UI_DropDown || Menu->Dock != Dock_Popup || Chord.Modifiers ||
        UI->Press.Target.Key || (Owner != Menu && Owner->Style != Style_Menu && !Menu->IsSubmenu))
        return false;
    const ui_element *Item = FindCurrentItem(UI, Menu);
    u32 Key = Chord.Key;
    if (Menu->IsSubmenu && (Key == Key_Left || Key == Key_Escape)) {
        UI->Focus = UI->SubmenuOwner;
        UI->SubmenuOwner = 0;
    } else if (CanChoose(Item) && Item->IsSubmenu &&
               (Key == Key_Right || Key == Key_Enter || Key == Key_Space)) {
        UI->SubmenuOwner = Item->Key;
        UI->FocusesMenu = true;
    } else if (Key == Key_Right && Menu->IsSubmenu && Item == Menu) {
        UI->FocusesMenu = true;
    } else if (Key == Key_Left || Key == Key_Right) {
        if (Owner->Style == Style_Menu)
            OpenNeighbourMenu(UI, (u32)(Owner - UI->Elements.Items), Key == Key_Left);
    } else if (Key == Key_Up || Key == Key_Down) {
        FocusNextItem(UI, Menu, Item, Key == Key_Up, 0);
    } else if (Key == Key_Home || Key == Key_End) {
        FocusNextItem(UI, Menu, Menu, Key == Key_End, 0);
    } else if (Key > Key_Space && Key < Key_Delete) {
        FocusNextItem(UI, Menu, Item, false, Key);
    } else {
        return false;
    }
    return true;
}
