// The one way to change an open level.
//
// An edit holds names and text, never offsets or bits. A list of edits therefore still means the same after
// the game's structs have changed, and can go into a snapshot or a journal as it is.
#pragma once

#include "level/level.h"

// Journals store these numbers.
typedef enum {
    Edit_Set = 0,
    Edit_AddRow = 1,    // The new row has every member at its default.
    Edit_RemoveRow = 2, // To be undoable, it must follow edits that reset every member.
} edit_kind;

typedef struct {
    edit_kind Kind;
    table_id Table;
    u64 Key;
    text Member;
    text Before, After; // A null Data means the default or, for a member that the game lacks, no value.
    key_batch Batch;    // If not empty, the edit is for these keys in place of Key. Only for keys of cells.
} edit;

#define DefaultValue ((text){0})

static inline key_batch KeysOfEdit(const edit *Edit) {
    return IsBatchEmpty(Edit->Batch) ? BatchOfKey(Edit->Key) : Edit->Batch;
}

// Changes nothing if it fails. It does not look at Before.
internal b32 ApplyEdit(level *Level, const edit *Edit, problem *Problem);

// The value of a row's member, as an edit holds it. The result may point into Scratch.
internal text ReadAddress(const level *Level, table_id Table, u64 Key, text Member, buffer *Scratch);

// Appends an edit to a list of edits as bytes.
internal void EncodeEdit(buffer *List, const schema *Schema, const edit *Edit);

// Visits a list of edits: `for (edit_walk Walk = WalkEdits(Level, List); NextEdit(&Walk);)`. The level gains
// the tables of cells that the edits name.
typedef struct {
    edit Edit;
    byte_reader Reader; // Failed is set if the list is damaged, or names a table that the schema lacks.
    level *Level;
} edit_walk;

static inline edit_walk WalkEdits(level *Level, text List) {
    return (edit_walk){.Reader = {List, false}, .Level = Level};
}

internal b32 NextEdit(edit_walk *Walk);
