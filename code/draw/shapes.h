// Anti-aliased shapes. An Outline of 0 fills the shape; any other draws a band that wide inside its edge.
#pragma once

#include "draw/painter.h"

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
