// Levels to and from files, in whichever format.
#pragma once

#include "level/level.h"

// The numbers are stored in journals.
typedef enum {
    Format_Text = 0,
    Format_Binary = 1,
    Format_Classic = 2,
} level_format;

typedef struct {
    level *Level; // Null if an error was reported. The caller frees it.
    level_format Format;
} loaded_level;

// The format is told by the content.
internal loaded_level DecodeLevel(const schema *Schema, text Bytes, diagnostics *Diagnostics);
internal loaded_level LoadLevel(const schema *Schema, const char *Path, diagnostics *Diagnostics);

// Fails if the classic format would lose something, or if the result would be too large to open again.
internal b32 EncodeLevel(const level *Level, level_format Format, enum_spelling Spelling, buffer *Out,
                         diagnostics *Diagnostics);

internal b32 FormatOfExtension(text Path, level_format *Format);

// The paths of the .omm and .bin files in a folder, in natural order. Folder is empty or ends with a
// separator.
internal void ListLevelFiles(text Folder, arena *Arena, text_array *Paths);
