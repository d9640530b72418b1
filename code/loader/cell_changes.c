// The loader's calls that change tiles and cells. Each first takes all the memory that it can need, so one
// that runs out leaves the level as it was.
#include "level/spatial.h"
#include "loader/loaded_level.h"
#include "tiles/access/game_art.h"

typedef struct {
    loaded_arrays *Loaded;
    table_id Table;
    cell Cell;
    b32 IsRemoval;
    u8 *Row;
} cell_change;

// Where the cell is among the chunks, or would go.
static u32 IndexOfChunkCell(const key_list *List, u64 Key) {
    u32 Low = 0;
    for (u32 High = List->Cells.Count; Low < High;) {
        u32 Middle = Low + (High - Low) / 2;
        play_cell Cell = List->Cells.Items[Middle];
        if (KeyOfCell((cell){Cell.X, Cell.Y}) < Key)
            Low = Middle + 1;
        else
            High = Middle;
    }
    return Low;
}

static u8 *FirstChunkOfBatch(const loaded_arrays *Loaded, key_batch Batch) {
    const level_table *Table = &Loaded->Level->Tables[Table_Chunks];
    return (u8 *)Loaded->Tables[Table_Chunks].Rows +
           IndexOfChunkCell(&Table->List, LowestKey(Batch)) * Table->Rows.Stride;
}

static void MakeRoomForChunk(loaded_arrays *Loaded) {
    level_table *Table = &Loaded->Level->Tables[Table_Chunks];
    tabula_rows *Chunks = &Loaded->Tables[Table_Chunks];
    ReserveForOneMoreBatch(&Table->Rows);
    ReserveItems(&Table->List.Cells, Chunks->Count + 1);
    if (Chunks->Count >= Loaded->ChunkCapacity) {
        u32 Capacity = Chunks->Count + Chunks->Count / 4 + 64;
        Chunks->Rows = Reallocate(Chunks->Rows, Capacity * Table->Rows.Stride);
        Loaded->ChunkCapacity = Capacity;
        for (u32 Index = 0; Index < Table->Rows.Blocks.Count; Index++)
            Table->Rows.Blocks.Items[Index] = FirstChunkOfBatch(Loaded, BatchAt(&Table->Rows.Keys, Index));
    }
}

// The chunks stay in one sorted array, which the game has, and the store points into it.
static void AddOrRemoveChunk(cell_change *Change) {
    loaded_arrays *Loaded = Change->Loaded;
    level_table *Table = &Loaded->Level->Tables[Table_Chunks];
    if (!Change->IsRemoval)
        MakeRoomForChunk(Loaded);
    u64 Key = KeyOfCell(Change->Cell);
    size_t Size = Table->Rows.Stride;
    u32 At = IndexOfChunkCell(&Table->List, Key), From = Change->IsRemoval ? At + 1 : At,
        To = Change->IsRemoval ? At : At + 1, Moved = Table->List.Cells.Count - From;
    u8 *Rows = Loaded->Tables[Table_Chunks].Rows;
    play_cell *Cells = Table->List.Cells.Items;
    memmove(Rows + To * Size, Rows + From * Size, Moved * Size);
    memmove(Cells + To, Cells + From, Moved * sizeof(*Cells));
    Loaded->Tables[Table_Chunks].Count = Table->List.Cells.Count = To + Moved;
    if (!Change->IsRemoval) {
        Cells[At] = (play_cell){Change->Cell.X, Change->Cell.Y};
        StoreKey(Table->Layout, Key, Change->Row = memcpy(Rows + At * Size, Table->Layout->Defaults, Size));
        Loaded->Bounds = RangeWith(Loaded->Bounds, Change->Cell);
    }
    FollowPackedChange(&Table->Rows, Key, Change->IsRemoval ? NULL : Rows + At * Size);
}

static void ApplyCellChange(void *Context) {
    cell_change *Change = Context;
    level *Level = Change->Loaded->Level;
    row_store *Store = &Level->Tables[Change->Table].Rows;
    u64 Key = KeyOfCell(Change->Cell);
    if (Level->Attached[Attached_RuleTiles])
        ForgetAutoTiles(Level, (cell_range){Change->Cell, Change->Cell});
    Change->Row = FindStoredRow(Store, Key);
    if (Change->IsRemoval ? !Change->Row : Change->Row != NULL)
        return;
    if (!Change->IsRemoval && !CheckRoomForRows(Level, Change->Table, 1, &(problem){""}))
        return;
    if (Change->Table == Table_Chunks) {
        AddOrRemoveChunk(Change);
        return;
    }
    ReserveForChange(Store, Key);
    if (Change->IsRemoval)
        RemoveBatchOfRows(Level, Change->Table, BatchOfKey(Key));
    else
        Change->Row = AddBatchOfRows(Level, Change->Table, BatchOfKey(Key));
}

static b32 ChangeLoadedCell(tabula_loader *Loader, u32 LayerID, const char *Cells, cell_change *Change) {
    loaded_arrays *Loaded = Change->Loaded = (loaded_arrays *)Loader->Private.Loaded;
    const layer *Layer =
        Loaded ? FindLayerToChange(Loaded->Level, LayerID, Cells, Change->Cell, &(problem){""}) : NULL;
    if (!Layer || !Layer->HasTable)
        return false;
    Change->Table = Layer->Table;
    b32 Ok = RunInRegion(&Loaded->Heap, ApplyCellChange, Change);
    Loader->IsOutOfMemory |= !Ok;
    PublishLevel(Loader, Loaded);
    return Ok;
}

void *TabulaLoaderPutCell(tabula_loader *Loader, u32 Layer, const char *Grid, s32 X, s32 Y) {
    cell_change Change = {.Cell = {X, Y}};
    return ChangeLoadedCell(Loader, Layer, Grid ? Grid : "", &Change) ? Change.Row : NULL;
}

b32 TabulaLoaderRemoveCell(tabula_loader *Loader, u32 Layer, s32 X, s32 Y) {
    return ChangeLoadedCell(Loader, Layer, NULL, &(cell_change){.Cell = {X, Y}, .IsRemoval = true});
}

b32 TabulaLoaderSetTile(tabula_loader *Loader, u32 Layer, s32 X, s32 Y, tabula_tile Tile) {
    cell_change Change = {.Cell = {X, Y}, .IsRemoval = !TABULA_TILE_NUMBER(Tile)};
    if (!ChangeLoadedCell(Loader, Layer, TILE_CELLS, &Change))
        return false;
    if (!Change.IsRemoval && Change.Row)
        StoreBits(Change.Row, sizeof(Tile), Tile);
    return Change.IsRemoval || Change.Row;
}
