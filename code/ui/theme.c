#include "ui/theme.h"

const theme *DarkTheme(void) {
    static const theme Theme = {
        .Board = RGB_COLOR(0x15161B),
        .Grid = {0x70, 0x78, 0x90, 0x20},
        .Panel = RGB_COLOR(0x21242E),
        .Title = RGB_COLOR(0x2A2E3B),
        .Border = RGB_COLOR(0x383D4E),
        .Shadow = {0, 0, 0, 0x50},
        .Field = RGB_COLOR(0x16181F),
        .Button = RGB_COLOR(0x383D4F),
        .Text = RGB_COLOR(0xE3E5EC),
        .DimText = RGB_COLOR(0x969CAD),
        .Accent = RGB_COLOR(0xF5B342),
        .OnAccent = RGB_COLOR(0x1E1A10),
        .AccentText = RGB_COLOR(0xF5B342),
        .Good = RGB_COLOR(0x6FCF8A),
        .Bad = RGB_COLOR(0xF4756A),
    };
    return &Theme;
}

const theme *LightTheme(void) {
    static const theme Theme = {
        .Board = RGB_COLOR(0xC3C8D4),
        .Grid = {0x50, 0x58, 0x70, 0x20},
        .Panel = RGB_COLOR(0xF4F5F8),
        .Title = RGB_COLOR(0xE4E7EE),
        .Border = RGB_COLOR(0xB9BECC),
        .Shadow = {0, 0, 0, 0x20},
        .Field = RGB_COLOR(0xFFFFFF),
        .Button = RGB_COLOR(0xD9DDE7),
        .Text = RGB_COLOR(0x1D2029),
        .DimText = RGB_COLOR(0x5B6274),
        .Accent = RGB_COLOR(0xF0A322),
        .OnAccent = RGB_COLOR(0x1E1A10),
        .AccentText = RGB_COLOR(0x8A5400),
        .Good = RGB_COLOR(0x1E7F3F),
        .Bad = RGB_COLOR(0xC2311F),
    };
    return &Theme;
}
