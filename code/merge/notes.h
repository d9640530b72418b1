// Comments and unknown tables, compared and merged line by line. No edit changes them, so undo leaves them.
#pragma once

#include "level/conflict.h"
#include "merge/remarks.h"

internal void DescribeNoteChanges(const level *Old, const level *New, remarks *Lines);

// Returns a level that holds only the merged notes. Where both sides changed a comment, both versions stay,
// with a remark. Where both changed a line of an unknown table, a conflict is appended to Conflicts.
internal level *MergeNotes(const level *Base, const level *Ours, const level *Theirs, buffer *Conflicts,
                           remarks *Remarks);

// Returns whether that changed anything.
internal b32 AdoptNotes(level *Level, const level *Source);
