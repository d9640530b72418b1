#include "level/spatial.h"

#include "base/progress.h"
#include "level/references.h"

#define BLOCK_SIZE 8
#define LARGE_ENTITIES 0 // No block has this key.

static s32 BlockAt(s32 Coordinate) {
    return (Coordinate - (Coordinate < 0 ? BLOCK_SIZE - 1 : 0)) / BLOCK_SIZE;
}

static cell BlockOf(cell Cell) {
    return (cell){BlockAt(Cell.X), BlockAt(Cell.Y)};
}

u64 ChainOf(const level *Level, const u8 *Entity) {
    v2 Dim = DimOf(Level, Entity);
    if (Dim.X > BLOCK_SIZE || Dim.Y > BLOCK_SIZE)
        return LARGE_ENTITIES;
    return KeyOfCell(BlockOf(CellOfEntity(Level, Entity)));
}

static u32 NodeOf(const level *Level, const u8 *Entity) {
    return (u32)LoadBits(Entity + Level->Schema->Tables[Table_Entities].Size, sizeof(u32));
}

// Node 0 is a real one, which takes the writes that are meant for none.
void IndexEntity(level *Level, u32 ID, u8 *Entity) {
    entity_index *Index = &Level->Index;
    if (!Index->IsBuilt)
        return;
    u32 Node = Index->FirstFreeNode ? Index->FirstFreeNode : Index->Nodes.Count;
    if (Index->FirstFreeNode)
        Index->FirstFreeNode = Index->Nodes.Items[Node].Next;
    else
        PushItem(&Index->Nodes, (entity_node){0});
    u32 First = SwapMapped(&Index->FirstInBlock, ChainOf(Level, Entity), Node);
    Index->Nodes.Items[Node] =
        (entity_node){ID, 0, First, CellOfEntity(Level, Entity), CellsUnder(Level, Entity)};
    Index->Nodes.Items[First].Previous = Node;
    StoreBits(Entity + Level->Schema->Tables[Table_Entities].Size, sizeof(u32), Node);
}

void UnindexEntity(level *Level, const u8 *Entity, u64 Chain) {
    entity_index *Index = &Level->Index;
    if (!Index->IsBuilt)
        return;
    entity_node *Nodes = Index->Nodes.Items, *Node = &Nodes[NodeOf(Level, Entity)];
    Nodes[Node->Previous].Next = Node->Next;
    Nodes[Node->Next].Previous = Node->Previous;
    if (!Node->Previous)
        SetMapped(&Index->FirstInBlock, Chain, Node->Next);
    Node->Next = Index->FirstFreeNode;
    Index->FirstFreeNode = NodeOf(Level, Entity);
}

void ReindexEntity(level *Level, u32 ID, u8 *Entity, u64 Chain) {
    if (Level->Index.IsBuilt && ChainOf(Level, Entity) == Chain) {
        entity_node *Node = &Level->Index.Nodes.Items[NodeOf(Level, Entity)];
        Node->Cell = CellOfEntity(Level, Entity);
        Node->Under = CellsUnder(Level, Entity);
        return;
    }
    UnindexEntity(Level, Entity, Chain);
    IndexEntity(Level, ID, Entity);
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
    ReserveItems(&Level->Index.Nodes, CountRows(Level, Table_Entities) + 1);
    PushItem(&Level->Index.Nodes, (entity_node){0});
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

static void ListChain(const level *Level, u32 Node, cell_range Range, u32_array *Out) {
    for (const entity_node *Nodes = Level->Index.Nodes.Items; Node; Node = Nodes[Node].Next) {
        if (RangesOverlap(Nodes[Node].Under, Range)) {
            PushItem(Out, Nodes[Node].ID);
            PrefetchMapped(&Level->Tables[Table_Entities].Rows.StripByKey, Nodes[Node].ID & ~STRIP_MASK);
        }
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
        const entity_node *Nodes = Level->Index.Nodes.Items;
        for (u32 Node = GetMapped(&Level->Index.FirstInBlock, Chains[Index]); Node && Count < Capacity;
             Node = Nodes[Node].Next)
            if (CellsMatch(Nodes[Node].Cell, Cell))
                IDs[Count++] = Nodes[Node].ID;
    }
    return Count;
}
