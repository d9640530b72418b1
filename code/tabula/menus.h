// A game's menus, alike in a playtest and when shipped. DeclareMenu uses the calls of ui.h:
//
//     TabulaPushUIElement(UI, TabulaUI_Moveable, (tabula_ui_settings){.Name = "Paused", .Type = "Resume"});
//     TabulaAddUIElement(UI, TabulaUI_Button, (tabula_ui_settings){.Name = "Resume"});
//     TabulaAddUIElement(UI, TabulaUI_Button, (tabula_ui_settings){.Name = "Give Up", .Type = "Quit"});
//     TabulaPopUIElement(UI);
//
// The TabulaUI_Moveable is the menu. Its Name is the heading, and Escape or the button B sends its Type. It
// holds rows, labels, separators, buttons, check boxes, sliders and drop-downs. Each control sends its Type,
// or else its Name, to HandleMenuCommand. A linked value is only read: the new one arrives as the MenuValue
// of the play context, and a button's is its ID.
//
// Tick goes on while a menu shows, without the input that the menu takes.
#ifndef TABULA_MENUS_H
#define TABULA_MENUS_H

#include "ui.h"

// Whatever is 0 keeps its default. Lengths are in the unit of DrawScreen, as is the Width of an element.
typedef struct {
    tabula_v2 Place; // From (-1, -1) for the top left corner to (1, 1). The default is the middle.
    float MaxHeight; // A menu that is taller than this or the screen scrolls.
    float TextHeight;
    const char *Font; // A file in the data folder. The default is the screen's.
    tabula_color Text, Accent, Panel;
    tabula_b32 IsBare;            // It has no panel, and does not darken the screen.
    uint64_t FirstID;             // The control with this ID has the focus when the menu opens.
    tabula_b32 KeepsScreenBright; // It has its panel, but does not darken the screen around it.
} tabula_menu_style;

// Call it anywhere in DeclareMenu.
void TabulaStyleMenu(tabula_ui *UI, tabula_menu_style Style);

#endif
