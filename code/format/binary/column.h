// Reads one column of a binary level into the rows that are already there.
//
// A column whose type is the member's is decoded straight into the rows. Any other goes by way of text: it is
// parsed as the member's type if that is exact, or kept as text if the game has no such member.
#pragma once

#include "format/binary/binary.h"

typedef struct {
    level *Level;
    diagnostics *Diagnostics;
    table_id Table; // Of the last ROWS, or Table_Count.
    u32 RowCount;
    row_walk Rows;
    u64_array RowKeys; // Listed for the first column that the game lacks, as there may be many of those.
    problem Problem;
} binary_reader;

static inline text TextInFile(tabula_text Text) {
    return (text){Text.Data, Text.Size};
}

internal b32 CheckBinaryCursor(const tabula_cursor *Cursor, problem *Problem); // Puts its error into words.

// Stops at the first problem, with Section at the byte after it. Warnings are reported at Place.
internal b32 ReadBinaryColumn(binary_reader *File, tabula_cursor *Section, place Place);
