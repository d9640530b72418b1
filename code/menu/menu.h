// A menu on a game's screen: the receiver of the public header's UI calls in DeclareMenu. It knows nothing of
// levels or of the editor's panels, so a shipped game has it without them.
//
//     ui *UI = BeginMenu(&Menu);
//     PushUIElement(UI, ...), AddUIElement(UI, ...), PopUIElement(UI);
//     EndMenu(&Menu);
//     PaintMenu(&Menu, Now);
//     for each event: if (HandleMenuInput(&Menu, Event, ...) && TakeMenuCommand(&Menu, &Command)) run it
//
// Declare it again after a command. Lengths are in the painter's pixels.
#pragma once

#include "draw/painter.h"
#include "menu/command.h"
#include "platform/module.h"

typedef struct {
    ui_element_type Type;
    u64 Key, ID;
    const char *Name, *Command, *Help;
    const char *Shown; // Its value as text.
    const char **Options;
    r64 Value, Min, Max; // A check box and a drop-down count from 0.
    r32 Width;           // As declared.
    u32 Line;            // Items with the same number are in a row.
    u32 Stop;            // Up and Down go from one number to the next, and Left and Right stay within one.
    b32 IsInteger, IsDisabled, IsInRow, IsMistake;
    rect Rect; // As if nothing were scrolled.

    // With a PictureHeight, a button is a card, in which the menu's owner paints. Set these after adding it.
    r32 PictureHeight;          // In the unit of DrawScreen.
    const char *Title, *Detail; // The two lines below the picture.
    b32 IsDone;
} menu_item;

// The screen that the menu is on.
typedef struct {
    painter *Painter; // While it is null, the menu has no layout and the mouse cannot reach it.
    rect Area;
    r32 Unit;          // That of DrawScreen.
    b32 IsPixelated;   // The screen has a fixed resolution.
    typeface Typeface; // The screen's.
    v2 WindowOrigin;   // Where the painter's (0, 0) is in the window.
    r32 WindowScale;   // The window's pixels to one of the painter's.
} menu_screen;

typedef struct {
    u64 MenuKey, FocusKey;
    u32 Focus; // An index into the items. It counts only if the item is a control.
    r32 Scroll;
} menu_page;

// What is being held down. The first two act on the focused control.
typedef enum {
    MenuPress_None,
    MenuPress_Mouse,
    MenuPress_Confirm,
    MenuPress_Back,
    MenuPress_Scrollbar
} menu_press;

// What lasts from one declaration to the next. It holds no pointer.
typedef struct {
    menu_page Page;
    menu_page Earlier[8]; // The menus that led to this one, so that going back finds each as it was left.
    u32 EarlierCount;
    b32 WantsView; // The next layout scrolls to the focus.
    menu_press Press;
    u32 PressedKey;
    u32 Direction;    // The PlayInput_ bit that is held, or 0.
    u32 StickLeaning; // As PlayInput_ bits.
    r64 RepeatAt;     // When Direction counts again.
} menu_state;

typedef struct {
    typeface Typeface;
    font Font, HeadingFont, SmallFont;
    r32 Em; // The size of Font.
    r32 LineHeight, HeadingLineHeight, SmallLineHeight, ItemHeight, Gap, Padding;
    r32 Stroke; // The width of a thin line.
    rect Panel, Heading, View, Footer;
    r32 MaxScroll;
} menu_layout;

// A zeroed menu is closed.
typedef struct {
    b32 IsMenu; // A `ui` starts with the same member, which tells the two apart.
    b32 IsOpen;
    const char *Heading, *BackCommand;
    u64 Key;
    r32 Width;
    tabula_menu_style Style;
    array_of(menu_item) Items;
    arena Strings;

    u32 Depth, RowDepth, LineCount; // While it is being declared. RowDepth is 0 outside a row.
    b32 IsRowDisabled;
    const char *Mistake; // The first in the declarations. It is shown in the menu.

    menu_screen Screen;
    menu_layout Layout;
    menu_state State;
    menu_command Command;
} menu;

// declaring.c
internal ui *BeginMenu(menu *Menu);
internal void EndMenu(menu *Menu);
internal void FreeMenu(menu *Menu);
internal void PushMenuElement(menu *Menu, ui_element_type Type, const ui_settings *Settings);
internal void AddMenuElement(menu *Menu, ui_element_type Type, const ui_settings *Settings);
internal void PopMenuElement(menu *Menu);

// The menu that the public calls are for, or null if they are for the editor's panels.
static inline menu *MenuOfUI(ui *UI) {
    return UI && *(const b32 *)UI ? (menu *)UI : NULL;
}

static inline b32 CanFocus(const menu_item *Item) {
    return Item->Type != UI_Label && Item->Type != UI_Separator && !Item->IsDisabled;
}

static inline const menu_item *FocusedMenuItem(const menu *Menu) {
    u32 Focus = Menu->State.Page.Focus;
    return Focus < Menu->Items.Count && CanFocus(&Menu->Items.Items[Focus]) ? &Menu->Items.Items[Focus]
                                                                            : NULL;
}

static inline b32 HasMenuControls(const menu *Menu) {
    ForEach(const menu_item, Item, &Menu->Items)
        if (CanFocus(Item))
            return true;
    return false;
}

// layout.c
// In the painter's typeface. A pixel font looks right only at whole multiples of its own size, and not bold.
internal font FontNearSize(painter *Painter, r32 Size, b32 IsBold);
internal void LayOutMenu(menu *Menu);
internal rect ShownRectOf(const menu *Menu, const menu_item *Item);
internal rect ValueRectOf(const menu *Menu, const menu_item *Item); // A box, a slider's track, or a choice.
internal rect CardPictureOf(const menu *Menu, const menu_item *Item);
internal rect MenuScrollbarOf(const menu *Menu);
internal void ScrollMenuTo(menu *Menu, r32 Scroll);
internal void RevealMenuItem(menu *Menu, const menu_item *Item);

// input.c: Inputs are the PlayInput_ bits of the event's key, or those that its stick leans to.
// Returns true if the menu took the event. It never takes a release, which the game needs too.
internal b32 HandleMenuInput(menu *Menu, const input_event *Event, u32 Inputs, r64 Now);
internal void RepeatMenuInput(menu *Menu, r64 Now); // Moves on while a direction is held.
internal void DropMenuPress(menu *Menu);            // What is held then does nothing more.
internal b32 TakeMenuCommand(menu *Menu, menu_command *Command);

// painting.c
internal void PaintMenu(const menu *Menu);

// listing.c: for scripts, the menu itself and then its heading and items, below the name "Menu".
internal u32 CountMenuElements(const menu *Menu);
internal element_info DescribeMenuElement(const menu *Menu, u32 Index);
internal b32 RevealMenuElement(menu *Menu, u32 Index); // False if there is nothing to scroll.
