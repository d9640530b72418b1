// Writes the COLM sections of a binary level.
#pragma once

#include "format/binary/binary.h"

// Set Level and Out, and zero the rest. Reuse a writer, as it keeps its scratch memory.
typedef struct {
    const level *Level;
    buffer *Out;
    u32 Version; // The oldest that has the types of all columns so far.

    // The column being written. Its values are collected here, because the file has their count first.
    buffer Values, Entries, Text;
    u32 ValueCount, NextRow;
    row_walk *PlainRows; // In place of Values, for rows that are only their value and are copied as they are.
    key_map
        EntryNumbers; // An enum value, or the hash of a flag's name, to its index among Entries, plus one.
    u8 ShortNumbers[256]; // A cache of EntryNumbers, for small values whose index is a varint of one byte.
    buffer FlagItems;     // Each different value of flags so far, as a blob of its encoding.
    key_map FlagItemAt;   // Such a value to its place in FlagItems, plus one.
    array_of(const u8 *) Structs; // The struct items so far.
} column_writer;

// Rows may be null if they all have the member's default.
internal void WriteMemberColumn(column_writer *Writer, const struct_layout *Layout, const member *Member,
                                row_walk *Rows);
// RowNumbers maps the key of each row with a kept value to its index in the table, plus one.
internal void WriteKeptColumn(column_writer *Writer, const kept_column *Column, const key_map *RowNumbers);
internal void FreeColumnWriter(column_writer *Writer);

// Returns what CloseBinarySection needs to fill in the section's length.
static inline size_t OpenBinarySection(buffer *Out, const char *Tag) {
    AppendText(Out, TextOf(Tag));
    AppendLittleEndian(Out, 0, 4);
    return Out->Size;
}

static inline void CloseBinarySection(buffer *Out, size_t Start) {
    PatchLittleEndian32(Out, Start - 4, (u32)(Out->Size - Start));
}
