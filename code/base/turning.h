// Turns an offset clockwise, with Y growing down.
#pragma once

#include "base/base.h"

#include <math.h>

static inline point TurnByDegrees(point Offset, r64 Angle) {
    if (Angle == 0)
        return Offset;
    r64 Sine = sin(fmod(Angle, 360) / DEGREES_PER_RADIAN),
        Cosine = cos(fmod(Angle, 360) / DEGREES_PER_RADIAN);
    if (fmod(Angle, 90) == 0) { // Quarter turns stay on whole pixels.
        Sine = round(Sine);
        Cosine = round(Cosine);
    }
    return (point){Offset.X * Cosine - Offset.Y * Sine, Offset.X * Sine + Offset.Y * Cosine};
}
