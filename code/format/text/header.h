// The `//` lines of relational text: which are headers, and what a header says about the rows below it.
//
// A level's table is written as several text tables. The "main" one, such as CHUNKS, lists the rows with
// their core members. Each other member has a text table of its own.
#pragma once

#include "format/text/keys.h"

#define TEXT_FORMAT_VERSION 2 // The newest.
#define MAX_TEXT_COLUMNS 64

// Stands for an empty list in a row with no key, such as a setting's, which would otherwise be a blank line.
#define EMPTY_SETTING "-"

typedef enum {
    Header_None, // A comment.
    Header_Format,
    Header_Known,
    Header_Unknown,
} header_kind;

typedef struct {
    header_kind Kind;
    text Name;
    text Columns; // As typed.
    text Comment; // What follows a second `//`.
    qualified_keys Keys;
    table_id Table;
    const member *Member;  // Null for a main table.
    const member *Unsaved; // Set if the table is unknown only because this member is not saved.
    // The line could have been meant the other way. It is a header that is one ordinary word, such as `//
    // Title`, or a comment in the shape of a header, such as `// lines id text`.
    b32 IsDoubtful;
    b32 IsMisnamed;  // The name is unknown, and the column says which table it is: `//Say ID Says`.
    b32 HasFlatRows; // Set by DetectFlatForm, as the header alone cannot show it. See flat.c.
} text_header;

static inline b32 IsMainTable(const text_header *Header) {
    return Header->Kind == Header_Known && !Header->Member;
}

// Whether a text with this header is a level or a tileset. A tileset may have no table but its sheet.
static inline b32 IsDefiningHeader(const schema *Schema, const text_header *Header) {
    return IsMainTable(Header) ||
           (Header->Kind == Header_Known && (Header->Table == ArtTable(Schema, Art_Sheet) ||
                                             Header->Table == WorldTable(Schema, World_Header)));
}

// The line must start with `//`, and have no space around it.
internal text_header ReadHeader(const schema *Schema, text Line);
internal text_header FindFirstHeader(const schema *Schema, text Lines);

// Checks the text of a Note_UnknownTable, which is written into text files as it is. Returns the kind of its
// header if the lines would read back as exactly one table, and otherwise Header_None.
internal header_kind CheckTableText(const schema *Schema, text Lines);

// Appends a line and a line end. A comment that would read as a header there gets a third slash.
internal void AppendNonHeaderLine(buffer *Out, const schema *Schema, text Line);

// Whether an unknown table is shaped like that of a member which the game lacks: `//HIT_POINTS ID HitPoints`.
// If so, it sets the header's Table.
internal b32 LooksLikeMemberTable(const schema *Schema, text_header *Header, text *MemberName);

// Whether an unknown table is `//DIM ID Dim`, in which a game without a Dim keeps that column, and this game
// has one. If so, it sets the header's Table.
internal b32 LooksLikeSizeTable(const schema *Schema, text_header *Header);

typedef enum { Column_Key, Column_Member, Column_Unknown } column_kind;

typedef struct {
    column_kind Kind;
    text Name;
    const member *Member; // Also set for an unknown column, if it names a member that is not saved.
    u32 Key;              // For a key column, its index among the table's keys.
    u32 Width;            // In tokens. The elastic column takes this many or more.
    u32 FirstToken;       // The sum of the widths before it.
} text_column;

// row_plan.c: takes the next column's name. A position or a size that the game keeps as two numbers may be
// named as those, and `x y` then gives "Pos".
internal text TakeColumnName(const struct_layout *Layout, text *Words);
internal text_column ResolveColumn(const schema *Schema, table_id Table, text Name);

// How to divide a row's tokens among its columns.
typedef struct {
    text_column Columns[MAX_TEXT_COLUMNS + 1];
    u32 Count;
    u32 MinTokens;
    const text_column *Keys[2]; // ID, or X and Y. Null where the table has none.
    const text_column *Elastic; // Takes the tokens that the others leave. May be null.
    const text_column *Run;     // The key along which a line holds several rows. May be null.
    b32 IsFlat;                 // The elastic column is the flat form's list, which the header does not name.
    text RenamedColumn;         // The name of an unknown column that is read as the table's own member.
    b32 CopiesMainType;         // The header lacks MainType, so each row's is set to its Type.
} row_plan;

internal const member *FindTrailingList(const schema *Schema); // The member with Member_TrailsRow, or null.
internal b32 PlanRows(const schema *Schema, const text_header *Header, row_plan *Plan, problem *Problem);
