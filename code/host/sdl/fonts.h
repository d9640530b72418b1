// Puts glyphs from SDL2_ttf in the atlas on demand.
#pragma once

#include "platform/platform.h"

#include <SDL_ttf.h>

typedef struct {
    TTF_Font *Font;
    int Size;
    b32 IsBitmap; // It has fixed sizes and ignores the one asked for, as colour emoji fonts do.
} face;

// fonts.c: the system's font. Other system fonts supply the glyphs that it lacks.
internal face MakeFace(TTF_Font *Font);
internal void SetFaceSize(face *Face, int Size);
// Draws a glyph at the face's size and adds it to the atlas. Baseline is how far that lies below the pen.
internal sprite AddGlyph(u64 Key, const face *Face, u32 Character, b32 IsSharp, r32 Baseline);

// Opens the system's font if that was never tried, and says whether there is one.
internal b32 HasSystemFont(void);
internal sprite FetchSystemGlyph(font Font, u32 Character, b32 IsSharp);
internal font_metrics MeasureSystemFont(u16 Size);
internal b32 TakeSystemFontProblem(problem *Problem); // Once, if text was left out for want of a font.
