// Copies a whole level, and can renumber or move its rows on the way.
#pragma once

#include "level/level.h"

// A zeroed one changes nothing.
typedef struct {
    table_id Table; // The table that NewIDs is for.
    // From a row's ID to its ID in the copy. References, conflicts and comments follow the row. So do a
    // layer's cells and entities, and every tile of a tileset. The cells are then in other tables.
    key_map NewIDs;
    cell Shift; // Moves all that is on the board. Rows keyed by cell must have no comments or kept values.
} level_alteration;

internal level *CopyAltered(const level *Level, const level_alteration *Change);

// NewIDs is for the entities, and may be empty.
static inline level *CopyLevel(const level *Level, const key_map *NewIDs) {
    return CopyAltered(Level, &(level_alteration){.Table = Table_Entities, .NewIDs = *NewIDs});
}
