// The places that show commands with their shortcuts: buttons, menus, the command palette and the help sheet.
#pragma once

#include "editor/core/gui.h"

// A button that is disabled when its command is, with the command's help and shortcut as its tooltip.
internal void AddCommandButton(gui *Gui, const char *Label, const char *Command, ui_look Look);
internal void AddMenuItems(gui *Gui, const char *Group);

// Besides the editor's commands, it offers the game's buttons, the Palette panel's types and these levels.
internal void DeclareCommandPalette(gui *Gui, const text_array *LevelPaths, const text_array *LevelLabels);
internal void DeclareHelpSheet(gui *Gui);
