// The inspected rows: the selected entities, else the selected chunks, else the selected rows of one of the
// game's own tables, else the level's settings. The Inspector panel shows them, and the route tool sets their
// references.
#pragma once

#include "editor/board/board.h"
#include "editor/board/fields.h"

// How a field differs among the rows is told by bits. For flags they are the flags that differ, for a set its
// enum's entries, and for a vector its axes. Any other item has bit 0. A whole array or list has these:
enum { Differs_InItems = 1 << 0, Differs_InCount = 1 << 1 };

// How a member varies across the inspected rows that show it.
typedef struct {
    b32 IsShown;
    b32 CanBeReset;
    u64 FirstKey; // Of the first row that shows it.
    u64 Differences;
} member_summary;

// Set Board and zero the rest. It is worked out again after a reload.
typedef struct inspection {
    board *Board;
    document *Document;       // Null if it follows the selection. See InspectRows.
    const char *Address;      // With a Document: what commands put before a field, to name these rows.
    struct inspection *Other; // The one that InspectRows fills.
    revision At;
    table_id Table;
    keyed_array Rows; // Their keys, in order.
    array_of(member_summary) Summaries;
    u64_array InnerDifferences; // Of the fields inside the members, where they are not 0.
    key_map InnerByHash;        // From a field's hash to its index there, plus one.
} inspection;

internal void RefreshInspection(inspection *Inspection);
internal void FreeInspection(inspection *Inspection);

// Inspects any rows of a document, apart from the selection. The result lasts until the next call or pass.
internal inspection *InspectRows(inspection *Main, document *Document, table_id Table, const u64 *Keys,
                                 u32 Count);
// Takes the Address off a command's argument, and inspects those rows. Without one, it refreshes and returns
// Main. Null if the address names no rows.
internal inspection *InspectAddressed(inspection *Main, text *Argument);

static inline document *InspectedDocument(const inspection *Inspection) {
    return Inspection->Document ? Inspection->Document : ShownDocument(Inspection->Board);
}

static inline level *InspectedLevel(const inspection *Inspection) {
    return InspectedDocument(Inspection)->Level;
}

internal const struct_layout *InspectedLayout(const inspection *Inspection);
internal const member_summary *SummaryOf(const inspection *Inspection, const member *Member);
internal const u8 *FindRowShowing(const inspection *Inspection, const member *Member, u64 Key); // Or null.
internal const u8 *FirstRowShowing(const inspection *Inspection, const field_path *Field);      // Or null.
internal u64 DifferencesOf(const inspection *Inspection, const field_path *Field);

internal b32 IsHiddenWhileEditing(const inspection *Inspection, const member *Member);
internal b32 IsShownAsSet(const member *Member);
internal u64 EntriesInSet(const level *Level, const member *Set, const u8 *Value); // A bit for each entry.

// The text that Reset sets. It is DefaultValue, except for the size of an entity whose type has a preset for
// that.
internal text ValueAfterReset(const inspection *Inspection, const member *Member, const u8 *Row);
internal b32 CanBeReset(const inspection *Inspection, const member *Member, const u8 *Row);
