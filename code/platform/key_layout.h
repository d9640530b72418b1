// Makes keys work on keyboard layouts other than the US one.
//
// A key's *name* is the character that it types without modifiers. Its *place* is its physical position,
// given as the name that a US keyboard has there. Movement keys are matched by place, and shortcuts by name.
// If no key has a shortcut's name, the key in that place works instead: on a German keyboard, Ü for [.
#pragma once

#include "platform/input.h"

#define KEY_PLACES 128

// The name of the key at each place. A zeroed struct is the US layout.
typedef struct {
    u32 Names[KEY_PLACES];
} key_layout;

// These functions use the user's current layout. KeysMove says that W, A, S and D are taken for movement.

internal u32 KeyAtPlace(u32 Place);
internal b32 IsMovementPlace(u32 Place); // W, A, S or D.
// Whether the keyboard has a free key with this name, so that the name is worth showing as a shortcut.
internal b32 IsKeyOnKeyboard(u32 Key, b32 KeysMove);

// The chord to try when no shortcut has the pressed key's own name. Its Key is 0 if there is none.
internal key_chord FallbackChord(const input_event *Press, b32 KeysMove);

typedef struct {
    char Text[5];
} key_names;

internal key_names NameMovementKeys(void); // "WASD", or "ZQSD" on AZERTY.
