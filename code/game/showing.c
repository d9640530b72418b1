// Only what has changed is written, so a turn on a big level is quick.
#include "game/showing.h"

#include "game/rules.h"

#include <string.h>

static void MoveTo(const play_context *Play, const entity *Entity, play_cell To) {
    play_cell From = CellOf(Entity);
    if (From.X == To.X && From.Y == To.Y)
        return;
    entity *Changed = PlayChangeEntity(Play, Entity->ID);
    Changed->Pos = (v2){(r32)To.X, (r32)To.Y};
    Changed->Moved = (v2){Entity->Moved.X + (r32)(To.X - From.X), Entity->Moved.Y + (r32)(To.Y - From.Y)};
}

// The first spot, from Spot on, that is in Set and not in Other. 0 if there is none.
static spot NextOnlyIn(const board *Board, const u8 *Set, const u8 *Other, spot Spot) {
    while (Spot < Board->SiteCount && (!IsInSet(Set, Spot) || IsInSet(Other, Spot)))
        Spot = Set[Spot / 8] == Other[Spot / 8] ? (Spot | 7) + 1 : Spot + 1;
    return Spot < Board->SiteCount ? Spot : 0;
}

// Returns the nearest cell that has gained a block, and adds it to Shown.
static play_cell ClaimNearest(const board *Board, const u8 *Set, u8 *Shown, play_cell From) {
    spot Nearest = NextOnlyIn(Board, Set, Shown, 1);
    if (!Nearest)
        return From;
    for (spot Spot = Nearest; Spot; Spot = NextOnlyIn(Board, Set, Shown, Spot + 1))
        if (CellsApart(From, Board->Sites[Spot].Cell) < CellsApart(From, Board->Sites[Nearest].Cell))
            Nearest = Spot;
    FlipInSet(Shown, Nearest);
    return Board->Sites[Nearest].Cell;
}

// A state does not say which block is which. A block whose spot is still in the set stays. Any other goes to
// the nearest new spot, unless a rewind has already moved it.
static void ShowBlocks(const play_context *Play, board *Board, const u8 *State, u32 Kind) {
    const u8 *Set = State + SetOffset(Board, Kind);
    u8 *Shown = Board->Shown + SetOffset(Board, Kind);
    for (spot Spot = 0; (Spot = NextOnlyIn(Board, Shown, Set, Spot + 1));) {
        play_cell Cell = Board->Sites[Spot].Cell;
        for (u32 Left = FindEntitiesInCell(Play->Level, Cell.X, Cell.Y, Board->InCell, Play->EntityCount);
             Left; Left--) {
            const entity *Entity = FindEntity(Play->Level, Board->InCell[Left - 1]);
            if (IsBlock(Entity->Type) && KindOfBlock(Board, Entity->Type) == Kind)
                MoveTo(Play, Entity, ClaimNearest(Board, Set, Shown, Cell));
        }
    }
    memcpy(Shown, Set, Board->SetSize);
}

static void SetActive(const play_context *Play, entity_ref ID, b32 IsActive) {
    if (!FindEntity(Play->Level, ID)->IsActive != !IsActive)
        PlayChangeEntity(Play, ID)->IsActive = IsActive != 0;
}

static void ShowPhilosophers(const play_context *Play, board *Board, const u8 *State) {
    ForgetSearches(Board);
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

static b32 IsLit(const board *Board, const u8 *State, const fixture *Fixture) {
    if (Fixture->Type == Entity_Goal)
        return IsCovered(Board, State, Fixture->Spot);
    if (Fixture->Type == Entity_Plate)
        return IsPressed(Board, State, Fixture->Spot);
    return Fixture->Type == Entity_Home && HoldsPhilosopher(Board, State, Fixture->Spot);
}

// Goals, Plates and Homes light up, and the Guru who is nearest to the Player speaks.
static void ShowFixtures(const play_context *Play, board *Board, const u8 *State, play_cell Player) {
    entity_ref Speaker = 0;
    u32 Least = UINT32_MAX;
    for (fixture *Fixture = Board->Fixtures; Fixture < Board->Fixtures + Board->FixtureCount; Fixture++) {
        if (Fixture->IsActive != IsLit(Board, State, Fixture)) {
            Fixture->IsActive = !Fixture->IsActive;
            SetActive(Play, Fixture->ID, Fixture->IsActive);
        }
        if (Fixture->Type != Entity_Guru)
            continue;
        u32 Distance = CellsApart(Player, Board->Sites[Fixture->Spot].Cell);
        if (Distance < Least && FindEntity(Play->Level, Fixture->ID)->Says.Count) {
            Speaker = Fixture->ID;
            Least = Distance;
        }
    }
    PlayChangeSettings(Play)->Speaker = Speaker;
}

void ShowState(const play_context *Play, board *Board, const u8 *State) {
    play_cell Player = Board->Sites[GetNumber(Board, State, PLAYER_SLOT)].Cell;
    MoveTo(Play, FindEntity(Play->Level, Board->Player.ID), Player);
    for (u32 Kind = 0; Kind < Board->KindCount; Kind++)
        ShowBlocks(Play, Board, State, Kind);
    ShowPhilosophers(Play, Board, State);
    ShowChangers(Play, Board, State);
    for (u32 Index = 0; Index < Board->DoorCount; Index++)
        SetActive(Play, Board->Doors[Index].ID, IsDoorOpen(Board, State, &Board->Doors[Index]));
    ShowFixtures(Play, Board, State, Player);
}

const char *GuruCaption(const game_context *Context) {
    const entity *Guru = FindEntity(Context->Level, GetLevelSettings(Context->Level)->Speaker);
    return Guru ? GetString(Context->Level, Guru->Says) : NULL;
}
