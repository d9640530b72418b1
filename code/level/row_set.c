#include "level/row_set.h"

#include "level/spatial.h"

key_set *WritableKeysIn(row_set *Set, table_id Table) {
    while (Set->Tables.Count <= Table)
        PushItem(&Set->Tables, (key_set){0});
    return &Set->Tables.Items[Table];
}

b32 IsSetEmpty(const row_set *Set) {
    for (table_id Table = 0; Table < Set->Tables.Count; Table++)
        if (Set->Tables.Items[Table].Count)
            return false;
    return true;
}

void FreeRowSet(row_set *Set) {
    for (table_id Table = 0; Table < Set->Tables.Count; Table++)
        FreeKeys(&Set->Tables.Items[Table]);
    FreeItems(&Set->Tables);
}

b32 MeasureRowSet(const level *Level, const row_set *Set, cell_range *Bounds) {
    *Bounds = (cell_range){{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        const struct_layout *Layout = LayoutOf(Level, Table);
        const key_set *Keys = KeysIn(Set, Table);
        for (u32 Index = 0; Layout->KeyKind == KeyKind_Cell && Index < CountBatches(Keys); Index++) {
            key_batch Cells = KeysAlsoIn(&Level->Tables[Table].Rows.Keys, BatchAt(Keys, Index));
            if (!IsBatchEmpty(Cells))
                *Bounds = RangeWith(RangeWith(*Bounds, CellsOfBatch(Cells).Min), CellsOfBatch(Cells).Max);
        }
        for (set_walk Walk = {.Set = Keys}; Layout->Pos && NextInSet(&Walk);) {
            const u8 *Row = FindRow(Level, Table, Walk.Key);
            if (Row)
                *Bounds = RangeWith(*Bounds, CellOfRow(Layout, Row));
        }
    }
    return Bounds->Min.X <= Bounds->Max.X;
}
