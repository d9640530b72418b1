// A world: the levels of one folder, in their order of play and at their places on a map.
//
// The folder's world file gives the order and the places. In memory its rows are a `level` that uses only the
// tables of meta/world_rows.h. A folder without the file has a world too, in the order of its names.
//
// A `world` joins those rows with the files that the folder has now, and loads no level to do so. Each is
// made when it is first asked for, and stays at one address as long as the schema does.
#pragma once

#include "format/io/loading.h"
#include "level/world_tables.h"

// One level of a world.
typedef struct {
    tabula_level_ref ID;
    u32 Index;         // In the world's Levels, or in its Missing.
    const char *File;  // In the folder: "cave.omm", or "set.txt/3" for an entry of a collection.
    const char *Path;  // Absolute. ParseAddress takes it.
    const char *Name;  // As it is packed, without the extension: "cave" or "set-3".
    const char *Title; // The world's, or else Name.
    b32 IsListed;      // The world has a row for it. Other levels come last, in the order of their names.
    b32 IsRenamed;     // That row names another file.
    const char *Rival; // Another file that may as well be the renamed one, or null.
    b32 IsSide;        // The order of play skips it.
    b32 IsOpenedByCode;

    // The map's unit is a cell, as the board's is. A point of the level is at that point plus Origin.
    b32 IsPlaced;
    v2 Origin;
    rect Bounds; // On the level's own board, as it was last measured. It may be empty.
    s32 Depth;   // Levels are neighbours only at one depth.
} world_entry;

// Takes the file that the row names, as for "%.*s", and then File and Rival.
#define RIVALS_MESSAGE "%.*s is now either %s or %s, and the other is a copy; write the right name in its row"

typedef array_of(world_entry) world_entries;

typedef struct {
    const schema *Schema;
    const char *Folder; // Absolute, with a separator at its end. Empty for the world of a level with no file.
    const char *Path;   // Of the world file, which need not exist.
    // The file's rows. Never null: a file that has never loaded has none, and one that goes bad keeps its
    // last ones. While the editor has the world open, this is the level of that document.
    const level *Data;
    problem Problem; // Why the file did not load. It is empty if there is no file.
    file_stamp Stamp;
    u64 Version; // Grows whenever anything here may have changed.

    // An entry stays valid until Version has grown twice, so keep IDs from one frame to the next.
    world_entries Levels;  // Those that have a file, in order.
    world_entries Missing; // Those that are listed and have none.
    u32 Start;             // The index of the level that a game starts with, or 0 if there are no levels.
    key_map ByID, ByName;  // To an index plus one. ByName has the hashes of both Files and Names.
} world;

// library.c: none of these returns null. Each brings the world up to date with the edits to its Data.
internal const world *FindWorld(const schema *Schema, text Folder); // An empty Folder is the current one.
internal const world *WorldOfLevel(const level *Level);
internal tabula_level_ref IDOfLevel(const level *Level); // 0 unless its file is one of its world's levels.
internal const char *NameOfLinkedLevel(const level *From, tabula_level_ref ID); // Null if its world lacks it.

// Makes the world at Path show the rows of a level that is being edited. Null gives it those of its file
// again, and must come before that level is freed.
internal void LendToWorld(const schema *Schema, const char *Path, const level *Data);
// Follows each world's file and folder, at two system calls each. True if any world has changed.
internal b32 ReloadChangedWorlds(const schema *Schema);
// Reads the file and the folder again at once. Call it after adding, renaming or removing a level's file.
internal void ReloadWorld(const world *World);
// From now on, reads the ID that every level carries. Otherwise that is done only for files whose names
// raise a doubt, which misses two levels that have swapped names until one of them is loaded.
internal void VerifyWorld(const world *World);

// Makes WorldOfLevel call Provide, for the loader library, whose queries may not allocate. Null undoes that.
typedef const world *world_provider(const level *Level);
internal void UseWorldProvider(const schema *Schema, world_provider *Provide);

// Loads one of the world's levels. It reports an error if there is none with that ID.
internal loaded_level LoadWorldLevel(const world *World, tabula_level_ref ID, diagnostics *Diagnostics);

// lookup.c: these give null if the world's Levels have no such level.
internal const world_entry *FindWorldLevel(const world *World, tabula_level_ref ID);
internal const world_entry *FindLevelNamed(const world *World, text Name); // By its File or its Name.
internal const world_entry *FindMissingLevel(const world *World, tabula_level_ref ID); // In Missing.
internal const world_entry *StartOfWorld(const world *World);
// The level that follows in the order of play, which skips side levels.
internal const world_entry *NextWorldLevel(const world *World, tabula_level_ref ID);
internal const world_entry *PreviousWorldLevel(const world *World, tabula_level_ref ID);
// The other level that covers a point of this one's board. Of several, it is the first in the order.
internal const world_entry *FindNeighbourAt(const world *World, tabula_level_ref ID, point At);

// Whether the world has a file, or rows that are about to be one.
static inline b32 IsWorldExplicit(const world *World) {
    return IsWorld(World->Data);
}

static inline rect MapRectOf(const world_entry *Entry) {
    rect Bounds = Entry->Bounds;
    return (rect){Bounds.X + Entry->Origin.X, Bounds.Y + Entry->Origin.Y, Bounds.W, Bounds.H};
}

// A level's Bounds as they are now: the rectangle of its art if it has one, or else all that it holds.
internal rect MeasureForMap(const level *Level);
