// Colours as hue, saturation and value, and as hexadecimal text.
#pragma once

#include "base/base.h"

typedef struct {
    r32 Hue;               // In degrees, from 0 to 360.
    r32 Saturation, Value; // From 0 to 1.
} hsv;

internal color ColorOfHSV(hsv HSV, u8 Alpha);
// A grey has no hue, and black has no saturation either. Those are taken from Before.
internal hsv HSVOfColor(color Color, hsv Before);

internal b32 ParseHexColor(text Text, color *Color, problem *Problem); // #rrggbb or #rrggbbaa.
internal void AppendHexColor(buffer *Out, color Color);
