// A level as a folder, with a small text file for each entity and each region of the board, laid out so that
// git merges it without a driver. docs/folders.md describes it.
#pragma once

#include "level/level.h"
#include "platform/platform.h"

internal b32 IsFolderLevel(const char *Path);

// Null if an error was reported. A damaged file is only a finding: it is left out, and named in a comment in
// the level, which tells every later save to leave it alone.
internal level *ReadFolderLevel(const schema *Schema, const char *Path, diagnostics *Diagnostics);
internal u32 CountLeftOutFiles(const level *Level);

// Writes the files whose meaning changes, all of them or none.
internal b32 SaveFolderLevel(const level *Level, const char *Path, diagnostics *Diagnostics);

// See StampLevel and HashStoredLevel.
internal file_stamp StampFolderLevel(const char *Path, b32 IsThorough);
internal u64 HashFolderLevel(const char *Path);
