// Draws an icon from a line of text, as one mask that is crisp at any scale.
//
// An icon is 15 by 15 units, from 0 to 14, with its middle at 7 7. A capital letter starts a shape:
//
//     L  a line         B  a bold line        O  an outline        T  an outline with a tint inside
//     F  a filled shape                       X  rubs out what is drawn so far, with a margin
//
// The shape's points follow, as pairs of numbers or as these:
//
//     r LEFT TOP RIGHT BOTTOM   a rectangle
//     c X Y RADIUS              a circle
//     a X Y RADIUS FROM TO      an arc, in degrees clockwise from the right
//
// So "O c 6 6 4 B 9 9 13 13" is a magnifier. Whole numbers are moved to the nearest pixel.
#pragma once

#include "draw/painter.h"

internal void PaintIcon(painter *Painter, v2 Center, const char *Drawing, r32 Scale, color Color);

// shapes.c: the distance to the edges between some points. Inside a closed shape it is negative.
internal r32 DistanceToEdges(const v2 *Points, u32 Count, b32 IsOpen, v2 At);
