// The actions that a game names, and the keys and buttons that it gives them.
#pragma once

#include "meta/schema.h"
#include "platform/input.h"

#define MAX_ACTIONS 32

// An action may also have these, which arrive in other events than keys do.
enum {
    Key_MouseLeft = Key_PadRightTrigger + 1, // In the order of mouse_button.
    Key_MouseMiddle,
    Key_MouseRight,
    Key_Ctrl, // In the order of the Modifier_ bits.
    Key_Shift,
    Key_Alt,
};

internal void CheckActions(schema *Schema); // Adds to its mistakes.

internal u32 ActionsOfKey(const game *Game, u32 Key); // A bit for each action that has the key.
internal u32 FindAction(const game *Game, text Name); // Its index, or ActionCount.
// The first of an action's keys as this keyboard names it, or else the first of its buttons.
internal const char *NameActionKey(arena *Arena, const tabula_action *Action);
