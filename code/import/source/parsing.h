// Builds the tree of one file, with the host's XML or JSON parser.
#pragma once

#include "import/source/tree.h"

typedef struct source_file {
    node Top;              // Its Name is the absolute path, and its First is the root.
    const char *ShownPath; // For messages: as the user gave it, or relative to the file that they gave.
    source_files *Files;
} source_file;

// Sets the file's root, or reports an error.
internal b32 ParseSourceFile(source_file *File, text Bytes);
