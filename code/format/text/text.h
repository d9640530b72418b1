// Reads and writes relational text, the .omm format. docs/formats.md describes it.
#pragma once

#include "level/level.h"

// Whether any line is the header of a main table, such as //CHUNKS. Only relational text has one.
internal b32 HasMainTableHeader(const schema *Schema, text Bytes);

// Fills a new level, which is usable only if no error was reported.
internal void ReadTextLevel(level *Level, text Bytes, diagnostics *Diagnostics);
internal void WriteTextLevel(const level *Level, enum_spelling Spelling, buffer *Out);
// Writes straight to a file, a piece at a time. For a big level, that is faster and needs far less memory.
internal b32 SaveTextLevel(const level *Level, enum_spelling Spelling, const char *Path,
                           diagnostics *Diagnostics);
