// Tells one stored version of a level from another, so the editor can notice other people's changes.
//
// A hash stands for one version of one level. Saving an entry leaves the hashes of the collection's other
// entries as they were. A hash is 0 only for a level that cannot be read.
#pragma once

#include "format/io/loading.h"

internal u64 HashLevelAt(const schema *Schema, level_address Address);
internal u64 HashEncodedLevel(const schema *Schema, text Bytes, u32 Entry); // The same for a file's bytes.

// LoadLevelAt, which also gives the level's hash, and the whole file in Bytes unless that is null. A folder
// has no bytes.
internal loaded_level LoadAndHashLevel(const schema *Schema, level_address Address, u64 *Hash, buffer *Bytes,
                                       diagnostics *Diagnostics);
