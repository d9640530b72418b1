// A set of rows from any of a level's tables, such as the selection. A zeroed set is empty.
#pragma once

#include "level/level.h"

typedef struct {
    array_of(key_set) Tables; // Indexed by table. It ends at the last table that has been written to.
} row_set;

static inline const key_set *KeysIn(const row_set *Set, table_id Table) {
    static const key_set NoKeys = {0};
    return Table < Set->Tables.Count ? &Set->Tables.Items[Table] : &NoKeys;
}

// This may move the keys of the other tables, so do not keep pointers to those.
internal key_set *WritableKeysIn(row_set *Set, table_id Table);
internal b32 IsSetEmpty(const row_set *Set);
internal void FreeRowSet(row_set *Set);

// Finds the range that holds the cell of each row. False if no row of the set has a cell or a position.
internal b32 MeasureRowSet(const level *Level, const row_set *Set, cell_range *Bounds);
