// Compares and merges a level's notes, which are its comments and unknown tables, line by line. Notes are not
// changed by edits, so undo does not restore them.
#pragma once

#include "level/conflict.h"
#include "merge/remarks.h"

internal void DescribeNoteChanges(const level *Old, const level *New, remarks *Lines);

// Returns a level that holds only the merged notes. Where both sides changed a comment, both versions stay,
// with a remark. Where both changed a line of an unknown table, a conflict is appended to Conflicts.
internal level *MergeNotes(const level *Base, const level *Ours, const level *Theirs, buffer *Conflicts,
                           remarks *Remarks);

// Gives Level the notes of Source, and returns whether they differed.
internal b32 ReplaceNotes(level *Level, const level *Source);
