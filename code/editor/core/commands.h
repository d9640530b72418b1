// Every action is a string. Buttons, menus, shortcuts and the command palette all send the same ones, and the
// game gets those that the editor does not know.
//
// Commands are declared like UI elements: all of them in each pass, with their present state. To run one,
// the editor declares them again, and the declaration of that one is true:
//
//     if (IsCommand(Commands, "Undo", "Edit", "ctrl+z", .IsDisabled = !CanUndo(Document)))
//         Undo(Document);
#pragma once

#include "base/base.h"
#include "ui/symbols.h"

// What a command does while a level is being played.
typedef enum {
    InPlay_Ends,      // Play ends, and then the command runs.
    InPlay_Continues, // The command runs, and play goes on.
    InPlay_Never,     // The command is disabled.
    InPlay_Only,      // The command is disabled while editing, so its keys can have another use then.
} in_play;

typedef struct {
    const char *Name;
    const char *Group; // Its menu, or its heading in the help sheet. Null if only buttons send it.
    const char *Keys;  // The default shortcuts, separated by commas.
    const char *Label; // What menus show. It defaults to the name.
    const char *Help;  // The tooltip of its button.
    in_play InPlay;
    b32 TakesArgument; // It is sent as "Name: argument".
    b32 Repeats;       // Holding its key sends it again and again.
    b32 IsUnavailable; // This game has no use for it, so it is not shown, and the game may use its name.
    b32 IsDisabled;
    b32 IsOn;            // Its menu item has a check mark.
    ui_symbol Symbol;    // The icon of its menu item.
    b32 StartsSection;   // Its menu has a separator above it.
    const char *Submenu; // The submenu that it is in, or null.
    b32 IsOfferedLast;   // In the command palette, so that it is not taken for one with a similar name.
} command;

typedef struct {
    array_of(command) List; // As last declared.
    b32 IsPlaying;
    const game *Game;    // During play, the keys that it names are no shortcuts.
    const char *Running; // The name of the command to run. Null while the list is being filled.
    b32 HasRun;
    text Argument; // Of the command that runs. Zero-terminated.
} commands;

internal b32 DeclareCommand(commands *Commands, const command *Command);

// Once a command has run, the options of the rest are not worked out, as they may read what it has freed.
#define IsCommand(Commands, ...) \
    ((Commands)->HasRun ? false : DeclareCommand(Commands, &(command){.Name = __VA_ARGS__}))
#define IsCommandWithArgument(Commands, ...) IsCommand(Commands, __VA_ARGS__, .TakesArgument = true)

// Finds the command that a string sends, or null. Argument may be null.
internal const command *FindCommand(const commands *Commands, const char *Sent, text *Argument);
internal b32 IsCommandEnabled(const commands *Commands, const command *Command);

// Whether the name is the editor's alone. The game is asked first about any other that one of its buttons or
// a key from the settings sends, so that a new command of the editor never replaces one of a game.
internal b32 IsReservedCommand(const command *Command);
