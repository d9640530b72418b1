// Records and resolves conflicts over the lines of an unknown table.
#pragma once

#include "level/conflict.h"

// Appends a conflict over the lines from the first difference to the last. Earlier counts the tables of that
// name before this one. Returns the version for the level to hold until the conflict is resolved: ours,
// unless we have no lines in that range.
internal const text_array *RecordTableConflict(buffer *Conflicts, text Name, u32 Earlier,
                                               const text_array Versions[Side_Count]);

// Puts one side's lines into the table. Tables is an index that is shared between calls: zero it before the
// first, and call EndTableEdits after the last, which also frees it.
internal b32 KeepTableLines(level *Level, key_map *Tables, const conflict *Conflict, merge_side Side,
                            problem *Problem);
internal void EndTableEdits(level *Level, key_map *Tables);
