// In the older "flat form" of ENTITIES, a list that the header does not name follows the last column of each
// row.
//
// If the header also has an unknown column, which may hold several values, only the rows can show whether the
// form is flat. It is if, with one value for each unknown column, most of the values that are left over suit
// the list. The exception is equally many numbers in every row, which suggest that the unknown column is a
// vector.
#pragma once

#include "format/text/rows.h"

// Sets the header's HasFlatRows, and warns that it had to guess.
internal void DetectFlatForm(row_reader *Reader, text_header *Header, line_cursor Body, const member *List);
