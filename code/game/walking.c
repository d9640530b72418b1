// A breadth-first search over an unbounded board, so the visited tiles are kept in a hash table.
#include "game/walking.h"

#include <math.h>

#define MAX_VISITED 16384
#define SLOT_COUNT (2 * MAX_VISITED)

// Static memory does not survive a reload, and nothing here needs to.
static struct {
    tile Tiles[MAX_VISITED];  // In the order found, so also the queue.
    u16 Towards[MAX_VISITED]; // For each, the tile that is one step nearer the end.
    u32 Count;
    struct {
        u32 Search;
        u16 Index;
    } Slots[SLOT_COUNT];
    u32 Search; // A slot of an earlier search counts as free.
    tile Path[MAX_VISITED];
} Visited;

tile TileOf(const entity *Entity) {
    return (tile){(s32)floor(Entity->Pos.X + 0.5), (s32)floor(Entity->Pos.Y + 0.5)};
}

static b32 TilesMatch(tile A, tile B) {
    return A.X == B.X && A.Y == B.Y;
}

static b32 HoldsBlock(const level *Level, tile Tile) {
    entity_ref IDs[16];
    for (u32 Left = FindEntitiesInCell(Level, Tile.X, Tile.Y, IDs, ArrayCount(IDs)); Left; Left--)
        if (IsBlock(FindEntity(Level, IDs[Left - 1])->Type))
            return true;
    return false;
}

static b32 CanWalkOn(const level *Level, const entity *Walker, tile Tile) {
    const chunk *Chunk = FindChunk(Level, Tile.X, Tile.Y);
    const chunk_type *Types = GetListItems(Level, Walker->ChunkTypes);
    for (u32 Index = 0; Chunk && Index < Walker->ChunkTypes.Count; Index++)
        if (Types[Index] == Chunk->Type)
            return !HoldsBlock(Level, Tile);
    return false;
}

static u32 FindVisitedSlot(tile Tile) {
    u32 Slot = ((u32)Tile.X * 0x9E3779B1U + (u32)Tile.Y * 0x85EBCA77U) >> 17;
    while (Visited.Slots[Slot].Search == Visited.Search &&
           !TilesMatch(Visited.Tiles[Visited.Slots[Slot].Index], Tile))
        Slot = (Slot + 1) % SLOT_COUNT;
    return Slot;
}

static void Visit(u32 Slot, tile Tile, u32 Towards) {
    Visited.Slots[Slot].Search = Visited.Search;
    Visited.Slots[Slot].Index = (u16)Visited.Count;
    Visited.Tiles[Visited.Count] = Tile;
    Visited.Towards[Visited.Count++] = (u16)Towards;
}

static path TraceFromLast(void) {
    u32 Count = 0;
    for (u32 Index = Visited.Count - 1; Index; Index = Visited.Towards[Index])
        Visited.Path[Count++] = Visited.Tiles[Index];
    Visited.Path[Count++] = Visited.Tiles[0];
    return (path){Path_Found, Visited.Path, Count};
}

// It searches from the end, so the links point the way that the walker goes. A walker can always leave the
// tile that it starts on.
path FindPath(const level *Level, const entity *Walker, tile From, tile To) {
    static const tile Steps[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    Visited.Search++;
    Visited.Count = 0;
    Visit(FindVisitedSlot(To), To, 0);
    if (TilesMatch(From, To))
        return TraceFromLast();
    if (!CanWalkOn(Level, Walker, To))
        return (path){.Result = Path_Blocked};

    for (u32 Next = 0; Next < Visited.Count; Next++) {
        for (u32 Index = 0; Index < ArrayCount(Steps); Index++) {
            tile Tile = {Visited.Tiles[Next].X + Steps[Index].X, Visited.Tiles[Next].Y + Steps[Index].Y};
            u32 Slot = FindVisitedSlot(Tile);
            b32 IsStart = TilesMatch(Tile, From);
            if (Visited.Slots[Slot].Search == Visited.Search || (!IsStart && !CanWalkOn(Level, Walker, Tile)))
                continue;
            if (Visited.Count == MAX_VISITED)
                return (path){.Result = Path_TooFar};
            Visit(Slot, Tile, Next);
            if (IsStart)
                return TraceFromLast();
        }
    }
    return (path){.Result = Path_Blocked};
}
