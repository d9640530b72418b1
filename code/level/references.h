// Counts the references to each row that has an ID, for deleting rows and for drawing arrows. The counts are
// part of the entity index, and exist once BuildEntityIndex has run.
#pragma once

#include "level/level.h"
#include "meta/leaves.h"

// A target is a row that can be referred to. Its key tells it from the rows of all other tables, so that one
// map or set can hold any of them. An entity's is its ID.
static inline u64 KeyOfTarget(table_id Table, u32 ID) {
    return (u64)(Table ^ Table_Entities) << 32 | ID;
}

static inline table_id TableOfTarget(u64 Target) {
    return (table_id)(Target >> 32) ^ Table_Entities;
}

static inline const u8 *FindTarget(const level *Level, u64 Target) {
    return FindRow(Level, TableOfTarget(Target), (u32)Target);
}

static inline u32 ReferredID(value_items Items, u32 Index) {
    return (u32)LoadBits(ItemAt(Items, Index), Items.Size);
}

// The leaf must be a reference.
static inline u64 TargetOfLeaf(const leaf *Leaf) {
    const value_type *Type = &Leaf->Member->Type;
    return KeyOfTarget(Type->Target, (u32)LoadBits(Leaf->Item, Type->ItemSize));
}

// An ID of 0 means "none", except in a list or a counted array, where every item should refer to something.
static inline b32 IsReferenceSet(const member *Member, u32 ID) {
    return ID || IsListLike(&Member->Type);
}

static inline b32 HasReferenceLeaves(const member *Member) {
    return Member->Type.Kind == Kind_Reference ||
           (Member->Type.Kind == Kind_Struct && HasLeafOfKind(&Member->Type, Kind_Reference));
}

internal b32 HasReferenceMembers(const struct_layout *Layout);
internal b32 NextReference(leaf_walk *Walk); // Like NextLeaf, but stops only at references that are set.

// Appends the text of a value without its references to some targets. False if it has none of those.
internal b32 AppendWithoutTargets(buffer *Out, const value_pool *Pool, const member *Member, const u8 *Value,
                                  const key_set *Targets);

// ApplyEdit calls this with a Step of -1 before each change, and of 1 after it. Only is null for a whole row.
internal void CountReferences(level *Level, table_id Table, u64 Key, const u8 *Row, const member *Only,
                              s32 Step);

// Counts the references from all tables. The row need not exist.
static inline u32 CountReferencesTo(const level *Level, u64 Target) {
    return GetMapped(&Level->Index.ReferenceCounts, Target);
}
