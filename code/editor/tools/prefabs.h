// A prefab is a small level in the data folder's "prefabs", which the Prefab tool copies into other levels.
// This list follows those files. A file is read when its prefab is first shown or used.
#pragma once

#include "level/editing/cell_grids.h"
#include "platform/platform.h"

typedef struct {
    text Name; // The file's name, without its extension unless an earlier prefab has that name.
    text Path;
    b32 IsRead;
    file_stamp Stamp;  // Of the file, when it was read.
    level *Level;      // Null if the file cannot be stamped.
    cell_range Bounds; // On the board.
    layer Grid;        // The one that it is placed in. See level/editing/cell_grids.h.
    cell_range Cells;  // Its bounds in that grid.
    problem Remark;    // Why Level is null, or else the first warning from reading it. It may be empty.
} prefab;

// Set Schema, and zero the rest.
typedef struct {
    const schema *Schema;
    buffer Folder; // Ends with a separator. Empty until the first call of FollowPrefabFiles.
    array_of(prefab) List;
    arena Names;
    u64 NamesHash; // Of the names in the folder, when it was listed.
    u64 Revision;  // Rises when a prefab comes, goes or changes.
} prefabs;

internal b32 FollowPrefabFiles(prefabs *Prefabs); // True if anything has changed.
internal void FreePrefabs(prefabs *Prefabs);

internal prefab *FindPrefab(const prefabs *Prefabs, text Name);  // Or null.
internal b32 ReadPrefab(const prefabs *Prefabs, prefab *Prefab); // Reads it once. True if it can be stamped.

// Whether a prefab is small enough, by its count of cells and entities, and by its file's bytes.
internal b32 CheckPrefabSize(u32 RowCount, problem *Problem);
internal b32 CheckPrefabFileSize(u64 Size, problem *Problem);
// Gives a level that has layers this rectangle, as a rule for empty cells would otherwise fill the screen.
internal void ConfineArt(level *Level, cell_range Bounds);
// A new level with copies of the rows and their art, or null if the game's types cannot hold their new
// places.
internal level *CopyPlaced(const level *Level, placement Placement);
