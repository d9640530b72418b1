// Git merges one file at a time. So when a merge gives an entity or a level a new ID, it cannot change the
// links to it in other files. It leaves a note in the merged file instead, which says which links are meant.
// `tabula check` reports those, and `tabula world` changes them and removes the note.
#pragma once

#include "level/level.h"

typedef struct {
    u32 From, To; // In a level they are IDs of its entities, and in a world IDs of levels.
    // Whether it was our row that got the new ID. If so, the links in OurLinks are meant, or else all others.
    b32 IsOurs;
    u64_array OurLinks; // The sources of the links to From that our side had.
} renumbering;

typedef array_of(renumbering) renumberings;

// Stands for a row of a level. Notes hold it, so it must not change.
internal u64 HashLinkSource(tabula_level_ref Level, const struct_layout *Layout, u64 Key);

// These two change notes, which is no edit.
internal void NoteRenumbering(level *Level, const renumbering *Change);
internal b32 RemoveRenumberings(level *Level); // Returns whether it had any.

internal renumberings ReadRenumberings(const level *Level);
internal u32 FollowRenumberings(const renumberings *Changes, u32 ID, u64 Source); // What a link to ID means.
internal void FreeRenumberings(renumberings *Changes);
