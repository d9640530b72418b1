// Every action is a string. Buttons, menus, shortcuts and the command palette all send the same ones.
//
// A command is a name, and perhaps ": " and an argument. The game gets those that the editor does not know.
#pragma once

#include "editor/editor.h"

// What a command does during play.
typedef enum {
    InPlay_Ends,     // Ends it, and then runs.
    InPlay_OnCopy,   // Runs, on the copy if on any level.
    InPlay_OnDesign, // Runs on the design, and play goes on.
    InPlay_Never,
    InPlay_Only, // Its keys may then mean something else while editing.
} in_play;

typedef struct {
    const char *Name;
    // Its menu, or its heading in the help sheet. Null if only the editor's own buttons send it.
    const char *Group;
    const char *Keys; // The default shortcuts, separated by commas.
    void (*Run)(editor *Editor);
    void (*RunWith)(editor *Editor, text Argument); // The argument is zero-terminated.
    b32 (*IsEnabled)(const editor *Editor);
    b32 (*IsOn)(const editor *Editor, text Argument);
    const char *Label; // Where it is not the name.
    const char *Help;
    b32 (*IsOffered)(const editor *Editor); // Null for one that suits every game.
    in_play InPlay;
    b32 Repeats; // While its key is held.
} command;

internal const command *ListCommands(u32 *Count);
internal const command *FindCommand(const char *Type, text *Argument);

internal b32 IsCommandOffered(const editor *Editor, const command *Command);
internal b32 IsCommandEnabled(const editor *Editor, const command *Command);
internal b32 IsOnlyForPlay(const char *Type);

internal void RunCommand(editor *Editor, const char *Type);
