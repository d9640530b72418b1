// Resolves merge conflicts, by edits in the open step. After a failure, RevertOpenStep undoes those edits.
#pragma once

#include "level/conflict.h"
#include "level/editing/operations.h"

typedef enum {
    Keep_Ours = Side_Ours,
    Keep_Theirs = Side_Theirs,
    Keep_Present, // Whatever the level holds now, such as a third value that the designer typed.
} resolution;

// The conflicts come from ListConflicts. Any that is no longer open is skipped. Keeping the deletion of an
// entity also removes the references to it. A conflict that cannot be read accepts only Keep_Present.
//
// Resolving a Conflict_Table changes the table's note without an edit, so the caller must restart its
// journal. Undo reopens that conflict without restoring the note, and either side can still be chosen.
internal b32 ResolveConflicts(level_writer *Writer, const conflict *Conflicts, u32 Count, resolution Keep);
