#include "base/color.h"

// Start is where the channel's curve begins on the colour wheel, in sixths of a turn.
static u8 ChannelOfHSV(hsv HSV, r32 Start) {
    r32 Sixths = fmodf(Start + HSV.Hue / 60, 6), Dip = Clamp(fminf(Sixths, 4 - Sixths), 0, 1);
    return (u8)RoundToPixel(255 * HSV.Value * (1 - HSV.Saturation * Dip));
}

color ColorOfHSV(hsv HSV, u8 Alpha) {
    return (color){ChannelOfHSV(HSV, 5), ChannelOfHSV(HSV, 3), ChannelOfHSV(HSV, 1), Alpha};
}

hsv HSVOfColor(color Color, hsv Before) {
    color Same = ColorOfHSV(Before, Color.A);
    if (Same.R == Color.R && Same.G == Color.G && Same.B == Color.B)
        return Before; // It is more precise than three bytes are.
    r32 Red = Color.R, Green = Color.G, Blue = Color.B;
    r32 High = fmaxf(Red, fmaxf(Green, Blue)), Range = High - fminf(Red, fminf(Green, Blue));
    hsv HSV = {Before.Hue, High > 0 ? Range / High : Before.Saturation, High / 255};
    if (Range == 0)
        return HSV;
    r32 Sixths = 4 + (Red - Green) / Range;
    if (High == Red)
        Sixths = 6 + (Green - Blue) / Range;
    else if (High == Green)
        Sixths = 2 + (Blue - Red) / Range;
    HSV.Hue = 60 * fmodf(Sixths, 6);
    return HSV;
}

b32 ParseHexColor(text Text, color *Color, problem *Problem) {
    text Digits = TextFrom(Text, StartsWith(Text, Literal("#")) ? 1 : 0);
    u64 Bits = 0;
    if ((Digits.Size != 6 && Digits.Size != 8) || !ParseHex(Digits, &Bits))
        return Fail(Problem, "'%.*s' is not a colour; write #rrggbb or #rrggbbaa", Quoted(Text));
    if (Digits.Size == 6)
        Bits = Bits << 8 | 0xFF;
    *Color = (color){(u8)(Bits >> 24), (u8)(Bits >> 16), (u8)(Bits >> 8), (u8)Bits};
    return true;
}

void AppendHexColor(buffer *Out, color Color) {
    AppendFormat(Out, "#%02x%02x%02x", Color.R, Color.G, Color.B);
    if (Color.A != 0xFF)
        AppendFormat(Out, "%02x", Color.A);
}
