// Drawing. The unit is a cell, Y grows down, and (0, 0) is the centre of the thing being drawn.
// tabula_screen and the entry points in game.h say where it is another. A negative size flips a picture.
#ifndef TABULA_DRAWING_H
#define TABULA_DRAWING_H

#include "game.h"

typedef struct {
    tabula_color Fill;
    tabula_color Outline; // Drawn inside the shape's edge.
    float OutlineWidth;
    float Rounding; // The radius of corners. A polygon grows by it.
} tabula_shape_style;

void TabulaDrawBox(tabula_canvas *Canvas, tabula_v2 Center, tabula_v2 Size, tabula_shape_style Style);
void TabulaDrawCircle(tabula_canvas *Canvas, tabula_v2 Center, float Radius, tabula_shape_style Style);
void TabulaDrawPolygon(tabula_canvas *Canvas, const tabula_v2 *Points, uint32_t Count,
                       tabula_shape_style Style); // Up to 32 points.
void TabulaDrawLine(tabula_canvas *Canvas, tabula_v2 From, tabula_v2 To, float Width, tabula_color Color);
void TabulaDrawLabel(tabula_canvas *Canvas, tabula_v2 Center, float Height, const char *Text,
                     tabula_color Color);

// A picture in the data folder, cut into equal frames. It is loaded again whenever the file changes.
typedef struct {
    const char *File; // PNG or BMP.
    uint32_t Columns, Rows;
} tabula_sprite_sheet;

// Frames count from 0, left to right and then down.
void TabulaDrawSprite(tabula_canvas *Canvas, tabula_v2 Center, tabula_v2 Size, tabula_sprite_sheet Sheet,
                      uint32_t Frame);

enum { TabulaFlip_X = 1 << 0, TabulaFlip_Y = 1 << 1 };

// Any rectangle of a picture in the data folder.
typedef struct {
    const char *File;
    int32_t X, Y, Width, Height; // In its pixels. A size of 0 reaches to its edge.
    uint32_t Flips;              // TabulaFlip_ bits.
    float Degrees;               // Clockwise around the centre, after the flips.
    tabula_color Tint;           // Multiplies its colours. All 0 is none.
} tabula_image;

void TabulaDrawImage(tabula_canvas *Canvas, tabula_v2 Center, tabula_v2 Size, tabula_image Image);

typedef struct {
    float Height;       // The font's size. 0 is a pixel font's own size, or else 16 pixels.
    tabula_color Color; // All 0 is white.
    // The point of the text that lies at the position: (0, 0) is its top left corner, and (1, 1) its bottom
    // right. X also aligns the lines: 0 to the left, 0.5 in the centre and 1 to the right.
    tabula_v2 Anchor;
    const char *Font; // A file in the data folder. The default is the screen's.
    float Width;      // Unless it is 0, longer lines wrap.
} tabula_text_style;

// Text may have several lines. TabulaMeasureText returns its size.
void TabulaDrawText(tabula_canvas *Canvas, tabula_v2 At, const char *Text, tabula_text_style Style);
tabula_v2 TabulaMeasureText(tabula_canvas *Canvas, const char *Text, tabula_text_style Style);

// A tile of one of the level's tilesets, with its flips and at the frame that is due. The tile 0 is nothing.
void TabulaDrawTile(const tabula_game_context *Context, tabula_v2 Center, tabula_v2 Size, tabula_tile Tile);

// Asks for another picture that soon. The editor draws none while nothing changes, so call this for what
// moves by the context's Seconds outside play.
void TabulaDrawAgainIn(tabula_canvas *Canvas, float Seconds);

#endif
