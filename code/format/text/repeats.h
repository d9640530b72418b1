// A fast path for the main text table of a table keyed by cell, such as CHUNKS, which is most of a big file.
// It halves the work of converting a big level.
//
// Such rows differ in little but X and Y. So the rest of a line, its "ending", is cached with the values that
// ReadRow made of it, and a line that repeats an ending needs only its X and Y parsed. Every other line is
// left to ReadRow, which alone decides what is valid and reports what is not.
#pragma once

#include "format/text/header.h"
#include "format/text/lines.h"

#define ENDING_SLOTS 256
#define MAX_REPEATS_AT_ONCE 2048

typedef struct {
    text Text;                    // From the space after Y to the end of the line.
    u32 Values[MAX_CORE_MEMBERS]; // Of the layout's core members. In a table keyed by cell, those are enums.
} row_ending;

typedef struct {
    level *Level;
    table_id Table;
    row_ending Slots[ENDING_SLOTS];

    // The lines that have been scanned, and whose rows are still to be added.
    u64 Keys[MAX_REPEATS_AT_ONCE];
    const row_ending *Endings[MAX_REPEATS_AT_ONCE];
} repeat_reader;

// Returns null if the fast path does not suit this table's columns. The caller releases the result.
internal repeat_reader *NewRepeatReader(level *Level, const text_header *Header, const row_plan *Plan);

// The line must have been read into the level without an error, and must have no comment.
internal void RememberEnding(repeat_reader *Reader, text Line, u64 Key);

// Reads a batch of lines with cached endings. False if the next line is not one of those.
internal b32 ReadRepeatedRows(repeat_reader *Reader, line_cursor *Cursor);
