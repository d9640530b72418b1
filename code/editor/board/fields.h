// A field is a member's value, or one of its items, in a row or inside struct items at any depth. Edits name
// only a row's members, so a change to a field is recorded as a change to its outermost member.
//
// Commands spell a field as names and indices from 0: "Speed", "Stops 2", "Waves 1 Path".
#pragma once

#include "level/editing/operations.h"

#define WHOLE_VALUE UINT32_MAX

typedef struct field_path {
    const struct field_path *Outer; // The struct item that has the member. Null for a member of the row.
    const member *Member;
    u32 Item; // An index into an array or a list, or WHOLE_VALUE.
} field_path;

static inline field_path ItemOfField(const field_path *Field, u32 Item) {
    return (field_path){Field->Outer, Field->Member, Item};
}

static inline value_type TypeOfField(const field_path *Field) {
    return Field->Item == WHOLE_VALUE ? Field->Member->Type : ItemTypeOf(&Field->Member->Type);
}

internal const member *OutermostMember(const field_path *Field);
internal b32 FieldPathsMatch(const field_path *A, const field_path *B);

// The results of these four last as long as the arena's memory.
internal const field_path *CopyField(const field_path *Field, arena *Arena);
internal const field_path *ParseFieldPath(const struct_layout *Layout, text Spelling,
                                          arena *Arena); // Or null.
internal const char *SpellField(const field_path *Field, arena *Arena);
internal const char *NameField(const field_path *Field, arena *Arena); // For users, so indices count from 1.

// The field's bytes, until the next edit. Null if Row is, or if an index is past the end of its list.
internal const u8 *FindField(const level *Level, const u8 *Row, const field_path *Field);
internal value_items ItemsOfField(const level *Level, const u8 *Row,
                                  const field_path *Field); // None if it is missing.

// Names the row that the next functions change. They do nothing if it lacks the field.
typedef struct {
    level_writer *Writer;
    table_id Table;
    u64 Key;
} row_writer;

// These are SetValue, SpliceList, MoveListItem and RemoveItem for a field.
internal b32 SetField(row_writer To, const field_path *Field, text Value);
internal b32 SpliceField(row_writer To, const field_path *List, u32 Index, u32 Removed, text Inserted);
internal b32 MoveFieldItem(row_writer To, const field_path *List, u32 From, u32 Destination);
internal b32 RemoveFieldItem(row_writer To, const field_path *List, u32 Index);
