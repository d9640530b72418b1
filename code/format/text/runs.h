// Fast paths for the runs of a layer's cells, which are nearly all of a level with tile art.
//
// A layer has few different values, so each is parsed or printed once and then found in a small cache. The
// reader takes only lines as Tabula writes them. Every other line is left to ReadRow, which alone decides
// what is valid and reports what is not.
#pragma once

#include "format/text/header.h"
#include "format/text/lines.h"

typedef struct run_reader run_reader;

// Returns null if the fast path does not suit this table. The caller releases the result.
internal run_reader *NewRunReader(level *Level, const text_header *Header, const row_plan *Plan,
                                  size_t TextSize);
// Reads a batch of lines. False if it cannot read the next one. Call it after every ReadRow, with its
// LastKey.
internal b32 ReadPlainRuns(run_reader *Reader, line_cursor *Cursor, u64 LastKey);

typedef struct run_printer run_printer;

// Null unless the table is a layer's. The caller releases the result.
internal run_printer *NewRunPrinter(const level *Level, table_id Table, enum_spelling Spelling);
// Appends the core values of Count rows, each after a space.
internal void AppendRunValues(buffer *Out, run_printer *Printer, const u8 *Row, u32 Count);
