// Reads the rows under one header of relational text into a level.
#pragma once

#include "format/text/header.h"
#include "format/text/lines.h"

typedef struct {
    level *Level;
    diagnostics *Diagnostics;
    u32 Line; // The number of the current line. The caller sets it.

    text_header Header;
    row_plan Plan;
    text_array Tokens;
    buffer StrayValue; // Room for a value whose row does not exist.
    u64 FilledOutSize; // Of the text of all such values in which an array was too short.
    u32 HeaderRemarks; // The Remark_ bits of the values under this header so far.
    u64 LastKey;       // Of the last row on the line, which in a run is not the first.
    u32 NearRow;       // For FindStoredRowNear.

    line_index **Lines; // For each table, see LinesOf.
    b32 HasFailedRows;  // If so, a row that seems to be missing may only have failed to read.
    b32 IsOverLimit;

    u32 FlatLine;         // The first line in the flat form, or 0.
    b32 HasDecimalCommas; // Some comma can only be a decimal separator, so the doubtful ones are too.
    u32 DoubtfulLine;     // The first line with a comma that could be either, or 0.
    text DoubtfulValue;
} row_reader;

internal void BeginRowReader(row_reader *Reader, level *Level, diagnostics *Diagnostics);
internal void FreeRowReader(row_reader *Reader);
// Makes it an error for the text to give a value that the level has already.
internal void RecordEarlierValues(row_reader *Reader);

// Sets the header's HasFlatRows, and warns that it had to guess. See flat.c.
internal void DetectFlatForm(row_reader *Reader, text_header *Header, line_cursor Body, const member *List);

// Reports what is wrong or unknown in the header on the current line. False if its rows cannot be read.
internal b32 BeginRows(row_reader *Reader, const text_header *Header);

// Gives the key of the line's first row, and the comment that ends its line. False if it reported an error.
internal b32 ReadRow(row_reader *Reader, text Line, u64 *Key, text *Comment);
// Gives only the key, and neither reports nor stores anything.
internal b32 PeekRowKey(row_reader *Reader, text Line, u64 *Key);

// Reports the problems that only show once every row has been read.
internal void FinishRows(row_reader *Reader);
internal void ReportRowFindings(row_reader *Reader); // Checks the level, and gives each finding its line.

// repeats.c: a fast path for the main text table of a table keyed by cell, such as CHUNKS, which is most of a
// big file. It halves the work of converting a big level.
//
// Such rows differ in little but X and Y. So the rest of a line, its "ending", is cached with the values that
// ReadRow made of it, and a line that repeats an ending needs only its X and Y parsed. Every other line is
// left to ReadRow, which alone decides what is valid and reports what is not.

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
