// Builds the tree of one file, with the host's XML or JSON parser.
#pragma once

#include "import/source/tree.h"

// A node that may have children. Most names that a reader asks for are missing, and NameBits says so at once.
typedef struct {
    node Node;
    u64 NameBits; // A bit for the hash of each child's name.
} parent_node;

// From 0 to 63.
static inline u32 HashNodeName(const char *Name) {
    return Name[0] ? ((u8)Name[0] * 5U + (u8)Name[1]) % 64 : 0;
}

typedef struct source_file {
    parent_node Top;       // Its Name is the absolute path, and its First is the root.
    const char *ShownPath; // For messages: as the user gave it, or relative to the file that they gave.
    source_files *Files;
} source_file;

// Sets the file's root, or reports an error.
internal b32 ParseSourceFile(source_file *File, text Bytes);
