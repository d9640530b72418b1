// Compares and prints the values of rows, which may belong to different levels of one schema.
//
// A field is a value that files store for a row: a saved member other than the key, or a kept column.
#pragma once

#include "level/references.h"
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

static inline b32 IsReferenceField(const row_field *Field) {
    return Field->Member && HasReferenceLeaves(Field->Member);
}

// Replaces the contents of Fields with the saved members, and the kept columns in which either row has a
// value. The rows must be of one table. The names point into their levels.
internal void ListFields(row_ref A, row_ref B, field_list *Fields);

// The rows that are passed to these two functions must exist.
internal b32 FieldsMatch(row_ref A, row_ref B, const row_field *Field);
internal b32 RowsMatch(row_ref A, row_ref B);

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

// Takes the text of the base's, our and their value, and sets Out to the base's with the bits that either
// side changed. False if the field holds no flags.
internal b32 MergeFlags(const row_field *Field, const text Versions[3], buffer *Out);

internal u32 ReadID(text Word); // Returns 0 if the word is not an ID.

// Changes the references in a value, at any depth. Put this first in a struct of your own, and set Map.
typedef struct id_mapper {
    leaf_changer Changer;
    // Returns the ID that a reference to this row is to hold, or 0 to remove the reference.
    u64 (*Map)(const struct id_mapper *Mapper, table_id Table, u64 ID);
    const key_map *Tilesets; // New numbers for the tilesets of tiles. It may be null.
} id_mapper;

static inline b32 HasTileLeaves(const member *Member) {
    return HasLeafOfKind(&Member->Type, Kind_Tile);
}

internal tabula_tile RenumberTile(tabula_tile Tile, const key_map *Tilesets);

// Both set Out to the text of the changed value, and return whether it differs. The second takes the value as
// text, and changes none that it cannot parse.
internal b32 MapReferences(buffer *Out, row_ref Row, const member *Member, id_mapper *Mapper);
internal b32 MapReferencesInText(buffer *Out, value_parser *Parser, const member *Member, text Value,
                                 id_mapper *Mapper);
