// A level as a folder, with a small text file for each entity and each region of the board, laid out so that
// git merges it without a driver. docs/folders.md describes it.
#pragma once

#include "format/file_format.h"

// A damaged file is only a finding. The level opens without it, and gets a comment that names it, which tells
// every later save to leave the file alone.
internal level *ReadFolderLevel(const level_source *Source, u32 Index, diagnostics *Diagnostics);
// Writes the files whose meaning changes, all of them or none.
internal b32 SaveFolderLevel(const level *Level, enum_spelling Spelling, const char *Path,
                             diagnostics *Diagnostics);
