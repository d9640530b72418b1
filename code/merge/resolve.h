// Settles conflicts, as edits in the open step. After a failure, RevertOpenStep takes them back.
#pragma once

#include "level/conflict.h"
#include "level/operations.h"

typedef enum {
    Keep_Ours = Side_Ours,
    Keep_Theirs = Side_Theirs,
    Keep_Present, // Whatever the level holds now, such as a third value that the designer typed.
} resolution;

// The conflicts come from ListConflicts. One that is no longer open is passed over. Keeping a deletion also
// removes the references to the entity. A conflict that cannot be read takes only Keep_Present.
//
// A Conflict_Table changes the table's note directly, so a journal must be begun anew. Undo opens the
// conflict again, and either side can then still be chosen.
internal b32 ResolveConflicts(level_writer *Writer, const conflict *Conflicts, u32 Count, resolution Keep);
