// The public header's drawing calls: cells around an origin, mapped onto a painter.
#pragma once

#include "draw/painter.h"

struct canvas {
    painter *Painter; // If it is null, shapes only add to the blend.
    v2 Origin;        // In pixels.
    r32 CellSize;     // Likewise.
    r32 Opacity;
    r32 Blend[4]; // Red, green and blue, each times the cover, and then the cover.
};

// What has been drawn without a painter, as it looks from very far away. Clear if that is nothing.
internal color BlendedColor(const canvas *Canvas);
