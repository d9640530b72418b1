// Reads the rows under a header into a level.
#pragma once

#include "format/text/header.h"
#include "format/text/lines.h"

typedef struct {
    level *Level;
    diagnostics *Diagnostics;
    u32 Line;

    text_header Header;
    row_plan Plan;
    text_array Tokens;
    u32 NearStrip;

    line_index EntityLines;
    line_index *ValueLines[Table_Count]; // For each optional member, the line that gave each row its value.
    b32 HasRefusedRows;                  // Then a row that seems to be missing may only be one of those.
    b32 IsOverLimit;

    u32 FlatLine;
    b32 HasDecimalCommas;
    u32 DoubtfulLine;
    text DoubtfulValue;
} row_reader;

internal void BeginRowReader(row_reader *Reader, level *Level, diagnostics *Diagnostics);
internal void FreeRowReader(row_reader *Reader);

// Reports what is wrong or unknown in the header on the current line. False if its rows cannot be read.
internal b32 BeginRows(row_reader *Reader, const text_header *Header);

// Gives the row's key and the comment that ends its line. False if it reported an error.
internal b32 ReadRow(row_reader *Reader, text Line, u64 *Key, text *Comment);
// Gives only the key, and neither reports nor stores anything.
internal b32 PeekRowKey(row_reader *Reader, text Line, u64 *Key);

// Reports what shows only once every row is in.
internal void FinishRows(row_reader *Reader);
