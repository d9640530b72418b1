// Who refers to whom, as far as deleting an entity and drawing arrows need it. Part of the entity index.
#pragma once

#include "level/level.h"

// ApplyEdit calls these around each change. Member is null for a whole row.
internal void ForgetReferences(level *Level, table_id Table, u64 Key, const u8 *Row, const member *Member);
internal void NoteReferences(level *Level, table_id Table, u64 Key, const u8 *Row, const member *Member);

internal b32 HasReferenceMembers(const struct_layout *Layout);

// From any table. The entity need not exist.
static inline u32 CountReferencesTo(const level *Level, u32 ID) {
    return GetMapped(&Level->Index.ReferenceCounts, ID);
}

// The entity that last came to refer to one, if it is known. It may have stopped since.
static inline u32 LikelyReferrerOf(const level *Level, u32 ID) {
    return GetMapped(&Level->Index.LastReferrers, ID);
}
