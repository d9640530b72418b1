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
