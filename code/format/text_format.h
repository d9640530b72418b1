// Relational text, the .omm format. docs/formats.md describes it.
#pragma once

#include "level/level.h"

// Fills a new level. It is usable only if no error was reported.
internal void ReadTextLevel(level *Level, text Bytes, diagnostics *Diagnostics);
internal void WriteTextLevel(const level *Level, enum_spelling Spelling, buffer *Out);
