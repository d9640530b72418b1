// Compares and prints the values of rows, which may belong to different levels of one schema.
//
// A field is a value that files store for a row: a saved member other than the key, or a kept column.
#pragma once

#include "level/spatial.h"

typedef struct {
    text Name;
    const member *Member; // Null for a kept column.
} row_field;

typedef array_of(row_field) field_list;

// The address of a row, which need not exist.
typedef struct {
    const level *Level;
    table_id Table;
    u64 Key;
    const u8 *Row; // Null if the level has no such row.
} row_ref;

static inline row_ref RowRef(const level *Level, table_id Table, u64 Key) {
    return (row_ref){Level, Table, Key, FindRow(Level, Table, Key)};
}

static inline b32 HoldsReferences(const row_field *Field) {
    return Field->Member && Field->Member->Type.Kind == Kind_Reference;
}

// Replaces the contents of Fields with the saved members, and the kept columns in which either row has a
// value. The rows must be of one table. The names point into their levels.
internal void ListFields(row_ref A, row_ref B, field_list *Fields);

// The rows that are passed to these three functions must exist.
internal b32 FieldsMatch(row_ref A, row_ref B, const row_field *Field);
internal b32 RowsMatch(row_ref A, row_ref B);
internal value_items ReferencesIn(row_ref Row, const row_field *Field); // Empty for a field of another type.

// Compares the member that has a role, such as the layout's Type. True if the table lacks the role.
static inline b32 RolesMatch(row_ref A, row_ref B, const member *Member) {
    return !Member || FieldsMatch(A, B, &(row_field){Member->Name, Member});
}

// The text of a field's value, even if that is the default. A null Data means no value. A missing row has the
// defaults of the optional members, and no other value. The result may point into Scratch.
internal text FormatField(row_ref Row, const row_field *Field, buffer *Scratch);

// Compares two results of FormatField.
static inline b32 FieldTextsMatch(text A, text B) {
    return A.Data && B.Data ? TextsMatch(A, B) : A.Data == B.Data;
}

internal u32 ReadID(text Word); // Returns 0 if the word is not an ID.
