// The public header's drawing calls: cells around an origin, mapped onto a painter.
#pragma once

#include "draw/painter.h"

struct canvas {
    painter *Painter;
    v2 Origin;    // In pixels.
    r32 CellSize; // Likewise.
    r32 Opacity;
};
