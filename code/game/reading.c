#include "game/reading.h"

#include "game/hints.h"
#include "game/hopeless.h"
#include "game/rules.h"

#include <stdio.h>
#include <string.h>

// An entity, and where it is.
typedef struct {
    const entity *Entity;
    spot Spot;
} piece;

typedef struct {
    piece *Pieces;
    u32 OfType[Entity_BlueBlock]; // How many there are of each type. Coloured blocks are not counted.
} piece_list;

static piece_list ListPieces(const play_context *Play) {
    piece_list List = {.Pieces = NewArray(Play, piece, Play->EntityCount)};
    for (u32 Index = 0; Index < Play->EntityCount; Index++) {
        const entity *Entity = List.Pieces[Index].Entity = FindEntity(Play->Level, Play->Entities[Index]);
        if ((u32)Entity->Type < ArrayCount(List.OfType))
            List.OfType[Entity->Type]++;
    }
    return List;
}

static int CompareCells(play_cell A, play_cell B) {
    return A.X != B.X ? (A.X > B.X) - (A.X < B.X) : (A.Y > B.Y) - (A.Y < B.Y);
}

static int CompareForSort(const void *A, const void *B) {
    return CompareCells(*(const play_cell *)A, *(const play_cell *)B);
}

// The first spot whose cell is not before this one, or SiteCount.
static spot SpotFrom(const board *Board, play_cell Cell) {
    spot Low = 1;
    for (spot High = Board->SiteCount; Low < High;) {
        spot Middle = (Low + High) / 2;
        if (CompareCells(Board->Sites[Middle].Cell, Cell) < 0)
            Low = Middle + 1;
        else
            High = Middle;
    }
    return Low;
}

static spot SpotAt(const board *Board, play_cell Cell) {
    spot Spot = SpotFrom(Board, Cell);
    return Spot == Board->SiteCount || CompareCells(Board->Sites[Spot].Cell, Cell) ? 0 : Spot;
}

// An entity that stands on no chunk gets a site without ground, which it can leave but not enter.
static void ListSites(const play_context *Play, board *Board, const piece *Pieces) {
    play_cell *OffGround = NewArray(Play, play_cell, Play->EntityCount);
    u32 OffGroundCount = 0;
    for (u32 Index = 0; Index < Play->EntityCount; Index++) {
        play_cell Cell = OffGround[OffGroundCount] = CellOf(Pieces[Index].Entity);
        OffGroundCount += !FindChunk(Play->Level, Cell.X, Cell.Y);
    }
    qsort(OffGround, OffGroundCount, sizeof(*OffGround), CompareForSort);
    site *Site = Board->Sites = NewArray(Play, site, 1 + Play->ChunkCount + OffGroundCount);
    for (u32 Chunk = 0, Off = 0; Chunk < Play->ChunkCount || Off < OffGroundCount;) {
        if (Off == OffGroundCount ||
            (Chunk < Play->ChunkCount && CompareCells(Play->Chunks[Chunk], OffGround[Off]) < 0)) {
            play_cell Cell = Play->Chunks[Chunk++];
            *++Site = (site){Cell, .Ground = GroundBit(FindChunk(Play->Level, Cell.X, Cell.Y)->Type)};
        } else if (Off++ == 0 || CompareCells(Site->Cell, OffGround[Off - 1])) {
            (++Site)->Cell = OffGround[Off - 1];
        }
    }
    Board->SiteCount = (u32)(Site - Board->Sites) + 1;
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

// The spots where the listed entities were when play began. Dangling references are skipped.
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

// A Door may be far larger than the board, so this goes through sites and not through cells.
static void HangDoor(const play_context *Play, board *Board, const door *Door, cell_box Cells) {
    spot Spot = SpotFrom(Board, Cells.Min);
    while (Spot < Board->SiteCount && Board->Sites[Spot].Cell.X <= Cells.Max.X) {
        site *Site = &Board->Sites[Spot++];
        if (Site->Cell.Y < Cells.Min.Y || Site->Cell.Y > Cells.Max.Y) {
            Spot = SpotFrom(Board, (play_cell){Site->Cell.X + (Site->Cell.Y > Cells.Max.Y), Cells.Min.Y});
            continue;
        }
        doorway *Doorway = NewArray(Play, doorway, 1);
        *Doorway = (doorway){Door, Site->Doorway};
        Site->Doorway = Doorway;
    }
}

static void AddDoor(const play_context *Play, board *Board, const entity *Entity) {
    door *Door = &Board->Doors[Board->DoorCount++];
    Door->ID = Entity->ID;
    Door->Plates = ListSpots(Play, Board, Entity->Plates, &Door->PlateCount);
    HangDoor(Play, Board, Door, CellsOf(Entity));
    for (u32 Index = 0; Index < Door->PlateCount; Index++)
        Board->Sites[Door->Plates[Index]].OpensDoor = true;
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

static void AddEntity(const play_context *Play, board *Board, const entity *Entity, spot Spot) {
    entity_type Type = Entity->Type;
    if (Type == Entity_Goal || Type == Entity_Plate || Type == Entity_Home || Type == Entity_Guru)
        Board->Fixtures[Board->FixtureCount++] = (fixture){Entity->ID, Type, Spot, Entity->IsActive != 0};
    switch (Type) {
    case Entity_Player: Board->Player = ReadWalker(Play, Board, Entity); break;
    case Entity_Philosopher:
        Board->Philosophers[Board->PhilosopherCount++] = ReadWalker(Play, Board, Entity);
        break;
    case Entity_Door: AddDoor(Play, Board, Entity); break;
    case Entity_ChunkChanger: AddChanger(Play, Board, Entity, Spot); break;
    case Entity_Goal: AddGoal(Board, Entity, Spot); break;
    case Entity_Home:
        Board->Homes[Board->HomeCount++] = Spot;
        Board->Sites[Spot].IsHome = true;
        break;
    default: Board->BlockCount += (u32)IsBlock(Entity->Type); break;
    }
}

// A Guru blocks its cell as a wall does.
static void WallOffGurus(board *Board) {
    for (u32 Index = 0; Index < Board->FixtureCount; Index++) {
        site *Site = &Board->Sites[Board->Fixtures[Index].Spot];
        if (Board->Fixtures[Index].Type == Entity_Guru)
            Site->Ground = Site->Changer = 0;
    }
}

static search NewSearch(const play_context *Play, u32 SiteCount) {
    return (search){.Queue = NewArray(Play, spot, SiteCount), .Places = NewArray(Play, u32, SiteCount)};
}

static board *NewBoard(const play_context *Play, const piece_list *List) {
    const u32 *OfType = List->OfType;
    board *Board = NewArray(Play, board, 1);
    ListSites(Play, Board, List->Pieces);
    Board->Philosophers = NewArray(Play, walker, OfType[Entity_Philosopher]);
    Board->Doors = NewArray(Play, door, OfType[Entity_Door]);
    Board->Changers = NewArray(Play, changer, OfType[Entity_ChunkChanger]);
    Board->Goals = NewArray(Play, spot, OfType[Entity_Goal]);
    Board->Homes = NewArray(Play, spot, OfType[Entity_Home]);
    Board->Fixtures =
        NewArray(Play, fixture,
                 OfType[Entity_Goal] + OfType[Entity_Plate] + OfType[Entity_Home] + OfType[Entity_Guru]);
    Board->InCell = NewArray(Play, entity_ref, Play->EntityCount);
    Board->Chase = NewSearch(Play, Board->SiteCount);
    Board->Patrol = NewSearch(Play, Board->SiteCount);
    Board->KindCount = 1;
    for (piece *Piece = List->Pieces; Piece < List->Pieces + Play->EntityCount; Piece++) {
        Piece->Spot = SpotAt(Board, CellOf(Piece->Entity));
        AddEntity(Play, Board, Piece->Entity, Piece->Spot);
    }
    WallOffGurus(Board);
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

// Returns why the level cannot be played, or null.
static const char *PackBlocks(const play_context *Play, const board *Board, const piece *Pieces, u8 *State) {
    static char Fault[64];
    for (u32 Index = 0; Index < Play->EntityCount; Index++) {
        const entity *Entity = Pieces[Index].Entity;
        spot Spot = Pieces[Index].Spot;
        if (!IsBlock(Entity->Type))
            continue;
        if (KindAt(Board, State, Spot) != NO_KIND) {
            snprintf(Fault, sizeof(Fault), "two blocks share (%d, %d)", CellOf(Entity).X, CellOf(Entity).Y);
            return Fault;
        }
        FlipInSet(State + SetOffset(Board, KindOfBlock(Board, Entity->Type)), Spot);
    }
    return NULL;
}

puzzle_start PrepareBoard(const play_context *Play) {
    piece_list List = ListPieces(Play);
    puzzle_start Start = {.HasNoObjective = !List.OfType[Entity_Goal] && !List.OfType[Entity_Home]};
    u32 Players = List.OfType[Entity_Player];
    if (Players != 1) {
        Start.Fault = Players ? "there is more than one Player" : "there is no Player";
        return Start;
    }
    board *Board = Start.Board = NewBoard(Play, &List);
    Start.StateSize = LayOutState(Board);
    Start.State = NewArray(Play, u8, Start.StateSize);
    Start.Fault = PackBlocks(Play, Board, List.Pieces, Start.State);
    PackNumbers(Play->Level, Board, Start.State);
    Board->Shown = memcpy(NewArray(Play, u8, Board->NumbersAt), Start.State, Board->NumbersAt);
    Board->DeadEnds = NewArray(Play, u8, Board->NumbersAt);
    FindDeadEnds(Board, Start.State);
    PrepareHints(Play, Board, Start.State);
    Start.Outcome = JudgeState(Board, Start.State);
    return Start;
}
