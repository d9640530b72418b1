// Reads and writes binary versions 2 and 3. docs/formats.md describes them.
//
// Version 3 only adds to version 2, and a level is written in the older one unless it needs what was added.
#pragma once

#include "level/level.h"

// The standalone reader's functions are not exported, as a game that links the editor may have its own copy.
#define TABULA_READER_API internal
#include "format/tabula_reader.h"

#define OLDEST_BINARY_VERSION 2 // Version 1 is the classic format.
#define BINARY_VERSION 3
#define BINARY_MAGIC "TABULA\n"
#define BINARY_HEADER_SIZE 12 // The version, the magic and the file's size.

#define SECTION_ROWS "ROWS"
#define SECTION_TABLE "TABL"
#define SECTION_COLUMN "COLM"
#define SECTION_NOTES "NOTE"

// The type of a column that holds its values as text: a kept column, or a member of Kind_Other.
#define TEXT_COLUMN_TYPE "text"

_Static_assert((int)KeyKind_Cell == TabulaKey_Cell && (int)KeyKind_ID == TabulaKey_ID &&
                   (int)KeyKind_Single == TabulaKey_None,
               "a file stores a table's key_kind");
_Static_assert(MAX_STRUCT_DEPTH <= TABULA_MAX_ITEM_DEPTH, "the standalone reader opens all that is written");

typedef enum {
    Binary_File,
    Binary_Snapshot, // Also holds the members that are not saved, each under its Address.
} binary_purpose;

// Fills a new level, which is usable only if no error was reported.
internal void ReadBinaryLevel(level *Level, text Bytes, diagnostics *Diagnostics);
internal void WriteBinaryLevel(const level *Level, binary_purpose Purpose, buffer *Out);

// column_types.c: appends the type of the column that holds a member, and returns the oldest version that has
// it. Several types share one: bool is b32, char[N] is string, and any array is a list.
internal u32 AppendColumnType(buffer *Out, const schema *Schema, const value_type *Type);

// Whether a file holds the items' bytes as they are in memory, byte order aside.
static inline b32 IsMadeOfNumbers(const value_type *Type) {
    return IsNumberKind(Type->Kind) || Type->Kind == Kind_Vector;
}

// Copies Size bytes of numbers, each of Step bytes, to or from little-endian order.
static inline void CopyLittleEndian(u8 *To, const u8 *From, u32 Size, u32 Step) {
    b32 IsMachineLittleEndian = *(const u8 *)&(u16){1};
    if (IsMachineLittleEndian)
        CopyValue(To, From, Size);
    for (u32 At = 0; !IsMachineLittleEndian && At < Size; At++)
        To[At] = From[At ^ (Step - 1)];
}

static inline text TextInFile(tabula_text Text) {
    return (text){Text.Data, Text.Size};
}
