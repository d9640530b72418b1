// Input events, which the host hands to the DLL in order. Positions are in pixels of the drawn picture.
#pragma once

#include "base/base.h"

typedef enum {
    Event_MouseMove,
    Event_MouseDown,
    Event_MouseUp,
    Event_Wheel,
    Event_KeyDown,
    Event_KeyUp,
    Event_Text,
    Event_FocusLost,
    Event_DropFile,
    Event_Quit,
    Event_Stick,
    Event_Compose,    // Replaces an input method's unfinished text. Its Text is empty when composing ends.
    Event_ActionDown, // A script holds the game's action that Text names.
    Event_ActionUp,
} event_kind;

typedef enum { Button_Left, Button_Middle, Button_Right } mouse_button;

enum { Modifier_Ctrl = 1, Modifier_Shift = 2, Modifier_Alt = 4 };

// A key that types a character has that character's code, in lower case.
enum {
    Key_Backspace = 8,
    Key_Tab = 9,
    Key_Enter = 13,
    Key_Escape = 27,
    Key_Space = 32,
    Key_Delete = 127,
    Key_Dead = 0x1FFFFF, // A key that only puts an accent on the next letter.
    Key_Left,
    Key_Right,
    Key_Up,
    Key_Down,
    Key_Home,
    Key_End,
    Key_PageUp,
    Key_PageDown,
    Key_F1, // Up to Key_F1 + 11.

    // A game controller's buttons, named as on an Xbox controller and in the order of SDL's.
    Key_PadA = Key_F1 + 12,
    Key_PadB,
    Key_PadX,
    Key_PadY,
    Key_PadBack,
    Key_PadGuide, // Belongs to the system, and is never sent.
    Key_PadStart,
    Key_PadLeftStick,
    Key_PadRightStick,
    Key_PadLeftShoulder,
    Key_PadRightShoulder,
    Key_PadUp,
    Key_PadDown,
    Key_PadLeft,
    Key_PadRight,
    Key_PadLeftTrigger,
    Key_PadRightTrigger,
};

typedef struct {
    u32 Key, Modifiers;
} key_chord;

typedef struct {
    event_kind Kind;
    v2 Mouse; // Set in every event, like Modifiers.
    u32 Modifiers;
    mouse_button Button;
    u32 Clicks; // 2 for the second press of a double click.
    v2 Wheel;   // In notches. Y is positive away from the user.
    v2 Stick;   // Where a controller's left stick now is, from -1 to 1. Y grows down, and at rest it is 0.
    u32 Key;
    u32 Place;      // The physical key, named as on a US keyboard. See key_layout.c.
    b32 IsRepeat;   // The key is being held down.
    text Text;      // Typed or composed UTF-8, or a dropped file's path.
    u32 Caret;      // The position in composed text, in characters.
    b32 IsScripted; // A key that a script pressed.
} input_event;

// Reads a chord such as "ctrl+shift+z", in any letter case.
internal b32 ParseKeyChord(text Text, key_chord *Chord);
internal void AppendKeyChord(buffer *Out, key_chord Chord); // "Ctrl+Shift+Z"

// key_layout.c: makes keys work on keyboard layouts other than the US one.
//
// A key's *name* is the character that it types without modifiers. Its *place* is its physical position,
// given as the name that a US keyboard has there. Movement keys are matched by place, and shortcuts by name.
// If no key has a shortcut's name, the key in that place works instead: on a German keyboard, Ü for [.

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
