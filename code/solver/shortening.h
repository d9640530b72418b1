// Shortens a string of moves, by breadth-first searches in an ever wider vicinity of the best one so far.
#pragma once

#include "solver/breadth_first.h"

// A zeroed one may be started and freed.
typedef struct {
    buffer Moves; // The shortest so far. They win, or else end in the same state as the first ones.
    b32 IsFewest;

    buffer Found;
    vicinity Vicinity;
    size_t Read; // How many of the moves the vicinity has.
    u64 Quota;
    u32 StatesLeft; // For all the searches together.
    breadth_first Search;
} shortening;

internal void StartShortening(shortening *Shortening, const puzzle *Puzzle, text Moves); // At least one move.
internal b32 StepShortening(shortening *Shortening, search_room Room); // True while there is more to try.
internal u64 ShorteningBytes(const shortening *Shortening);
internal void FreeShortening(shortening *Shortening);
