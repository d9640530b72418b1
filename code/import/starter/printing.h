// Prints a design as the three sources of a new game that are not its template's.
#pragma once

#include "import/starter/design.h"
#include "import/writing.h"

#define SOURCE_BREAK "\n        " // Where a long line of a table goes on.

// structs.h: the enums and structs.
internal void PrintGameHeader(buffer *Out, const game_design *Design);

typedef struct {
    const char *Name;       // The game's.
    const char *DataFolder; // Absolute, and ending in a separator.
    const schema *Schema;
    const written_import *Written;
} game_project;

internal void AppendPathInData(buffer *Out, const game_project *Project, const char *Path);
// looks.c: how the types look.
internal void PrintGameLooks(buffer *Out, const game_design *Design, const game_project *Project);
// game.c: the presets, the palette and DescribeGame.
internal void PrintGameSource(buffer *Out, const game_design *Design, const game_project *Project);
