// The lines of a text level that are not data, such as comments. They are kept so that a save loses nothing.
#pragma once

#include "meta/schema.h"

// Where a note goes in the text. Binary files store these numbers.
typedef enum {
    Note_Top = 0,
    Note_AboveHeader = 1,
    Note_AboveRow = 2,
    Note_StrayRow = 3, // The note is a member's value for a row that does not exist.
    Note_AfterRow = 4, // On the row's own line.
    Note_TableEnd = 5,
    Note_UnknownTable = 6, // The note is a whole text table, with its header.
    Note_Bottom = 7,
    Note_KindCount,
} note_kind;

// A note outlives its row: it is then written where that key would be.
typedef struct {
    note_kind Kind;
    table_id Table;
    text Member; // The member whose text table holds the note. Empty for a main text table, such as CHUNKS.
    u64 Key;
    text Text;
} note;

internal void AddNote(level *Level, note Note); // Copies the note's texts.
