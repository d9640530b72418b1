// The values that a grid's cells can be painted with: its own numbers, or the types of the game's struct.
#pragma once

#include "editor/tools/painting.h"

#define MAX_GRID_VALUES_SHOWN 512

typedef struct {
    u32 Number;
    const char *Name; // Null for a value that means nothing. A number without a name has its digits.
    color Color;
} grid_choice;

// These need a grid with a CellKind. A grid that names no value offers the number 1.
internal u32 CountGridChoices(const layer *Grid);
internal grid_choice GridChoiceAt(gui *Gui, const level *Level, const layer *Grid, u32 Index);
internal grid_choice ChosenGridValue(const toolbox *Tools, const layer *Grid);
internal void ChooseGridValue(toolbox *Tools, u32 Number); // And a tool that paints it.

// Adds the next number to a grid of numbers, with a colour of its own. Returns that number, or 0.
internal u32 AddGridValue(level_writer *Writer, u32 LayerID);

internal const medium *GridMedium(void); // In grid_medium.c.
