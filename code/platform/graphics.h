// What the DLL hands the host to draw: quads, textured from an atlas of glyphs and shape masks or from an
// image.
#pragma once

#include "base/geometry.h"

typedef struct {
    v2 Position;
    color Color;
    v2 Texel; // From 0 to 1 across the texture.
} vertex;

// Consecutive quads that share a clip rectangle and a texture: one call to the renderer.
typedef struct {
    rect Clip;
    u32 FirstQuad, QuadCount;
    u32 Image; // 0 for the atlas.
} draw_batch;

typedef struct {
    color Background;
    const vertex *Vertices; // Four to a quad, clockwise from the top left.
    const draw_batch *Batches;
    u32 BatchCount;
} picture;

typedef struct {
    u16 Size; // In pixels.
    b32 IsBold;
} font;

// A part of a texture. One of the atlas holds until the atlas's generation changes.
typedef struct {
    u32 Image;
    v2 TexelMin, TexelMax;
    v2 Size;
    v2 Offset;   // A glyph's top left corner, from the pen at the middle of the line.
    r32 Advance; // A glyph's step to the next.
} sprite;

#define MAX_MASK_SIZE 256

// Images that the DLL makes itself are squares of one size, in numbered slots.
#define PIXEL_TILE_SIZE 128
#define MAX_PIXEL_TILES 512
