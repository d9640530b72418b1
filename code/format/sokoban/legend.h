// The game's side of Sokoban: the types and settings that its `Sokoban` legend names.
#pragma once

#include "level/level.h"

static inline b32 HasSokoban(const schema *Schema) {
    return Schema->Game.Sokoban.Floor != NULL;
}

// Fails if the game has no legend, or if the legend names something that the game lacks.
internal b32 CheckSokobanLegend(const schema *Schema, diagnostics *Diagnostics);

// The settings that hold a puzzle's title and its solution. Null if the game has no such saved string.
internal const member *SokobanTitleMember(const schema *Schema);
internal const member *SokobanSolutionMember(const schema *Schema);
internal text GetSettingString(const level *Level, const member *Member); // Empty for a null Member.

// Each adds a row of one of the legend's types, and returns null if it cannot. A piece gets the game's
// presets.
internal const u8 *AddSokobanFloor(level *Level, cell Cell, problem *Problem);
internal const u8 *AddSokobanPiece(level *Level, const char *Type, cell Cell, problem *Problem);
