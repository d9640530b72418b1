#include "level/row_set.h"

#include "level/spatial.h"

key_set *WritableKeysIn(row_set *Set, table_id Table) {
    while (Set->Tables.Count <= Table)
        PushItem(&Set->Tables, (key_set){0});
    return &Set->Tables.Items[Table];
}

b32 IsSetEmpty(const row_set *Set) {
    ForEach(const key_set, Keys, &Set->Tables)
        if (Keys->Count)
            return false;
    return true;
}

void FreeRowSet(row_set *Set) {
    ForEach(key_set, Keys, &Set->Tables)
        FreeKeys(Keys);
    FreeItems(&Set->Tables);
}

b32 MeasureRowSet(const level *Level, const row_set *Set, cell_range *Bounds) {
    *Bounds = NO_CELLS;
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        const struct_layout *Layout = LayoutOf(Level, Table);
        const key_set *Keys = KeysIn(Set, Table);
        for (u32 Index = 0; Layout->KeyKind == KeyKind_Cell && Index < CountBatches(Keys); Index++) {
            key_batch Cells = KeysAlsoIn(&Level->Tables[Table].Rows.Keys, BatchAt(Keys, Index));
            if (!IsBatchEmpty(Cells))
                *Bounds = JoinRanges(*Bounds, CellsOfBatch(Cells));
        }
        for (set_walk Walk = {.Set = Keys}; Layout->Pos && NextInSet(&Walk);) {
            const u8 *Row = FindRow(Level, Table, Walk.Key);
            if (Row)
                *Bounds = JoinRanges(*Bounds, CellsFilledBy(Layout, Row));
        }
    }
    return Bounds->Min.X <= Bounds->Max.X;
}
