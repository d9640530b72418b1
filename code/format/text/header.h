// The `//` lines of relational text: which are headers, and what a header says about its rows.
#pragma once

#include "level/level.h"

#define TEXT_FORMAT_VERSION 1
#define MAX_TEXT_COLUMNS 64

// A setting's row has no key, so an empty list would be a blank line without this.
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
    table_id Table;
    const member *Member;  // Null for CHUNKS and ENTITIES.
    const member *Unsaved; // For an unknown table: the member that it would belong to, if that were saved.
    // It might have been meant the other way: a header that is one ordinary word, such as `// Title`, or a
    // comment in the shape of a header, such as `// lines id text`.
    b32 IsDoubtful;
    b32 IsMisnamed; // Only its column says which table it is: `//Say ID Says`.
    // For ENTITIES with an unknown column: values after the last column are the flat form's list, and no part
    // of the unknown column. The header cannot say that, so the reader sets it from the rows.
    b32 HasFlatRows;
} text_header;

// The line has no space around it and starts with `//`.
internal text_header ReadHeader(const schema *Schema, text Line);

internal text_header FindFirstHeader(const schema *Schema, text Lines);

// A comment that once ended a row, or was a title, could read as a header in a new place. It gets a third
// slash.
internal void AppendNonHeaderLine(buffer *Out, const schema *Schema, text Line);

// Whether an unknown table is shaped like that of a member which the game lacks: `//HIT_POINTS ID HitPoints`.
internal b32 LooksLikeMemberTable(const schema *Schema, text_header *Header, text *MemberName);

typedef enum { Column_ID, Column_X, Column_Y, Column_Member, Column_Unknown } column_kind;

typedef struct {
    column_kind Kind;
    text Name;
    const member *Member; // A column is also unknown if this is not saved.
    u32 Width;            // In tokens. The elastic column takes this many or more.
} text_column;

typedef struct {
    text_column Columns[MAX_TEXT_COLUMNS + 1];
    u32 Count;
    u32 MinTokens;
    const text_column *Elastic; // Takes the tokens that the others leave, or is null.
    b32 IsFlat;                 // The elastic column is not in the header: it trails the row.
    text Adopted;               // An unknown column that was taken for the table's own.
    b32 CopiesMainType;         // CHUNKS has no MainType, so it is the same as Type.
} row_plan;

internal const member *FindTrailingList(const schema *Schema); // The one with Member_TrailsRow, or null.
internal b32 PlanRows(const schema *Schema, const text_header *Header, row_plan *Plan, problem *Problem);
