// All the editor's commands, in the order of its menus. editor/core/commands.h explains how they are
// declared.
#pragma once

#include "editor/editor.h"

internal void ListCommands(editor *Editor); // Fills the gui's list, with each command's present state.
internal void RunCommand(editor *Editor, const char *Sent);
