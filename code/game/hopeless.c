#include "game/hopeless.h"

#include "game/rules.h"

#include <string.h>

// Pulls a block in every direction from each Goal that takes its kind. A spot never reached is a dead end.
static void FindDeadEndsOfKind(board *Board, u32 Kind) {
    u8 *Dead = Board->DeadEnds + SetOffset(Board, Kind);
    spot *Queue = Board->Patrol.Queue;
    u32 Count = 0;
    memset(Dead, UINT8_MAX, Board->SetSize);
    for (u32 Index = 0; Index < Board->GoalCount; Index++) {
        if (Board->Sites[Board->Goals[Index]].Accepts >> Kind & 1) {
            Queue[Count++] = Board->Goals[Index];
            FlipInSet(Dead, Board->Goals[Index]);
        }
    }
    for (u32 Next = 0; Next < Count; Next++) {
        for (way Way = 0; Way < Way_Count; Way++) {
            spot From = Board->Sites[Queue[Next]].Next[Way];
            if (Board->Sites[From].Next[Way] && IsInSet(Dead, From)) {
                Queue[Count++] = From;
                FlipInSet(Dead, From);
            }
        }
    }
}

void FindDeadEnds(board *Board, const u8 *FirstState) {
    const site *Start = &Board->Sites[GetNumber(Board, FirstState, PLAYER_SLOT)];
    Board->IsHintSafe = Start->Ground || Start->Changer;
    for (u32 Kind = 0; Kind < Board->KindCount; Kind++)
        FindDeadEndsOfKind(Board, Kind);
}

static u32 CountInDeadEnds(const board *Board, const u8 *State) {
    u32 Count = 0;
    for (u32 Index = 0; Index < Board->NumbersAt; Index++)
        for (u32 Bits = State[Index] & Board->DeadEnds[Index]; Bits; Bits &= Bits - 1)
            Count++;
    return Count;
}

static b32 IsStuck(jam *Jam, spot Spot);

static b32 IsStuckAlong(jam *Jam, spot Spot, u32 Kind, way Way) {
    const u8 *Dead = Jam->Board->DeadEnds + SetOffset(Jam->Board, Kind);
    spot A = Jam->Board->Sites[Spot].Next[Way], B = Jam->Board->Sites[Spot].Next[Way + 1];
    return !A || !B || (IsInSet(Dead, A) && IsInSet(Dead, B)) || IsStuck(Jam, A) || IsStuck(Jam, B);
}

static b32 IsStuck(jam *Jam, spot Spot) {
    u32 Kind = KindAt(Jam->Board, Jam->State, Spot), Before = Jam->Count;
    if (Kind == NO_KIND)
        return false;
    for (u32 Index = 0; Index < Jam->Count; Index++)
        if (Jam->Held[Index] == Spot)
            return true;
    if (Jam->Tried++ >= MAX_JAM)
        return false;
    Jam->Held[Jam->Count++] = Spot;
    if (IsStuckAlong(Jam, Spot, Kind, Way_Up) && IsStuckAlong(Jam, Spot, Kind, Way_Left))
        return true;
    Jam->Count = Before;
    return false;
}

void FindJam(jam *Jam, const board *Board, const u8 *State, spot Spot) {
    Jam->Board = Board;
    Jam->State = State;
    Jam->Count = Jam->Tried = 0;
    IsStuck(Jam, Spot);
}

static b32 IsJammedOffGoal(const board *Board, const u8 *State, spot Spot) {
    jam Jam;
    FindJam(&Jam, Board, State, Spot);
    for (u32 Index = 0; Index < Jam.Count; Index++)
        if (!IsCovered(Board, State, Jam.Held[Index]))
            return true;
    return false;
}

b32 IsHopeless(board *Board, const u8 *State) {
    if (!Board->IsHintSafe)
        return false;
    if (Board->GoalCount + CountInDeadEnds(Board, State) > Board->BlockCount)
        return true;
    // Only the block that was just pushed can have made a new jam, and that one is beside the Player.
    const site *Player = &Board->Sites[GetNumber(Board, State, PLAYER_SLOT)];
    for (way Way = 0; Board->GoalCount == Board->BlockCount && Way < Way_Count; Way++)
        if (KindAt(Board, State, Player->Next[Way]) != NO_KIND &&
            IsJammedOffGoal(Board, State, Player->Next[Way]))
            return true;
    return false;
}
