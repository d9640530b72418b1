// Where a level is stored: a file or folder, and an entry if that is a collection.
//
// An address also has a form as one path, which treats a collection as a folder of its entries: "set.txt/3"
// is the third entry of set.txt. No file can have that path, so code that keeps paths works for entries too.
#pragma once

#include "format/io/formats.h"

typedef struct {
    const char *File; // Or the folder of a folder level.
    u32 Entry;        // From 1. It is 0 for a file's only level.
} level_address;

internal level_address ParseAddress(text Path, arena *Arena);
internal const char *PathOfAddress(level_address Address, arena *Arena);

// A stamp changes when a stored level does, and needs no reading. A folder level's quick stamp costs a few
// system calls, and misses only a file that is overwritten in place, as some text editors do. The thorough
// one costs a call for each file. The two differ only in Identity.
internal file_stamp StampLevel(const char *Path, b32 IsThorough);
// A hash of the file's bytes, or of all the files of a folder level. It is 0 only if they cannot be read.
internal u64 HashStoredLevel(const char *Path);
