// Merge conflicts. A row's conflicts are its value in the kept column CONFLICT_COLUMN, so they pass
// through every file format, undo, journals and snapshots as any value does. docs/team.md gives the grammar.
#pragma once

#include "level/level.h"

#define GROUND_MEMBERS "Type+MainType" // Painting sets both, so they share one conflict.

typedef enum { Side_Ours, Side_Theirs, Side_Count } merge_side;

typedef enum {
    Conflict_BothChanged,    // Both sides changed a member. The row holds our value for now.
    Conflict_DeletedChanged, // One side deleted a row that the other changed. The row stays for now.
    Conflict_DeletedUsed,    // One side deleted a row that the other refers to. The row stays for now.
    Conflict_Table,          // Both sides changed lines of an unknown table. It is stored in the settings.
    Conflict_Unreadable,     // The stored conflict was damaged, as in a text editor.
} conflict_kind;

typedef struct {
    conflict_kind Kind;
    table_id Table;
    u64 Key;
    text Member;             // For Conflict_Table, the name of the unknown table.
    text Values[Side_Count]; // A null Data is no value. A table's lines are quoted strings.
    merge_side Deleter;
    text Detail; // The members that the other side changed, or the row that refers to the deleted one.

    // These are filled in when a conflict is parsed.
    text Record;         // The conflict as the column holds it.
    const char *Message; // A description, to follow the row's name.
} conflict;

// A zeroed list is empty.
typedef struct {
    array_of(conflict) List;
    arena Arena;
} conflicts;

static inline merge_side OtherSide(merge_side Side) {
    return Side == Side_Ours ? Side_Theirs : Side_Ours;
}

internal problem NameKeptColumn(const kept_column *Column); // For a message about what a format would lose.

internal conflicts ListConflicts(const level *Level); // By table, then by key.
// These two append to the list.
internal void ListRowConflicts(const level *Level, table_id Table, u64 Key, conflicts *Conflicts);
internal void ParseConflicts(text Stored, table_id Table, u64 Key, conflicts *Conflicts);
internal void FreeConflicts(conflicts *Conflicts);

// An entry in a list for the user. It is one conflict, or all of those in a layer's cells if they are many.
typedef struct {
    u32 Count;
    const char *Name, *Message;
} conflict_entry;

internal conflict_entry DescribeConflictsFrom(const level *Level, const conflicts *Conflicts, u32 First,
                                              arena *Arena);
// Where a layer would lie if it had this order: "above Ground" or "at the bottom".
internal const char *DescribeLayerPlace(const level *Level, u32 ID, r64 Order, arena *Arena);

// These append one conflict to a value of the conflict column.
internal void AppendConflict(buffer *Out, const conflict *Conflict);
internal void AppendConflictRecord(buffer *Out, text Record);
