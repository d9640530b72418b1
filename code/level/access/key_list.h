// A table's keys in rising order, as the arrays that the public header hands to a game.
#pragma once

#include "level/level.h"

// Brings a list up to date with the table. After a few edits, that takes no walk. If Only is not null, the
// list has just the keys that are also in that set; after a change to the set, clear the list's ListedAt.
internal void RefreshKeyList(key_list *List, const level *Level, table_id Table, const key_set *Only);
internal void ListKeysOfSet(key_list *List, const key_set *Keys, const key_set *Only, key_kind Kind);

static inline tabula_id_list IDsOfList(const key_list *List) {
    return (tabula_id_list){List->IDs.Items, List->IDs.Count};
}

static inline tabula_cell_list CellsOfList(const key_list *List) {
    return (tabula_cell_list){List->Cells.Items, List->Cells.Count};
}
