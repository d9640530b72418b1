// Reads and writes binary version 2. docs/formats.md describes it.
#pragma once

#include "level/level.h"

// The standalone reader's functions are not exported, as a game that links the editor may have its own copy.
#define TABULA_READER_API internal
#include "format/tabula_reader.h"

#define BINARY_VERSION 2
#define BINARY_MAGIC "TABULA\n"
#define BINARY_HEADER_SIZE 12 // The version, the magic and the file's size.

#define SECTION_ROWS "ROWS"
#define SECTION_COLUMN "COLM"
#define SECTION_NOTES "NOTE"

// The type of a column that holds its values as text: a kept column, or a member without HasBinaryForm.
#define TEXT_COLUMN_TYPE "text"

typedef enum {
    Binary_File,
    Binary_Snapshot, // Also holds the members that are not saved, each under its Address.
} binary_purpose;

// Fills a new level, which is usable only if no error was reported.
internal void ReadBinaryLevel(level *Level, text Bytes, diagnostics *Diagnostics);
internal void WriteBinaryLevel(const level *Level, binary_purpose Purpose, buffer *Out);

// column.c: reads one column of a binary level into the rows that are already there.
//
// A column of the same type as its member is decoded straight into the rows. Any other is converted to text.
// That must parse as the member's type without loss. If the game has no such member, a kept column gets it.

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
