// What the palette lists: the game's types and the prefabs, in groups, and those that match a search.
#pragma once

#include "editor/core/gui.h"
#include "editor/tools/toolbox.h"

typedef struct {
    const char *Name;          // Of its button: "RedBlock", or "Prefab: Gate".
    const char *Words;         // Its name for the user: "Red block".
    const char *WordsInGroup;  // The same in a small group, without a word of the heading: "Red".
    const char *Choose, *Drop; // The commands for a click, and for a drag onto the board.
    const char *Help;          // Or null.
    b32 IsPrefab;
    u32 Index; // Among the toolbox's samples, or among its prefabs.
} palette_item;

typedef struct {
    const char *Title;
    u32 First, Count; // Of its items.
} item_group;

// A zeroed catalog is ready for RefreshCatalog.
typedef struct {
    array_of(palette_item) Items; // Group by group.
    array_of(item_group) Groups;  // None is empty.
    u64 Revision;                 // That of the prefabs that it lists.
    arena Strings;
} catalog;

internal b32 RefreshCatalog(catalog *Catalog, toolbox *Tools); // True if it has changed.
internal void FreeCatalog(catalog *Catalog);

// Replaces Matches with the indices of the items that have every word of the search, the best match first.
// A match in the name is better than one in the group's title, which is better than one in the help.
internal void SearchCatalog(const catalog *Catalog, text Search, u32_array *Matches);
