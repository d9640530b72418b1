// Reads one column of a binary level into the rows that are already there.
//
// A column of the same type as its member is decoded straight into the rows. Any other is converted to text.
// That is parsed as the member's type, which must lose nothing, or goes into a kept column if the game has no
// such member.
#pragma once

#include "format/binary/binary.h"

typedef struct {
    level *Level;
    diagnostics *Diagnostics;
    u32_array ExtraTables; // The table_id of each ROWS section of a table that is not built in, in order.

    // These are about the last ROWS section.
    b32 HasTable; // False before the first.
    table_id Table;
    u32 RowCount;
    row_walk Rows;
    u64_array RowKeys; // Listed for the first kept column, which spares the others a walk.

    problem Problem;
} binary_reader;

static inline text TextInFile(tabula_text Text) {
    return (text){Text.Data, Text.Size};
}

// False if the cursor has an error, which Problem then describes.
internal b32 CheckBinaryCursor(const tabula_cursor *Cursor, problem *Problem);

// Stops at the first problem, with Section at the byte after it. Warnings are reported at Place.
internal b32 ReadBinaryColumn(binary_reader *File, tabula_cursor *Section, place Place);
