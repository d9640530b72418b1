// Glyphs from SDL2_ttf, put in the atlas on demand. A glyph that the font lacks comes from another system
// font.
#pragma once

#include "platform/platform.h"

internal b32 OpenFonts(problem *Problem); // Does nothing the second time.
internal void CloseFonts(void);
internal sprite FetchGlyph(font Font, u32 Character);
