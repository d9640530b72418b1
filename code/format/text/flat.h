// Tells whether an ENTITIES table with unknown columns is in the flat form, where a list trails each row.
//
// An unknown column may hold several values, so only the rows can show it: with one value for each unknown
// column, most of those that are left must suit the list. As many numbers in every row suggest a vector.
#pragma once

#include "format/text/rows.h"

// Sets the header's HasFlatRows, and warns of the guess.
internal void SettleFlatForm(row_reader *Reader, text_header *Header, line_cursor Body, const member *List);
