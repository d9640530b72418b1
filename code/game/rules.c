// In a turn the Player moves, then each Philosopher, and then the ground changes.
//
// hopeless.c assumes that a block moves only when it is pushed, one at a time. Change that here, and change
// it there too.
#include "game/rules.h"

b32 HoldsPhilosopher(const board *Board, const u8 *State, spot Spot) {
    for (u32 Index = 0; Index < Board->PhilosopherCount; Index++)
        if (GetNumber(Board, State, SPOT_SLOT(Index)) == Spot)
            return true;
    return false;
}

b32 IsPressed(const board *Board, const u8 *State, spot Spot) {
    return GetNumber(Board, State, PLAYER_SLOT) == Spot || KindAt(Board, State, Spot) != NO_KIND ||
           HoldsPhilosopher(Board, State, Spot);
}

b32 IsDoorOpen(const board *Board, const u8 *State, const door *Door) {
    for (u32 Index = 0; Index < Door->PlateCount; Index++)
        if (!IsPressed(Board, State, Door->Plates[Index]))
            return false;
    return Door->PlateCount > 0;
}

chunk_type ChangerType(const board *Board, const u8 *State, u32 Changer) {
    return Board->Changers[Changer].Cycle[GetNumber(Board, State, PHASE_SLOT(Board, Changer))];
}

static b32 AreDoorsOpen(const board *Board, const u8 *State, const doorway *Doorway) {
    while (Doorway && IsDoorOpen(Board, State, Doorway->Door))
        Doorway = Doorway->Next;
    return !Doorway;
}

// Whether something that moves on these grounds may enter a spot, blocks aside.
static inline b32 IsPassable(const board *Board, const u8 *State, spot Spot, u64 Grounds) {
    const site *Site = &Board->Sites[Spot];
    u64 Ground = Site->Changer ? GroundBit(ChangerType(Board, State, Site->Changer - 1)) : Site->Ground;
    return (Ground & Grounds) && (!Site->Doorway || AreDoorsOpen(Board, State, Site->Doorway)) &&
           !(Site->IsHome && HoldsPhilosopher(Board, State, Spot));
}

static b32 CanWalkTo(const board *Board, const u8 *State, const walker *Walker, spot Spot) {
    return IsPassable(Board, State, Spot, Walker->Grounds) && KindAt(Board, State, Spot) == NO_KIND;
}

static inline b32 HasReached(const search *Search, spot Spot) {
    return Search->Places[Spot] < Search->Count && Search->Queue[Search->Places[Spot]] == Spot;
}

static inline void Reach(search *Search, spot Spot) {
    Search->Places[Spot] = Search->Count;
    Search->Queue[Search->Count++] = Spot;
}

// The first step of the shortest path between two different spots, or 0 if there is none. It searches from
// To, in the same order as walking.c, so the route that is drawn is the route that is walked. It continues
// the last search if that had the same To, so set Search->Count to 0 when obstacles may have moved.
static spot FirstStep(const board *Board, const u8 *State, search *Search, const walker *Walker, spot From,
                      spot To) {
    if (!Search->Count || Search->Queue[0] != To || Search->Grounds != Walker->Grounds) {
        *Search = (search){Search->Queue, Search->Places, .Grounds = Walker->Grounds};
        if (CanWalkTo(Board, State, Walker, To))
            Reach(Search, To);
    }
    const spot *Exits = Board->Sites[From].Next;
    u32 First = Search->Count;
    for (way Way = 0; Way < Way_Count; Way++)
        if (HasReached(Search, Exits[Way]) && Search->Places[Exits[Way]] < First)
            First = Search->Places[Exits[Way]];
    spot Step = First < Search->Count ? Search->Queue[First] : 0;
    while (!Step && Search->Next < Search->Count) {
        const spot *Next = Board->Sites[Search->Queue[Search->Next++]].Next;
        for (way Way = 0; Way < Way_Count; Way++) {
            spot Spot = Next[Way];
            if (HasReached(Search, Spot) || !CanWalkTo(Board, State, Walker, Spot))
                continue;
            Reach(Search, Spot);
            if (!Step && CellsApart(Board->Sites[Spot].Cell, Board->Sites[From].Cell) == 1)
                Step = Spot;
        }
    }
    return Step;
}

// One search out from the Player serves all the Philosophers of a turn.
static spot StepInChase(board *Board, const u8 *State, u32 Philosopher) {
    return FirstStep(Board, State, &Board->Chase, &Board->Philosophers[Philosopher],
                     GetNumber(Board, State, SPOT_SLOT(Philosopher)), GetNumber(Board, State, PLAYER_SLOT));
}

void ForgetSearches(board *Board) {
    Board->Chase.Count = Board->Patrol.Count = 0;
}

static b32 IsAtHome(const board *Board, const u8 *State, u32 Philosopher) {
    return Board->Sites[GetNumber(Board, State, SPOT_SLOT(Philosopher))].IsHome;
}

b32 IsChasing(board *Board, const u8 *State, u32 Philosopher) {
    return GetNumber(Board, State, SPOT_SLOT(Philosopher)) == GetNumber(Board, State, PLAYER_SLOT) ||
           (!IsAtHome(Board, State, Philosopher) && StepInChase(Board, State, Philosopher));
}

// A Philosopher skips the stop that it stands on, and those that it cannot reach.
static spot StepInPatrol(board *Board, u8 *State, u32 Philosopher) {
    const walker *Walker = &Board->Philosophers[Philosopher];
    spot From = GetNumber(Board, State, SPOT_SLOT(Philosopher));
    for (u32 Passed = 0; Passed < Walker->StopCount; Passed++) {
        u32 Stop = (GetNumber(Board, State, STOP_SLOT(Philosopher)) + Passed) % Walker->StopCount;
        spot Goal = Walker->Stops[Stop],
             To = Goal == From ? 0 : FirstStep(Board, State, &Board->Patrol, Walker, From, Goal);
        if (To) {
            SetNumber(Board, State, STOP_SLOT(Philosopher), (Stop + (To == Goal)) % Walker->StopCount);
            return To;
        }
    }
    return 0;
}

static void MovePhilosopher(board *Board, u8 *State, u32 Philosopher) {
    spot From = GetNumber(Board, State, SPOT_SLOT(Philosopher));
    if (Board->Sites[From].IsHome)
        return;
    spot To = StepInChase(Board, State, Philosopher);
    if (!To)
        To = StepInPatrol(Board, State, Philosopher);
    if (To)
        SetNumber(Board, State, SPOT_SLOT(Philosopher), To);
    if (Board->Sites[From].OpensDoor || Board->Sites[To].OpensDoor || Board->Sites[To].IsHome)
        ForgetSearches(Board);
}

static void ChangeGround(const board *Board, u8 *State) {
    for (u32 Index = 0; Index < Board->ChangerCount; Index++) {
        u32 Phase = GetNumber(Board, State, PHASE_SLOT(Board, Index)) + 1;
        SetNumber(Board, State, PHASE_SLOT(Board, Index), Phase < Board->Changers[Index].Length ? Phase : 0);
    }
}

static b32 PushBlock(const board *Board, u8 *State, u32 Kind, spot From, way Way) {
    spot To = Board->Sites[From].Next[Way];
    if (!IsPassable(Board, State, To, ANY_GROUND) || KindAt(Board, State, To) != NO_KIND ||
        HoldsPhilosopher(Board, State, To))
        return false;
    FlipInSet(State + SetOffset(Board, Kind), From);
    FlipInSet(State + SetOffset(Board, Kind), To);
    return true;
}

static b32 MovePlayer(const board *Board, u8 *State, way Way) {
    spot To = Board->Sites[GetNumber(Board, State, PLAYER_SLOT)].Next[Way];
    if (!IsPassable(Board, State, To, Board->Player.Grounds))
        return false;
    u32 Kind = KindAt(Board, State, To);
    if (Kind != NO_KIND && !PushBlock(Board, State, Kind, To, Way))
        return false;
    SetNumber(Board, State, PLAYER_SLOT, To);
    return true;
}

b32 IsCovered(const board *Board, const u8 *State, spot Goal) {
    return Board->Sites[Goal].Accepts >> KindAt(Board, State, Goal) & 1;
}

play_outcome JudgeState(const board *Board, const u8 *State) {
    if (HoldsPhilosopher(Board, State, GetNumber(Board, State, PLAYER_SLOT)))
        return Play_Lost;
    for (u32 Index = 0; Index < Board->GoalCount; Index++)
        if (!IsCovered(Board, State, Board->Goals[Index]))
            return Play_Going;
    for (u32 Index = 0; Index < Board->HomeCount; Index++)
        if (!HoldsPhilosopher(Board, State, Board->Homes[Index]))
            return Play_Going;
    return Board->GoalCount || Board->HomeCount ? Play_Won : Play_Going;
}

static play_outcome MovePhilosophers(board *Board, u8 *State) {
    ForgetSearches(Board);
    for (u32 Index = 0; Index < Board->PhilosopherCount; Index++)
        MovePhilosopher(Board, State, Index);
    return JudgeState(Board, State);
}

play_outcome TakeTurn(board *Board, u8 *State, u32 Move) {
    if (Move != MOVE_WAIT && !MovePlayer(Board, State, (way)Move))
        return Play_Going;
    play_outcome Outcome = JudgeState(Board, State);
    if (Outcome == Play_Going && Board->PhilosopherCount)
        Outcome = MovePhilosophers(Board, State);
    if (Outcome == Play_Going)
        ChangeGround(Board, State);
    return Outcome;
}
