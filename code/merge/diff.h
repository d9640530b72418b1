// Finds the rows that differ between two levels of one schema, and describes them in words.
#pragma once

#include "level/editing/operations.h"
#include "level/level.h"
#include "level/table_order.h"
#include "merge/fields.h"
#include "merge/remarks.h"

typedef enum { Change_Added, Change_Removed, Change_Changed } change_kind;

typedef struct {
    change_kind Kind;
    table_id Table;
    u64 Key;
    // The row's cell or position, or zero if it is not on the board. They differ only for a row that moved.
    v2 OldPos, NewPos;
} row_change;

typedef array_of(row_change) row_changes;

// A diff points into both levels, and is valid until either is changed or freed.
typedef struct {
    const level *Old, *New;
    row_changes Rows; // By table, then by key.

    // Scratch for UpdateDiff, so that it need not allocate.
    row_changes Before;
    keyed_array Touched;
} level_diff;

typedef struct {
    row_field Field;
    text Old; // From FormatField.
    text New;
} member_change;

typedef array_of(member_change) member_changes;

// The levels must have the same tables: see LineUpTables. Members that are not saved do not count.
internal level_diff DiffLevels(const level *Old, const level *New);
// Brings a diff up to date after the given changes to its new level, without walking either level.
internal void UpdateDiff(level_diff *Diff, const change_walk *Changes);
internal void FreeDiff(level_diff *Diff);

// Lists the differing fields in the arena. For a row in only one level, they are those a file would hold.
internal member_changes ListMemberChanges(const level_diff *Diff, const row_change *Row, arena *Arena);

// Returns a line for each area of cells that changed alike, each change to any other row, and each changed
// comment or line of an unknown table. There are no lines if the levels are equal.
internal remarks DescribeDiff(const level_diff *Diff);

// Makes the rows of the writer's level equal to Target's, by edits in the open step. Notes do not change.
internal b32 AdoptRows(level_writer *Writer, const level *Target);
