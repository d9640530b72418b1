#include "game/showing.h"

#include "game/rules.h"

static void MoveTo(const play_context *Play, const entity *Entity, play_cell To) {
    play_cell From = CellOf(Entity);
    if (From.X == To.X && From.Y == To.Y)
        return;
    entity *Changed = PlayChangeEntity(Play, Entity->ID);
    Changed->Pos = (v2){(r32)To.X, (r32)To.Y};
    Changed->Moved = (v2){Entity->Moved.X + (r32)(To.X - From.X), Entity->Moved.Y + (r32)(To.Y - From.Y)};
}

// A state does not say which block is which. Those that are still in a set stay, and any other goes to the
// nearest spot that is left.
static spot ClaimNearest(board *Board, const u8 *Set, spot From) {
    spot Nearest = From;
    u32 Least = UINT32_MAX;
    for (spot Spot = 1; Spot < Board->SiteCount; Spot++) {
        u32 Distance = CellsApart(Board->Sites[From].Cell, Board->Sites[Spot].Cell);
        if (IsInSet(Set, Spot) && Board->SeenIn[Spot] != Board->Search && Distance < Least) {
            Nearest = Spot;
            Least = Distance;
        }
    }
    Board->SeenIn[Nearest] = Board->Search;
    return Nearest;
}

static void ShowBlocks(const play_context *Play, board *Board, const u8 *State) {
    BeginSearch(Board);
    for (u32 Pass = 0; Pass < 2; Pass++) {
        for (u32 Index = 0; Index < Play->EntityCount; Index++) {
            const entity *Entity = FindEntity(Play->Level, Play->Entities[Index]);
            if (!IsBlock(Entity->Type))
                continue;
            const u8 *Set = State + SetOffset(Board, KindOfBlock(Board, Entity->Type));
            spot Spot = SpotAt(Board, CellOf(Entity));
            if (IsInSet(Set, Spot))
                Board->SeenIn[Spot] = Board->Search;
            else if (Pass == 1)
                MoveTo(Play, Entity, Board->Sites[ClaimNearest(Board, Set, Spot)].Cell);
        }
    }
}

static void SetActive(const play_context *Play, entity_ref ID, b32 IsActive) {
    if (!FindEntity(Play->Level, ID)->IsActive != !IsActive)
        PlayChangeEntity(Play, ID)->IsActive = IsActive != 0;
}

static void ShowPhilosophers(const play_context *Play, board *Board, const u8 *State) {
    for (u32 Index = 0; Index < Board->PhilosopherCount; Index++) {
        entity *Entity = PlayChangeEntity(Play, Board->Philosophers[Index].ID);
        MoveTo(Play, Entity, Board->Sites[GetNumber(Board, State, SPOT_SLOT(Index))].Cell);
        Entity->NextStop = GetNumber(Board, State, STOP_SLOT(Index));
        Entity->IsActive = IsChasing(Board, State, Index);
    }
}

static void ShowChangers(const play_context *Play, const board *Board, const u8 *State) {
    for (u32 Index = 0; Index < Board->ChangerCount; Index++) {
        play_cell Cell = Board->Sites[Board->Changers[Index].Spot].Cell;
        PlayChangeChunk(Play, Cell.X, Cell.Y)->Type = ChangerType(Board, State, Index);
        PlayChangeEntity(Play, Board->Changers[Index].ID)->Phase =
            GetNumber(Board, State, PHASE_SLOT(Board, Index));
    }
}

// Goals, Plates and Homes light up, and the Guru who is nearest to the Player speaks.
static void ShowFixtures(const play_context *Play, const board *Board, const u8 *State, play_cell Player) {
    entity_ref Speaker = 0;
    u32 Least = UINT32_MAX;
    for (u32 Index = 0; Index < Play->EntityCount; Index++) {
        const entity *Entity = FindEntity(Play->Level, Play->Entities[Index]);
        if (Entity->Type == Entity_Goal)
            SetActive(Play, Entity->ID, IsCovered(Board, State, SpotAt(Board, CellOf(Entity))));
        if (Entity->Type == Entity_Plate)
            SetActive(Play, Entity->ID, IsPressed(Board, State, SpotAt(Board, CellOf(Entity))));
        if (Entity->Type == Entity_Home)
            SetActive(Play, Entity->ID, HoldsPhilosopher(Board, State, SpotAt(Board, CellOf(Entity))));
        if (Entity->Type == Entity_Guru && Entity->Says.Count && CellsApart(Player, CellOf(Entity)) < Least) {
            Speaker = Entity->ID;
            Least = CellsApart(Player, CellOf(Entity));
        }
    }
    PlayChangeSettings(Play)->Speaker = Speaker;
}

void ShowState(const play_context *Play, board *Board, const u8 *State) {
    play_cell Player = Board->Sites[GetNumber(Board, State, PLAYER_SLOT)].Cell;
    MoveTo(Play, FindEntity(Play->Level, Board->Player.ID), Player);
    ShowBlocks(Play, Board, State);
    ShowPhilosophers(Play, Board, State);
    ShowChangers(Play, Board, State);
    for (u32 Index = 0; Index < Board->DoorCount; Index++)
        SetActive(Play, Board->Doors[Index].ID, IsDoorOpen(Board, State, &Board->Doors[Index]));
    ShowFixtures(Play, Board, State, Player);
}

const char *SpeakersLine(const game_context *Context) {
    const entity *Guru = FindEntity(Context->Level, GetLevelSettings(Context->Level)->Speaker);
    return Guru ? GetString(Context->Level, Guru->Says) : NULL;
}
