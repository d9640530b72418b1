// The key columns of relational text.
//
// A built-in table has bare ones: `ID`, or `X Y`. Any other table has its name before each, as in
// `//WAVES_DELAY Waves.ID Delay`. That tells a game without the table that these are no IDs of entities.
#pragma once

#include "level/level.h"

// After a key of a cell, it says that a line goes on with the values of the next cells along that axis.
#define RUN_MARK "..."
#define RUN_GAP "-"   // Stands for a cell of a run that has no row.
#define RUN_LENGTH 32 // A run is written within a block of this many cells, so an edit changes one line.

// What a header's columns say of a table that is not built in.
typedef struct {
    text Table; // The start of the header's name. It is empty if the keys are bare.
    key_kind Kind;
    u32 RunAxes; // Bit 0 is set if X has the RUN_MARK, and bit 1 if Y has.
} qualified_keys;

internal qualified_keys FindQualifiedKeys(text HeaderName, text Columns);

// Two lines of such a table have the same hash if they start with one key, or are runs in one block.
internal u64 HashLineKey(const qualified_keys *Keys, text Line);

// The index of the key that a column names, bare, qualified or as the game calls it. -1 if it names none.
internal s32 FindKeyColumn(const struct_layout *Layout, text Column);

static inline b32 HasRunMark(text Column) {
    return EndsWithAnyCase(Column, Literal(RUN_MARK));
}

internal void AppendKeyColumns(buffer *Out, const schema *Schema, table_id Table); // A space precedes each.

// Appends a row's key as it starts a line: "12" or "3 -4". The row of a single table has none.
static inline void AppendRowKey(buffer *Out, key_kind Kind, u64 Key) {
    if (Kind == KeyKind_ID)
        AppendUnsigned(Out, Key);
    if (Kind == KeyKind_Cell) {
        AppendSigned(Out, CellOfKey(Key).X);
        AppendByte(Out, ' ');
        AppendSigned(Out, CellOfKey(Key).Y);
    }
}
