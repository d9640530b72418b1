// From a key to its command and back, on the keyboard's own layout. platform/key_layout.h has the rules.
#pragma once

#include "editor/core/gui.h"

internal void SendShortcut(gui *Gui, const input_event *Press);
// True if the key is where W, A, S or D is on a US keyboard, and the user's settings give it a command. It
// then sends that command during play, and does not move the player.
internal b32 OverridesMovement(const gui *Gui, const input_event *Press);
// The name of keys that send the command, until the next pass. Null if there are none.
internal const char *ShortcutOf(gui *Gui, const char *Command);
