// Reads Tabula's binary levels (versions 2 and 3) in a game that uses nothing else from Tabula. Copy this
// file and tabula_reader.c. They are C99, allocate nothing, keep no state of their own and never read outside
// the bytes that they are given. The editor reads its files with the same code.
//
//     tabula_level Level;
//     if (!TabulaOpenLevel(&Level, Bytes, Size))
//         return Complain(Level.ErrorOffset, TabulaDescribeError(Level.Error));
//     tabula_table Entities = TabulaFindTable(&Level, "ENTITIES");
//     tabula_column Pos = TabulaFindColumn(&Entities, "Pos");
//     tabula_item Item;
//     while (TabulaNextRow(&Entities))
//         if (TabulaGetItem(&Pos, Entities.Row, &Item))
//             Spawn(Entities.ID, Item.X, Item.Y);
//
// Everything points into the file's bytes, so keep those for as long as you use any of it.
#ifndef TABULA_READER_H
#define TABULA_READER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Define it as `static` to include tabula_reader.c in a file of your own.
#ifndef TABULA_READER_API
#define TABULA_READER_API extern
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    TabulaError_None,
    TabulaError_Version,
    TabulaError_Magic,
    TabulaError_LineEnds,
    TabulaError_CutHeader,
    TabulaError_CutShort,
    TabulaError_ExtraBytes,
    TabulaError_Checksum,
    TabulaError_SectionTooLong,
    TabulaError_SectionLength,
    TabulaError_UnexpectedSection,
    TabulaError_Count,
    TabulaError_RowOrder,
    TabulaError_Type,
    TabulaError_TooManyValues,
    TabulaError_Entry,
    TabulaError_NotFinite,
    TabulaError_KeyKind,
    TabulaError_ItemCount,
    TabulaError_TooDeep
} tabula_error;

// Not zero-terminated.
typedef struct {
    const char *Data;
    size_t Size;
} tabula_text;

// A position in the file. After an error, it stays where the error is and reads nothing more.
typedef struct {
    const unsigned char *At, *End;
    tabula_error Error;
    uint64_t Claimed; // After an error about a size or a count: the one that the file gives.
} tabula_cursor;

typedef struct {
    tabula_error Error;
    size_t ErrorOffset; // In bytes from the start of the file.

    // Internal.
    tabula_cursor Sections, NextSections;
} tabula_level;

// What tells the rows of a table apart. Files store these numbers.
typedef enum {
    TabulaKey_Cell = 0, // X and Y.
    TabulaKey_ID = 1,
    TabulaKey_None = 2 // The table has one row, as the settings have, or its rows are struct items.
} tabula_key_kind;

typedef struct {
    tabula_text Name;
    uint32_t RowCount;
    tabula_key_kind KeyKind;

    // The row that TabulaNextRow gave last.
    uint32_t Row; // Its index, from 0.
    uint32_t ID;  // If the key is an ID.
    int32_t X;    // If the key is a cell.
    int32_t Y;
    uint64_t Key; // The ID or the cell, as the file stores it.

    // Internal.
    uint32_t RowsTaken, LeftInRun;
    bool HasRuns;
    tabula_cursor Keys, Sections, NextSections;
} tabula_table;

typedef enum {
    TabulaKind_Missing, // The file has no such column.
    TabulaKind_Unsigned,
    TabulaKind_Signed,
    TabulaKind_Bool,
    TabulaKind_Reference,
    TabulaKind_Real,
    TabulaKind_Vector,
    TabulaKind_Color,
    TabulaKind_String,
    TabulaKind_Enum,
    TabulaKind_Text, // A member that the writer's game did not know, as a text level spells it.
    TabulaKind_Flags,
    TabulaKind_Struct // See TabulaGetItemTable.
} tabula_kind;

#define TABULA_ENTRY_MARKS 64
#define TABULA_MAX_ITEM_DEPTH 16 // How deep struct items may nest.

typedef struct {
    tabula_text Name, TypeName;
    tabula_text Default;   // The value of each row that stores none, as a text level spells it: "1 2 3".
    tabula_text TextTable; // The member's table in a text level. If empty, every row stores a value.
    tabula_kind Kind;
    bool IsList;
    uint32_t EntryCount;  // How many different enum values or flags the column holds.
    uint32_t AxisCount;   // A vector has 2 to 4 components, and any other item 1.
    tabula_kind AxisKind; // Of a vector: Unsigned, Signed or Real. Otherwise the same as Kind.
    tabula_text Target;   // The table that a reference leads to: "ENTITIES".
    uint32_t Version;     // The oldest version of the format that has the column's type.

    // The value that was found last.
    uint32_t Row;
    uint32_t ItemCount;

    // Internal.
    uint32_t AxisSize, RowCount, ValueCount, ValuesLeft, NextRow, ItemsLeft, SoughtRow;
    uint32_t StructCount, StructsTaken;
    const unsigned char *FirstValue, *FirstItem, *EntryMarks[TABULA_ENTRY_MARKS];
    tabula_cursor In, StructColumns;
} tabula_column;

// A value, or one item of a list. The column's Kind says which members are set, and the others are zero.
typedef struct {
    int64_t Integer; // Signed, Unsigned (cast it for a u64), Bool, Reference, Flags. Enum: its number, or -1.
    float X;         // Real, Vector. Rounded if the type is not made of floats.
    float Y;         // Vector.
    uint8_t Color[4]; // Color: R, G, B, A.
    tabula_text Text; // String, Text. Enum: its name. Flags: what TabulaNextFlag has left to read.
    uint32_t Entry;   // Enum: its index among the column's entries.
    uint32_t Row;     // Struct: its row in the column's item table.
    union {
        double Reals[4];     // Real, and a Vector whose AxisKind is Real.
        int64_t Integers[4]; // Any other Vector.
    } Axes;
} tabula_item;

//
// Reading a level
//

// Checks the whole file, so that no later call can meet an error. A level that did not open has no rows.
TABULA_READER_API bool TabulaOpenLevel(tabula_level *Level, const void *Bytes, size_t Size);
TABULA_READER_API const char *TabulaDescribeError(tabula_error Error);

// Name is "CHUNKS", "ENTITIES", "SETTINGS" or that of a game's own table in upper snake case: "WAVES". If the
// file lacks the table, the result has no rows.
TABULA_READER_API tabula_table TabulaFindTable(const tabula_level *Level, const char *Name);
// Gives each of the level's tables in turn.
TABULA_READER_API bool TabulaNextTable(tabula_level *Level, tabula_table *Table);
// Rows come in the order of their ID, or of X and then Y.
TABULA_READER_API bool TabulaNextRow(tabula_table *Table);

// Name is the member's exact name. If the file lacks the column, the result has no values.
TABULA_READER_API tabula_column TabulaFindColumn(const tabula_table *Table, const char *Name);
// Gives each of the table's columns in turn.
TABULA_READER_API bool TabulaNextColumn(tabula_table *Table, tabula_column *Column);

// Moves to a row's value. False if the row has the default. Ask for rows in rising order, because going back
// reads the column again from its start.
TABULA_READER_API bool TabulaFindValue(tabula_column *Column, uint32_t Row);
// Gives each item of the value that was found last. A value that is not a list has one item.
TABULA_READER_API bool TabulaNextItem(tabula_column *Column, tabula_item *Item);
// TabulaFindValue and TabulaNextItem in one call, for a member that is not a list.
TABULA_READER_API bool TabulaGetItem(tabula_column *Column, uint32_t Row, tabula_item *Item);

// The struct items of a column are the rows of a table, with a column for each member of the struct. Read a
// member with TabulaGetItem(&Member, Item.Row, &Value). For any other column, the table is empty.
TABULA_READER_API tabula_table TabulaGetItemTable(const tabula_column *Column);
// The bits of a flag, to test an item's Integer with. 0 if the column has no such flag.
TABULA_READER_API int64_t TabulaFindFlag(const tabula_column *Column, const char *Name);
// Gives each flag that a text level would name for an item: its name in Text, and its bits in Integer. Those
// are 0 if the writer's game did not know the name.
TABULA_READER_API bool TabulaNextFlag(const tabula_column *Column, tabula_item *Item, tabula_item *Flag);

TABULA_READER_API bool TabulaTextIs(tabula_text Text, const char *String);

// Lower-level functions, for a tool that carries on after an error. Each leaves its error in the cursor that
// it read from.
//

typedef struct {
    uint64_t Kind, Table, Key;
    tabula_text Member, Text;
} tabula_note;

// Checks the header, and gives the checksum that all bytes before the last four should have.
TABULA_READER_API tabula_cursor TabulaReadFrame(const void *Bytes, size_t Size, uint32_t *Checksum);
TABULA_READER_API bool TabulaNextSection(tabula_cursor *Sections, tabula_text *Tag, tabula_cursor *Content);
TABULA_READER_API bool TabulaEndSection(tabula_cursor *Content); // An error if bytes are left.
TABULA_READER_API bool
TabulaIsSkippable(tabula_text Tag); // Whether version 3 lets a reader ignore the section.

// These read a ROWS section and a TABL section, and leave an error in the table's Keys.
TABULA_READER_API bool TabulaReadTable(tabula_cursor Content, tabula_table *Table);
TABULA_READER_API bool TabulaReadFurtherTable(tabula_cursor Content, tabula_table *Table);
TABULA_READER_API bool TabulaReadColumn(tabula_cursor Content, uint32_t RowCount, tabula_column *Column);
TABULA_READER_API void TabulaGetEntry(const tabula_column *Column, uint32_t Entry, tabula_item *Item);
TABULA_READER_API bool TabulaNextValue(tabula_column *Column); // Skips the rows that have none.
// Like TabulaNextItem, but for an enum it sets only Entry.
TABULA_READER_API bool TabulaNextBareItem(tabula_column *Column, tabula_item *Item);
// Reads the Entry of many rows at once, and returns how many it read. The column must hold an enum that is
// not a list, with a value in every row.
TABULA_READER_API uint32_t TabulaNextEntries(tabula_column *Column, uint32_t *Entries, uint32_t Capacity);
// Likewise for a column of integers, such as tiles. It returns their little-endian bytes.
TABULA_READER_API tabula_text TabulaNextIntegers(tabula_column *Column, uint32_t Capacity);
// Moves on over at most that many rows whose keys each follow the one before, and returns how many.
TABULA_READER_API uint32_t TabulaSkipInRun(tabula_table *Table, uint32_t Most);
// Reads all of a value's items at once, and returns their little-endian bytes. The column must hold integers,
// reals or vectors.
TABULA_READER_API tabula_text TabulaNextNumbers(tabula_column *Column);

TABULA_READER_API uint32_t TabulaCountNotes(tabula_cursor *Content);
TABULA_READER_API bool TabulaNextNote(tabula_cursor *Content, tabula_note *Note);

#ifdef __cplusplus
}
#endif

#endif
