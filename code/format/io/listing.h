// Lists the levels in a folder or a collection.
#pragma once

#include "format/io/formats.h"

// The paths of the level files and folder levels in a folder, in natural order and without a separator at
// the end. A folder level holds none. An empty Folder is the current one.
internal void ListLevelFiles(const schema *Schema, text Folder, arena *Arena, text_array *Paths);
// The same, with a label for each level. Here Folder may also be a collection's path and a separator, which
// gives paths such as "set.txt/3" and labels such as "#3 · Title".
internal void ListLabelledLevels(const schema *Schema, text Folder, arena *Arena, text_array *Paths,
                                 text_array *Labels);

// Both return how many entries a file has: 0 if its format has none, or if this game cannot use that. The
// first also appends a title for each entry, which may be empty.
internal u32 ListEntryTitles(const schema *Schema, const char *Path, arena *Arena, text_array *Titles);
internal u32 CountEntries(const schema *Schema, const char *Path);
// Whether CountEntries is above 1. It does not read a file whose extension rules that out.
internal b32 HoldsSeveralLevels(const schema *Schema, const char *Path);

// Save Binary leaves a .bin beside the level that it was made from. Returns that level's path, or null if
// Path is no such copy. Levels is what ListLevelFiles gave.
internal const char *FindSourceOf(const text_array *Levels, text Path);

// The editor keeps its prefabs in this folder of the data folder. They are parts of levels, and never played.
#define PREFAB_FOLDER "prefabs"
// Whether a level's path is in a folder of that name, unless the game starts with a level from there.
internal b32 IsPrefabPath(const schema *Schema, text Path);
