// Handles the references between the rows that are copied or cut, and the rows that stay behind.
#pragma once

#include "level/operations.h"

// Adds to Outside the entities that a copy refers to and does not hold.
internal void ListOutsideLinks(level *Copy, key_set *Outside);
// Removes the references to such entities, except to those in Kept. Returns how many it removed.
internal u32 DropOutsideLinks(level *Copy, const key_set *Kept);

// Takes the edits of a deletion. For each member that lost a reference and whose row is still there, adds a
// line: the prefix, the row's table and key, the member's name, and the value that it had. Adds the entities
// among those rows to Referrers.
internal void AppendCutLinks(buffer *Out, const level *Level, text Edits, const char *Prefix,
                             key_set *Referrers);

// Takes a line from AppendCutLinks, without its prefix, and restores that member's references to the Returned
// entities. Later changes to the member are kept. It ignores a line that no longer fits the level, or that is
// about an entity that is not among Referrers.
internal b32 RestoreCutLinks(level_writer *Writer, text Line, const key_set *Returned,
                             const key_set *Referrers);
