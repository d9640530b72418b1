// Reads one column of a binary level into the rows that are already there.
//
// A column whose type is the member's is decoded straight into the rows. Any other goes by way of text: it is
// parsed as the member's type if that is exact, or kept as text if the game has no such member.
#pragma once

#include "base/bytes.h"
#include "level/level.h"

// Stops at the first problem, with Section at the byte after it. Warnings are reported at Place.
internal b32 ReadBinaryColumn(level *Level, table_id Table, row_walk *Rows, byte_reader *Section,
                              diagnostics *Diagnostics, place Place, problem *Problem);
