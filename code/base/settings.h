// Files of `name = value` lines, where `#` starts a comment line.
#pragma once

#include "base/text.h"

#define SETTINGS_FILE "settings.ini"

// The host reads these. The editor reads the rest.
#define FONT_SETTING "font"
#define BOLD_FONT_SETTING "bold-font"

static inline b32 IsHostSetting(text Name) {
    return TextsMatchAnyCase(Name, Literal(FONT_SETTING)) ||
           TextsMatchAnyCase(Name, Literal(BOLD_FONT_SETTING));
}

typedef struct {
    text Rest; // Set it to the file, and zero the others.
    u32 Line;
    text Whole, Name;
    text Value; // A null Data if the line has no `=`.
} setting_reader;

internal b32 NextSetting(setting_reader *Reader);
internal text FindSetting(text File, text Name); // The last one, in any letter case. Null if there is none.
internal void ChangeSetting(buffer *File, text Name, text Value); // Leaves every other line as it is.
