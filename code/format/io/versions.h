// Tells one stored version of a level from another, so the editor can follow other people's changes.
#pragma once

#include "format/io/loading.h"

// A stamp changes when a stored level does, and needs no reading. A folder level's quick stamp costs a few
// system calls, and misses only a file that is overwritten in place, as some text editors do. The thorough
// one costs a call for each file. The two differ only in Identity.
internal file_stamp StampLevel(const char *Path, b32 IsThorough);

// A hash stands for one version of one level, and is 0 only if that cannot be read. Saving an entry leaves
// the hashes of the collection's other entries as they were.
internal u64 HashLevelAt(const schema *Schema, level_address Address);
internal u64 HashStoredLevel(const char *Path);                             // The same with an Entry of 0.
internal u64 HashEncodedLevel(const schema *Schema, text Bytes, u32 Entry); // The same for a file's bytes.

// LoadLevelAt, which also gives the level's hash. For an entry, Bytes gets the whole collection if not null.
internal loaded_level LoadAndHashLevel(const schema *Schema, level_address Address, u64 *Hash, buffer *Bytes,
                                       diagnostics *Diagnostics);

// Finds the entries of a collection again after someone has added, removed, moved or changed some. NewNumbers
// gets an item for each entry of Old: its number in New, or 0 if it has gone or cannot be identified with
// confidence. False if New has no entries at all, as while another program is writing it.
internal b32 PairEntries(const schema *Schema, text Old, text New, u32_array *NewNumbers);
