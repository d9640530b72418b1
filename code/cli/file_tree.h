// Fills a new folder with files, and removes them all again if anything fails.
#pragma once

#include "cli/command.h"

// A zeroed file_tree is ready for use. The functions below print their own errors.
typedef struct {
    arena Arena;
    text_array Created;
} file_tree;

#define MAX_TREE_DEPTH 32

internal const char *JoinPath(file_tree *Tree, const char *Folder, const char *Name);
internal b32 ListNames(file_tree *Tree, const char *Folder, text_array *Names); // In natural order.

// The folder must be missing or empty. An empty git repository counts as empty.
internal b32 BeginTree(file_tree *Tree, const char *Folder);
internal b32 AddFolderToTree(file_tree *Tree, const char *Path);
internal b32 AddFileToTree(file_tree *Tree, const char *Path, text Bytes);
internal b32 CopyIntoTree(file_tree *Tree, const char *From, const char *To); // A file, or a whole folder.
// Removes all that was added unless Succeeded, and frees the tree. Returns the exit status.
internal int EndTree(file_tree *Tree, b32 Succeeded);
