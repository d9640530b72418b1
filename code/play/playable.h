// Whether a game can be played, whether its declarations for play are valid, and which levels it plays.
#pragma once

#include "world/world.h"

static inline b32 IsPuzzleGame(const schema *Schema) {
    return Schema->Game.Puzzle.Prepare != NULL;
}

static inline b32 IsPlayableGame(const schema *Schema) {
    return IsPuzzleGame(Schema) || Schema->Game.Tick;
}

internal b32 CheckPlayDeclarations(schema *Schema); // Adds to its mistakes. False if it has any.
// Builds and checks a game's schema. On failure, Problem is a heading, and the host has the mistakes.
internal b32 AcceptGame(schema *Schema, const game *Game, const schema_extensions *Extensions,
                        problem *Problem);

internal const member *SolutionMemberOf(const schema *Schema); // Or null.

// level_order.c: the world that the game plays, which is that of its FirstLevel's folder.
internal const world *WorldOfGame(const schema *Schema);

// The paths of the game's first level and of those that follow it. There is always at least one.
internal void ListGameLevels(const schema *Schema, arena *Arena, text_array *Paths);
