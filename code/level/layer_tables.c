// The tables that hold the cells of a level's layers. layers.h describes them.
#include "level/layer_names.h"

u32 LayerIDInName(text Name, text *Kind) {
    *Kind = Name;
    while (Kind->Size && IsDigit(Kind->Data[Kind->Size - 1]))
        Kind->Size--;
    text Digits = TextFrom(Name, Kind->Size);
    s32 ID;
    return Digits.Size && Digits.Data[0] != '0' && ParseIntegerBetween(Digits, 1, UINT16_MAX, &ID) ? (u32)ID
                                                                                                   : 0;
}

const struct_layout *SplitLayerTableName(const schema *Schema, text Name, u32 *LayerID) {
    text Kind;
    *LayerID = LayerIDInName(Name, &Kind);
    return *LayerID ? FindCellKind(Schema, Kind) : NULL;
}

const struct_layout *FindCellKind(const schema *Schema, text Name) {
    for (u32 Index = 0; Index < Schema->CellKindCount; Index++)
        if (NamesMatch(Schema->CellKinds[Index].TableName, Name))
            return &Schema->CellKinds[Index];
    return NULL;
}

b32 IsLayerTableName(const schema *Schema, text Name) {
    return SplitLayerTableName(Schema, Name, &(u32){0}) != NULL;
}

b32 FindLayerTable(const level *Level, const struct_layout *Kind, u32 LayerID, table_id *Table) {
    return FindTableOfCells(Level->Schema, Kind, LayerID, Table);
}

b32 RequireLayerTable(level *Level, const struct_layout *Kind, u32 LayerID, table_id *Table,
                      problem *Problem) {
    if (FindLayerTable(Level, Kind, LayerID, Table))
        return true;
    if (Level->TableCount - FirstLayerTable(Level->Schema) >= MAX_LAYER_TABLES)
        return Fail(Problem, "the level passes the limit of %d tables of cells", MAX_LAYER_TABLES);
    *Table = AddLevelTable(Level, LayoutForLayer(Kind, LayerID, &Level->TableArena));
    return true;
}

b32 RequireTableNamed(level *Level, text Name, table_id *Table) {
    u32 LayerID;
    if (FindTable(Level->Schema, Name, Table))
        return true;
    const struct_layout *Kind = SplitLayerTableName(Level->Schema, Name, &LayerID);
    return Kind && RequireLayerTable(Level, Kind, LayerID, Table, &(problem){""});
}
