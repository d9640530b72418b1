// The places that show commands with their shortcuts: buttons, menus, the command palette and the help sheet.
#pragma once

#include "editor/editor.h"

// A button that is disabled when its command is, with the command's help and shortcut as its tooltip.
internal void AddCommandButton(editor *Editor, const char *Label, const char *Type, ui_look Look);
internal void DeclareMenu(editor *Editor, const char *Name);

internal void OpenCommandPalette(editor *Editor);
internal void DeclareCommandPalette(editor *Editor);
internal b32 HandleCommandPaletteKey(editor *Editor, key_chord Chord);

internal void OpenHelpSheet(editor *Editor);
internal void DeclareHelpSheet(editor *Editor);
