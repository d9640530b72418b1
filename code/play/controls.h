// Turns keys and a controller into the input that a game gets.
#pragma once

#include "platform/input.h"

// Zeroed controls have nothing held.
typedef struct {
    u32 Keys;    // A bit for each key of play that is held.
    u32 Pressed; // The PlayInput_ bits pressed since the last TakePlayInput.
    v2 Stick;
} play_controls;

internal b32 IsPlayKey(u32 Key);                   // Key is a name on a US keyboard.
internal b32 GoesToGame(const input_event *Press); // True if the key is game input and not a shortcut.
// Returns the PlayInput_ bits that the event presses, or repeats.
internal u32 FeedControls(play_controls *Controls, const input_event *Event);
internal play_input TakePlayInput(play_controls *Controls, v2 Pointer);
