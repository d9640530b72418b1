// The inspected rows: the selected entities, else the selected chunks, else the level's settings. The
// Inspector panel shows them, and the route tool sets their references.
#pragma once

#include "editor/board/board.h"

// How a member varies across the inspected rows that show it.
typedef struct {
    b32 IsShown;
    b32 HasOtherThanDefault;
    u64 FirstKey;  // Of the first row that shows it.
    u32 MixedAxes; // Bit 0 is set if the values differ. For a vector, bit 0 is for X and bit 1 for Y.
    u64 InAll;     // For a set, a bit for each entry of its enum that all rows have.
    u64 InAny;     // Likewise for those that some row has.
} member_summary;

// Set Board and zero the rest. It is worked out again after a reload.
typedef struct {
    board *Board;
    revision At;
    table_id Table;
    keyed_array Rows; // Their keys, in order.
    array_of(member_summary) Summaries;
} inspection;

internal void RefreshInspection(inspection *Inspection);
internal void FreeInspection(inspection *Inspection);

internal const struct_layout *InspectedLayout(const inspection *Inspection);
internal const member_summary *SummaryOf(const inspection *Inspection, const member *Member);
internal const u8 *FindRowShowing(const inspection *Inspection, const member *Member, u64 Key); // Or null.
internal b32 IsShownAsSet(const member *Member);
