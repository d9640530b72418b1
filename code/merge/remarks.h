// Messages for a designer, each about a row of a level: the lines of a diff, and the warnings of a merge.
#pragma once

#include "level/level.h"

typedef struct {
    table_id Table; // Table_Settings for a message about the level as a whole.
    u64 Key;        // Of the row, or of the first cell of an area.
    const char *Message;
    u32 OtherID; // Of the entity that this one overlaps, or 0.
} remark;

// A zeroed list is empty.
typedef struct {
    array_of(remark) List;
    arena Arena;
} remarks;

internal void AddRemark(remarks *Remarks, table_id Table, u64 Key, const char *Format, ...) PRINTF_LIKE(4, 5);
internal void FreeRemarks(remarks *Remarks);
