// Tells the writers which tables and members to write, and how much room they will need.
#pragma once

#include "level/level.h"

static inline b32 HasTableValues(const level *Level, table_id Table) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    const u8 *Single = Layout->KeyKind == KeyKind_Single ? FindRow(Level, Table, SINGLE_KEY) : NULL;
    b32 HasValues = !Single && CountRows(Level, Table);
    ForEachMember(Member, Layout)
        HasValues |= Single && IsSaved(Member) && !IsDefault(Level, Table, Member, Single);
    ForEach(const kept_column, Column, &Level->Tables[Table].Kept)
        HasValues |= Column->Values.Count > 0;
    return HasValues;
}

// True of every built-in table, and of any other that holds something. A level that does not use a further
// table is therefore written exactly as if its schema had none.
static inline b32 IsTableInUse(const level *Level, table_id Table) {
    b32 IsInUse = Table < BUILT_IN_TABLE_COUNT || HasTableValues(Level, Table);
    for (u32 Index = 0; !IsInUse && Index < Level->Notes.Count; Index++)
        IsInUse = Level->Notes.Items[Index].Table == Table;
    return IsInUse;
}

// Lists every table_id as a Value, in the order of a file. The layers' cells come last, by their layer's ID,
// so the order in which a level gained them does not show. The caller frees the list.
static inline keyed_array ListTablesInOrder(const level *Level) {
    keyed_array Tables = {0};
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        const struct_layout *Layout = LayoutOf(Level, Table);
        u64 Place = Layout->CellKind ? (u64)(Layout->CellKind - Level->Schema->CellKinds) : Table;
        PushItem(&Tables, (keyed_value){(u64)Layout->LayerID << 32 | Place, Table});
    }
    SortByKey(&Tables);
    return Tables;
}

#define USUAL_LAYER_CELL_SIZE 5

// A guess at a file's size, for reserving memory and showing progress, from the usual size of a row.
static inline size_t EstimateFileSize(const level *Level, size_t CellRowSize, size_t OtherRowSize) {
    size_t Size = 0;
    for (const level_table *Table = Level->Tables; Table < Level->Tables + Level->TableCount; Table++) {
        size_t RowSize = Table->Layout->KeyKind == KeyKind_Cell ? CellRowSize : OtherRowSize;
        Size += Table->Rows.Keys.Count * (Table->Layout->CellKind ? USUAL_LAYER_CELL_SIZE : RowSize);
    }
    return Size;
}
