// What a level's file holds beyond the game's data, kept so that a save loses nothing.
//
// A kept column has the values of a member that the game lacks or does not save. They stay as text, and
// follow their rows through every edit. A note is a line of a text level that is not data, such as a comment.
#pragma once

#include "meta/schema.h"

#define MAX_KEPT_COLUMNS 65536
#define CONFLICT_COLUMN "MergeConflict" // A reserved kept column. See conflict.h.
#define PICTURE_COLUMN "TilePicture"    // Another, of entities: a tile that is drawn in place of the entity.
#define LAYER_COLUMN "InLayer"          // Likewise: the ID of a further layer of entities.
#define UNSAVED_HINT " (the member has Member_NotSaved or Member_InPlay)"

typedef struct {
    text Name, TableName;
    table_id Table;
    u64 NameHash;
    key_map Values; // A row's key to an index into the level's KeptValues, plus one.
} kept_column;

// A row's kept values form a chain, so that the columns in which it has no value cost nothing.
typedef struct {
    text Text;
    u64 NameHash; // Of its column.
    u32 Earlier;  // The next in the chain, as an index plus one. A replaced value may stay in the chain.
} kept_value;

// Where a note goes in the text. Binary files store these numbers.
typedef enum {
    Note_Top = 0,
    Note_AboveHeader = 1,
    Note_AboveRow = 2,
    Note_StrayRow = 3, // The note is a member's value for a row that does not exist.
    Note_AfterRow = 4, // On the row's own line.
    Note_TableEnd = 5,
    Note_UnknownTable = 6, // The note is a whole text table, with its header.
    Note_Bottom = 7,
    Note_KindCount,
} note_kind;

// A note outlives its row: it is then written where that key would be.
typedef struct {
    note_kind Kind;
    table_id Table;
    text Member; // The member whose text table holds the note. Empty for a main text table, such as CHUNKS.
    u64 Key;
    text Text;
} note;

internal void AddNote(level *Level, note Note); // Copies the note's texts.

static inline b32 IsConflictColumn(text Name) {
    return NamesMatch(Name, Literal(CONFLICT_COLUMN));
}

// Tabula itself reads these columns, so they are not unknown data.
static inline b32 IsReservedColumn(text Name) {
    return IsConflictColumn(Name) || NamesMatch(Name, Literal(PICTURE_COLUMN)) ||
           NamesMatch(Name, Literal(LAYER_COLUMN));
}

internal b32 IsValueColumnName(const struct_layout *Layout, text Name); // One word, and not a key column.
internal u64 HashName(text Name); // The same for all names that NamesMatch takes as equal.

internal kept_column *FindKeptColumn(const level *Level, table_id Table, text Name);
// Finds or adds a column. Null for a bad name, or past the limit. TableName, the name for its text table, may
// be empty. Adding a column may move the table's other columns in memory.
internal kept_column *KeepColumn(level *Level, table_id Table, text Name, text TableName, problem *Problem);
internal void SwapKeptColumns(level *Level, kept_column *A, kept_column *B); // Both are of one table.
internal void FreeKeptColumns(level *Level, table_id Table);
// The end of a warning about a kept column: UNSAVED_HINT if the game has such a member, or else "".
internal const char *HintAtUnsaved(const level *Level, table_id Table, text Name);

// In these two, a text whose Data is null means that the row has no value.
internal text GetKeptValue(const level *Level, const kept_column *Column, u64 Key);
internal void SetKeptValue(level *Level, kept_column *Column, u64 Key, text Value);
internal void ClearKeptValues(level *Level, table_id Table, u64 Key);

// Visits a row's kept values, in no particular order. Values may be removed during the walk.
//
//     for (kept_walk Walk = BeginKeptWalk(Level, Table, Key); NextKeptValue(&Walk);)
typedef struct {
    const level *Level;
    table_id Table;
    u64 Key;
    u32 Next;
    const kept_column *Column;
    text Value;
} kept_walk;

internal kept_walk BeginKeptWalk(const level *Level, table_id Table, u64 Key);
internal b32 NextKeptValue(kept_walk *Walk);
// Lists the columns in which a row has a value. The keys of Columns become their indices, in rising order.
internal void ListKeptColumns(const level *Level, table_id Table, u64 Key, keyed_array *Columns);

// A hash of the names of the members and enum values that the level holds and the game does not know.
internal u64 HashUnknown(const level *Level);
