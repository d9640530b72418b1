#include "game/hints.h"

#include <string.h>

#define MAX_PUSH_TABLE (1 << 18) // Targets times spots. A larger table would slow every edit.

static b32 IsPlainBoard(const board *Board) {
    for (spot Spot = 1; Spot < Board->SiteCount; Spot++)
        if (Board->Sites[Spot].Ground & ~Board->Player.Grounds)
            return false;
    return Board->IsHintSafe && Board->KindCount == 1 && Board->GoalCount == Board->BlockCount &&
           !(Board->PhilosopherCount + Board->HomeCount + Board->DoorCount + Board->ChangerCount);
}

static targets NewTargets(const play_context *Play, const board *Board) {
    return (targets){.Spots = NewArray(Play, spot, Board->GoalCount),
                     .Count = Board->GoalCount,
                     .Accepts = NewArray(Play, u8, Board->GoalCount),
                     .Depths = NewArray(Play, u16, Board->SiteCount),
                     .Pushes = NewArray(Play, u16, Board->GoalCount * Board->SiteCount),
                     .Sets = NewArray(Play, u8, Board->NumbersAt)};
}

// The tables are filled only when the solver first asks, as most levels never need them.
void PrepareHints(const play_context *Play, board *Board, const u8 *First) {
    hint_tables *Hints = Board->Hints = NewArray(Play, hint_tables, 1);
    Hints->IsSmall = ((u64)Board->GoalCount + 1) * Board->SiteCount <= MAX_PUSH_TABLE;
    if (!Hints->IsSmall)
        return;
    Hints->IsPlain = IsPlainBoard(Board);
    Hints->Goals = NewTargets(Play, Board);
    Hints->Starts = NewTargets(Play, Board);
    memcpy(Hints->Goals.Sets, First, Board->NumbersAt);
    Hints->Queue = NewArray(Play, spot, Board->SiteCount);
    Hints->Loose = NewArray(Play, spot, Board->SiteCount);
    Hints->Steps = NewArray(Play, u16, Board->SiteCount);
    Hints->IsWall = NewArray(Play, u8, Board->SiteCount);
    Hints->CorralSet = NewArray(Play, u8, Board->SetSize);
    Hints->Urgent = NewArray(Play, u8, Board->SetSize);
    Hints->Areas = NewArray(Play, u32, Board->SiteCount);
}

// A Philosopher answers each step, so beside one, no step is only a walk.
b32 OnlyWalks(board *Board, const u8 *Before, const u8 *After) {
    return !Board->PhilosopherCount && !memcmp(Before, After, Board->NumbersAt);
}

// The last move pushes a block onto a Goal, so the Player ends beside one.
b32 MakeWon(board *Board, u8 *State, u32 Index) {
    if (!Board->Hints->IsPlain)
        return false;
    memset(State, 0, Board->SetSize);
    for (u32 Goal = 0; Goal < Board->GoalCount; Goal++)
        FlipInSet(State, Board->Goals[Goal]);
    for (u32 Side = 0; Side < Board->GoalCount * Way_Count; Side++) {
        spot Spot = Board->Sites[Board->Goals[Side / Way_Count]].Next[Side % Way_Count];
        if (Spot && !IsInSet(State, Spot) && Index-- == 0) {
            SetNumber(Board, State, PLAYER_SLOT, Spot);
            return true;
        }
    }
    return false;
}

void StepBackwards(board *Board, u8 *State, u32 BackMove) {
    way Way = (way)(BackMove % Way_Count);
    b32 Pulls = BackMove >= Way_Count;
    spot From = GetNumber(Board, State, PLAYER_SLOT);
    spot To = Board->Sites[From].Next[Way], Behind = Board->Sites[From].Next[Opposite(Way)];
    if (!To || IsInSet(State, To) || (Pulls && !IsInSet(State, Behind)))
        return;
    if (Pulls) {
        FlipInSet(State, Behind);
        FlipInSet(State, From);
    }
    SetNumber(Board, State, PLAYER_SLOT, To);
}
