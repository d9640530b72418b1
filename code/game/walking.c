// A breadth-first search over an unbounded board, so the visited cells are kept in a hash table.
#include "game/walking.h"

#define MAX_VISITED MAX_ROUTE_CELLS
#define SLOT_COUNT (2 * MAX_VISITED)
#define CACHE_SIDE 128

typedef struct {
    play_cell Cell;
    u64 Generation, Ground;
} cached_cell;

// Static memory does not survive a reload, and nothing here needs to.
static struct {
    play_cell Cells[MAX_VISITED]; // In the order found, so also the queue.
    u16 Towards[MAX_VISITED];     // For each, the cell that is one step nearer the end.
    u16 Steps[MAX_VISITED];       // From the end.
    u32 Count;
    struct {
        u32 Search;
        u16 Index;
    } Slots[SLOT_COUNT];
    u32 Search; // A slot of an earlier search counts as free.
    play_cell Path[MAX_VISITED];
} Visited;

static b32 StopsPhilosophers(const entity *Entity) {
    return IsBlock(Entity->Type) || Entity->Type == Entity_Guru ||
           (Entity->Type == Entity_Door && !Entity->IsActive) ||
           (Entity->Type == Entity_Home && Entity->IsActive);
}

// The GroundBit of a cell, or 0 if something stands in the way.
static u64 ReadOpenGround(const level *Level, play_cell Cell) {
    const chunk *Chunk = FindChunk(Level, Cell.X, Cell.Y);
    for (cell_mates Mates = MatesIn(Level, Cell); NextMate(&Mates);)
        if (StopsPhilosophers(Mates.Entity))
            return 0;
    return Chunk ? GroundBit(Chunk->Type) : 0;
}

static u64 GroundGeneration = 1;

void ForgetGround(void) {
    GroundGeneration++;
}

// Cells are cached, because routes cross, and a search spends most of its time querying the level.
static b32 CanWalkOn(const level *Level, u64 Grounds, play_cell Cell) {
    static cached_cell Cells[CACHE_SIDE][CACHE_SIDE];
    cached_cell *Cached = &Cells[(u32)Cell.X % CACHE_SIDE][(u32)Cell.Y % CACHE_SIDE];
    if (Cached->Generation != GroundGeneration || CellsApart(Cached->Cell, Cell))
        *Cached = (cached_cell){Cell, GroundGeneration, ReadOpenGround(Level, Cell)};
    return (Cached->Ground & Grounds) != 0;
}

static u32 FindVisitedSlot(play_cell Cell) {
    u32 Slot = ((u32)Cell.X * 0x9E3779B1U + (u32)Cell.Y * 0x85EBCA77U) >> 17;
    while (Visited.Slots[Slot].Search == Visited.Search &&
           CellsApart(Visited.Cells[Visited.Slots[Slot].Index], Cell))
        Slot = (Slot + 1) % SLOT_COUNT;
    return Slot;
}

static void Visit(u32 Slot, play_cell Cell, u32 Towards) {
    Visited.Slots[Slot].Search = Visited.Search;
    Visited.Slots[Slot].Index = (u16)Visited.Count;
    Visited.Cells[Visited.Count] = Cell;
    Visited.Steps[Visited.Count] = Visited.Count ? (u16)(Visited.Steps[Towards] + 1) : 0;
    Visited.Towards[Visited.Count++] = (u16)Towards;
}

static path TraceFromLast(void) {
    u32 Count = 0;
    for (u32 Index = Visited.Count - 1; Index; Index = Visited.Towards[Index])
        Visited.Path[Count++] = Visited.Cells[Index];
    Visited.Path[Count++] = Visited.Cells[0];
    return (path){Path_Found, Visited.Path, Count};
}

// Searches backwards from To, so that the links point where the walker goes. It visits only cells that can
// lie on a path of at most Longest steps. A walker can always leave the cell that it starts on.
static path_result SearchWithin(const level *Level, u64 Grounds, play_cell From, play_cell To, u32 Longest,
                                u32 Limit) {
    path_result Failure = Path_Blocked;
    Visited.Search++;
    Visited.Count = 0;
    Visit(FindVisitedSlot(To), To, 0);
    for (u32 Next = 0; Next < Visited.Count; Next++) {
        for (way Way = 0; Way < Way_Count; Way++) {
            play_cell Cell = StepFrom(Visited.Cells[Next], Way);
            u32 Slot = FindVisitedSlot(Cell), Left = CellsApart(Cell, From);
            if (Visited.Slots[Slot].Search == Visited.Search)
                continue;
            if (Visited.Steps[Next] + 1 + Left > Longest) {
                Failure = Path_TooFar;
            } else if (!Left || CanWalkOn(Level, Grounds, Cell)) {
                if (Visited.Count >= Limit)
                    return Path_TooFar;
                Visit(Slot, Cell, Next);
                if (!Left)
                    return Path_Found;
            }
        }
    }
    return Failure;
}

// Most paths are nearly straight, so the search allows no detour at first, and then ever longer ones.
path FindPath(const level *Level, const entity *Walker, play_cell From, play_cell To, u32 *CellsLeft) {
    u64 Grounds = GroundsOf(Level, Walker);
    if (!CellsApart(From, To))
        return (path){.Result = Path_Found};
    if (!CanWalkOn(Level, Grounds, To))
        return (path){.Result = Path_Blocked};
    path_result Result = Path_TooFar;
    for (u32 Detour = 0; Result == Path_TooFar && CellsApart(From, To) < *CellsLeft;
         Detour = Detour * 6 + 4) {
        u32 Limit = *CellsLeft < MAX_VISITED ? *CellsLeft : MAX_VISITED;
        Result = SearchWithin(Level, Grounds, From, To, CellsApart(From, To) + Detour, Limit);
        *CellsLeft -= Visited.Count;
        if (Visited.Count == MAX_VISITED)
            break;
    }
    return Result == Path_Found ? TraceFromLast() : (path){.Result = Result};
}

u64 GroundsEverIn(const level *Level, play_cell Cell) {
    const chunk *Chunk = FindChunk(Level, Cell.X, Cell.Y);
    if (!Chunk)
        return 0;
    u64 Grounds = GroundBit(Chunk->Type);
    if (!TabulaCountEntities(Level, Entity_Guru) && !TabulaCountEntities(Level, Entity_ChunkChanger))
        return Grounds; // Validate then need not run again for each block that moves.
    for (cell_mates Mates = MatesIn(Level, Cell); NextMate(&Mates);) {
        if (Mates.Entity->Type == Entity_Guru)
            return 0;
        const chunk_type *Cycle = GetListItems(Level, Mates.Entity->Cycle);
        for (u32 Index = 0; Mates.Entity->Type == Entity_ChunkChanger && Index < Mates.Entity->Cycle.Count;
             Index++)
            Grounds |= GroundBit(Cycle[Index]);
    }
    return Grounds;
}

// Any way will do, so this follows steps towards To for as long as there are any, and reads little more than
// a line of cells on open ground. It leaves the cache of the ground alone, as Validate must be seen to read.
static path_result SearchForAnyWay(const level *Level, u64 Grounds, play_cell From, play_cell To, u32 Limit) {
    static u16 Nearer[MAX_VISITED],
        Further[MAX_VISITED]; // A stack and a queue of visited cells to go on from.
    u32 NearerCount = 1, FurtherCount = 0, FurtherTaken = 0;
    Visited.Search++;
    Visited.Count = Nearer[0] = 0;
    Visit(FindVisitedSlot(From), From, 0);
    while (NearerCount || FurtherTaken < FurtherCount) {
        u32 Index = NearerCount ? Nearer[--NearerCount] : Further[FurtherTaken++];
        for (way Way = 0; Way < Way_Count; Way++) {
            play_cell Cell = StepFrom(Visited.Cells[Index], Way);
            u32 Slot = FindVisitedSlot(Cell);
            if (!CellsApart(Cell, To))
                return Path_Found;
            if (Visited.Slots[Slot].Search == Visited.Search || !(GroundsEverIn(Level, Cell) & Grounds))
                continue;
            if (Visited.Count >= Limit)
                return Path_TooFar;
            if (CellsApart(Cell, To) < CellsApart(Visited.Cells[Index], To))
                Nearer[NearerCount++] = (u16)Visited.Count;
            else
                Further[FurtherCount++] = (u16)Visited.Count;
            Visit(Slot, Cell, Index);
        }
    }
    return Path_Blocked;
}

// Either end may be the one that is shut in, so the search starts from each in turn, with a rising limit.
b32 IsWalledOff(const level *Level, const entity *Walker, play_cell From, play_cell To, u32 *CellsLeft) {
    u64 Grounds = GroundsOf(Level, Walker);
    if (!CellsApart(From, To))
        return false;
    path_result Result = GroundsEverIn(Level, To) & Grounds ? Path_TooFar : Path_Blocked;
    for (u32 Round = 0; Result == Path_TooFar && *CellsLeft; Round++) {
        u32 Limit = Round < 2 ? MAX_VISITED / 16 : MAX_VISITED;
        Limit = Limit < *CellsLeft ? Limit : *CellsLeft;
        Result = SearchForAnyWay(Level, Grounds, Round % 2 ? To : From, Round % 2 ? From : To, Limit);
        *CellsLeft -= Visited.Count;
    }
    return Result == Path_Blocked;
}
