#include "level/spatial.h"

#include "base/progress.h"
#include "level/references.h"

#define BLOCK_SIZE 8
#define LARGE_ENTITIES 0 // No block has this key.

typedef enum { Link_Previous, Link_Next } link_side;

static cell BlockOf(cell Cell) {
    return (cell){(s32)floor((r64)Cell.X / BLOCK_SIZE), (s32)floor((r64)Cell.Y / BLOCK_SIZE)};
}

u64 ChainOf(const level *Level, const u8 *Entity) {
    v2 Dim = DimOf(Level, Entity);
    if (Dim.X > BLOCK_SIZE || Dim.Y > BLOCK_SIZE)
        return LARGE_ENTITIES;
    return KeyOfCell(BlockOf(CellOfEntity(Level, Entity)));
}

static size_t LinkOffset(const level *Level, link_side Side) {
    return Level->Schema->Tables[Table_Entities].Size + Side * sizeof(u32);
}

static u32 GetLink(const level *Level, const u8 *Entity, link_side Side) {
    return (u32)LoadBits(Entity + LinkOffset(Level, Side), sizeof(u32));
}

static void SetLink(level *Level, u32 ID, link_side Side, u32 Neighbour) {
    if (ID)
        StoreBits(FindStoredRow(&Level->Tables[Table_Entities].Rows, ID) + LinkOffset(Level, Side),
                  sizeof(u32), Neighbour);
}

void IndexEntity(level *Level, u32 ID, u8 *Entity) {
    if (!Level->Index.IsBuilt)
        return;
    u32 First = SwapMapped(&Level->Index.FirstInBlock, ChainOf(Level, Entity), ID);
    StoreBits(Entity + LinkOffset(Level, Link_Previous), sizeof(u32), 0);
    StoreBits(Entity + LinkOffset(Level, Link_Next), sizeof(u32), First);
    SetLink(Level, First, Link_Previous, ID);
}

void UnindexEntity(level *Level, const u8 *Entity, u64 Chain) {
    if (!Level->Index.IsBuilt)
        return;
    u32 Previous = GetLink(Level, Entity, Link_Previous), Next = GetLink(Level, Entity, Link_Next);
    SetLink(Level, Previous, Link_Next, Next);
    SetLink(Level, Next, Link_Previous, Previous);
    if (!Previous)
        SetMapped(&Level->Index.FirstInBlock, Chain, Next);
}

static void IndexTable(level *Level, table_id Table) {
    row_walk Walk = BeginWalk(&Level->Tables[Table].Rows);
    for (u32 Done = 0; NextRow(&Walk); Done++) {
        ReportProgress("Indexing the level", Done, CountRows(Level, Table));
        NoteReferences(Level, Table, Walk.Key, Walk.Row, NULL);
        if (Table == Table_Entities)
            IndexEntity(Level, (u32)Walk.Key, (u8 *)Walk.Row);
    }
    EndWalk(&Walk);
}

void BuildEntityIndex(level *Level) {
    if (Level->Index.IsBuilt)
        return;
    Level->Index.IsBuilt = true;
    for (table_id Table = 0; Table < Table_Count; Table++) {
        HashStrips(&Level->Tables[Table].Rows);
        if (Table == Table_Entities || HasReferenceMembers(Level->Tables[Table].Layout))
            IndexTable(Level, Table);
    }
}

static void ListChunksInStrip(const row_store *Store, const strip *Strip, cell_range Range, chunk_list *Out) {
    const u8 *Row = Strip->Rows;
    for (u64 Left = Strip->Present; Left; Left &= Left - 1, Row += Store->Stride) {
        cell Cell = CellOfKey(Strip->FirstKey + LowestBitIndex(Left));
        if (RangeContains(Range, Cell))
            PushItem(Out, (found_chunk){Cell, Row});
    }
}

void ListChunksIn(const level *Level, cell_range Range, chunk_list *Out) {
    const row_store *Store = &Level->Tables[Table_Chunks].Rows;
    Out->Count = 0;
    if (CountCells(Range) / (1 << STRIP_SHIFT) > Store->Strips.Count) {
        for (u32 Index = 0; Index < Store->Strips.Count; Index++)
            ListChunksInStrip(Store, &Store->Strips.Items[Index], Range, Out);
        return;
    }
    for (s32 X = Range.Min.X; X <= Range.Max.X; X++) {
        u64 Last = KeyOfCell((cell){X, Range.Max.Y}) >> STRIP_SHIFT;
        for (u64 Number = KeyOfCell((cell){X, Range.Min.Y}) >> STRIP_SHIFT; Number <= Last; Number++) {
            const strip *Strip = FindStrip(Store, Number << STRIP_SHIFT);
            if (Strip)
                ListChunksInStrip(Store, Strip, Range, Out);
        }
    }
}

static void ListChain(const level *Level, u32 ID, cell_range Range, u32_array *Out) {
    while (ID) {
        const u8 *Entity = FindRow(Level, Table_Entities, ID);
        cell_range Under = CellsUnder(Level, Entity);
        if (Under.Max.X >= Range.Min.X && Under.Min.X <= Range.Max.X && Under.Max.Y >= Range.Min.Y &&
            Under.Min.Y <= Range.Max.Y)
            PushItem(Out, ID);
        ID = GetLink(Level, Entity, Link_Next);
    }
}

void ListEntitiesIn(const level *Level, cell_range Range, u32_array *Out) {
    const key_map *Chains = &Level->Index.FirstInBlock;
    cell_range Reach = GrowRange(Range, BLOCK_SIZE / 2 + 1);
    cell_range Blocks = {BlockOf(Reach.Min), BlockOf(Reach.Max)};
    Out->Count = 0;
    if (CountCells(Blocks) > Chains->Capacity) {
        for (u32 Slot = 0; Slot < Chains->Capacity; Slot++)
            ListChain(Level, Chains->Slots[Slot].Value, Range, Out);
        return;
    }
    ListChain(Level, GetMapped(Chains, LARGE_ENTITIES), Range, Out);
    for (s32 X = Blocks.Min.X; X <= Blocks.Max.X; X++)
        for (s32 Y = Blocks.Min.Y; Y <= Blocks.Max.Y; Y++)
            ListChain(Level, GetMapped(Chains, KeyOfCell((cell){X, Y})), Range, Out);
}

u32 ListEntitiesInCell(const level *Level, cell Cell, u32 *IDs, u32 Capacity) {
    u64 Chains[] = {KeyOfCell(BlockOf(Cell)), LARGE_ENTITIES};
    u32 Count = 0;
    for (u32 Index = 0; Index < ArrayCount(Chains); Index++) {
        for (u32 ID = GetMapped(&Level->Index.FirstInBlock, Chains[Index]); ID && Count < Capacity;) {
            const u8 *Entity = FindRow(Level, Table_Entities, ID);
            if (CellsMatch(CellOfEntity(Level, Entity), Cell))
                IDs[Count++] = ID;
            ID = GetLink(Level, Entity, Link_Next);
        }
    }
    return Count;
}
