// Lines for a designer to read, each about a place in a level.
#pragma once

#include "level/level.h"

typedef struct {
    table_id Table; // Table_Settings for what is not on the board.
    u64 Key;        // Of the row, or of an area's first chunk.
    const char *Message;
} remark;

// A zeroed list is empty.
typedef struct {
    array_of(remark) List;
    arena Arena;
} remarks;

internal void AddRemark(remarks *Remarks, table_id Table, u64 Key, const char *Format, ...) PRINTF_LIKE(4, 5);
internal void FreeRemarks(remarks *Remarks);
