// The levels that a folder holds, and which of them each of a world's rows stands for.
#pragma once

#include "world/world.h"

typedef struct {
    text File, Name; // As in a world_entry.
    const char *Path;
    b32 IsPeeked;
    u32 Carried; // The ID that the file carries. It is 0 if that has none, or is not peeked.
    tabula_level_ref ID;
    const char *Rival;
} world_file;

typedef struct {
    array_of(world_file) List; // In natural order.
    key_map ByName;            // As in a world.
    u64 Hash;                  // Of all the Files.
    key_map Peeked;            // From the hash of a file's path and stamp to the ID in it.
    key_map Copies; // The hashes of files that have been seen beside the level whose ID they carry.
    arena Arena;
} world_files;

// files.c
// Binary copies of other levels are left out, and a collection gives each of its entries.
internal void ListWorldFiles(world_files *Files, const schema *Schema, text Folder);
internal world_file *FindWorldFile(const world_files *Files, text File); // Or one of that Name, or null.
internal u32 PeekCarriedID(world_files *Files, world_file *File);        // It reads no more than it must.
internal void FreeWorldFiles(world_files *Files);
internal text NameOfLevelFile(text File, buffer *Scratch); // The result may point into either.

// identity.c
// Gives every file its ID. Unless IsThorough, only the files that raise a doubt are peeked.
internal void IdentifyFiles(world_files *Files, const level *Data, b32 IsThorough);
// The ID that a level of this name gets if it is free. Later attempts give others.
internal tabula_level_ref NthIDOfName(text Name, u32 Attempt);

// entries.c
internal u32_array ListRowsInOrder(const level *Data); // Their IDs. The caller frees them.
// Fills in the world from Levels on. The entries and their texts go into Arena.
internal void BuildEntries(world *World, const world_files *Files, arena *Arena);

// In a world's ByID.
static inline u64 KeyOfMissingLevel(tabula_level_ref ID) {
    return (u64)1 << 32 | ID;
}
