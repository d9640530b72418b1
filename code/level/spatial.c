#include "level/spatial.h"

#define BLOCK_SHIFT 3
#define BLOCK_SIZE (1 << BLOCK_SHIFT)
#define SCALE_IN_KEY 0x0400000000000000U // Above the bits of any X that a level can hold.
#define LARGE_ENTITIES 0                 // The key of their chain. No block has it.

static cell BlockOf(cell Cell) {
    return (cell){ShiftDown(Cell.X, BLOCK_SHIFT), ShiftDown(Cell.Y, BLOCK_SHIFT)};
}

static u64 BlockChainOf(const entity_node *Node) {
    return Node->IsLarge ? LARGE_ENTITIES : KeyOfCell(BlockOf(Node->Cell));
}

static u32 ScaleOfCells(cell_range Cells) {
    s64 Reach = Maximum((s64)Cells.Max.X - Cells.Min.X, (s64)Cells.Max.Y - Cells.Min.Y);
    u32 Scale = 0;
    while (Reach >> Scale)
        Scale++;
    return Scale;
}

// The chain of the square that has a cell, or of one that is Back squares before it.
static u64 CellChainAt(cell Cell, u32 Scale, cell Back) {
    cell Square = {ShiftDown(Cell.X, Scale) - Back.X, ShiftDown(Cell.Y, Scale) - Back.Y};
    return KeyOfCell(Square) ^ Scale * SCALE_IN_KEY;
}

static u64 CellChainOf(const entity_node *Node) {
    return CellChainAt(Node->Filled.Min, ScaleOfCells(Node->Filled), (cell){0, 0});
}

static void PlaceNode(level *Level, const u8 *Entity, entity_node *Node) {
    v2 Dim = DimOf(Level, Entity);
    Node->Type = TypeOfRow(LayoutOf(Level, Table_Entities), Entity);
    Node->IsLarge = Dim.X > BLOCK_SIZE || Dim.Y > BLOCK_SIZE;
    Node->Cell = CellOfEntity(Level, Entity);
    Node->Under = CellsUnder(Level, Entity);
    Node->Filled =
        Dim.X > 1 || Dim.Y > 1 ? CellsOfEntity(Level, Entity) : (cell_range){Node->Cell, Node->Cell};
    Level->Index.ScalesUsed |= (1U << ScaleOfCells(Node->Filled)) & ~1U;
}

static u32 NodeOf(const level *Level, const u8 *Entity) {
    return (u32)LoadBits(Entity + LayoutOf(Level, Table_Entities)->Size, sizeof(u32));
}

// Node 0 exists but stands for no entity, so a link of 0 can be written through without a test.
static void LinkNode(entity_index *Index, chain_kind Kind, u64 Chain, u32 Node) {
    entity_node *Nodes = Index->Nodes.Items;
    u32 First = SwapMapped(&Index->FirstInChain[Kind], Chain, Node);
    Nodes[Node].Previous[Kind] = 0;
    Nodes[Node].Next[Kind] = First;
    Nodes[First].Previous[Kind] = Node;
}

static void UnlinkNode(entity_index *Index, chain_kind Kind, u64 Chain, u32 Node) {
    entity_node *Nodes = Index->Nodes.Items;
    u32 Previous = Nodes[Node].Previous[Kind], Next = Nodes[Node].Next[Kind];
    Nodes[Previous].Next[Kind] = Next;
    Nodes[Next].Previous[Kind] = Previous;
    if (!Previous)
        SetMapped(&Index->FirstInChain[Kind], Chain, Next);
}

static void RelinkNode(entity_index *Index, chain_kind Kind, u64 From, u64 To, u32 Node) {
    if (From == To)
        return;
    UnlinkNode(Index, Kind, From, Node);
    LinkNode(Index, Kind, To, Node);
}

static void CountType(entity_index *Index, u32 Type, s32 Step) {
    if (Index->CountsTypes)
        SetMapped(&Index->TypeCounts, Type, GetMapped(&Index->TypeCounts, Type) + (u32)Step);
}

u32 CountEntitiesOfType(level *Level, u32 Type) {
    entity_index *Index = &Level->Index;
    if (!Index->IsBuilt) {
        u32 Count = 0;
        for (row_walk Walk = BeginUnorderedWalk(&Level->Tables[Table_Entities].Rows); NextRow(&Walk);)
            Count += TypeOfRow(LayoutOf(Level, Table_Entities), Walk.Row) == Type;
        return Count;
    }
    if (!Index->CountsTypes) {
        Index->CountsTypes = true;
        ForEach(const entity_node, Node, &Index->Nodes)
            CountType(Index, Node->Type, Node->ID != 0);
    }
    return GetMapped(&Index->TypeCounts, Type);
}

void IndexEntity(level *Level, u32 ID, u8 *Entity) {
    entity_index *Index = &Level->Index;
    if (!Index->IsBuilt)
        return;
    u32 Node = Index->FirstFreeNode ? Index->FirstFreeNode : Index->Nodes.Count;
    if (Index->FirstFreeNode)
        Index->FirstFreeNode = Index->Nodes.Items[Node].Next[Chain_Block];
    else
        PushItem(&Index->Nodes, (entity_node){0});
    entity_node *New = &Index->Nodes.Items[Node];
    New->ID = ID;
    PlaceNode(Level, Entity, New);
    CountType(Index, New->Type, 1);
    LinkNode(Index, Chain_Block, BlockChainOf(New), Node);
    LinkNode(Index, Chain_Cell, CellChainOf(New), Node);
    StoreBits(Entity + LayoutOf(Level, Table_Entities)->Size, sizeof(u32), Node);
}

void UnindexEntity(level *Level, const u8 *Entity) {
    entity_index *Index = &Level->Index;
    if (!Index->IsBuilt)
        return;
    u32 Node = NodeOf(Level, Entity);
    UnlinkNode(Index, Chain_Block, BlockChainOf(&Index->Nodes.Items[Node]), Node);
    UnlinkNode(Index, Chain_Cell, CellChainOf(&Index->Nodes.Items[Node]), Node);
    CountType(Index, Index->Nodes.Items[Node].Type, -1);
    Index->Nodes.Items[Node].ID = 0;
    Index->Nodes.Items[Node].Next[Chain_Block] = Index->FirstFreeNode;
    Index->FirstFreeNode = Node;
}

void ReindexEntity(level *Level, const u8 *Entity) {
    entity_index *Index = &Level->Index;
    if (!Index->IsBuilt)
        return;
    u32 Node = NodeOf(Level, Entity);
    entity_node *New = &Index->Nodes.Items[Node], Old = *New;
    PlaceNode(Level, Entity, New);
    if (Old.Type != New->Type) {
        CountType(Index, Old.Type, -1);
        CountType(Index, New->Type, 1);
    }
    RelinkNode(Index, Chain_Block, BlockChainOf(&Old), BlockChainOf(New), Node);
    RelinkNode(Index, Chain_Cell, CellChainOf(&Old), CellChainOf(New), Node);
}

void BuildEntityIndex(level *Level) {
    if (Level->Index.IsBuilt)
        return;
    Level->Index.IsBuilt = true;
    ReserveItems(&Level->Index.Nodes, CountRows(Level, Table_Entities) + 1);
    PushItem(&Level->Index.Nodes, (entity_node){0});
    ReserveKeys(&Level->Index.FirstInChain[Chain_Cell], CountRows(Level, Table_Entities));
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        HashKeys(&Level->Tables[Table].Rows.Keys);
        if (Table != Table_Entities && !HasReferenceMembers(LayoutOf(Level, Table)))
            continue;
        u32 Done = 0;
        for (row_walk Walk = BeginWalk(&Level->Tables[Table].Rows); NextRowOrEnd(&Walk); Done++) {
            ReportProgress("Indexing the level", Done, CountRows(Level, Table));
            CountReferences(Level, Table, Walk.Key, Walk.Row, NULL, 1);
            if (Table == Table_Entities)
                IndexEntity(Level, (u32)Walk.Key, (u8 *)Walk.Row);
        }
    }
}

void ListChunksIn(const level *Level, cell_range Range, chunk_list *Out) {
    Out->Count = 0;
    for (range_walk Walk = BeginRangeWalk(&Level->Tables[Table_Chunks].Rows, Range); NextRunInRange(&Walk);)
        for (u32 Index = 0; Index < Walk.Run.Count; Index++)
            PushItem(Out, (found_chunk){CellOfKey(Walk.Run.FirstKey + Index), RowOfRun(&Walk.Run, Index)});
}

static void ListChain(const level *Level, u32 Node, cell_range Range, u32_array *Out) {
    for (const entity_node *Nodes = Level->Index.Nodes.Items; Node; Node = Nodes[Node].Next[Chain_Block]) {
        if (RangesOverlap(Nodes[Node].Under, Range)) {
            PushItem(Out, Nodes[Node].ID);
            PrefetchRow(&Level->Tables[Table_Entities].Rows, Nodes[Node].ID);
        }
    }
}

void ListEntitiesIn(const level *Level, cell_range Range, u32_array *Out) {
    const key_map *Chains = &Level->Index.FirstInChain[Chain_Block];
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

// Goes to the start of the next chain that can have an entity of the walk's cell. False after the last.
static b32 EnterNextChain(cell_walk *Walk) {
    const entity_index *Index = &Walk->Level->Index;
    u32 Scale = Walk->NextChain / 4, Square = Walk->NextChain % 4;
    for (; Scale && !((u64)Index->ScalesUsed >> Scale & 1); Scale++)
        if (!((u64)Index->ScalesUsed >> Scale))
            return false;
    u64 Chain = CellChainAt(Walk->Cell, Scale, (cell){(s32)Square % 2, (s32)Square / 2});
    Walk->Node = GetMapped(&Index->FirstInChain[Chain_Cell], Chain);
    Walk->NextChain = Scale ? 4 * Scale + Square + 1 : 4;
    return true;
}

b32 NextInCell(cell_walk *Walk) {
    const entity_node *Nodes = Walk->Level->Index.Nodes.Items;
    do {
        if (Walk->Node)
            Walk->Node = Nodes[Walk->Node].Next[Chain_Cell];
        while (!Walk->Node && EnterNextChain(Walk))
            continue;
    } while (Walk->Node && !RangeContains(Nodes[Walk->Node].Filled, Walk->Cell));
    Walk->ID = Walk->Node ? Nodes[Walk->Node].ID : 0;
    return Walk->Node != 0;
}
