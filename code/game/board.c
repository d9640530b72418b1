// Reads a level into a board and its first state.
#include "game/board.h"

#include "game/hopeless.h"
#include "game/rules.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NewArray(Play, type, Count) ((type *)PlayAllocate(Play, sizeof(type) * (size_t)(Count)))

static const entity *NthEntity(const play_context *Play, u32 Index) {
    return FindEntity(Play->Level, Play->Entities[Index]);
}

static u32 CountOfType(const play_context *Play, entity_type Type) {
    u32 Count = 0;
    for (u32 Index = 0; Index < Play->EntityCount; Index++)
        Count += NthEntity(Play, Index)->Type == Type;
    return Count;
}

static int CompareCells(play_cell A, play_cell B) {
    return A.X != B.X ? (A.X > B.X) - (A.X < B.X) : (A.Y > B.Y) - (A.Y < B.Y);
}

static int CompareSites(const void *A, const void *B) {
    return CompareCells(((const site *)A)->Cell, ((const site *)B)->Cell);
}

spot SpotAt(const board *Board, play_cell Cell) {
    const site *Found =
        bsearch(&(site){.Cell = Cell}, Board->Sites + 1, Board->SiteCount - 1, sizeof(site), CompareSites);
    return Found ? (spot)(Found - Board->Sites) : 0;
}

void BeginSearch(board *Board) {
    if (++Board->Search == 0) {
        memset(Board->SeenIn, 0, Board->SiteCount * sizeof(*Board->SeenIn));
        Board->Search = 1;
    }
}

// An entity that stands on no chunk gets a site without ground, which it can leave but not enter.
static void ListSites(const play_context *Play, board *Board) {
    site *Sites = Board->Sites = NewArray(Play, site, 1 + Play->ChunkCount + Play->EntityCount);
    u32 Count = 1;
    for (u32 Index = 0; Index < Play->ChunkCount; Index++) {
        play_cell Cell = Play->Chunks[Index];
        Sites[Count++] = (site){Cell, .Ground = GroundBit(FindChunk(Play->Level, Cell.X, Cell.Y)->Type)};
    }
    for (u32 Index = 0; Index < Play->EntityCount; Index++) {
        play_cell Cell = CellOf(NthEntity(Play, Index));
        if (!FindChunk(Play->Level, Cell.X, Cell.Y))
            Sites[Count++].Cell = Cell;
    }
    if (Count > 1 + Play->ChunkCount)
        qsort(Sites + 1, Count - 1, sizeof(site), CompareSites);
    Board->SiteCount = 1;
    for (u32 Index = 1; Index < Count; Index++)
        if (Index == 1 || CompareSites(&Sites[Index], &Sites[Board->SiteCount - 1]))
            Sites[Board->SiteCount++] = Sites[Index];
}

// The sites are sorted, so the neighbours in one direction are too, and one pass finds them all.
static void LinkSites(board *Board) {
    for (way Way = 0; Way < Way_Count; Way++) {
        spot Ahead = 1;
        for (site *Site = Board->Sites + 1; Site < Board->Sites + Board->SiteCount; Site++) {
            play_cell Wanted = StepFrom(Site->Cell, Way);
            while (Ahead + 1 < Board->SiteCount && CompareCells(Board->Sites[Ahead].Cell, Wanted) < 0)
                Ahead++;
            const site *Next = &Board->Sites[Ahead];
            Site->Next[Way] =
                !CompareCells(Next->Cell, Wanted) && (Next->Ground || Next->Changer) ? Ahead : 0;
        }
    }
}

// A stop is where its entity was when play began. References to no entity are passed over.
static spot *ListSpots(const play_context *Play, const board *Board, list_handle List, u32 *Count) {
    const entity_ref *IDs = GetListItems(Play->Level, List);
    spot *Spots = NewArray(Play, spot, List.Count);
    for (u32 Index = 0; Index < List.Count; Index++)
        if (FindEntity(Play->Level, IDs[Index]))
            Spots[(*Count)++] = SpotAt(Board, FirstCellOf(FindEntity(Play->Level, IDs[Index])));
    return Spots;
}

static walker ReadWalker(const play_context *Play, const board *Board, const entity *Entity) {
    walker Walker = {Entity->ID, .Grounds = GroundsOf(Play->Level, Entity)};
    Walker.Stops = ListSpots(Play, Board, Entity->CheckpointIds, &Walker.StopCount);
    return Walker;
}

static void AddDoor(const play_context *Play, board *Board, const entity *Entity, spot Spot) {
    door *Door = &Board->Doors[Board->DoorCount++];
    Door->ID = Entity->ID;
    Door->Plates = ListSpots(Play, Board, Entity->Plates, &Door->PlateCount);
    Board->Sites[Spot].Door = Board->DoorCount;
}

static void AddChanger(const play_context *Play, board *Board, const entity *Entity, spot Spot) {
    const chunk *Chunk = FindChunk(Play->Level, CellOf(Entity).X, CellOf(Entity).Y);
    u32 Length = Entity->Cycle.Count;
    if (!Chunk || !Length || Board->Sites[Spot].Changer)
        return;
    chunk_type *Cycle = NewArray(Play, chunk_type, Length + 1);
    memcpy(Cycle, GetListItems(Play->Level, Entity->Cycle), Length * sizeof(chunk_type));
    Cycle[Length] = Chunk->Type;
    Board->Changers[Board->ChangerCount++] = (changer){Entity->ID, Spot, Cycle, Length};
    Board->Sites[Spot].Changer = Board->ChangerCount;
}

static void AddGoal(board *Board, const entity *Entity, spot Spot) {
    site *Site = &Board->Sites[Spot];
    u32 Color = (u32)Entity->Wants < MAX_KINDS ? Entity->Wants : MAX_KINDS - 1;
    if (Color != Goal_Any && !Board->KindOfColor[Color])
        Board->KindOfColor[Color] = (u8)Board->KindCount++;
    if (!Site->IsGoal) {
        Board->Goals[Board->GoalCount++] = Spot;
        Site->Accepts = UINT8_MAX;
    }
    Site->IsGoal = true;
    Site->Accepts &= Color == Goal_Any ? UINT8_MAX : (u8)(1 << Board->KindOfColor[Color]);
}

static void AddEntity(const play_context *Play, board *Board, const entity *Entity) {
    spot Spot = SpotAt(Board, CellOf(Entity));
    switch (Entity->Type) {
    case Entity_Player: Board->Player = ReadWalker(Play, Board, Entity); break;
    case Entity_Philosopher:
        Board->Philosophers[Board->PhilosopherCount++] = ReadWalker(Play, Board, Entity);
        break;
    case Entity_Door: AddDoor(Play, Board, Entity, Spot); break;
    case Entity_ChunkChanger: AddChanger(Play, Board, Entity, Spot); break;
    case Entity_Goal: AddGoal(Board, Entity, Spot); break;
    case Entity_Home:
        Board->Homes[Board->HomeCount++] = Spot;
        Board->Sites[Spot].IsHome = true;
        break;
    default: Board->BlockCount += (u32)IsBlock(Entity->Type); break;
    }
}

// A Guru is as good as a wall.
static void WallOffGurus(const play_context *Play, board *Board) {
    for (u32 Index = 0; Index < Play->EntityCount; Index++) {
        if (NthEntity(Play, Index)->Type == Entity_Guru) {
            site *Site = &Board->Sites[SpotAt(Board, CellOf(NthEntity(Play, Index)))];
            Site->Ground = Site->Changer = 0;
        }
    }
}

static board *NewBoard(const play_context *Play) {
    board *Board = NewArray(Play, board, 1);
    ListSites(Play, Board);
    Board->Philosophers = NewArray(Play, walker, CountOfType(Play, Entity_Philosopher));
    Board->Doors = NewArray(Play, door, CountOfType(Play, Entity_Door));
    Board->Changers = NewArray(Play, changer, CountOfType(Play, Entity_ChunkChanger));
    Board->Goals = NewArray(Play, spot, CountOfType(Play, Entity_Goal));
    Board->Homes = NewArray(Play, spot, CountOfType(Play, Entity_Home));
    Board->Queue = NewArray(Play, spot, Board->SiteCount);
    Board->SeenIn = NewArray(Play, u32, Board->SiteCount);
    Board->KindCount = 1;
    for (u32 Index = 0; Index < Play->EntityCount; Index++)
        AddEntity(Play, Board, NthEntity(Play, Index));
    WallOffGurus(Play, Board);
    LinkSites(Board);
    return Board;
}

static u32 LayOutState(board *Board) {
    u32 Largest = Board->SiteCount - 1;
    for (u32 Index = 0; Index < Board->PhilosopherCount; Index++)
        Largest |= Board->Philosophers[Index].StopCount;
    for (u32 Index = 0; Index < Board->ChangerCount; Index++)
        Largest |= Board->Changers[Index].Length;
    for (Board->NumberSize = 1; Largest > UINT8_MAX; Largest >>= 8)
        Board->NumberSize++;
    Board->SetSize = (Board->SiteCount + 7) / 8;
    Board->NumbersAt = Board->KindCount * Board->SetSize;
    return Board->NumbersAt + PHASE_SLOT(Board, Board->ChangerCount) * Board->NumberSize;
}

// A changer starts from its chunk's type, or from just before its list if that type is not in it.
static u32 PhaseOf(const changer *Changer, const entity *Entity) {
    chunk_type Present = Changer->Cycle[Changer->Length];
    if (Entity->Phase < Changer->Length && Changer->Cycle[Entity->Phase] == Present)
        return Entity->Phase;
    u32 Phase = 0;
    while (Changer->Cycle[Phase] != Present)
        Phase++;
    return Phase;
}

static void PackNumbers(const level *Level, const board *Board, u8 *State) {
    SetNumber(Board, State, PLAYER_SLOT, SpotAt(Board, CellOf(FindEntity(Level, Board->Player.ID))));
    for (u32 Index = 0; Index < Board->PhilosopherCount; Index++) {
        const entity *Entity = FindEntity(Level, Board->Philosophers[Index].ID);
        SetNumber(Board, State, SPOT_SLOT(Index), SpotAt(Board, CellOf(Entity)));
        if (Entity->NextStop < Board->Philosophers[Index].StopCount)
            SetNumber(Board, State, STOP_SLOT(Index), Entity->NextStop);
    }
    for (u32 Index = 0; Index < Board->ChangerCount; Index++)
        SetNumber(Board, State, PHASE_SLOT(Board, Index),
                  PhaseOf(&Board->Changers[Index], FindEntity(Level, Board->Changers[Index].ID)));
}

// Returns what is wrong, or null.
static const char *PackBlocks(const play_context *Play, const board *Board, u8 *State) {
    static char Fault[64];
    for (u32 Index = 0; Index < Play->EntityCount; Index++) {
        const entity *Entity = NthEntity(Play, Index);
        if (!IsBlock(Entity->Type))
            continue;
        spot Spot = SpotAt(Board, CellOf(Entity));
        if (KindAt(Board, State, Spot) != NO_KIND) {
            snprintf(Fault, sizeof(Fault), "two blocks share (%d, %d)", CellOf(Entity).X, CellOf(Entity).Y);
            return Fault;
        }
        FlipInSet(State + SetOffset(Board, KindOfBlock(Board, Entity->Type)), Spot);
    }
    return NULL;
}

puzzle_start PrepareBoard(const play_context *Play) {
    puzzle_start Start = {.HasNoObjective =
                              !CountOfType(Play, Entity_Goal) && !CountOfType(Play, Entity_Home)};
    u32 Players = CountOfType(Play, Entity_Player);
    if (Players != 1) {
        Start.Fault = Players ? "there is more than one Player" : "there is no Player";
        return Start;
    }
    board *Board = Start.Board = NewBoard(Play);
    Start.StateSize = LayOutState(Board);
    Start.State = NewArray(Play, u8, Start.StateSize);
    Start.Fault = PackBlocks(Play, Board, Start.State);
    PackNumbers(Play->Level, Board, Start.State);
    Board->DeadEnds = NewArray(Play, u8, Board->NumbersAt);
    FindDeadEnds(Board, Start.State);
    Start.Outcome = JudgeState(Board, Start.State);
    return Start;
}
