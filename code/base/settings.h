// Reads and changes files of `name = value` lines. A line that starts with `#` or `;` is a comment.
#pragma once

#include "base/text.h"

#define SETTINGS_FILE "settings.ini"

// The host reads these two settings, and the editor reads all others.
#define FONT_SETTING "font"
#define BOLD_FONT_SETTING "bold-font"

static inline b32 IsHostSetting(text Name) {
    return TextsMatchAnyCase(Name, Literal(FONT_SETTING)) ||
           TextsMatchAnyCase(Name, Literal(BOLD_FONT_SETTING));
}

typedef struct {
    text Rest; // Start with the whole file here, and the other members zeroed.
    u32 Line;
    text Whole; // The current line.
    text Name;
    text Value; // Its Data is null if the line has no `=`.
} setting_reader;

internal b32 NextSetting(setting_reader *Reader);
// The value on the last line with this name, in any letter case. Its Data is null if there is no such line.
internal text FindSetting(text File, text Name);
internal void ChangeSetting(buffer *File, text Name, text Value); // Leaves every other line as it is.
