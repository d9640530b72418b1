// The rows that the latest edits touched, so that what is derived from a level can follow it without a walk.
//
//     change_walk Walk;
//     if (!BeginChanges(Level, Cache->Revision, &Walk))
//         Rebuild(Cache);
//     while (NextChange(&Walk))
//         Refresh(Cache, Walk.Change.Table, Walk.Change.Key);
//     Cache->Revision = Level->Revision;
#pragma once

#include "level/level.h"

#define CHANGES_KEPT (1 << 16)

typedef struct {
    touched_row Change; // The row may have been added, changed or removed, and may come again.

    const level *Level;
    u64 Revision;
} change_walk;

// False, and the walk is empty, if the level no longer knows all that happened after that revision. Only a
// level whose entity index is built keeps track.
internal b32 BeginChanges(const level *Level, u64 Since, change_walk *Walk);
internal b32 NextChange(change_walk *Walk);

// ApplyEdit calls this before each change. It adds one to the revision for each row. Changing the revision in
// any other way makes every reader start over. Row is the first of the rows, or null if they are new.
internal void NoteChanges(level *Level, table_id Table, key_batch Keys, const u8 *Row);
