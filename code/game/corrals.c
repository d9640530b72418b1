// A corral is an area that blocks fence off from the Player. Suppose that one still has work in it, that its
// fence can only be pushed inwards, and that the Player can make each such push now. One of them must be made
// some time, and nothing else helps with it, so every other push can wait. Sokoban solvers call this a
// PI-corral.
#include "game/hints.h"

#include <string.h>

#define PLAYERS_AREA 1
#define NOT_A_CORRAL UINT32_MAX

static b32 TouchesPlayersArea(const board *Board, spot Spot) {
    for (way Way = 0; Way < Way_Count; Way++)
        if (Board->Hints->Areas[Board->Sites[Spot].Next[Way]] == PLAYERS_AREA)
            return true;
    return false;
}

// Marks the spots of an area, lists them in the queue, and returns their count. The Player's area has no
// blocks. Any other reaches up to its fence, which two areas may share.
static u32 MarkArea(const board *Board, const u8 *State, spot First, u32 Area) {
    const hint_tables *Hints = Board->Hints;
    u32 Count = 1;
    Hints->Areas[Hints->Queue[0] = First] = Area;
    for (u32 Next = 0; Next < Count; Next++) {
        spot From = Hints->Queue[Next];
        if (IsInSet(State, From) && TouchesPlayersArea(Board, From))
            continue;
        for (way Way = 0; Way < Way_Count; Way++) {
            spot To = Board->Sites[From].Next[Way];
            if (To && Hints->Areas[To] != Area && (Area != PLAYERS_AREA || !IsInSet(State, To)))
                Hints->Areas[Hints->Queue[Count++] = To] = Area;
        }
    }
    return Count;
}

// How many pushes lead into the area that was just marked, or NOT_A_CORRAL.
static u32 CountPushesInto(const board *Board, const u8 *State, u32 Area, u32 Count) {
    const u32 *Areas = Board->Hints->Areas;
    u32 Pushes = 0;
    b32 HasWork = false;
    for (const spot *Spot = Board->Hints->Queue; Spot < Board->Hints->Queue + Count; Spot++) {
        const site *Site = &Board->Sites[*Spot];
        HasWork |= IsInSet(State, *Spot) != Site->IsGoal;
        for (way Way = 0; Way < Way_Count && IsInSet(State, *Spot); Way++) {
            spot To = Site->Next[Way], From = Site->Next[Opposite(Way)];
            if (!To || !From || Areas[From] == Area || IsInSet(Board->DeadEnds, To) ||
                (Areas[To] == Area && IsInSet(State, To)))
                continue;
            if (Areas[To] != Area || Areas[From] != PLAYERS_AREA)
                return NOT_A_CORRAL;
            Pushes++;
        }
    }
    return HasWork ? Pushes : NOT_A_CORRAL;
}

// Sets Urgent to the blocks of the corral with the fewest pushes, or to all blocks if there is no corral.
static void FindUrgentBlocks(const board *Board, const u8 *State) {
    const hint_tables *Hints = Board->Hints;
    u32 Area = PLAYERS_AREA, Fewest = NOT_A_CORRAL;
    memcpy(Hints->CorralSet, State, Board->SetSize);
    memcpy(Hints->Urgent, State, Board->SetSize);
    memset(Hints->Areas, 0, Board->SiteCount * sizeof(u32));
    MarkArea(Board, State, GetNumber(Board, State, PLAYER_SLOT), PLAYERS_AREA);
    for (spot First = 1; First < Board->SiteCount; First++) {
        if (Hints->Areas[First] || IsInSet(State, First) || !IsFloor(Board, First))
            continue;
        u32 Count = MarkArea(Board, State, First, ++Area),
            Pushes = CountPushesInto(Board, State, Area, Count);
        if (Pushes >= Fewest)
            continue;
        Fewest = Pushes;
        memset(Hints->Urgent, 0, Board->SetSize);
        for (u32 Index = 0; Index < Count; Index++)
            FlipInSet(Hints->Urgent, Hints->Queue[Index]);
    }
}

// The solver asks about all the pushes that one walk reaches, so the corrals are found once for all of them.
b32 CanWait(board *Board, const u8 *Before, const u8 *After) {
    const hint_tables *Hints = Board->Hints;
    if (!Hints->IsPlain)
        return false;
    if (Hints->Areas[GetNumber(Board, Before, PLAYER_SLOT)] != PLAYERS_AREA ||
        memcmp(Hints->CorralSet, Before, Board->SetSize) != 0)
        FindUrgentBlocks(Board, Before);
    return !IsInSet(Hints->Urgent,
                    GetNumber(Board, After, PLAYER_SLOT)); // The Player is where the block was.
}
