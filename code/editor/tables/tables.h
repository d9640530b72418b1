// The parts of the Tables panel, which shows one of the game's own tables as a grid of rows and columns.
#pragma once

#include "editor/panels/panel.h"

static inline r32 MeasureUnscaled(const ui *UI, const char *Text) {
    return ceilf(WidthOfText(UI, TextOf(Text)) / UI->Scale);
}

// listed_rows.c: the rows that match the search, in the order that the user chose.
//
// A row keeps its line while it is edited, even if it no longer matches or is out of order. A new row is
// always listed.
typedef struct {
    table_id Table; // 0 until one is chosen.
    buffer Search;
    u32 SortColumn; // The index of a member plus one, or 0 to sort by ID.
    b32 IsDescending;

    revision ListedAt;
    u32_array IDs;
    key_set Listed; // The same IDs.
} listed_rows;

internal void RefreshListedRows(listed_rows *Rows, board *Board, const document *Document);
internal u32 FindLineOfRow(const listed_rows *Rows, u32 ID); // NO_LINE if it is not listed.
internal void FreeListedRows(listed_rows *Rows);

// What a cell shows of a value. Text is appended as it is, and a reference as the name of its row.
internal void AppendCellText(buffer *Out, board *Board, const level *Level, const member *Member,
                             const u8 *Row);

// referrers.c: the first rows that refer to one row.
#define MAX_REFERRERS_NAMED 4

typedef struct {
    table_id Table;
    u64 Key;
} referrer;

typedef struct {
    revision FoundAt;
    referrer Rows[MAX_REFERRERS_NAMED];
    u32 Count;
    b32 HasMore;
} referrers;

// Adds a button for each to the open UI row, as far as they fit in Width.
internal void DeclareReferrers(referrers *Referrers, gui *Gui, const document *Document, u64 Target,
                               r32 Width);

typedef struct {
    panel Panel;
    listed_rows Rows;
    referrers Referrers;
    u32 FirstColumn;     // The columns before it are scrolled out at the left.
    key_map GrownWidths; // Of the columns that have shown a long number, by a hash of table and member.

    u64 FollowedSerial, FollowedSelection; // The document and its SelectionRevision, when last looked at.
    u32 WantedID;                          // The row to scroll into view, or 0.
    b32 WantsTyping;                       // That row's first text should take the keyboard.
} tables_panel;

// grid.c: the headings and the visible rows. The selected row has the inspector's controls in its cells.
internal void DeclareGrid(tables_panel *Tables, u32 UsualLines);
