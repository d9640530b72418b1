#include "loader/loaded_level.h"

#include "level/access/key_list.h"
#include "level/spatial.h"

// The index is built first, as it reads the rows' spare areas, which packing drops. All that a query would
// make on its first call is made here, as there is no memory to make it in later.
loaded_arrays *PackLevel(level *Level) {
    loaded_arrays *Loaded = Allocate(loaded_arrays, 1);
    Loaded->Level = Level;
    Loaded->Tables = Allocate(tabula_rows, Level->Schema->FirstArtTable);
    BuildEntityIndex(Level);
    CountEntitiesOfType(Level, 0);
    for (table_id Table = 0; Table < Level->Schema->FirstArtTable; Table++) {
        level_table *Stored = &Level->Tables[Table];
        u8 *Rows = PackRows(&Stored->Rows, Stored->Layout->StructSize);
        RefreshKeyList(&Stored->List, Level, Table, NULL);
        FreeItems(&Stored->List.Order);
        const u32 *IDs = Stored->Layout->KeyKind == KeyKind_ID ? Stored->List.IDs.Items : NULL;
        Loaded->Tables[Table] = (tabula_rows){Rows, IDs, CountRows(Level, Table)};
    }
    for (table_id Table = FirstLayerTable(Level->Schema); Table < Level->TableCount; Table++)
        HashKeys(&Level->Tables[Table].Rows.Keys);
    Loaded->Bounds = NO_CELLS;
    ForEach(const play_cell, Cell, &Level->Tables[Table_Chunks].List.Cells)
        Loaded->Bounds = RangeWith(Loaded->Bounds, (cell){Cell->X, Cell->Y});
    return Loaded;
}

void PublishLevel(tabula_loader *Loader, const loaded_arrays *Loaded) {
    tabula_rows Entities = Loaded->Tables[Table_Entities], Chunks = Loaded->Tables[Table_Chunks];
    cell_range Bounds = Chunks.Count ? Loaded->Bounds : (cell_range){{0, 0}, {-1, -1}};
    Loader->Private.Loaded = Loaded;
    Loader->Level = Loaded->Level;
    Loader->Entities = Entities.Rows;
    Loader->EntityIDs = Entities.IDs;
    Loader->EntityCount = Entities.Count;
    Loader->Chunks = Chunks.Rows;
    Loader->Cells = Loaded->Level->Tables[Table_Chunks].List.Cells.Items;
    Loader->ChunkCount = Chunks.Count;
    Loader->Corner = (play_cell){Bounds.Min.X, Bounds.Min.Y};
    Loader->Width = (u32)(Bounds.Max.X - Bounds.Min.X + 1);
    Loader->Height = (u32)(Bounds.Max.Y - Bounds.Min.Y + 1);
    Loader->Settings = Loaded->Tables[Table_Settings].Rows;
}

u32 TabulaCopyChunks(const tabula_loader *Loader, void *Grid, s32 X, s32 Y, u32 Width, u32 Height) {
    size_t Size = Loader->Game.Chunk.Size;
    u32 Outside = 0;
    if (Width && Height)
        memset(Grid, 0, Size * Width * Height);
    for (u32 Index = 0; Index < Loader->ChunkCount; Index++) {
        s64 Column = (s64)Loader->Cells[Index].X - X, Row = (s64)Loader->Cells[Index].Y - Y;
        if (Column < 0 || Column >= Width || Row < 0 || Row >= Height)
            Outside++;
        else
            memcpy((u8 *)Grid + (size_t)(Row * Width + Column) * Size,
                   (const u8 *)Loader->Chunks + Index * Size, Size);
    }
    return Outside;
}

tabula_rows TabulaGetRows(const tabula_loader *Loader, const char *Table) {
    const loaded_arrays *Loaded = Loader->Private.Loaded;
    table_id Found = 0;
    if (!Loaded || !FindTable(Loaded->Level->Schema, TextOf(Table), &Found) ||
        Found >= Loaded->Level->Schema->FirstArtTable)
        return (tabula_rows){0};
    return Loaded->Tables[Found];
}
