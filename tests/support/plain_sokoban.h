// A plain breadth-first search that knows only Sokoban and shares nothing with the solver or the rules. Tests
// compare the solver's answers with it, and the benchmark compares speeds.
#pragma once

#include "level/level.h"

typedef struct {
    b32 IsSolved, HasGivenUp;
    u32 Moves, States;
} plain_result;

// For a level of the bundled game with one Player, as many Blocks as Goals, and at most 255 chunks.
plain_result SearchPlainly(const level *Level, u32 MaxStates);
b32 FitsPlainSearch(const level *Level);
