// From a key to its command and back, on the keyboard's own layout. platform/key_layout.h has the rules.
#pragma once

#include "editor/editor.h"

internal void SendShortcut(editor *Editor, const input_event *Press);
// True for a key in a place of movement to which the user's settings give a command. It then does not move.
internal b32 OverridesMovement(const editor *Editor, const input_event *Press);

// Both last for this pass.
internal const char *ShortcutOf(editor *Editor, const char *Type); // Keys that work, or null.
internal const char *PlayHint(editor *Editor);
