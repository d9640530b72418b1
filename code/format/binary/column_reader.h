// Reads one column of a binary level into the rows that are already there.
//
// A column of the same type as its member is decoded straight into the rows. Any other, and one of struct
// items, is converted to text. That must parse as the member's type without loss. If the game has no such
// member, a kept column gets it.
#pragma once

#include "format/binary/column_text.h"

typedef struct {
    level *Level;
    diagnostics *Diagnostics;
    text File;
    u32 Version;
    u32_array FurtherTables; // The table_id of each TABL section, in order.
    key_map SeenTables;      // The same, as keys.

    // These are about the table that was begun last.
    b32 HasTable; // False before the first.
    table_id Table;
    u32 RowCount;
    row_walk Rows;
    u64_array RowKeys; // Listed for the first kept column, which spares the others a walk.

    problem Problem;
} binary_reader;

// Stops at the first problem, with Section at the byte after it. Warnings are reported at Place.
internal b32 ReadBinaryColumn(binary_reader *File, tabula_cursor *Section, place Place);
