// Binary version 1, the format of the studyplan.dev level editor. The game's factory table says what each
// actor number constructs and which of its members follow it in the file.
#pragma once

#include "level/level.h"

#define CLASSIC_VERSION 1

// Fills a new level. It is usable only if no error was reported.
internal void ReadClassicLevel(level *Level, text Bytes, diagnostics *Diagnostics);

// If the format cannot hold the whole level, it writes nothing and reports each loss as an error.
internal b32 WriteClassicLevel(const level *Level, buffer *Out, diagnostics *Losses);
