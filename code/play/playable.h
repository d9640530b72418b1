// Whether a game can be played, and whether its declarations for play are valid.
#pragma once

#include "level/level.h"

static inline b32 IsPuzzleGame(const schema *Schema) {
    return Schema->Game.Puzzle.Prepare != NULL;
}

static inline b32 IsPlayableGame(const schema *Schema) {
    return IsPuzzleGame(Schema) || Schema->Game.Tick;
}

internal b32 CheckPlayDeclarations(const schema *Schema, problem *Problem);

internal const member *SolutionMemberOf(const schema *Schema); // Or null.
