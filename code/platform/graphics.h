// What the DLL hands the host to draw: quads, textured from an image or an atlas of glyphs and shape masks.
#pragma once

#include "base/base.h"

#include <float.h>

typedef struct {
    v2 Position;
    color Color;
    v2 Texel; // From 0 to 1 across the texture.
} vertex;

// Converts a texel's index to a texture coordinate. SDL's software renderer rounds down to a texel, which
// could start a sprite in its neighbour, so the result is rounded up. SDL refuses a coordinate above 1.
static inline r32 TexelAt(u32 Index, u32 TextureSize) {
    return Minimum((r32)Index / (r32)TextureSize * (1 + FLT_EPSILON), 1);
}

// Consecutive quads that share a clip rectangle and a texture: one call to the renderer.
typedef struct {
    rect Clip;
    u32 FirstQuad, QuadCount;
    // 0 for the atlas. A quad of any other image shows an upright rectangle of it, from the top left texel at
    // its first vertex. The quad's positions may flip or turn it.
    u32 Image;
} draw_batch;

// Consecutive batches that are drawn at a resolution of their own. The result is then stretched over Place.
typedef struct {
    u32 Width, Height; // 0 if the picture has no such screen.
    color Background;
    rect Place; // On whole pixels.
    u32 FirstBatch, BatchCount;
} fixed_screen;

typedef struct {
    color Background;       // If it is clear, a saved picture is transparent and may have only art images.
    const vertex *Vertices; // Four to a quad, clockwise from the top left.
    const draw_batch *Batches;
    u32 BatchCount;
    fixed_screen Screen;
} picture;

typedef struct {
    u16 Size; // In pixels.
    b32 IsBold;
} font;

// Which letters a font has: 0 for the system's, or what FindFont gives. Only the system's can be bold.
typedef u32 typeface;
#define TYPEFACE_SHARP (1U << 31) // Added to a typeface, it turns anti-aliasing off.

// In pixels.
typedef struct {
    r32 Height;     // Of one line.
    r32 LineStep;   // From a line to the next.
    r32 Middle;     // From the top of a line to the pen.
    u16 NativeSize; // The smallest size at which a pixel font lies on whole pixels. 0 for other fonts.
} font_metrics;

// A rectangle of a texture. A sprite in the atlas is valid until the atlas's generation changes.
typedef struct {
    u32 Image;
    v2 TexelMin, TexelMax;
    v2 Size;
    v2 Offset;   // A glyph's top left corner, from the pen at the middle of the line.
    r32 Advance; // How far a glyph moves the pen.
} sprite;

#define MAX_MASK_SIZE 256

// A patch is a square image that the DLL makes itself. The host keeps patches in numbered slots.
#define PIXEL_PATCH_SIZE 128
#define MAX_PIXEL_PATCHES 2560

#define MAX_ART_IMAGES 8192
#define MAX_IMAGE_SIDE 16384
#define MAX_IMAGE_PIXELS (1 << 26) // 8192 by 8192.
#define MAX_PIXELS_IN_ALL_IMAGES (1 << 28)

// An image of a tileset or an image layer. It is valid until the host's ArtVersion changes.
typedef struct {
    const color *Pixels; // Row by row. Null if the image cannot be loaded.
    const char *Problem; // Why not, with the file's path. Otherwise empty.
    s32 Width, Height;
    // Small images share a texture, so that a collection needs few draw calls.
    u32 Texture; // For a draw_batch.
    u32 Left, Top, TextureWidth, TextureHeight;
} art_image;

// Fills in four vertices, and returns where the next quad starts.
static inline vertex *StoreQuad(vertex *Quad, v2 Min, v2 Max, v2 TexelMin, v2 TexelMax, color Color) {
    Quad[0] = (vertex){Min, Color, TexelMin};
    Quad[1] = (vertex){{Max.X, Min.Y}, Color, {TexelMax.X, TexelMin.Y}};
    Quad[2] = (vertex){Max, Color, TexelMax};
    Quad[3] = (vertex){{Min.X, Max.Y}, Color, {TexelMin.X, TexelMax.Y}};
    return Quad + 4;
}
