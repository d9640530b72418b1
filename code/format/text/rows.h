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

// Sets the header's HasFlatRows, and warns that it had to guess. See flat.c.
internal void DetectFlatForm(row_reader *Reader, text_header *Header, line_cursor Body, const member *List);

// Reports what is wrong or unknown in the header on the current line. False if its rows cannot be read.
internal b32 BeginRows(row_reader *Reader, const text_header *Header);

// Gives the row's key and the comment that ends its line. False if it reported an error.
internal b32 ReadRow(row_reader *Reader, text Line, u64 *Key, text *Comment);
// Gives only the key, and neither reports nor stores anything.
internal b32 PeekRowKey(row_reader *Reader, text Line, u64 *Key);

// Reports the problems that only show once every row has been read.
internal void FinishRows(row_reader *Reader);
