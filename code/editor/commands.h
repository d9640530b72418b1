// Every action is a string. Buttons, menus, shortcuts and the command palette all send the same ones.
//
// A command is a name, and perhaps ": " and an argument. The game gets those that the editor does not know.
#pragma once

#include "editor/editor.h"

typedef struct {
    const char *Name;
    const char
        *Group; // Its menu, or its heading in the help sheet. Null if only the editor's own buttons send it.
    const char *Keys; // The default shortcuts, separated by commas.
    void (*Run)(editor *Editor);
    void (*RunWith)(editor *Editor, text Argument); // The argument is zero-terminated.
    b32 (*IsEnabled)(const editor *Editor);
    b32 (*IsOn)(const editor *Editor, text Argument);
    const char *Label; // Where it is not the name.
    const char *Help;
} command;

internal const command *ListCommands(u32 *Count);
internal const command *FindCommand(const char *Type, text *Argument);

internal void RunCommand(editor *Editor, const char *Type);
internal void SendShortcut(editor *Editor, key_chord Chord);
