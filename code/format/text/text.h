// Relational text, the .omm format. docs/formats.md describes it.
#pragma once

#include "level/level.h"

// Fills a new level. It is usable only if no error was reported.
internal void ReadTextLevel(level *Level, text Bytes, diagnostics *Diagnostics);
internal void WriteTextLevel(const level *Level, enum_spelling Spelling, buffer *Out);
// Straight to a file, a piece at a time, which for a big level is quicker and needs far less memory.
internal b32 SaveTextLevel(const level *Level, enum_spelling Spelling, const char *Path, problem *Problem);
