// Prints a design as the two sources of a new game that are not its template's.
#pragma once

#include "import/starter/design.h"
#include "import/writing.h"

// structs.h: the enums and structs.
internal void PrintGameHeader(buffer *Out, const game_design *Design);

typedef struct {
    const char *Name;       // The game's.
    const char *DataFolder; // Absolute, and ending in a separator.
    const schema *Schema;
    const written_import *Written;
} game_project;

// game.c: how the types look, the presets, the palette and DescribeGame.
internal void PrintGameSource(buffer *Out, const game_design *Design, const game_project *Project);
