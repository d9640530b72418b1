// The part of the editor that talks to the user, and knows nothing of levels: the UI tree, commands, dialogs,
// toasts and preferences. Every other module of the editor points to it.
#pragma once

#include "editor/core/commands.h"
#include "editor/core/dialog.h"
#include "editor/core/preferences.h"
#include "editor/core/toasts.h"
#include "editor/core/widgets.h"
#include "editor/core/workspace.h"

struct gui {
    ui UI;
    painter Painter;
    commands Commands;
    dialog Dialog;
    toasts Toasts;
    preferences Preferences;
    workspace Workspace;

    u32 Modifiers;         // The modifier keys of the latest event.
    b32 IsDraggingOnBoard; // A mouse button went down on the board and is still held.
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
