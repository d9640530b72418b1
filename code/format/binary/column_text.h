// Opens a column of a binary level, and gives its values as a text level spells them. That needs nothing from
// the game, as a column describes itself.
#pragma once

#include "format/binary/binary.h"

typedef struct {
    text Name;
    s64 Number; // As in a tabula_item.
} column_entry;

// Set Schema, Problem, Column and Wanted, and zero the rest.
typedef struct {
    const schema *Schema;
    problem *Problem;
    tabula_column Column;
    const value_type
        *Wanted; // The type that the values will be read as. Null if the game has no such member.

    array_of(column_entry) Entries;
    b32 IsSameType; // This is the type of column that holds a Wanted, and so are those of a struct item's
                    // members.

    // The members of struct items, each as " Name: value".
    buffer Members;
    u64_array MemberEnds;    // Where each one ends in Members.
    keyed_array MemberOrder; // An item's row, and the index of one of its members. It is sorted.
    u32 MembersTaken;

    text_array Tokens; // Scratch.
} column_values;

// False if the cursor has an error, which Problem then describes.
internal b32 CheckBinaryCursor(const tabula_cursor *Cursor, problem *Problem);

// These stop at the first problem, with the column's cursor at the byte after it.
internal b32 OpenColumnValues(column_values *Values, u32 FileVersion);
// Like TabulaNextBareItem, but it also refuses a string or a text that a level cannot hold.
internal b32 TakeColumnItem(column_values *Values, tabula_item *Item);
// Names become numbers if an integer is wanted. Struct items must come in the column's order.
internal void AppendColumnItem(buffer *Out, column_values *Values, const tabula_item *Item);
// Takes and appends all items of the value that TabulaNextValue found last.
internal b32 AppendColumnValue(buffer *Out, column_values *Values);
internal void FreeColumnValues(column_values *Values);
