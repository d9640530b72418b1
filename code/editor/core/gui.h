// The part of the editor that talks to the user, and knows nothing of levels: the UI tree, commands, dialogs,
// toasts and preferences. Every other module of the editor points to it.
#pragma once

#include "editor/core/commands.h"
#include "editor/core/dialog.h"
#include "editor/core/preferences.h"
#include "editor/core/widgets.h"

struct gui {
    ui UI;
    painter Painter;
    commands Commands;
    dialog Dialog;
    buffer ContextMenu; // For each entry: its symbol as a byte, then its label and command, each ended by 0.
    toasts Toasts;
    preferences Preferences;
    workspace Workspace;

    u32 Modifiers;         // The modifier keys of the latest event.
    b32 IsDraggingOnBoard; // A mouse button went down on the board and is still held.
    b32 HasHadInput;       // An event has been handled in this frame.
    b32 NeedsPass;         // Something changed after it was declared, so the UI must be declared again.
    arena Scratch;         // Emptied at the start of each pass.
    buffer Text;           // For any function that builds a text and uses it at once.
};

internal void InitGui(gui *Gui);
internal void SyncGui(snapshot *Snapshot, gui *Gui);
internal void FreeGui(gui *Gui);

// A formatted string that lasts until the next pass.
#define ScratchFormat(Gui, ...) PushFormat(&(Gui)->Scratch, __VA_ARGS__)

// A gesture lasts from a mouse press to its release, on the board or on a control.
static inline b32 IsMidGesture(const gui *Gui) {
    return Gui->IsDraggingOnBoard || Gui->UI.Press.Target.Key;
}

// shortcuts.c: from a key to its command and back. platform/key_layout.c has the rules for keyboard layouts.
internal void SendShortcut(gui *Gui, const input_event *Press);
// True if the key is where W, A, S or D is on a US keyboard, and the user's settings give it a command. It
// then sends that command during play, and does not move the player.
internal b32 OverridesMovement(const gui *Gui, const input_event *Press);
// The name of keys that send the command, until the next pass. Null if there are none.
internal const char *ShortcutOf(gui *Gui, const char *Command);

// command_lists.c: shows commands and their shortcuts in buttons, the command palette and help sheet.
// A button that is disabled when its command is. Its tooltip has the label, the shortcut and the help.
internal void AddCommandButton(gui *Gui, const char *Label, const char *Command, ui_look Look);
internal b32 AddCommandCheckBox(gui *Gui, const char *Label, const char *Command); // Whether it is on.

// Besides the editor's commands, it offers the game's buttons, the Palette panel's types and these levels.
internal void DeclareCommandPalette(gui *Gui, const text_array *LevelPaths, const text_array *LevelLabels);
internal void DeclareHelpSheet(gui *Gui);

// menu_items.c: fills menus from the commands. To give an element a menu for a right click, put this after
// adding it, or after popping a row. The entries are kept while the menu is open:
//
//     if (OpensContextMenu(Gui)) {
//         AddContextCommand(Gui, "Duplicate");
//         AddContextSeparator(Gui);
//         AddContextAction(Gui, "Rename…", Symbol_Rename, ScratchFormat(Gui, "Rename Prefab: %s", Name));
//     }
internal b32 OpensContextMenu(gui *Gui);
internal void OpenContextMenu(gui *Gui);                        // At the mouse, with no entries yet.
internal void AddContextCommand(gui *Gui, const char *Command); // With its own label, icon and shortcut.
internal void AddContextAction(gui *Gui, const char *Label, ui_symbol Symbol, const char *Command);
internal void AddContextSubmenu(gui *Gui, const char *Submenu); // The commands that name this Submenu.
internal void AddContextSeparator(gui *Gui);
// Several commands at once. An empty one is a separator.
#define AddContextCommands(Gui, ...) AddContextCommandList(Gui, (const char *const[]){__VA_ARGS__, NULL})
internal void AddContextCommandList(gui *Gui, const char *const *Commands);

internal void AddMenuItems(gui *Gui, const char *Group);
internal void DeclarePopupMenus(gui *Gui); // The context menu and the submenu, if they are open.
