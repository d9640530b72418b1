// Turns keys, mouse buttons and a controller into the input that a game gets.
#pragma once

#include "platform/module.h"
#include "play/actions.h"

// The PlayInput_ bits, above them a bit for each action, and above those the TabulaMouse_ bits. The lower
// half has the meaning of a puzzle move's Input.
typedef u64 input_bits;

#define FIRST_ACTION_BIT 8
#define FIRST_MOUSE_BIT (FIRST_ACTION_BIT + MAX_ACTIONS)

typedef struct {
    u32 Key; // Its place, or any other code that tells it from the rest.
    input_bits Bits;
} held_key;

// Zeroed controls have nothing held.
typedef struct {
    held_key Keys[48];
    u32 KeyCount;
    input_bits Leaning; // What the stick holds.
    input_bits Pressed; // Since the last TakePlayInput.
    u32 Modifiers;
    v2 Stick;
} play_controls;

internal b32 IsPlayKey(u32 Key); // True for a key of the PlayInput_ bits. Key is a name on a US keyboard.
// The PlayInput_ bit of a key event, or 0.
internal u32 StockInputOf(const input_event *Event);
internal u32 DirectionsOfStick(v2 Stick); // As PlayInput_ bits.
// True if the key is game input and not a shortcut. With a null Game, only the PlayInput_ keys are.
internal b32 GoesToGame(const game *Game, const input_event *Press);
// True if the event presses a key or a mouse button that is the game's only because an action has it.
internal b32 IsNamedInput(const game *Game, const input_event *Event);
// Returns what the event presses, or repeats.
internal input_bits FeedControls(play_controls *Controls, const game *Game, const input_event *Event);
internal play_input TakePlayInput(play_controls *Controls, v2 Pointer);
// Describes one of the game's actions for scripts.
internal element_info DescribeAction(const play_controls *Controls, const game *Game, u32 Index);
