// Implements the public header's drawing calls, by turning cells around an origin into a painter's pixels.
#pragma once

#include "draw/painter.h"

struct canvas {
    painter *Painter; // If it is null, nothing is painted and shapes only add to Blend.
    v2 Origin;        // In pixels.
    r32 CellSize;     // In pixels.
    r32 Opacity;
    r32 Blend[4]; // The average colour so far: red, green and blue premultiplied by coverage, then coverage.
};

// The average colour of what was drawn without a painter. Transparent if nothing was.
internal color BlendedColor(const canvas *Canvas);
