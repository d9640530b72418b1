// Counts the references to each entity, for deleting entities and for drawing arrows. The counts are part of
// the entity index, and exist once BuildEntityIndex has run.
#pragma once

#include "level/level.h"

static inline u32 ReferredID(value_items Items, u32 Index) {
    return (u32)LoadBits(ItemAt(Items, Index), sizeof(entity_ref));
}

// An ID of 0 means "none", except in a list, where every item should refer to something.
static inline b32 IsReferenceSet(const member *Member, u32 ID) {
    return ID || Member->Type.Shape == Shape_List;
}

// ApplyEdit calls this with a Step of -1 before each change, and of 1 after it. Only is null for a whole row.
internal void CountReferences(level *Level, table_id Table, u64 Key, const u8 *Row, const member *Only,
                              s32 Step);

internal b32 HasReferenceMembers(const struct_layout *Layout);

// Counts the references from all tables. The entity need not exist.
static inline u32 CountReferencesTo(const level *Level, u32 ID) {
    return GetMapped(&Level->Index.ReferenceCounts, ID);
}
