// The one way to change an open level.
//
// An edit holds names and text, never offsets or bits. A list of edits therefore still means the same after
// the game's structs have changed, and can go into a snapshot or a journal as it is.
#pragma once

#include "base/bytes.h"
#include "level/level.h"

// The numbers are stored in journals.
typedef enum {
    Edit_Set = 0,
    Edit_AddRow = 1,    // With every member at its default.
    Edit_RemoveRow = 2, // To be undoable, it follows edits that reset every member.
} edit_kind;

typedef struct {
    edit_kind Kind;
    table_id Table;
    u64 Key;
    text Member;
    text Before, After; // A null Data means the default or, for a member that the game lacks, no value.
    u64 Rows; // If not 0, the edit is for several chunks: Key starts a strip, and these are their bits.
} edit;

#define DefaultValue ((text){0})

static inline key_strip KeysOfEdit(const edit *Edit) {
    return Edit->Rows ? (key_strip){Edit->Key, Edit->Rows} : StripOfKey(Edit->Key);
}

// Changes nothing if it fails. Before is not looked at.
internal b32 ApplyEdit(level *Level, const edit *Edit, problem *Problem);
internal edit InvertEdit(edit Edit);

// The value at an address, as an edit holds it. The result may point into Scratch.
internal text ReadAddress(const level *Level, table_id Table, u64 Key, text Member, buffer *Scratch);

internal void AppendEdit(buffer *List, const edit *Edit);
internal b32 TakeEdit(byte_reader *List, edit *Edit); // False at the end, and for damaged bytes.
