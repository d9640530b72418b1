// Turns rectangles, shapes and text into quads. Everything is in pixels.
//
// A curved edge is a coverage mask in the atlas, drawn on whole pixels. So a shape costs one quad, and is as
// smooth in SDL's software renderer, which has no sub-pixel precision, as on a GPU.
#pragma once

#include "platform/platform.h"

#define SMALLEST_LABEL 7 // In pixels. DrawLabel leaves out smaller text.
#define MAX_SHAPE_POINTS 32

typedef struct {
    font Font;
    typeface Typeface;
    font_metrics Metrics; // Zero until it is asked for.
    sprite Ascii[128];    // A glyph with an Advance of 0 has not been fetched yet.
    sprite Other;         // The latest glyph that was not ASCII.
} glyph_cache;

// The mask of a rounded box, cached to save a search of the atlas.
typedef struct {
    r32 Width, Height, Radius, Outline;
    sprite Sprite;
} box_mask;

// One of the host's slots for patches of pixels.
typedef struct {
    u64 Serial; // Of the pixels that it holds.
    u64 UsedIn; // The number of a picture.
    u32 Image;
} patch_slot;

// Where a patch's pixels were last put. Zero it when they change.
typedef struct {
    u32 Slot;
    u64 Serial;
} patch_ticket;

// A zeroed painter is ready for use.
typedef struct {
    array_of(vertex) Vertices;
    array_of(draw_batch) Batches;
    rect Clip;
    typeface Typeface; // Of all text. BeginPainting sets it to the system's.
    fixed_screen Screen;
    b32 IsOnFixedScreen;

    u32 AtlasGeneration;
    sprite Solid; // A white texel, for plain fills.
    glyph_cache Fonts[10];
    u32 NextFont; // The cache to replace next.
    box_mask Boxes[64];
    buffer Coverage;

    array_of(patch_slot) PatchSlots;
    u32 NextPatchSlot;
    u64 PictureCount, PatchSerial;

    r64 Now;        // The time at which animations are shown. The owner sets it.
    r64 StartedAt;  // The Now of the first picture.
    r64 NextChange; // When something in this picture will look different, or 0. See RepaintAt.
} painter;

internal void BeginPainting(painter *Painter, v2 Size);
internal picture FinishPainting(const painter *Painter, color Background);
internal void FreePainter(painter *Painter);

// Between these two, the pixels are those of a screen of that Size, which the host stretches over Place. A
// picture has one such screen at most. The clip rectangle is then Place.
internal void BeginFixedScreen(painter *Painter, v2 Size, rect Place, color Background);
internal void EndFixedScreen(painter *Painter);

// Asks for another picture at that time, or sooner.
static inline void RepaintAt(painter *Painter, r64 Time) {
    Painter->NextChange = Painter->NextChange > 0 ? Minimum(Painter->NextChange, Time) : Time;
}

// Hands a patch to the host, unless it is still there. Gives 0 if this picture has too many.
internal u32 ImageOfPatch(painter *Painter, patch_ticket *Ticket, const color *Pixels);

internal void SetClip(painter *Painter, rect Clip);
internal void PaintSprite(painter *Painter, rect Rect, const sprite *Sprite, color Color);
internal void PaintRect(painter *Painter, rect Rect, color Color);
internal void PaintLine(painter *Painter, v2 From, v2 To, r32 Width, color Color);

// To add many quads quickly: reserve room, fill some of it with StoreQuad, and pass the end to KeepQuads.
// These quads are not tested against the clip rectangle.
internal vertex *ReserveQuads(painter *Painter, u32 Image, u32 Count);

static inline void KeepQuads(painter *Painter, const vertex *End) {
    u32 Count = (u32)(End - Painter->Vertices.Items);
    LastItem(&Painter->Batches)->QuadCount += (Count - Painter->Vertices.Count) / 4;
    Painter->Vertices.Count = Count;
}

#define RGB_COLOR(Hex) \
    { (u8)((Hex) >> 16), (u8)((Hex) >> 8 & 0xFF), (u8)((Hex)&0xFF), 0xFF }

static inline color WithAlpha(color Color, r32 Alpha) {
    Color.A = (u8)(Color.A * Alpha);
    return Color;
}

static inline color MixColors(color A, color B, r32 Amount) {
    return (color){(u8)(A.R + (r32)(B.R - A.R) * Amount), (u8)(A.G + (r32)(B.G - A.G) * Amount),
                   (u8)(A.B + (r32)(B.B - A.B) * Amount), (u8)(A.A + (r32)(B.A - A.A) * Amount)};
}

// shapes.c: anti-aliased shapes. An Outline of 0 fills a shape; any other is the width of a band inside it.
internal void PaintRounded(painter *Painter, rect Rect, r32 Radius, r32 Outline, color Color);

// Points are relative to Origin. A polygon grows by Rounding, and a stroke is twice Rounding wide.
typedef struct {
    const v2 *Points;
    u32 Count;
    r32 Scale; // Pixels per unit of Points.
    r32 Rounding, Outline;
    b32 IsStroke; // An open line through the points.
} figure;

internal void PaintFigure(painter *Painter, v2 Origin, figure Figure, color Color);

// lettering.c: measures, wraps and paints UTF-8 text. A position's Y is the middle of the line.
typedef enum { Align_Left, Align_Center, Align_Right } alignment;

internal typeface TypefaceOf(const char *File); // In the data folder. Null or empty is the system's.
internal font_metrics MeasureFont(painter *Painter, font Font);
internal r32 MeasureText(painter *Painter, font Font, text Text);
internal text FitText(painter *Painter, font Font, text Text, r32 Width); // The longest prefix that fits.

// Removes the first line of wrapped text. It breaks at a newline or a space, and inside a word if it must.
internal text TakeWrappedLine(painter *Painter, font Font, text *Rest, r32 Width);
internal u32 CountWrappedLines(painter *Painter, font Font, text Text, r32 Width);

// Returns the X at which the text ends.
internal r32 PaintText(painter *Painter, font Font, v2 At, text Text, color Color);
// Text that is too wide ends in an ellipsis.
internal void PaintTextIn(painter *Painter, font Font, rect Rect, alignment Align, text Text, color Color);

// canvas.c and canvas_text.c: implement the public header's drawing calls, by turning a unit around an origin
// into a painter's pixels.
struct canvas {
    painter *Painter; // If it is null, nothing is painted and shapes only add to Blend.
    v2 Origin;        // In pixels.
    r32 CellSize;     // The unit in pixels. It is a cell unless the game draws in another.
    r32 Opacity;
    r32 Blend[4]; // The average colour so far: red, green and blue premultiplied by coverage, then coverage.

    r32 ArtPixel;     // In pixels. It gives text its default size.
    const char *Font; // The screen's, or null.
    b32 IsExact;      // Each edge of a box or a picture goes to the nearest pixel.
    b32 HasSharpText;
    b32 IsInPoints; // CellSize is the display's scale, which a pixel font rounds to a whole number.
};

static inline v2 CanvasToPixels(const canvas *Canvas, v2 At) {
    return AddV2(Canvas->Origin, ScaleV2(At, Canvas->CellSize));
}

// Rounds to a pixel. Games often stand exactly between two, where the noise of a conversion must not decide.
static inline r64 SteadyPixel(r64 Value) {
    return floor(Value + 0.5 + 1 / 97.0);
}

static inline v2 SnapPointToPixel(v2 At) {
    return (v2){(r32)SteadyPixel(At.X), (r32)SteadyPixel(At.Y)};
}

// False for what is not a number, or is so far away that a renderer could not take it.
static inline b32 IsDrawablePoint(v2 At) {
    return fabsf(At.X) < 1e7F && fabsf(At.Y) < 1e7F;
}

// The pixels of a picture, whatever the signs of its size. False if it cannot be drawn.
internal b32 PlaceOnCanvas(const canvas *Canvas, v2 Center, v2 Size, rect *Rect);
internal color TintOnCanvas(const canvas *Canvas, color Tint); // A Tint of all 0 is white.

// The average colour of what was drawn without a painter. Transparent if nothing was.
internal color BlendedColor(const canvas *Canvas);
