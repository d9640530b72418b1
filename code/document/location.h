// Where a level is stored: in a file, in a folder, or as one puzzle of a Sokoban collection.
//
// The editor treats a collection as a folder of its puzzles, so "set.txt/3" is the path of the third. No file
// can have that path, and whatever goes by paths then works for puzzles too.
#pragma once

#include "format/level_file.h"

typedef struct {
    const char *File; // Or the folder of a folder level.
    u32 Puzzle;       // 0 outside a collection.
} location;

internal location Locate(text Path, arena *Arena);
internal b32 IsCollection(const schema *Schema, const char *File);

// The levels in a folder or a collection, and what to call each. Folder ends with a separator.
internal void ListLevelsIn(const schema *Schema, text Folder, arena *Arena, text_array *Paths,
                           text_array *Labels);

// A hash stands for one stored version of one level, so saving a puzzle leaves those of the others as they
// were. It is 0 only for a level that cannot be read.
internal loaded_level LoadLocation(const schema *Schema, location Where, u64 *Hash, diagnostics *Diagnostics);
// Also gives the bytes of the whole file. A folder has none.
internal loaded_level LoadLocationAndBytes(const schema *Schema, location Where, u64 *Hash, buffer *Bytes,
                                           diagnostics *Diagnostics);
internal u64 HashLocation(const schema *Schema, location Where);
internal u64 HashLevelIn(const schema *Schema, text Bytes, u32 Puzzle);

// With its dot. A folder has a separator instead.
internal const char *UsualExtension(level_format Format);
